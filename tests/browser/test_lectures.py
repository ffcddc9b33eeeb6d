import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import LiveBoard
from tests.refresh import NOTEBOOKS
from tests.support import needs_teach_extra

pytestmark = pytest.mark.slow

SHOWN = ".jp-Notebook .jp-Cell:visible"
OVERFLOWING = """cells => cells
  .flatMap(cell => [cell, ...cell.querySelectorAll("img, .cm-scroller, .minelib-scroller")])
  .filter(node => {
    const box = node.getBoundingClientRect(), scrolls = node.className.includes("scroller");
    const clipped = scrolls && (node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1);
    return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth || clipped;
  }).map(node => node.className)"""


def slides(lab, path):
    """Present a deck at 1280×720. Yields each slide's title, while that slide is on the screen."""
    needs_teach_extra()
    shutil.copy(path, lab.folder)
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open(path.name)
    lab.command("notebook:run-all-cells")
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    lab.command("deck:start")
    for index, cell in enumerate(nbformat.read(path, as_version=4).cells):
        kind = cell.metadata.slideshow.slide_type
        if kind == "slide":
            title = cell.source.splitlines()[0].lstrip("# ")
        if kind == "notes":  # Each slide ends with its notes.
            expect(lab.page.locator(SHOWN).first).to_contain_text(title)
            lab.page.wait_for_timeout(400)
            yield title
        elif index > 0:
            lab.command("deck:forward")


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("lectures/*.ipynb")), ids=lambda path: path.stem)
def test_every_slide_fits_in_large_type_and_needs_no_network(lab, path):
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    for title in slides(lab, path):
        shown = lab.page.locator(SHOWN)
        assert shown.evaluate_all(OVERFLOWING) == [], title
        assert "minute" not in " ".join(shown.all_inner_texts())  # Every speaker's note gives a time.
        assert shown.locator("h1, h2").first.bounding_box()["height"] >= 48
    assert [url for url in requests if not url.startswith((lab.url, "data:", "blob:"))] == []


def test_a_board_is_live_inside_a_slide(lab):
    next(title for title in slides(lab, NOTEBOOKS / "lectures" / "3-cascade.ipynb") if title.startswith("Why"))
    board = LiveBoard(lab.page.locator(".minelib:visible"))
    board.cell(2, 0).click(button="right")
    expect(board.showing("F")).to_have_count(1)
    board.cell(0, 2).click()
    expect(board.status).to_contain_text("You lost")
    for key in "u", "ArrowRight", "Enter":  # These belong to the board, and do not turn the slide.
        lab.page.keyboard.press(key)
    expect(board.cell(0, 3)).to_have_text("1")
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("ArrowRight")
    expect(lab.page.locator(SHOWN).first).to_contain_text("A zero is a promise")
