"""The shipped decks, presented as the teaching guide says."""

import os
import re
import shutil
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.deck import lecture
from tests.browser.lab import IS_FIREFOX, LiveBoard
from tests.refresh import NOTEBOOKS
from tests.support import needs_teach_extra, sampled

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the browser is a shell script"),
]

DECKS = sorted(NOTEBOOKS.glob("lectures/*.ipynb"))
SHOWN = "[data-part]:visible"
OVERFLOWING = """cells => cells
  .flatMap(cell => [cell, ...cell.querySelectorAll("img, pre, button, .minelib-scroller")])
  .filter(node => {
    const box = node.getBoundingClientRect(), scrolls = node.matches("pre, .minelib-scroller");
    const clipped = scrolls && (node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1);
    return box.top < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || clipped;
  }).map(node => node.outerHTML.slice(0, 80))"""


@pytest.fixture
def presenting(browser, tmp_path):
    @contextmanager
    def present(deck):
        needs_teach_extra()
        with (
            lecture(deck, tmp_path) as url,
            browser.new_context(viewport={"width": 1280, "height": 720}) as context,
        ):
            page, requests = context.new_page(), []
            page.on("request", lambda request: requests.append(request.url))
            page.goto(url, timeout=120_000)
            expect(page.locator("h1:visible")).to_have_count(1, timeout=60_000)
            expect(page.locator("[role=grid]").first).to_be_attached(timeout=60_000)
            yield page
            assert [
                url
                for url in requests
                if not url.startswith(("http://127.0.0.1", "data:", "blob:"))
            ] == []

    return present


def steps_of(path):
    """For each press of a key, the slide's title and how many of its parts are showing."""
    steps = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.metadata.slideshow.slide_type == "slide":
            steps.append((cell.source.splitlines()[0].lstrip("# "), 1))
        elif cell.metadata.slideshow.slide_type == "fragment":
            steps.append((steps[-1][0], steps[-1][1] + 1))
    return steps


def expect_step(page, title, parts):
    expect(page.locator("h1:visible, h2:visible")).to_contain_text(title)
    expect(page.locator(SHOWN)).to_have_count(parts)


def turn_to(page, title):
    for _ in range(60):
        if page.locator("h2:visible", has_text=title).count():
            return page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"There is no slide called {title}")


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_every_key_goes_through_every_step_and_all_of_it_fits(presenting, path):
    steps, before = steps_of(path), path.read_bytes()
    with presenting(path.stem.partition("-")[2]) as page:
        for forward, back in (
            ("ArrowRight", "ArrowLeft"),
            ("PageDown", "PageUp"),
            ("Space", "ArrowUp"),
        ):
            for key, route in (forward, steps), (back, steps[::-1]):
                for step in route:
                    expect_step(page, *step)
                    if key == "ArrowRight":
                        shown = page.locator(SHOWN)
                        assert (
                            shown.last.bounding_box()["height"] > 30
                            and shown.evaluate_all(OVERFLOWING) == []
                        ), step
                        assert shown.locator("h1, h2").first.bounding_box()["height"] >= 48
                        # Every note gives a time.
                        assert "minute" not in " ".join(shown.all_inner_texts())
                    page.keyboard.press(key)
        for key in "x d d a b m . Enter Escape Backspace Delete Tab Home".split():  # noqa: SIM905
            page.keyboard.press(key)
        expect_step(page, *steps[0])

        assert path.read_bytes() == before
        if IS_FIREFOX:  # Playwright cannot make it print.
            return
        page.emulate_media(media="print")
        slides = sum(parts == 1 for _, parts in steps)
        expect(page.locator("[data-part=notes]:visible")).to_have_count(slides)
        assert page.pdf(format="A4").count(b"/Type /Page\n") >= slides / 3


def test_boards_are_live_and_leave_the_keys_to_the_deck(presenting, tmp_path):
    with presenting(shutil.copy(DECKS[0], tmp_path / "my talk.ipynb")) as page:
        turn_to(page, "Where should I click")
        for _ in range(2):
            board = LiveBoard(page.locator(".minelib:visible"))
            board.button("Hint").click()
            board.root.locator(".is-safe").click()
            expect(board.status).to_contain_text("to go")
            expect(board.showing("-")).not_to_have_count(27)
            page.reload()
            expect_step(page, "Where should I click", 2)
        board.cell(0, 0).click(button="right")
        for key, step in {"Space": 1, "PageDown": 2}.items():
            page.keyboard.press(key)
            expect_step(page, "A number counts", step)
        expect(board.root).to_have_count(1)

        board.root.get_by_label("Neighbors").select_option("Cardinal")
        expect(board.showing("1")).to_have_count(4)
        board.button("Play this board").click()
        expect(board.showing("-")).to_have_count(55)
        board.cell(2, 2).click()
        board.button("Hint").click()
        expect(board.status).to_contain_text("is safe")
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []
        page.keyboard.press("ArrowRight")
        expect_step(page, "A board is a list", 1)


