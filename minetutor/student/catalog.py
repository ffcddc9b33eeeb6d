"""Finding an exercise or a question by its name, among the lessons' and those that an instructor has added to the
course folder."""

import difflib
import re
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from minetutor.checking.exercise import DECLARED, Exercise
from minetutor.student.asking import question as questions
from minetutor.student.folder import Manifest
from minetutor.student.lessons import LESSON_OF, PROJECTS, exercise_named, questions_of


def load(path: Path) -> None:
    """Run an instructor's module as `import` would from its own folder, so that it declares its exercises."""
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    is_named = sys.modules.setdefault(path.stem, module) is module
    try:
        spec.loader.exec_module(module)
    except BaseException:
        DECLARED.pop(path, None)
        if is_named:
            del sys.modules[path.stem]
        raise
    finally:
        sys.path.remove(str(path.parent))
    DECLARED.setdefault(path, {})


def added_exercises(folder: Path | None) -> tuple[dict[str, Exercise], list[str]]:
    """The exercises in an instructor's modules, by key, and a sentence about each module that cannot be run."""
    found: dict[str, Exercise] = {}
    troubles = []
    for name in Manifest.read(folder).files if folder else ():
        if folder and name.endswith(".py"):
            path = (folder / name).resolve()
            try:
                if path not in DECLARED and re.search(b"Exercise|Question", path.read_bytes()):
                    load(path)
            except (Exception, SystemExit) as error:
                troubles.append(f"The exercises in {name} could not be loaded. {type(error).__name__}: {error}")
            found |= {exercise._key: exercise for exercise in DECLARED.get(path, {}).values()}
    return found, troubles


def find(name: str | Exercise, folder: Path | None) -> Exercise:
    """A bare name means the lessons' exercise if there is one. `module:name` always means an instructor's."""
    if isinstance(name, Exercise):
        return name
    if not isinstance(name, str):
        example = getattr(name, "__name__", "count_cardinal")
        raise TypeError(f'The exercise\'s name goes first, in quotes, like "{example}".')
    if name in LESSON_OF:
        return exercise_named(name)
    added, troubles = added_exercises(folder)
    matches = [key for key, exercise in added.items() if name in (key, exercise.name)]
    if len(matches) > 1:
        raise ValueError(f"More than one exercise is called {name!r}. Write {' or '.join(map(repr, matches))}.")
    if not matches:
        names = [*LESSON_OF, *(exercise.name for exercise in added.values())]
        usual = [other for other in names if LESSON_OF.get(other) not in PROJECTS]  # Few students are in a project.
        close = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.8)
        [nearest] = close or difflib.get_close_matches(name.lower(), usual, n=1, cutoff=0)
        raise ValueError(" ".join([f"There is no exercise called {name!r}. Did you mean {nearest!r}?", *troubles]))
    return added[matches[0]]


def find_question(name: str | questions.Question, folder: Path | None) -> questions.Question:
    """A lesson's question begins with its lesson's number. An instructor's is `name` or `module:name`."""
    if isinstance(name, questions.Question):
        return name
    if not isinstance(name, str):
        raise TypeError('ask takes a Question, or the name of one in quotes, like "02-steps".')
    known = questions_of(name[:2])
    _, troubles = ({}, []) if any(question.name == name for question in known) else added_exercises(folder)
    files = [file for file in questions.DECLARED if folder and file.is_relative_to(folder.resolve())]
    known += [question for file in files for question in questions.DECLARED[file].values()]
    for question in known:
        if name in (question.name, question._key):
            return question
    nearest = difflib.get_close_matches(name, [question.name for question in known], n=1)
    guess = [f"Did you mean {nearest[0]!r}?"] if nearest else []
    raise ValueError(" ".join([f"There is no question called {name!r}.", *guess, *troubles]))
