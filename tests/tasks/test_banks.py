import re

import pytest

from minetutor import check
from minetutor.checking import fairness
from minetutor.checking.model_answer import model_code
from minetutor.explaining import common
from tests.checking.test_verdicts import FAILING_SHORTCUTS, SHORTCUTS
from tests.course.kit import COURSE, exercises_of
from tests.support import sampled
from tests.tasks.answers import LEARNERS, RIGHT, WRONG, function

BY_NAME = {exercise.name: exercise for exercise in exercises_of(*COURSE)}


def assert_brief(advice):
    assert len(advice.split()) <= 50 and len(re.findall(r"[Ll]ine \d", advice)) <= 1, advice


def test_every_mistake_that_is_recognized_by_a_test_has_an_answer_in_the_bank():
    named = {(name, mistake) for name, mistake, _ in [*WRONG, *LEARNERS]}
    named |= {(name, mistake) for name, _, mistake in SHORTCUTS + FAILING_SHORTCUTS} | {
        ("place_mines", "lists_every_layout"),
        ("shuffle_mines", "wastes_picks"),
    }
    declared = [
        (name, m)
        for name, exercise in BY_NAME.items()
        for m in exercise.mistakes
        if not callable(m)
    ]
    assert {m.advice for _, m in declared} == {
        m.advice for name, m in declared if (name, m.name) in named
    }
    assert {mistake.name for mistake in common.MISTAKES} <= {mistake for _, mistake in named}


@pytest.mark.parametrize("name", BY_NAME)
def test_each_model_answer_passes_as_it_is_shown(name):
    space = {}
    exec(model_code(BY_NAME[name]), space)
    verdict = check(name, space[name])
    assert verdict.passed and not verdict.mistake
    assert len(BY_NAME[name].hints) == 3 and BY_NAME[name].reasoning


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        (name, mistake)
        for name, exercise in BY_NAME.items()
        for mistake in filter(callable, exercise.mistakes)
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_each_declared_mistake_is_caught_and_told_from_the_others(name, mistake, low_limits):
    verdict = check(name, mistake)
    assert verdict.mistake == mistake.__name__
    assert_brief(verdict.advice)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(name, source, id=f"{name}-{n}")
        for name in RIGHT
        for n, source in enumerate(RIGHT[name])
    ],
)
def test_right_answers_pass_in_any_style(name, source, monkeypatch):
    # The model answers meet every size.
    monkeypatch.setattr(fairness, "SIZES", {(2, 3, 2): 300, (5, 7, 4): 50})
    verdict = check(name, function(source))
    assert verdict.passed, str(verdict)


@pytest.mark.parametrize(
    ("name", "mistake", "source"),
    WRONG,
    ids=[f"{n}-{name}-{mistake}" for n, (name, mistake, _) in enumerate(WRONG)],
)
def test_wrong_answers_get_the_right_diagnosis(name, mistake, source, low_limits, monkeypatch):
    answer = function(source)
    verdict = check(name, answer)
    assert (verdict.passed, verdict.mistake) == (False, mistake), str(verdict)
    assert verdict.status != "not attempted"
    assert verdict._repr_mimebundle_()["text/html"]
    assert_brief(verdict.advice)
    *preparation, line = verdict.call.splitlines()
    space = {"f": answer, name: answer}
    monkeypatch.setattr("minetutor.tracing.tracer.MOST_STEPS", 20)
    exec("\n".join(preparation), space)
    if mistake != "wrong_parameters":  # It cannot be called.
        assert line.startswith("watch(") and len(eval(line, space)) > 1


@pytest.mark.parametrize(
    "mistake", ["wraps", "duplicates", "rng_ignored", "remembers", "queued_again"]
)
def test_a_wrong_answer_gets_the_same_verdict_each_time(mistake, low_limits):
    name, _, source = next(row for row in WRONG if row[1] == mistake)
    answer = function(source)
    assert str(check(name, answer)) == str(check(name, answer))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mistake", "source"),
    sampled(LEARNERS, 4),
    ids=[f"{n}-{row[0]}" for n, row in enumerate(LEARNERS)],
)
def test_answers_in_learners_styles_are_explained_by_lines_that_they_have(name, mistake, source):
    verdict, lines = check(name, function(source, name)), source.splitlines()
    assert (verdict.passed, str(verdict.mistake)) == (False, mistake), str(verdict)
    assert_brief(verdict.advice)
    for number, code in re.findall(r"line (\d+), `(.*?)`", verdict.advice):
        assert code.removesuffix("...")[:30] in " ".join(
            " ".join(lines[int(number) - 1 :][:3]).split()
        )
