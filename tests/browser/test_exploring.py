"""The editor, replays and sliders."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_editor(lab):
    lab.start(
        "from minelib import *\neditor = edit(Board((3, 3), []))\neditor",
        "print(repr(editor.board))",
    )
    board = lab.board()
    board.cell(0, 0).click()
    expect(board.showing("1")).to_have_count(3)
    board.cell(1, 1).hover()
    expect(board.root.locator(".is-neighbor")).to_have_count(8)
    board.root.get_by_label("Neighbors").select_option("Cardinal")
    expect(board.showing("1")).to_have_count(2)
    board.cell(2, 1).focus()
    expect(board.root.locator(".is-neighbor")).to_have_count(3)
    lab.page.keyboard.press("Enter")
    expect(board.status).to_have_text("2 mines.")
    expect(lab.run(1)).to_contain_text("Board((3, 3), [(0, 0), (2, 1)], CARDINAL)")
    board.button("Play this board").click()
    expect(board.showing("-")).to_have_count(9)
    expect(board.showing("*")).to_have_count(0)
    board.cell(2, 1).click()
    expect(board.status).to_contain_text("You lost")
    board.button("Edit this board").click()
    expect(board.status).to_have_text("2 mines.")


def test_a_resize_keeps_the_steps_that_were_written_in_the_file_meanwhile(lab):
    lab.start("from minelib import *\nedit(Board((2, 2), []), file='steps.txt')")
    board = lab.board()
    file = lab.folder / "steps.txt"
    file.write_text("Neighborhood: (1, 1), (-1, -1)\nm _\n_ _\n")
    board.root.get_by_label("Rows").fill("3")
    lab.page.keyboard.press("Enter")
    board.cell(2, 1).click()
    expect(board.status).to_have_text("2 mines.")
    assert file.read_text() == "Neighborhood: ((1, 1), (-1, -1))\nm _\n_ _\n_ m\n"
    expect(board.root.get_by_label("Neighbors")).to_have_value("From the file")


def test_a_replay_steps_both_ways(lab):
    lab.start(
        "from minelib import *\npicks = replay((1, 3), [(0, 0), (0, 0), (0, 2)])\n"
        "picks + replay([[0, 0, 1]], [(0, 0), (0, 1)], frontiers=[[(0, 1)], []], captions=['<i>a</i>', 'b'])"
    )
    board = lab.board()
    board.button("Step forward").click()
    assert board.symbols() == ["* _ _", "0 - -"]
    expect(board.root.locator(".is-frontier")).to_have_count(1)
    expect(board.status.last).to_have_text("<i>a</i>")
    board.button("Step forward").click()
    expect(board.root.locator(".is-wasted")).to_have_count(1)
    expect(board.root).to_contain_text("2 picks: 1 mine, 1 wasted")
    board.root.get_by_label("Step", exact=True).fill("3")
    expect(board.status.last).to_have_text("Finished after 2 steps.")
    for _ in range(4):
        board.button("Step back").click()
    assert board.symbols() == ["_ _ _", "- - -"]


def test_a_replay_keeps_the_browsers_time_with_no_kernel(lab):
    lab.start("from minelib import *\nreplay(Board.random(15, 20, 40, seed=1))")
    board = lab.board()
    lab.page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.shutdown(); }"
    )
    board.root.get_by_label("Speed").select_option("30 a second")
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(600)
    step = board.root.get_by_label("Step", exact=True)
    board.button("Play").dispatch_event("click")
    lab.page.clock.run_for(5000)
    board.button("Pause").dispatch_event("click")
    lab.page.clock.run_for(5000)
    assert 148 <= int(step.input_value()) <= 152
    board.button("Play").dispatch_event("click")
    lab.page.clock.run_for(5100)
    assert step.input_value() == "300"
    lab.page.clock.resume()


def test_boards_wrap_on_a_narrow_page_and_keep_their_size(lab):
    imports = "from minelib import Board\nfrom minelib.display import *"
    three = "lambda n: sum([show(Board((3, 8), []), str(n))] * 2, show(Board((3, 8), [])))"
    lab.start(f"{imports}\ndraw = {three}\ndisplay(draw(1), slider(draw, 'n', [1]))")
    images = lab.page.locator(".jp-OutputArea img:visible")
    expect(images).to_have_count(6)
    wide = [image.bounding_box() for image in images.all()]
    assert len({box["y"] for box in wide}) == 2
    lab.page.set_viewport_size({"width": 800, "height": 900})
    expect(images.nth(2)).to_be_in_viewport(ratio=1)
    expect(images.last).to_be_in_viewport(ratio=1)
    narrow = [image.bounding_box() for image in images.all()]
    assert [box["width"] for box in narrow] == [box["width"] for box in wide] and narrow[2][
        "y"
    ] > narrow[0]["y"]


def test_a_slider_redraws_its_picture(lab):
    lab.start(
        "from minelib.display import *\nslider(lambda n: show([[n]], f'Now {n}'), 'n', [1, 2])"
    )
    lab.page.get_by_role("slider").press("ArrowRight")
    expect(lab.page.get_by_alt_text("Now 2")).to_be_visible()
