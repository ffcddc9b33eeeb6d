"""Questions, in a student's copy of a lesson."""

import re
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def question(student, name):
    return student.cell(f'ask("{name}"').locator(".minelib").first


def answer_by_clicking(student):
    asked = question(student, "01-by-hand")
    for row, col in (0, 2), (2, 4), (1, 3), (2, 4):
        cell = asked.locator(f'[aria-label^="row {row}, column {col}:"]')
        before = cell.get_attribute("aria-selected")
        cell.click()
        student.page.wait_for_timeout(500)
        if (
            cell.get_attribute("aria-selected") == before
        ):  # A person would see that it missed, and click again.
            cell.click()
    expect(asked).not_to_contain_text("The answer")
    asked.get_by_role("button", name="Answer").click()
    expect_both_boards(student)


def expect_both_boards(student):
    asked = question(student, "01-by-hand")
    expect(asked.get_by_role("status")).to_contain_text("corners do not count")
    expect(asked.get_by_role("grid").first.locator("[aria-selected=true]")).to_have_count(2)
    expect(
        asked.get_by_role("grid", name="The answer").locator("[aria-selected=true]")
    ).to_have_count(3)
    expect(asked.get_by_role("button", name="Answer")).to_be_hidden()


def test_nothing_is_shown_before_an_answer_and_none_is_asked_for_twice(day):
    with day() as student:
        student.open("01-counting.ipynb")
        student.run_all()
        answer_by_clicking(student)
        asked, keys = question(student, "01-top-row"), student.page.keyboard
        watching = asked.locator(".minelib")
        expect(watching.get_by_role("button", name="Step forward")).to_be_hidden()

        asked.get_by_role("radio").first.focus()
        for key in "ArrowDown", "ArrowDown", "x", "Tab", "Enter":
            keys.press(key)
        expect(asked.get_by_role("status").first).to_contain_text("That would be fair")
        expect(asked.locator(".is-answer")).to_have_text("It returns a wrong count.the answer")
        watching.get_by_role("button", name="Step forward").click()
        expect(watching.get_by_role("status")).to_contain_text("wraps around")
        student.save()

    with day() as student:
        student.open("01-counting.ipynb")
        expect(
            student.cell('ask("01-top-row"').get_by_text("The answer", exact=True)
        ).to_be_visible()
        expect(student.cell('ask("01-top-row"').get_by_text("over the top edge")).to_be_hidden()
        student.run_all()
        expect_both_boards(student)
        expect(question(student, "01-top-row").get_by_role("radio").last).to_be_checked()
        expect(
            question(student, "01-bottom-row").get_by_role("button", name="Answer")
        ).to_be_visible()


def follow_the_link_to_sets(student):
    """Some Jupyters need a second click. See docs/troubleshooting.md."""
    for _ in range(
        2 if student.is_on_site or version("jupyterlab").startswith(("4.5.", "4.6.")) else 1
    ):
        student.page.get_by_role("tab", name="03-placement.ipynb").click()
        expect(student.tab).to_have_text("03-placement.ipynb")
        student.cell("def naive")
        student.notebook.get_by_role("link", name="set", exact=True).click()
        expect(student.tab).to_have_text("python-primer.ipynb")
        expect(student.notebook.get_by_role("heading", name="Sets")).to_be_attached()
    expect(student.notebook.get_by_role("heading", name="Sets")).to_be_in_viewport()


def test_cells_in_order_and_a_number_from_the_keyboard_and_a_link_to_the_primer(day):
    with day() as student:
        student.open("03-placement.ipynb")
        keys = student.page.keyboard
        student.run('ask("03-how-many")').get_by_label("Your answer").click()
        for typed, place, words in (
            ("lots", "alert", "Type one number"),
            ("99", "status", "You said 99. It is 89."),
        ):
            keys.press("ControlOrMeta+a")
            keys.type(typed)
            keys.press("Enter")
            expect(question(student, "03-how-many").get_by_role(place)).to_contain_text(words)
        student.open("03b-shuffle.ipynb")
        student.run("from minetutor import")
        student.run('ask("03-by-hand")').get_by_role("gridcell").first.focus()
        for (
            key
        ) in "ArrowDown ArrowRight Enter Home ArrowUp Space ArrowDown Enter Tab Enter".split():  # noqa: SIM905
            keys.press(key)
        expect(question(student, "03-by-hand").get_by_role("status")).to_contain_text("Yes.")
        follow_the_link_to_sets(student)


def practice(root):
    """Answer each kind of question on counting, with the mouse and the keyboard."""
    prompts = set()
    for _ in range(5):
        prompts.add(prompt := root.locator(".minelib-prompt").inner_text())
        expect(root.get_by_role("status")).to_be_empty()
        for box in root.get_by_label("Your answer").all():
            box.fill("1")
        for radio in root.get_by_role("radio").all()[:1]:
            radio.check()
        root.get_by_role("button", name="Answer", exact=True).click()
        expect(root.get_by_role("status")).to_contain_text(
            re.compile("touches|needs|runs once|The first part is")
        )
        root.get_by_role("button", name="Another").press("Enter")
        expect(root.locator(".minelib-prompt")).not_to_have_text(prompt)
        expect(root.locator(".minelib-prompt")).to_be_focused()
    assert len(prompts) == 5


def test_practice_gives_one_question_after_another(lab):
    lab.start("from minetutor import ask\nask('counting')")
    practice(lab.page.locator(".jp-Notebook .minelib"))
