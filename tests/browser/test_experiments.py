"""A lesson's slider and its closing board run on the student's code, in JupyterLab and on the site."""

from random import Random

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.checking.model_answer import model_code
from minetutor.measure import count_work
from tests.browser.lab import middle
from tests.browser.site import course_of
from tests.browser.test_site import follow
from tests.course.kit import exercise_named
from tests.refresh import NOTEBOOKS
from tests.support import sampled

pytestmark = pytest.mark.slow

COST = "03c-cost.ipynb"
SLIDER = "IntSlider("
BEFORE_THE_SLIDER = (
    "def partial_shuffle",
    "def retry_with_set",
    "import count_work",
    "measure = yours",
    "with_list = yours",
)
WIRING = '    list_label.value = "list: " + work_text(with_list)\n'


def source_with(text):
    cells = nbformat.read(NOTEBOOKS / COST, 4).cells
    return next(cell.source for cell in cells if cell.cell_type == "code" and text in cell.source)


@pytest.fixture
def work_at(tmp_path):
    """The work of one of the lesson's methods, at a density in percent."""
    with_list = model_code(exercise_named("retry_with_list"))
    source = source_with("def retry_with_set") + "\n" + with_list
    (path := tmp_path / "methods.py").write_text(source, encoding="utf-8")
    exec(compile(source, path, "exec"), methods := {})
    return lambda name, density: count_work(methods[name], 20, 20, 4 * density, Random(1))


def drag(page, start, distance):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + distance, start[1], steps=5)
    page.mouse.up()


def drag_and_rewire_the_slider(student, work_at):
    for text in BEFORE_THE_SLIDER:
        student.run(text)
    output = student.run(SLIDER)
    expect(output).to_contain_text(f"retry: {work_at('retry_with_set', 20)}")
    handle = output.get_by_role("slider")
    handle.hover()
    drag(student.page, middle(handle), 400)
    expect(output).to_contain_text(f"retry: {work_at('retry_with_set', 99)}")

    line = "    retry_label.value ="
    student.run(SLIDER, source_with(SLIDER).replace(line, WIRING + line))
    expect(output).to_contain_text(f"list: {work_at('retry_with_list', 20)}")
    handle.hover()
    drag(student.page, middle(handle), -200)
    expect(output).to_contain_text(f"list: {work_at('retry_with_list', 1)}")


def play_on_ours_and_then_on_theirs(student, name):
    """The student's answer is the model answer, with a line that shows when it is called."""
    closing = f'=yours("{name}")'
    student.run_all()
    expect(student.cell(closing)).to_contain_text(f"Using our {name}, until yours has passed")
    board = student.board(closing)
    board.cell(4, 4).click()
    expect(board.status).to_contain_text("clear cells to go")
    expect(board.root).not_to_contain_text("printed")

    above, _, definition = model_code(exercise_named(name)).partition(f"def {name}")
    definition = definition.replace("\n", '\n    print("this is mine")\n', 1)
    answer = f'{above}def {name}{definition}\ncheck("{name}", {name})'
    verdict = student.run(f'check("{name}"', answer)
    expect(verdict).to_contain_text(f"{name}: right.", timeout=90_000)
    expect(student.run(closing)).to_contain_text(f"Using your {name}.")
    board = student.board(closing)
    board.cell(4, 4).click()
    expect(board.status).to_contain_text("clear cells to go")
    expect(board.root).to_contain_text("this is mine")
    expect(board.root).to_contain_text(f"runs on {name}")


def test_the_density_slider_follows_the_mouse_and_takes_the_students_wiring(day, work_at):
    with day() as student:
        student.open(COST)
        drag_and_rewire_the_slider(student, work_at)


@pytest.mark.parametrize(
    ("lesson", "name"),
    sampled(
        [
            ("03-placement", "place_mines"),
            ("01-counting", "count_cardinal"),
            ("04-cascade", "reveal"),
            ("04b-recursion", "recursive_reveal"),
        ],
        4,
    ),
)
def test_a_lesson_ends_on_a_board_that_runs_the_students_answer(day, lesson, name):
    with day() as student:
        student.open(f"{lesson}.ipynb")
        play_on_ours_and_then_on_theirs(student, name)


@pytest.mark.exhaustive
def test_on_the_site_the_slider_works_read_or_run_and_a_board_runs_the_students_answer(
    site, tmp_path, work_at
):
    site.build("--lessons", course_of(tmp_path / "own", "03c-cost", "04-cascade"))
    with site.visit(page="read/03c-cost.html") as student:
        page = student.page
        slider = page.locator('[data-widget="slider"] > .minelib')
        expect(slider).to_contain_text(f"retry: {work_at('retry_with_set', 20)}")
        track = slider.get_by_role("slider", name="Density")
        track.hover()
        drag(page, middle(track), 400)
        expect(slider).to_contain_text(f"retry: {work_at('retry_with_set', 99)}")
        assert not site.has_sent("pyodide")

        page.get_by_role("link", name="Work in the notebook").click()
        student.wait_for_kernel()
        drag_and_rewire_the_slider(student, work_at)
        student.save()
        page.goto(site.url)
        follow(student, "04 · Cascade")
        play_on_ours_and_then_on_theirs(student, "reveal")
