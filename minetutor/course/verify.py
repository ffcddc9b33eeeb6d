"""`minelib verify`: running a course as a student gets it, and again with the model answers."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

from nbformat import v4

from minetutor.course import course_file, links, material
from minetutor.course.files import printable
from minetutor.course.install import CourseFolder
from minetutor.course.merging import Notebook
from minetutor.course.running import run
from minetutor.student import catalog
from minetutor.student.outline import names_given_to, text_of
from mineview.wording import some

AS_GIVEN, WITH_MODELS = "as a student gets it", "with the model answers"
FIRST_CELL = {
    AS_GIVEN: "",
    WITH_MODELS: "import minetutor.course.model_student; minetutor.check = minetutor.course.model_student.check",
}

Faults = dict[tuple[str, int, str], str]  # for a notebook, a cell's number and a sentence, the way in which it was run


def dead_links(name: str, notebook: Notebook, folder: Path) -> Iterator[tuple[int, str]]:
    for number, cell in enumerate(notebook["cells"], 1):
        prose = re.sub(r"(?s)(`+).*?\1|(\$+).*?\2", "", cell["source"]) if cell["cell_type"] == "markdown" else ""
        for link in links.LINK.finditer(prose):
            path, heading = folder / links.target(link, name), unquote(link["heading"] or "")
            if not path.exists():
                yield number, f"The link to {link['file']} is dead: a student has no such file."
            elif heading and path.suffix == ".ipynb" and heading not in anchors(material.read(path)):
                yield number, f"The link to {link['file']}#{heading} is dead: there is no such heading."


def anchors(notebook: Notebook) -> list[str]:
    prose = text_of(notebook, "markdown")
    headings = [re.sub(r"[`*]", "", title).strip().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose)]
    return headings + re.findall(r"""\b(?:id|name)=["']([^"']+)""", prose)


def unknown_names(notebook: Notebook, folder: Path) -> Iterator[tuple[int, str]]:
    """This also finds a name that a run does not reach."""
    for number, cell in enumerate(notebook["cells"], 1):
        for function in ("check", "hint", "solution", "my_answer", "ask") if cell["cell_type"] == "code" else ():
            for name in names_given_to(function, cell["source"]):
                try:
                    (catalog.find_question if function == "ask" else catalog.find)(name, folder)
                except ValueError as error:
                    yield number, f"ValueError: {' '.join(str(error).split())[:300]}"


def run_in_order(way: str, runs: dict[str, tuple[Notebook, Path]], numbers: Iterator[str]) -> Faults:
    """A lesson may use what was passed in an earlier one."""
    faults: Faults = {}
    for name, (notebook, folder) in runs.items():
        found = {(name, *fault): f", {way}" for fault in run(notebook, folder, FIRST_CELL[way])[1]}
        print(f"[{next(numbers)}] {name}, {way}: {'failed' if found else 'ok'}\n", end="", flush=True)
        faults |= found
    return faults


def faults_in(course: CourseFolder, decks: dict[str, Path], twin: Path) -> Faults:
    """The model answers are given in a twin of the course folder, so that both ways can be run at once."""
    faults: Faults = {}
    runs: dict[str, dict[str, tuple[Notebook, Path]]] = {AS_GIVEN: {}, WITH_MODELS: {}}
    for part in course.material.outline.parts:
        if name := part.notebook:
            notebook = material.read(course.folder / name)
            found = [*dead_links(name, notebook, course.folder), *unknown_names(notebook, course.folder)]
            faults |= {(name, *fault): "" for fault in found}
            runs[AS_GIVEN][name] = notebook, (course.folder / name).parent
        else:  # These exercises are in no notebook, and their model answers are checked all the same.
            lines = (f"minetutor.check({key!r}, lambda *_: None)" for key in part.exercises)
            name, notebook = f"{part.title}.py", v4.new_notebook(cells=list(map(v4.new_code_cell, lines)))
        if "check(" in text_of(notebook, "code"):
            runs[WITH_MODELS][name] = notebook, (twin / name).parent
    for name, path in decks.items():  # A deck is presented from where it lies.
        runs[AS_GIVEN][name] = (deck := material.read(path)), path.parent
        faults |= {(name, *fault): "" for fault in dead_links(path.name, deck, path.parent)}
    total = sum(map(len, runs.values()))
    numbers = iter([f"{n}/{total}" for n in range(1, total + 1)])
    with ThreadPoolExecutor() as pool:
        for met in pool.map(lambda way: run_in_order(way, runs[way], numbers), runs):
            faults = met | faults
    return faults


def verify(source: Path | None) -> None:
    """Print each fault, and raise a ValueError if there was one."""
    settings = course_file.read(source)
    with tempfile.TemporaryDirectory() as scratch:
        course = CourseFolder(Path(scratch, "course").resolve(), source)
        course.add_missing()
        print(*material.account_of(course.material, source), sep="\n", flush=True)
        twin = shutil.copytree(course.folder, Path(scratch, "twin"), copy_function=shutil.copyfile)
        faults = faults_in(course, {name: settings.path(name) for name in settings.lists["decks"]}, twin)
    lines = course.material.failures + [
        f"{name}, cell {number}{way}: {text}" if name.endswith(".ipynb") else f"{name}: {text}"
        for (name, number, text), way in sorted(faults.items())
    ]
    for line in course.material.clashes + lines:
        print(printable(line))
    if lines:
        raise ValueError(f"{settings.title} has {some(len(lines), 'fault')}.")
    print(f"{settings.title} has no faults.")
