import pytest

from minelib import check
from minelib.exercises.checker import BY_NAME, model_code
from tests.exercises.answers import RIGHT, WRONG, function


@pytest.mark.parametrize("name", BY_NAME)
def test_each_model_answer_passes_as_it_is_shown(name):
    space = {}
    exec(model_code(BY_NAME[name]), space)
    assert check(name, space[name]).passed
    assert len(BY_NAME[name].hints) == 3 and BY_NAME[name].reasoning


@pytest.mark.parametrize("name", BY_NAME)
def test_a_stub_is_not_attempted(name):
    verdict = check(name, BY_NAME[name].starter or (lambda *args: None))
    assert (verdict.status, verdict.passed, verdict.mistake) == ("not attempted", False, None)


@pytest.mark.parametrize(
    ("name", "mistake"),
    [(name, mistake) for name, exercise in BY_NAME.items() for mistake in exercise.mistakes],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_each_declared_mistake_is_caught_and_told_from_the_others(name, mistake):
    assert check(name, mistake).mistake == mistake.__name__


@pytest.mark.parametrize(
    ("name", "source"),
    [pytest.param(name, source, id=f"{name}-{n}") for name in RIGHT for n, source in enumerate(RIGHT[name])],
)
def test_right_answers_pass_in_any_style(name, source):
    verdict = check(name, function(source))
    assert verdict.passed, str(verdict)


@pytest.mark.parametrize(
    ("name", "mistake", "source"), WRONG, ids=[f"{n}-{name}-{mistake}" for n, (name, mistake, _) in enumerate(WRONG)]
)
def test_wrong_answers_get_the_right_diagnosis_each_time(name, mistake, source):
    answer = function(source)
    verdict = check(name, answer)
    assert (verdict.passed, verdict.mistake) == (False, mistake), str(verdict)
    assert verdict.status != "not attempted"
    assert verdict._repr_mimebundle_()["text/html"]
    again = check(name, answer)
    assert (again.status, again.mistake, again.call) == (verdict.status, mistake, verdict.call)
