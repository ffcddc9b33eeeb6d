"""Build it from lines, with a real mouse, finger and keyboard, in JupyterLab and on the site."""

import re

import pytest
from playwright.sync_api import expect

from minetutor.student.folder import RECORD
from minetutor.student.history import histories
from minetutor.student.record import parse
from tests.browser.lab import IS_FIREFOX, middle
from tests.browser.site import course_of
from tests.course.words import write_notebook

pytestmark = pytest.mark.slow
needs_touch = pytest.mark.skipif(IS_FIREFOX, reason="Playwright has no finger for Firefox")

PHONE = {"width": 390, "height": 800}
DECLARE = """from minetutor import *

def model(word):
    count = 0
    for letter in word:
        if letter in "aeiou" or letter in "AEIOU" or letter in "<b>some more letters</b>"[:0]:
            count += 1
    return count

vowels = Exercise("vowels", model, cases=["", "a", "sky", "queue"], hints=["Look at each."])
"""
WRONG = "def vowels_in(word):\n    return 0\n\ncheck(vowels, vowels_in)"
LONG_LINE = 'if letter in "aeiou" or letter in "AEIOU" or letter in "<b>some more letters</b>"[:0]:'
BODY = ["count = 0", "for letter in word:", LONG_LINE, "count += 1", "return count"]


class Lines:
    """A puzzle on the page."""

    def __init__(self, output):
        self.page = output.page
        self.root = output.get_by_role("group", name="Build it from lines")
        self.pile = self.root.get_by_role("list", name="Lines to choose from")
        self.program = self.root.get_by_role("list", name="Your program")
        expect(self.program).to_be_visible(timeout=60_000)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def card(self, text):
        exactly = re.compile(f"^{re.escape(text)}$")
        return self.root.locator(".minelib-card", has_text=exactly)

    def expect_line(self, number, indent, text):
        expect(self.button(f"Line {number}, indent {indent}: {text}")).to_be_visible()

    def path(self, text, below, indent):
        """Where to take a card by its grip, and where to let go, to put it below another card."""
        self.card(below).scroll_into_view_if_needed()
        self.card(text).scroll_into_view_if_needed()
        start = middle(self.card(text).locator(".minelib-grip"))
        margin, _ = middle(self.program.locator(".minelib-grip").first)
        step = 14 if self.page.viewport_size == PHONE else 28
        box = self.card(below).bounding_box()
        return start, (margin + step * indent, box["y"] + box["height"])

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()

    def swipe(self, start, end, hold=0):
        """Playwright can only tap, so a moving finger goes through Chromium's own protocol."""
        session = self.page.context.new_cdp_session(self.page)

        def touch(kind, *points):
            touches = [{"x": x, "y": y} for x, y in points]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        touch("touchStart", start)
        self.page.wait_for_timeout(hold)
        for step in range(1, 5):
            touch("touchMove", [a + (b - a) * step / 4 for a, b in zip(start, end)])
        self.page.wait_for_timeout(200)  # A finger that is still moving would fling the page.
        touch("touchEnd")

    def expect_to_fit(self):
        right = self.root.bounding_box()["x"] + self.root.bounding_box()["width"]
        assert right <= self.page.viewport_size["width"]
        for card in self.root.locator(".minelib-card").all():
            box = card.bounding_box()
            assert box["x"] + box["width"] <= right
            assert card.evaluate("card => card.scrollWidth <= card.clientWidth")

    def copy(self):
        """The code that the Copy button puts on the clipboard."""
        self.button("Copy").click()
        expect(self.root).to_contain_text("Copied.")
        if IS_FIREFOX:
            return self.root.locator(".minelib-lines-ending pre").inner_text()
        self.page.context.grant_permissions(["clipboard-read"])
        return self.page.evaluate("navigator.clipboard.readText()")


def opened(output):
    output.get_by_role("button", name="Build it from lines").click()
    return Lines(output)


