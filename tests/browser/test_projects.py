"""The projects, in a student's course folder."""

import math

import pytest
from playwright.sync_api import expect

from minelib import HEX, Game
from minetutor.checking.model_answer import model_code
from tests.browser.lab import LiveBoard, middle
from tests.browser.test_watch import watch_the_failure
from tests.course.kit import exercise_named

pytestmark = pytest.mark.slow


def open_project(student, link):
    student.open("00-play.ipynb")
    student.cell("play(Game.new(16, 16")  # It is just below the links.
    student.notebook.get_by_role("link", name=link).click()
    expect(student.tab).not_to_have_text("00-play.ipynb")
    student.wait_for_kernel()


def solve(student, name):
    code = f"{model_code(exercise_named(name))}\ncheck({name!r}, {name})"
    expect(student.run(f"def {name}", code)).to_contain_text(f"{name}: right.")


@pytest.mark.exhaustive
def test_a_honeycomb_is_won_by_its_hints_and_the_menu_makes_it_square_and_back(day):
    with day() as student:
        open_project(student, "the honeycomb")
        student.run("no_guess=True")
        board = student.board("no_guess=True")
        board.cell(4, 4).scroll_into_view_if_needed()
        (x, y), width = middle(board.cell(4, 4)), board.cell(4, 4).bounding_box()["width"] + 2
        assert [
            math.dist((x, y), middle(board.cell(4 + dr, 4 + dc))) for dr, dc in HEX
        ] == pytest.approx([width] * 6, 0.02)
        # its lowest point, which lies between two cells of the next row
        student.page.mouse.click(x, y + 0.47 * width)
        game = Game.new(8, 10, 13, seed=4, neighborhood=HEX, first_click="opening", no_guess=True)
        game.reveal(4, 4)
        expect(board.showing("-")).to_have_count(80 - len(game.revealed))
        expect(board.cell(4, 4)).to_be_focused()
        board.button("Odds: off").click()
        expect(board.root.locator("[data-odds]")).to_have_count(80 - len(game.revealed))
        while game.status == "playing":
            board.button("Hint").click()
            safe = board.root.locator(".is-safe")
            game.reveal(*safe.evaluate("cell => [cell.row, cell.col]"))
            safe.click()
            expect(safe).to_have_count(0)
        expect(board.status).to_contain_text("You won")
        for choice, honeycombs in ("Eight", 0), ("Hex", 1):
            board.root.get_by_label("Neighbors").select_option(choice)
            expect(board.root.locator("[data-shape=hexagon]")).to_have_count(honeycombs)
        solve(student, "count_hex")
        expect(student.run("progress()")).to_contain_text(
            "Next: hex_distance, in Project · Honeycomb"
        )


def test_a_failure_on_a_honeycomb_is_watched_on_hexagons(day):
    source = "def count_hex(B):\n    return [[B[ROW][0]]]\ncheck('count_hex', count_hex)"
    with day() as student:
        open_project(student, "the honeycomb")
        student.run("no_guess=True")
        for row, light, label in ("-1", ".is-read", "[-1][0]"), ("1", ".is-missed", "[1]"):
            board = watch_the_failure(student, source.replace("ROW", row), "count_hex")
            board.button("Step forward").click()
            cell, tag = (
                board.root.locator(f"[data-shape=hexagon] {light}"),
                board.root.locator(".minelib-tag"),
            )
            expect(tag).to_have_text(label)
            # its ring
            assert cell.evaluate("cell => getComputedStyle(cell, '::before').content") == '""'
            tag.scroll_into_view_if_needed()
            expect(tag).to_be_in_viewport(ratio=0.95)  # and so not clipped by the hexagon
            assert (
                middle(tag)[0] == pytest.approx(middle(cell)[0], abs=1)
                and middle(tag)[1] > middle(cell)[1]
            )


@pytest.mark.exhaustive
def test_a_film_is_stepped_both_ways_in_color(day):
    with day() as student:
        open_project(student, "the same ideas elsewhere")
        student.run_all()
        film = student.board("replay(film")
        for button, live, dead in (
            ("Step forward", (9, 14), (10, 15)),
            ("Step back", (10, 15), (9, 14)),
        ):
            film.button(button).click()
            expect(film.cell(*live)).to_have_css("background-color", "rgb(0, 114, 178)")
            expect(film.cell(*dead)).to_have_accessible_name(f"row {dead[0]}, column {dead[1]}: 0")


@pytest.mark.exhaustive
def test_life_runs_on_the_students_step_after_a_restart(day):
    with day() as student:
        open_project(student, "the same ideas elsewhere")
        student.run_all()
        expect(student.cell("replay(film")).to_contain_text("Using our life_step")
        solve(student, "life_step")
        student.save()
    with day() as student:
        student.run_all()
        expect(student.cell("replay(film")).to_contain_text("Using your life_step.")
        expect(student.cell("progress()")).to_contain_text("You have passed 1 of")


def race_a_bot(student):
    student.run_all()
    expect(student.cell("race = league")).to_contain_text("Using our my_bot")
    solve(student, "my_bot")
    table = student.run("race = league")
    expect(table).to_contain_text("Using your my_bot.")
    expect(table).to_contain_text("Boards won by", timeout=120_000)
    expect(table.locator("progress")).to_have_attribute("value", "100", timeout=120_000)
    film = LiveBoard(student.run("race.replay").locator(".minelib"))
    # Among equal risks the bot goes by the order of a set, which differs in a browser's Python.
    expect(film.root).to_contain_text("Step 0 of")
    film.button("Step forward").click()
    expect(film.status).to_contain_text("It reveals (")


@pytest.mark.exhaustive
def test_a_bot_is_raced_before_and_after_it_is_written(day):
    with day() as student:
        open_project(student, "the bot league")
        race_a_bot(student)
