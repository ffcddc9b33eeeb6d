"""`minelib verify`: running a course as a student gets it, and again with the model answers."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import v4

from minetutor.course import course_file, links, material
from minetutor.course.course_folder import CourseFolder
from minetutor.course.files import printable
from minetutor.course.material import read_notebook
from minetutor.course.notebook_files import Notebook
from minetutor.course.running import CellFault, error_line, run
from minetutor.student import catalog
from minetutor.student.outline import Part, names_given_to, text_of
from mineview.wording import some

# The two ways of running a notebook, and the code that is run before it in each.
AS_GIVEN = "as a student gets it"
WITH_MODELS = "with the model answers"
SETUP_CODE = {
    AS_GIVEN: "",
    WITH_MODELS: (
        "import minetutor.course.model_student; "
        "minetutor.check = minetutor.course.model_student.check"
    ),
}

FUNCTIONS_WITH_NAMES = "check", "hint", "solution", "my_answer", "yours", "ask"
CODE_OR_FORMULA = re.compile(r"(?s)(`+).*?\1|(\$+).*?\2")  # in Markdown
HEADING = re.compile(r"(?m)^#+ (.*)")
HTML_ANCHOR = re.compile(r"""\b(?:id|name)=["']([^"']+)""")


class Fault(NamedTuple):
    file: str
    cell_position: int
    text: str


# Each fault, with the way of running that met it, or "" if it was found by reading the notebook.
Faults = dict[Fault, str]


class PlannedRun(NamedTuple):
    notebook: Notebook
    folder: Path  # for its kernel


def verify(source: Path | None) -> None:
    """Print each fault of a course, and raise a ValueError if there was one."""
    settings = course_file.read(source)
    decks = {name: settings.path(name) for name in settings.lists["decks"]}
    with tempfile.TemporaryDirectory() as scratch:
        course = CourseFolder(Path(scratch, "course").resolve(), source)
        course.add_missing()
        print("\n".join(material.account_of(course.material, source)), flush=True)
        # The model answers are given in a copy of the folder, so that both ways can run at once.
        models_folder = Path(scratch, "twin")
        shutil.copytree(course.folder, models_folder, copy_function=shutil.copyfile)
        faults = faults_in(course, decks, models_folder)

    fault_lines = [fault_line(fault, way) for fault, way in sorted(faults.items())]
    lines = course.material.failures + fault_lines
    for line in course.material.clashes + lines:
        print(printable(line))
    if lines:
        raise ValueError(f"{settings.title} has {some(len(lines), 'fault')}.")
    print(f"{settings.title} has no faults.")


def fault_line(fault: Fault, way: str) -> str:
    """A fault as it is printed, after the place where it is."""
    place = fault.file
    if fault.file.endswith(".ipynb"):
        place += f", cell {fault.cell_position}"
        if way:
            place += f", {way}"
    return f"{place}: {fault.text}"


def faults_in(course: CourseFolder, decks: dict[str, Path], models_folder: Path) -> Faults:
    """Read and run each notebook and each deck, and return the faults."""
    found_by_reading: Faults = {}
    as_given = {}
    with_models = {}
    for part in course.material.outline.parts:
        if part.notebook:
            name = part.notebook
            path = course.folder / name
            notebook = read_notebook(path)
            found_by_reading |= in_file(name, dead_links(name, notebook, course.folder))
            found_by_reading |= in_file(name, unknown_names(notebook, course.folder))
            as_given[name] = PlannedRun(notebook, path.parent)
        else:  # These exercises are in no notebook, and their model answers are checked even so.
            name = f"{part.title}.py"
            notebook = notebook_that_checks(part)
        if "check(" in text_of(notebook, "code"):
            with_models[name] = PlannedRun(notebook, (models_folder / name).parent)

    for name, path in decks.items():  # A deck is presented from the folder that it is in.
        deck = read_notebook(path)
        found_by_reading |= in_file(name, dead_links(path.name, deck, path.parent))
        as_given[name] = PlannedRun(deck, path.parent)

    found_by_running = run_both_ways(as_given, with_models)
    return found_by_running | found_by_reading


def in_file(name: str, cell_faults: Iterable[CellFault], way: str = "") -> Faults:
    """The faults of some cells, as faults of the file with this name."""
    return {Fault(name, fault.number, fault.text): way for fault in cell_faults}


# Reading a notebook


def dead_links(name: str, notebook: Notebook, folder: Path) -> Iterator[CellFault]:
    """Each link to a file that the folder lacks, or to a heading that a notebook lacks."""
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] != "markdown":
            continue
        prose = CODE_OR_FORMULA.sub("", cell["source"])
        for link in links.LINK.finditer(prose):
            file = link["file"]
            path = folder / links.target(link, name)
            heading = unquote(link["heading"] or "")
            if not path.exists():
                yield CellFault(number, f"The link to {file} is dead: a student has no such file.")
            elif heading and path.suffix == ".ipynb" and heading not in anchors_in(path):
                text = f"The link to {file}#{heading} is dead: there is no such heading."
                yield CellFault(number, text)


def anchors_in(notebook: Path) -> list[str]:
    """What may follow the # in a link to this notebook."""
    prose = text_of(read_notebook(notebook), "markdown")
    anchors = []
    for heading in HEADING.findall(prose):
        without_markup = re.sub(r"[`*]", "", heading)
        anchors.append(without_markup.strip().replace(" ", "-"))
    return anchors + HTML_ANCHOR.findall(prose)


def unknown_names(notebook: Notebook, folder: Path) -> Iterator[CellFault]:
    """Each name of an exercise or a question that the course lacks, even if no run reaches it."""
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] != "code":
            continue
        for function in FUNCTIONS_WITH_NAMES:
            find = catalog.find_question if function == "ask" else catalog.find
            for name in names_given_to(function, cell["source"]):
                try:
                    find(name, folder)
                except ValueError as error:
                    yield CellFault(number, error_line("ValueError", str(error)))


# Running the notebooks


def notebook_that_checks(part: Part) -> Notebook:
    """A notebook that checks an empty answer to each of a part's exercises."""
    calls = [f"minetutor.check({key!r}, lambda *_: None)" for key in part.exercises]
    notebook: Notebook = v4.new_notebook(cells=[v4.new_code_cell(call) for call in calls])
    return notebook


def run_both_ways(as_given: dict[str, PlannedRun], with_models: dict[str, PlannedRun]) -> Faults:
    """Do the two sets of runs at once. A fault that both meet is put down to the first."""
    total = len(as_given) + len(with_models)
    # Two threads can share the iterator of a list, but not a generator.
    progress = iter([f"{number}/{total}" for number in range(1, total + 1)])
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run_in_order, AS_GIVEN, as_given, progress)
        second = pool.submit(run_in_order, WITH_MODELS, with_models, progress)
        first_faults = first.result()
        return second.result() | first_faults


def run_in_order(way: str, runs: dict[str, PlannedRun], progress: Iterator[str]) -> Faults:
    """Run notebooks one at a time, since a lesson may use what was passed in an earlier one."""
    faults: Faults = {}
    for name, planned in runs.items():
        result = run(planned.notebook, planned.folder, SETUP_CODE[way])
        outcome = "failed" if result.faults else "ok"
        # The line and its end are one write, so that the other thread cannot come between them.
        print(f"[{next(progress)}] {name}, {way}: {outcome}\n", end="", flush=True)
        faults |= in_file(name, result.faults, way)
    return faults
