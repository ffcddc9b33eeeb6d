"""Making the students' version of an assignment.

Nothing is changed until everything that could refuse it has run.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter
from nbgrader import preprocessors as stock
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from minetutor.course.files import fingerprint, write_files
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment, assignments, notebooks_in
from minetutor.grading.cells import Notebook
from minetutor.grading.fingerprints import digest
from minetutor.grading.handout import with_last_cell
from minetutor.grading.jobs import job_for
from minetutor.grading.migrations import mend_imports
from minetutor.grading.plugins import (
    RefuseStrayMarkers,
    SaveChangedCells,
    StatePoints,
    is_kind,
    key_files,
    reporting_refusals,
    resources_for,
    wants_confinement,
)
from minetutor.grading.repair import lines_of
from minetutor.grading.running import confinement, session, workers
from minetutor.grading.submission import contents_of, files_in
from mineview.safe_files import write_whole

HIDING = stock.ClearSolutions, stock.ClearHiddenTests, stock.ClearMarkScheme
NO_STUDENT = "."  # as nbgrader writes it

Notebooks = dict[str, Notebook]  # by name


class Release(GenerateAssignment):  # type: ignore[misc]
    """`nbgrader generate_assignment`. It needs no --force to see that the source has changed."""

    def start(self) -> None:
        with reporting_refusals(self):
            for assignment in assignments(self.coursedir, self.coursedir.assignment_id):
                outcome = "Wrote" if self.update(assignment) else "Already up to date:"
                self.log.info("%s %s", outcome, assignment.folder("release"))

    def update(self, assignment: Assignment) -> bool:
        """Release the assignment if it has changed, and say whether it had."""
        mend_imports(assignment)
        sources = notebooks_in(assignment.folder("source"))
        side_files = assignment.side_files("source")
        source = fingerprint_of_source(sources, side_files)
        released = assignment.released()
        is_current = released.source == source and released.tools == assignment.tools
        if not self.force and is_current and is_whole(assignment, sources):
            return False

        with suppress(ValueError):  # A damaged release is about to be replaced.
            released.lines = sorted(lines_in_release(assignment).union(released.lines))
        try:
            self.release(assignment, sources)
        except (ValueError, RuntimeError, ValidationError, NbGraderException) as error:
            reason = str(getattr(error, "message", error)).strip().rstrip(".")
            refusal = f"{assignment.name} was not released, and nothing is lost: {reason}."
            raise ValueError(refusal) from None

        for name, path in files_in(assignment.folder("release")).items():
            if name not in side_files and name.removesuffix(".ipynb") not in sources:
                path.unlink()
        released.source = "" if self.no_database else source
        released.tools = assignment.tools
        released.save()
        return True

    def release(self, assignment: Assignment, sources: Notebooks) -> None:
        """Make the handouts and keys, try the model answers, and only then write anything."""
        for notebook in sources.values():
            MetadataValidator().validate_nb(notebook)
        steps = [StatePoints, *self.preprocessors, RefuseStrayMarkers]
        for_handouts = [step for step in steps if not is_kind(step, stock.SaveCells)]
        for_keys = [step for step in for_handouts if not is_kind(step, RefuseStrayMarkers, *HIDING)]

        side_files = assignment.side_files("source")
        handouts = {}
        for name, handout in self.run_steps(for_handouts, assignment, sources).items():
            handouts[name] = with_last_cell(name, handout, list(side_files))
        keys = self.run_steps(for_keys, assignment, sources)
        for name, key in keys.items():
            try_model_answers(assignment, name, key, self.config)

        if not self.no_database:
            self.save_cells(steps, assignment, sources)
        write_files(assignment.folder("release"), contents_of(side_files))
        shutil.rmtree(assignment.keys_folder, ignore_errors=True)
        write_notebooks(assignment.folder("release"), handouts)
        write_notebooks(assignment.keys_folder, keys)
        self.set_permissions(assignment.name, NO_STUDENT)

    def run_steps(self, steps: list[Any], assignment: Assignment, sources: Notebooks) -> Notebooks:
        """A copy of each source that has been through these preprocessors."""
        exporter: Any = Exporter(  # type: ignore[no-untyped-call]
            parent=self, config=self.config, optimistic_validation=True
        )
        for step in steps:
            exporter.register_preprocessor(step)
        results = {}
        for name, source in sources.items():
            resources = resources_for(assignment, name, NO_STUDENT, assignment.folder("source"))
            results[name], _ = exporter.from_notebook_node(source, resources)
        return results

    def save_cells(self, steps: list[Any], assignment: Assignment, sources: Notebooks) -> None:
        """Put the assignment, its notebooks and their cells in the gradebook."""
        with assignment.gradebook() as gradebook:
            gradebook.add_assignment(assignment.name)
        folder = self._format_source(assignment.name, NO_STUDENT)
        self.notebooks = [os.path.join(folder, f"{name}.ipynb") for name in sources]
        self._clean_old_notebooks(assignment.name, NO_STUDENT)
        steps = [SaveChangedCells if step is stock.SaveCells else step for step in steps]
        self.run_steps(steps, assignment, sources)


def fingerprint_of_source(sources: Notebooks, side_files: dict[str, Path]) -> str:
    """A fingerprint of all that a release is made from. Outputs are no part of it."""
    texts = {}
    for name, notebook in sources.items():
        texts[name] = [(cell.cell_type, cell.source, cells.role(cell)) for cell in notebook.cells]
    files = {name: fingerprint(path.read_bytes()) for name, path in side_files.items()}
    return digest(texts, files)


def lines_in_release(assignment: Assignment) -> set[str]:
    """Every line of the notebooks that are now in release/."""
    lines = set()
    for notebook in notebooks_in(assignment.folder("release")).values():
        for cell in notebook.cells:
            lines |= lines_of(cell)
    return lines


def is_whole(assignment: Assignment, sources: Notebooks) -> bool:
    """Whether all that a release makes is still there."""
    with assignment.gradebook() as gradebook:
        if gradebook.notebook_names(assignment.name) != set(sources):
            return False
    folders = assignment.folder("release"), assignment.keys_folder
    return all((folder / f"{name}.ipynb").exists() for folder in folders for name in sources)


def write_notebooks(folder: Path, notebooks: Notebooks) -> None:
    for name, notebook in notebooks.items():
        text = nbformat.writes(notebook) + "\n"
        write_whole(folder / f"{name}.ipynb", text.encode())


# Trying the model answers


def try_model_answers(assignment: Assignment, name: str, key: Notebook, config: Any) -> None:
    """Refuse a key that fails its own tests, which would give the whole class 0 as their mark."""
    has_model_answers = not any(cells.stubs_in(cell) for cell in key.cells)
    if not has_model_answers:
        return
    files = contents_of(assignment.side_files("source"))
    job = job_for(NO_STUDENT, key, files, key, key_files(assignment, config), config)
    # The code is the instructor's own, so it may run where it cannot be confined.
    is_confined = confinement.is_possible() and wants_confinement(config)
    [(_, found)] = workers.each(session.grade, [(name, job)], is_confined)

    if isinstance(found, workers.Fault):
        raise ValueError(f"the model answers could not be tried, because {found}")
    if "problem" in found:
        raise ValueError(f"the model answers could not be tried, because {found['problem']}")
    refuse_missing_module(found["outputs"])
    for test, result in found["tests"].items():
        if result["verdict"]:
            raise ValueError(
                f"the model answer fails the test {test}. {gist_of(result['verdict'])}"
            )


def refuse_missing_module(outputs_by_cell: dict[str, list[dict[str, Any]]]) -> None:
    """Refuse a key in which any cell could not import a module."""
    printed = ""
    for outputs in outputs_by_cell.values():
        printed += "".join(output.get("text", "") for output in outputs)
    missing = re.search(r"(?m)^ModuleNotFoundError: .*", printed)
    if missing:
        raise ValueError(
            "students' code can import only installed packages and the files beside it. "
            f"{missing[0]}"
        )


def gist_of(verdict: dict[str, Any]) -> str:
    """A verdict's summary, and the last line of its details."""
    details = verdict["details"].splitlines()
    if not details:
        return str(verdict["summary"])
    return f"{verdict['summary']} {details[-1]}"