def test_a_mouse_builds_it_and_the_work_outlasts_the_panel_and_the_cell(lab):
    lab.start(DECLARE, WRONG)
    output = lab.run(1)
    lines = opened(output)
    head = "def vowels_in(word):"
    lines.drag(*lines.path("return count", below=head, indent=1))
    lines.drag(*lines.path("for letter in word:", below=head, indent=1))
    lines.drag(*lines.path("count += 1", below="for letter in word:", indent=1))
    lines.button("Check").click()
    expect(lines.root).to_contain_text("Line 2 ends with a colon")

    lines.drag(*lines.path("count += 1", below="for letter in word:", indent=2))
    lines.expect_line(3, 2, "count += 1")
    lines.button("Check").click()
    expect(lines.root).to_contain_text("line 4, in vowels_in:  return count")
    lines.button("Step through your program").click()
    expect(output.get_by_role("button", name="Step forward")).to_be_visible()

    output.get_by_role("button", name="Build it from lines").click()
    expect(lines.root).to_have_count(0)
    opened(output).expect_line(3, 2, "count += 1")
    lines = opened(lab.run(1))
    lines.expect_line(3, 2, "count += 1")

    start, _ = lines.path("return count", below=head, indent=1)
    lines.drag(start, middle(lines.pile))
    expect(lines.button("Add: return count")).to_be_visible()
    lines.drag(*lines.path("count = 0", below=head, indent=1))
    lines.drag(*lines.path(LONG_LINE, below="for letter in word:", indent=2))
    lines.drag(*lines.path("count += 1", below=LONG_LINE, indent=3))
    lines.drag(*lines.path("return count", below="count += 1", indent=1))
    lines.button("Check").click()
    expect(lines.root).to_contain_text("It passed all 4 cases.")
    assert lines.copy() == DECLARE.split("\n\n")[1].replace("model", "vowels_in") + "\n"


def test_keys_build_it_and_none_reaches_the_notebook(lab):
    lab.start(DECLARE, WRONG)
    output = lab.run(1)
    lines = opened(output)
    keyboard = lab.page.keyboard
    focused = lab.page.locator(":focus")
    keyboard.press("Tab")  # to Solution
    keyboard.press("Tab")
    for text in "return count", *BODY[:-1]:
        for _ in range(6):
            keyboard.press("ArrowUp")
        for _ in range(6):
            if focused.inner_text() != text:
                keyboard.press("ArrowDown")
        keyboard.press("Enter")
    expect(lines.root.locator(".minelib-spoken")).to_have_text("Line 6, indent 3: count += 1")

    keyboard.press("Tab")
    for key in ["x", "d", "d", "Delete", *["ArrowUp"] * 3, *["Shift+ArrowDown"] * 5, "ArrowRight"]:
        keyboard.press(key)
    expect(focused).to_have_accessible_name("Line 5, indent 2: return count")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)
    keyboard.press("ArrowLeft")

    lines.button("Fix a line in place").press("Enter")
    expect(lines.root).to_contain_text("count += 1 is fixed in place")
    expect(lines.button("Fix a line in place")).to_be_focused()
    lines.button("Check").press("Enter")
    expect(lines.root).to_contain_text("You have built it.")


def build_on_a_phone(lines):
    """Drag with a finger in each of the three ways, and tap for the rest."""
    lines.expect_to_fit()
    lines.card("count = 0").tap()
    lines.card("return count").tap()
    lines.expect_line(3, 1, "return count")
    lines.swipe(*lines.path("for letter in word:", below="count = 0", indent=1))
    lines.expect_line(3, 1, "for letter in word:")
    (x, y), (to_x, to_y) = lines.path(LONG_LINE, below="for letter in word:", indent=1)
    lines.swipe((x + 60, y), (to_x + 60, to_y), hold=400)
    lines.expect_line(4, 1, LONG_LINE)
    x, y = middle(lines.card(LONG_LINE))
    lines.swipe((x, y), (x + 40, y))
    lines.expect_line(4, 2, LONG_LINE)

    lines.card("return count").tap()
    lines.card("count += 1").tap()
    for name in "Move up", "Indent more", "Indent more":
        lines.button(name).tap()
    lines.expect_line(5, 3, "count += 1")
    lines.expect_to_fit()
    lines.button("Take a wrong line away").tap()
    expect(lines.root).to_contain_text("One line does not belong.")
    lines.button("Check").tap()
    expect(lines.root).to_contain_text("You have built it.", timeout=60_000)


