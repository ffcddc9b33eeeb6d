"""Giving a student's cell what it used in its old lesson, and cannot find in the new one."""

from typing import NamedTuple

from minetutor.course import notebook_files
from minetutor.course.files import fingerprint
from minetutor.course.notebook_files import Cell
from minetutor.course.work import code
from minetutor.course.work.copies import Copy
from minetutor.course.work.gone import gone_in
from minetutor.course.work.pieces import quotation
from minetutor.migrations import migrated_code

SUPPLIED = "# Your next cell uses this, from the notebook that you wrote it in."
KEPT_AS_TEXT = (
    "**This cell of yours uses {gone}, which the kit no longer has.** It is kept as text:"
)
TO_TAKE_OUT = "**Your answer above uses {gone}, which the kit no longer has.** Take that part out."
MAY_FAIL = "raises-exception"  # the tag that lets Run All go on past a cell


class Needs(NamedTuple):
    """What a cell lacks in its new place."""

    statements: list[str]  # of its old notebook, in their order
    gone: list[str]  # what it or those statements use, and the kit no longer has


def needs_of(cell: Cell, copy: Copy, new_cells_above: list[Cell]) -> Needs:
    """What a cell from this copy lacks, when it is put below these cells."""
    source = cell["source"]
    old_sources = [migrated_code(each) for each in code_of(copy.notebook["cells"])]
    position = old_sources.index(source) if source in old_sources else len(old_sources)
    above = statements_of(old_sources[:position])
    statements = above + statements_of(old_sources[position + 1 :])

    settled = code.names_defined_by(source)
    for other in code_of(new_cells_above):
        settled |= code.names_defined_by(other)
    wanted = code.names_needed_by(source) - settled
    chosen: set[int] = set()
    while wanted:
        name = wanted.pop()
        settled.add(name)
        for index in indexes_behind(name, statements, len(above)):
            chosen.add(index)
            wanted |= code.names_needed_by(statements[index]) - settled

    needed = [statements[index] for index in sorted(chosen)]
    return Needs(needed, gone_in([*needed, source], above))


def code_of(cells: list[Cell]) -> list[str]:
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def statements_of(sources: list[str]) -> list[str]:
    statements = [each for source in sources for each in code.simple_statements_in(source)]
    return [migrated_code(statement) for statement in statements]


def indexes_behind(name: str, statements: list[str], count_above: int) -> list[int]:
    """Where a name was last defined above a cell, and changed since.

    Failing that, where it is first defined below, since a student may have run that cell first.
    """
    changes = [i for i, each in enumerate(statements) if name in code.names_changed_by(each)]
    defining = [i for i in changes if name in code.names_defined_by(statements[i])]
    definitions = [i for i in defining if code.is_definition(statements[i])]
    starts = [i for i in definitions or defining if i < count_above]
    if not starts:
        return definitions[:1]
    if statements[starts[-1]].startswith(("import ", "from ")):
        return starts[-1:]  # `plt.show()` is no change to `plt`.
    return [i for i in changes if starts[-1] <= i < count_above]


def fitted(cell: Cell, needs: Needs) -> list[Cell]:
    """The cells that stand for a student's cell, so that Run All gets past them."""
    if not needs.gone:
        return [*supply_for(cell, needs.statements), cell]
    gone = " and ".join(f"`{path}`" for path in needs.gone)
    if not notebook_files.exercise_in(cell):
        return [quotation(cell, KEPT_AS_TEXT.format(gone=gone), cell["id"])]

    runnable = [each for each in needs.statements if not gone_in([each], needs.statements)]
    tagged = [allowed_to_fail(each) for each in [*supply_for(cell, runnable), cell]]
    note = {
        "cell_type": "markdown",
        "id": fingerprint(f"{cell['id']} {gone}".encode()),
        "metadata": {},
        "source": TO_TAKE_OUT.format(gone=gone),
    }
    return [*tagged, note]


def supply_for(cell: Cell, statements: list[str]) -> list[Cell]:
    """A cell with these statements, if there are any."""
    if not statements:
        return []
    source = SUPPLIED
    for previous, statement in zip(["", *statements], statements):
        has_several_lines = "\n" in previous + statement
        source += "\n\n" if previous and has_several_lines else "\n"
        source += statement
    supply: Cell = {
        "cell_type": "code",
        "id": fingerprint(f"{cell['id']} {source}".encode()),
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }
    return [supply]


def allowed_to_fail(cell: Cell) -> Cell:
    tags = sorted({*cell["metadata"].get("tags", []), MAY_FAIL})
    return cell | {"metadata": cell["metadata"] | {"tags": tags}}
