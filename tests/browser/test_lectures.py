"""The shipped decks, presented as the teaching guide says."""

import os
import re
import shutil
import time
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.deck import kernels_of, lecture
from tests.browser.lab import IS_FIREFOX, LiveBoard, paste
from tests.decks import DECKS, code_to_type, slide_called
from tests.support import needs_teach_extra, sampled

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the browser is a shell script"),
]

SHOWN = "[data-part]:visible"
OVERFLOWING = """cells => cells
  .flatMap(cell => [cell, ...cell.querySelectorAll("img, pre, textarea, button, .minelib-scroller")])
  .filter(node => {
    const box = node.getBoundingClientRect(), scrolls = node.matches("pre, textarea, .minelib-scroller");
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
            expect(page.locator("textarea").last).to_be_attached(timeout=60_000)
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
            steps.append((cell.source.splitlines()[0].lstrip("# ").replace("`", ""), 1))
        elif cell.metadata.slideshow.slide_type == "fragment":
            steps.append((steps[-1][0], steps[-1][1] + 1))
        elif cell.metadata.slideshow.slide_type == "-":
            steps[-1] = (steps[-1][0], steps[-1][1] + 1)
    return steps


def expect_step(page, title, parts):
    expect(page.locator("h1:visible, h2:visible")).to_contain_text(title)
    expect(page.locator(SHOWN)).to_have_count(parts)


def scale_of_slide(page):
    """It is below 1 when the slide has had to shrink."""
    slide = page.locator(".deck-slide:visible")
    return slide.evaluate("slide => Number(slide.style.scale || 1)")


def expect_kernels(folder, count):
    """Wait until just this many are running, and return them."""
    deadline = time.monotonic() + 20
    while len(kernels_of(folder)) != count and time.monotonic() < deadline:
        time.sleep(0.1)
    kernels = kernels_of(folder)
    assert len(kernels) == count
    return kernels


def turn_to(page, title):
    for _ in range(60):
        if page.locator("h2:visible", has_text=title).count():
            return
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"There is no slide called {title}")


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_the_keys_go_through_every_step_and_all_of_it_fits(presenting, path):
    steps, before = steps_of(path), path.read_bytes()
    with presenting(path.stem.partition("-")[2]) as page:
        for forward, back, walked in (
            ("ArrowRight", "ArrowLeft", steps),
            ("PageDown", "PageUp", steps[:6]),
            ("Space", "ArrowUp", steps[:6]),
        ):
            for key, route in (forward, walked), (back, walked[::-1]):
                for step in route:
                    expect_step(page, *step)
                    if key == "ArrowRight":
                        shown = page.locator(SHOWN)
                        assert (
                            shown.last.bounding_box()["height"] > 30
                            and shown.evaluate_all(OVERFLOWING) == []
                        ), step
                        assert shown.locator("h1, h2").first.bounding_box()["height"] >= 48
                        assert scale_of_slide(page) == 1, step
                        # Every note gives a time.
                        assert "minute" not in " ".join(shown.all_inner_texts())
                    if step != route[-1]:
                        page.keyboard.press(key)
        for key in "x d d a b m . Enter Escape Backspace Delete Tab Home".split():  # noqa: SIM905
            page.keyboard.press(key)
        expect_step(page, *steps[0])

        assert path.read_bytes() == before
        if IS_FIREFOX:  # Playwright cannot make it print.
            return
        page.emulate_media(media="print")
        slides = len({title for title, _ in steps})
        expect(page.locator("[data-part=notes]:visible")).to_have_count(slides)
        assert page.pdf(format="A4").count(b"/Type /Page\n") >= slides / 3


def test_boards_are_live_and_a_reload_ends_their_kernel(presenting, tmp_path):
    with presenting(shutil.copy(DECKS[0], tmp_path / "my talk.ipynb")) as page:
        turn_to(page, "Where should I click")
        for is_impatient in False, True:
            board = LiveBoard(page.locator(".minelib:visible"))
            board.button("Hint").click()
            board.root.locator(".is-safe").click()
            expect(board.status).to_contain_text("to go")
            expect(board.showing("-")).not_to_have_count(27)
            old = expect_kernels(tmp_path, 1)
            if is_impatient:  # This page is left before its scripts have run.
                page.reload(wait_until="commit")
                expect(page.locator("#loading_text")).to_contain_text("Executing")
            page.reload()
            expect_step(page, "Where should I click", 2)
            expect(board.showing("-")).to_have_count(27)
            assert expect_kernels(tmp_path, 1) != old
        board.cell(0, 0).click(button="right")
        page.keyboard.press("Space")
        expect_step(page, "A number counts", 2)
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
        expect_step(page, "A grid is a list", 2)


def test_an_experiment_is_typed_and_plotted_and_a_slider_is_live(presenting):
    with presenting("placement") as page:
        keys, result = page.keyboard, page.locator(".minelib-outcome:visible")
        printed = result.locator(".minelib-printed")
        loop, plot = code_to_type(slide_called(DECKS[1], "Type the experiment"))
        turn_to(page, "Type the experiment")
        page.locator("textarea:visible").click()
        keys.press("ControlOrMeta+End")
        paste(page, f"\n{loop}")
        keys.press("Shift+Enter")
        expect(printed).to_contain_text(re.compile(r"400 moves: 1[23]\."))
        paste(page, f"\n{plot}")
        keys.press("Shift+Enter")
        expect(result.locator("img")).to_have_attribute("alt", re.compile("twice as far"))
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []

        keys.type("\nfor n in range(300): print('line', n)")
        keys.press("Shift+Enter")
        expect(printed).to_contain_text("line 299")
        expect(result.locator("img")).to_be_in_viewport(ratio=0.99)
        printed.hover()
        page.mouse.wheel(0, 500)
        page.wait_for_function("box => box.scrollTop > 0", arg=printed.element_handle())
        assert scale_of_slide(page) == 1

        keys.press("PageDown")
        turn_to(page, "Seconds, and a slider")
        result.locator(".noUi-base").click()
        expect(result).to_contain_text(re.compile(r"\d seconds"))
        keys.press("ArrowRight")
        expect_step(page, "Three things", 1)


def test_a_watch_and_buttons_work_and_a_second_window_leaves_them_live(presenting, tmp_path):
    with presenting("cascade") as page:
        turn_to(page, "Each call waits")
        page.get_by_role("slider").click()
        expect(page.get_by_role("list", name="Calls: depth")).to_contain_text("(47)")
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []

        second = page.context.new_page()
        second.goto(page.url)
        expect(second.locator("textarea").last).to_be_attached(timeout=60_000)
        page.bring_to_front()
        turn_to(page, "A button calls")
        for name in "Tea", "Cake", "Tea":
            page.get_by_role("button", name=name).click()
        expect(page.locator(".minelib-outcome:visible")).to_contain_text("Total: 9")
        expect_kernels(tmp_path, 2)


@pytest.mark.parametrize(
    ("deck", "line", "before", "after"),
    sampled(
        [
            (DECKS[0], 9, "1×6", "4×6"),
            (DECKS[1], 2, "6 came up 0", r"6 came up [1-9]"),
            (DECKS[2], 7, "24 squares: 0", "24 squares: 23"),
        ],
        3,
    ),
    ids=lambda value: getattr(value, "stem", ""),
)
def test_the_room_finds_a_bug_while_the_notes_keep_in_step(presenting, deck, line, before, after):
    (mended,) = code_to_type(slide_called(deck, "Find the bug"))
    indent = len(mended) - len(mended.lstrip())
    with presenting(deck.stem) as page:
        keys = page.keyboard
        with page.expect_popup() as opened:
            keys.press("n")
        notes, result = opened.value, page.locator(".minelib-outcome:visible")

        def expect_result(pattern):
            picture = result.get_by_alt_text(re.compile(pattern))
            text = result.get_by_text(re.compile(pattern))
            expect(picture.or_(text)).to_be_visible(timeout=60_000)

        turn_to(page, "Find the bug")
        expect(notes.locator("main")).to_contain_text("Type what the room suggests")
        expect(notes.get_by_title("Start the timer again")).to_have_text(
            re.compile(r"0:(?!00)\d\d")
        )
        expect_result(before)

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
            for _ in range(indent // 4):
                keys.press("Tab")
            keys.type(text)
            keys.press("Shift+Enter")

        retype("if oops")
        expect(result).to_contain_text(f"Line {line}: SyntaxError.")
        retype(mended.strip())
        expect_result(after)
        assert page.locator(SHOWN).evaluate_all(OVERFLOWING) == []
        page.reload()
        expect_result(after)
        page.get_by_role("button", name="Start again").click()
        expect_result(before)
        keys.press("ControlOrMeta+a")
        keys.type("while True: pass")
        keys.press("Shift+Enter")
        expect(result).to_contain_text("stopped after 10 seconds")
        coming = notes.locator("aside h2").inner_text()
        notes.keyboard.press("ArrowRight")
        expect(page.locator("h2:visible")).to_have_text(coming, use_inner_text=True)
        expect(notes.locator("header")).to_contain_text(coming)