@needs_touch
def test_a_finger_builds_it_on_a_phone(lab):
    lab.start(DECLARE, WRONG)
    lab.page.set_viewport_size(PHONE)
    build_on_a_phone(opened(lab.run(1)))


@needs_touch
def test_a_finger_scrolls_over_the_lines_and_a_drag_scrolls_to_the_program(lab):
    lab.start(DECLARE, WRONG)
    lab.page.set_viewport_size(PHONE | {"height": 500})
    lines = opened(lab.run(1))
    card = lines.pile.get_by_role("button").first
    card.evaluate("card => card.scrollIntoView({block: 'center'})")
    x, y = middle(card)
    lines.swipe((x, y), (x, y + 60))
    assert middle(card)[1] > y + 20
    expect(lines.program.get_by_role("button")).to_have_count(1)

    expect(lines.program).not_to_be_in_viewport()
    lab.page.mouse.move(*middle(card))
    lab.page.mouse.down()
    lab.page.mouse.move(x, 460, steps=3)
    expect(lines.button("Put back")).to_be_in_viewport(ratio=1)
    lab.page.mouse.up()
    expect(lines.program.get_by_role("button")).to_have_count(2)


def help_until_built(lines):
    for _ in range(lines.pile.get_by_role("button").count()):
        lines.button("Fix a line in place").click()
    expect(lines.root).to_contain_text("You have built it.", timeout=60_000)


def test_the_lessons_own_lines_open_at_once_and_pass_from_the_cell(day, tmp_path):
    with day() as student:
        student.open("03b-shuffle.ipynb")
        student.run("from minetutor import")
        lines = Lines(student.run('check("swap_cards"'))
        help_until_built(lines)
        source = f'{lines.copy()}\ncheck("swap_cards", swap_cards)'
        output = student.run('check("swap_cards"', source)
        expect(output.get_by_role("button", name="Our version")).to_be_visible()
    entries, _ = parse((tmp_path / "my-course" / RECORD).read_bytes())
    assert histories(entries)["swap_cards"].state == "passed after the lines"


@needs_touch
def test_on_the_site_a_finger_builds_it_and_only_the_cell_passes(site):
    course = course_of(site.folder / "course", "week")
    again = 'Scaffold("again", model, cases=["a"], put_in_order=True)'
    (course / "letters.py").write_text(DECLARE + again)
    wrong = WRONG.replace("(vowels,", '("vowels",')
    in_order = 'def again(word):\n    ...\n\ncheck("again", again)'
    cells = ["# Week", f"from minetutor import *\n{wrong}", in_order]
    write_notebook(course / "week.ipynb", cells)
    site.build("--lessons", course)

    with site.visit(width=390, has_touch=True) as student:
        student.course = course
        page = student.page
        page.set_viewport_size(PHONE)
        page.get_by_role("link", name=re.compile("^Read")).last.click()
        reading_page = page.url
        expect(page.locator(".output").last).to_contain_text("Put the lines in order")
        page.get_by_role("link", name="Do vowels in the notebook").click()
        student.wait_for_kernel()
        lines = opened(student.run("def vowels_in"))
        build_on_a_phone(lines)
        code = lines.copy()

        reader = page.context.new_page()
        reader.goto(site.url)
        expect(reader.get_by_text("0 of 2 exercises passed")).to_be_visible()
        output = student.run("def vowels_in", f'{code}\ncheck("vowels", vowels_in)')
        expect(output.get_by_role("button", name="Our version")).to_be_visible()
        reader.goto(reading_page)
        expect(reader.get_by_text("✓ passed after the lines")).to_be_visible()
