"""What the decks teach, and what they keep back. tests/browser/test_lectures.py presents them."""

import ast
import copy
import inspect
import re
from functools import cache
from itertools import islice

import nbformat
import pytest

from tests.course.kit import COURSE, exercises_of
from tests.decks import DECKS, code_to_type, kind_of, slide_called, slides_of
from tests.refresh import NOTEBOOKS
from tests.test_notebooks import UNTAUGHT

each_deck = pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)

LABS = [part for part in COURSE if re.match("0[0-5]|python-primer", part.notebook)]
TEACHES = {
    "1-counting": ["][col]", "range(len(", "+=", " and ", ".append(", ".count(", "for dr, dc in"],
    "2-placement": [
        *["Random(", ".randrange(", "set()", "not in", "while ", "plt.plot(", "a, b = b, a"],
        *["divmod(", "count_work(", "O(N²)", "perf_counter()", ".observe("],
    ],
    "3-cascade": [
        *[".pop(0)", ".pop()", ".popleft()", "frontier", "base case", " | ", "try:", "read("],
        *["partial(", ".on_click(", "history[-1]"],
    ],
}
# The signs of a surprise that one of its labs holds.
KEEPS_BACK = {
    "1-counting": r'\[-1\]|IndexError|wrap|"m"|[Kk]night|first click|\] \* ',
    "2-placement": r"colli|birthday|[Rr]etry|[Ss]huffle|\bdeck\b|[Cc]oupon",
    "3-cascade": r"\bseen\b|RecursionError|overflow|-first\b|shortest|[Cc]ardinal|messages",
}


def shown_cells(slide):
    """Those whose own text the room sees."""
    return [
        cell
        for cell in slide.cells
        if kind_of(cell) not in ("notes", "skip") and "jupyter" not in cell.metadata
    ]


def shown_text(deck):
    return "\n".join(cell.source for slide in slides_of(deck) for cell in shown_cells(slide))


def code_in(cells):
    return [cell.source for cell in cells if cell.cell_type == "code"]


@cache
def names_after_each_slide(deck):
    """Run a deck, less its plots and its hidden pictures. Gives the names by each slide's title."""
    names = {}
    after = {}
    for slide in slides_of(deck):
        skipped = [cell for cell in slide.cells if kind_of(cell) == "skip"]
        for code in code_in(shown_cells(slide) + skipped):
            if not re.search(r"matplotlib|ipywidgets|image\(", code):
                exec(code, names)
        after[slide.title] = dict(names)
    return after


def minutes_of(slide):
    return int(re.match(r"\*\*(\d+) minutes?\.\*\*", slide.notes)[1])


@each_deck
def test_the_minutes_fill_a_lecture_and_the_stop_is_halfway(deck):
    slides = slides_of(deck)
    minutes = [minutes_of(slide) for slide in slides]
    stop = slides.index(slide_called(deck, "Halfway"))
    assert sum(minutes) == 45
    assert 20 <= sum(minutes[: stop + 1]) <= 25


@each_deck
def test_a_vote_has_one_right_choice_which_shows_after_the_second_vote(deck):
    votes = [slide for slide in slides_of(deck) if "vote" in slide.title.lower()]
    right_letters = set()
    for slide in votes:
        *question, choices, again, answer = shown_cells(slide)
        expression = re.fullmatch(r"Vote alone: what is `(.*)`\?", slide.title)[1]
        value = eval(expression, names_after_each_slide(deck)[slide.title])
        offered = dict(re.findall(r"\*\*(\w)\*\*&nbsp;`(.*?)`", choices.source))
        (right,) = [letter for letter in offered if ast.literal_eval(offered[letter]) == value]
        right_letters.add(right)

        assert list(offered) == [*"ABCD"] and len(set(offered.values())) == 4
        assert not any(cell.get("outputs") for cell in question), slide.title
        assert kind_of(again) == kind_of(answer) == "fragment"
        assert "neighbor" in again.source and "vote again" in again.source
        assert answer.source.startswith(f"**The answer is {right}.**")
        assert f"{right} is right" in slide.notes
    assert len(right_letters) == 4


@each_deck
def test_it_teaches_its_labs_python_and_keeps_back_their_surprises(deck):
    text = shown_text(deck)
    assert [piece for piece in TEACHES[deck.stem] if piece not in text] == []
    assert re.findall(KEEPS_BACK[deck.stem], text) == []
    untaught = set(UNTAUGHT) - {ast.Try}
    for slide in slides_of(deck):
        for code in code_in(shown_cells(slide)):
            assert not {type(node) for node in ast.walk(ast.parse(code))} & untaught, code


def signatures_in(path):
    """The names of the parameters of each function that a notebook defines."""
    code = "\n".join(code_in(nbformat.read(path, as_version=4).cells))
    return dict(re.findall(r"def (\w+)\((.*)\):", code))


@each_deck
def test_a_name_means_what_it_does_in_the_labs_and_is_no_task(deck):
    ours = signatures_in(deck)
    tasks = {name for part in COURSE for name in part.exercises}
    for assignment in NOTEBOOKS.glob("coursework/source/*/*.ipynb"):
        tasks |= signatures_in(assignment).keys()
    assert not ours.keys() & tasks
    for part in LABS:
        theirs = signatures_in(NOTEBOOKS / part.notebook)
        for name in ours.keys() & theirs.keys():
            assert ours[name] == theirs[name], name


def agrees(function, exercise):
    """Whether a function gives the model answer's results on an exercise's first cases."""
    for case in islice(exercise.all_cases(), 20):
        try:
            if function(*copy.deepcopy(case)) != exercise.solution(*copy.deepcopy(case)):
                return False
        except Exception:
            return False
    return True


def exercises_answered_by(function):
    count = len(inspect.signature(function).parameters)
    return [
        exercise.name
        for exercise in exercises_of(*LABS)
        if len(inspect.signature(exercise.solution).parameters) == count
        and agrees(function, exercise)
    ]


@each_deck
def test_no_function_answers_an_exercise_under_another_name(deck):
    assert exercises_answered_by(lambda seats: str(seats).count("m")) == ["total_mines"]
    names = names_after_each_slide(deck)["Three things to keep"]
    functions = [names[name] for name in signatures_in(deck) if name in names]
    assert len(functions) >= 6
    for function in functions:
        assert exercises_answered_by(function) == [], function.__name__


@each_deck
def test_live_code_fits_its_editor(deck):
    for slide in slides_of(deck):
        live = [cell.source for cell in slide.cells if "live" in cell.metadata.get("tags", [])]
        lines = "\n".join(live + code_to_type(slide)).splitlines()
        assert len(lines) <= 16
        assert [line for line in lines if len(line) > 48] == []