def test_a_slider_is_live_and_leaves_the_keys_to_the_deck(presenting):
    with presenting("placement") as page:
        turn_to(page, "Far fewer")
        for key, title, back in (
            ("ArrowRight", "Three things", "ArrowLeft"),
            ("PageUp", "Far fewer", "PageDown"),
        ):
            before = page.locator(".minelib img:visible").get_attribute("alt")
            box = page.get_by_role("slider").bounding_box()
            page.mouse.move(box["x"] + 5, box["y"] + 5)
            page.mouse.down()
            page.mouse.move(box["x"] + 90, box["y"] + 5)
            page.mouse.up()
            expect(page.locator(".minelib img:visible")).not_to_have_attribute("alt", before)
            page.keyboard.press(key)
            expect_step(page, title, 1)
            page.keyboard.press(back)


def test_a_question_and_a_watch_work_on_a_slide(presenting):
    with presenting("placement") as page:
        turn_to(page, "Pick a cell")
        page.keyboard.press("ArrowRight")
        page.get_by_label("Your answer").click()
        page.keyboard.type("0")
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("3")
        page.keyboard.press("Enter")
        expect(page.get_by_text("You said 30. It is 24.")).to_be_visible()
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []
    with presenting("cascade") as page:
        turn_to(page, "It never finishes")
        board = LiveBoard(page.locator(".minelib:visible"))
        board.root.get_by_role("slider").click()
        expect(board.root.get_by_role("list", name="Calls: depth")).to_contain_text("more")
        assert board.root.locator("[data-line]").evaluate_all(
            "lines => lines.map(x => x.dataset.line)"
        ) == [*"1234"]
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []
        page.keyboard.press("ArrowRight")
        expect_step(page, "Remember where", 1)


@pytest.mark.parametrize(
    ("deck", "line", "mended", "before", "after"),
    sampled(
        [
            ("counting", 5, "if 0 <= r < 3 and 0 <= c < 5:", "Wrong: ", "All right"),
            (
                "placement",
                3,
                "j = rng.randrange(i, len(deck))",
                r": 1\d% ",
                r"^[^:]*:( 2[456]%;?)+$",
            ),
            ("cascade", 6, "continue", r", [1-9]\d* missed", ", 0 missed"),
        ],
        3,
    ),
)
def test_the_room_finds_a_bug_while_the_notes_keep_in_step(
    presenting, deck, line, mended, before, after
):
    with presenting(deck) as page:
        keys = page.keyboard
        with page.expect_popup() as opened:
            keys.press("n")
        notes, result = opened.value, page.locator(".minelib-outcome")
        turn_to(page, "Find the bug")
        expect(notes.locator("main")).to_contain_text("Type what the room suggests")
        expect(notes.get_by_title("Start the timer again")).to_have_text(
            re.compile(r"0:(?!00)\d\d")
        )
        expect(result.locator("img")).to_have_attribute("alt", re.compile(before))

        def retype(text):
            page.locator("textarea:visible").click()
            for key in [
                "ControlOrMeta+Home",
                *["ArrowDown"] * (line - 1),
                "End",
                "Shift+Home",
                "Delete",
            ]:
                keys.press(key)
            for _ in range({5: 2, 3: 2, 6: 3}[line]):
                keys.press("Tab")
            keys.type(text)
            keys.press("Shift+Enter")

        retype("if oops")
        expect(result).to_contain_text(f"Line {line}: SyntaxError.")
        retype(mended)
        expect(result.locator("img")).to_have_attribute("alt", re.compile(after))
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []
        page.reload()
        expect(result.locator("img")).to_have_attribute("alt", re.compile(after), timeout=60_000)
        page.get_by_role("button", name="Start again").click()
        expect(result.locator("img")).to_have_attribute("alt", re.compile(before))
        keys.press("ControlOrMeta+a")
        keys.type("while True: pass")
        keys.press("Shift+Enter")
        expect(result).to_contain_text("stopped after 10 seconds")
        coming = notes.locator("aside h2").inner_text()
        notes.keyboard.press("ArrowRight")
        expect(page.locator("h2:visible")).to_have_text(coming, use_inner_text=True)
        expect(notes.locator("header")).to_contain_text(coming)
