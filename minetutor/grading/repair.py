"""Putting a student's notebook back in the form in which it was handed out, with all of their work in it."""

import ast
import copy
import re
from contextlib import suppress

from nbformat import v4

from minetutor import migrations
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of

WAS_EMPTY = "*The answer's own cell was empty.*"
FOUND_ELSEWHERE = "*This text is from other cells of the notebook, since the answer's own was empty.*"
LAST_CELL = """\
# Before you hand in, save the notebook. Then run this cell, to see what the grader will find in it.
from minetutor.coursework import before_handing_in

before_handing_in({})"""
LAST_LINES = {line.partition("(")[0] for line in LAST_CELL.splitlines()} - {""}
FEWEST_WORDS, FEWEST_BY_CODE = 8, 20  # in a remark that might be an essay: in a cell of its own, and beside an answer


def repaired(theirs: list[Cell], handout: Notebook) -> Notebook:
    """The handout with a student's answers in it, and the cells that they added, in their order.

    Cells may have been duplicated, split, deleted, moved, retyped or stripped of their metadata.
    """
    originals = {name_of(cell): cell for cell in handout.cells if name_of(cell)}
    kept: list[Cell] = []
    # Their file may be of an earlier release, whose wording is not theirs either.
    ours = {*handout.metadata.get("earlier_lines", []), *(line for cell in handout.cells for line in lines_of(cell))}
    for cell, name in zip(theirs, identities(theirs, handout)):
        if "before_handing_in(" in cell.source and not name:  # Only what they have added to it is theirs.
            lines = [line for line in cell.source.splitlines() if line.partition("(")[0] not in LAST_LINES]
            cell = own(cell.cell_type, "\n".join(lines).strip())
        if name:
            place(cell, originals[name], kept, ours)
        elif (cell.source.strip() or cell.get("attachments")) and not is_as_handed_out(cell):
            kept.append(own(cell.cell_type, cell.source, cell))
    restore_missing(kept, list(originals.values()))
    for original in filter(cells.is_essay, originals.values()):
        gather_essay(kept, original, ours)
    notebook = copy.copy(handout)
    notebook.metadata = {name: value for name, value in handout.metadata.items() if name != "earlier_lines"}
    notebook.cells, notebook.nbformat_minor = kept, max(5, handout.nbformat_minor)
    for number, cell in enumerate(kept):
        cell.id = cell.get("id") if name_of(cell) and "id" in cell else f"added-{number}"
    return notebook


def lines_of(cell: Cell) -> set[str]:
    return {line.strip() for line in cell.source.splitlines()} - {""}


def identities(theirs: list[Cell], handout: Notebook) -> list[str]:
    """For each cell, the name that it had when it was handed out, if it was."""
    named = {name: cell for cell in handout.cells if (name := name_of(cell))}
    by_id = {cell.id: name for name, cell in named.items() if "id" in cell}
    by_text = {cell.source.strip(): name for name, cell in reversed(named.items()) if cells.is_locked(cell)} | {"": ""}
    return [
        name
        if (name := name_of(cell)) in named
        else by_id.get(str(cell.get("id"))) or by_text.get(cell.source.strip(), "")
        for cell in theirs
    ]


def is_as_handed_out(cell: Cell) -> bool:
    """Whether a cell is unchanged since some release, which may be an earlier one."""
    with suppress(KeyError, TypeError, ValueError, AttributeError, ImportError):  # A student may not have nbgrader.
        from nbgrader.utils import compute_checksum

        return bool(cell.metadata.nbgrader["checksum"] == compute_checksum(cell))
    return False


def own(kind: str, source: str, pictures_from: Cell | None = None) -> Cell:
    """A cell of the student's own, which means nothing to nbgrader."""
    cell: Cell = v4.new_code_cell(source) if kind == "code" else v4.new_markdown_cell(source)
    add_pictures(cell, pictures_from or {})
    return cell


def add_pictures(cell: Cell, other: Cell) -> None:
    if cell.cell_type != "code" and other.get("attachments"):
        cell.attachments = {**cell.get("attachments", {}), **other["attachments"]}


def place(cell: Cell, original: Cell, kept: list[Cell], ours: set[str]) -> None:
    """Add a cell that was handed out, or a further piece or copy of one."""
    name = name_of(original)
    first = next((other for other in kept if name_of(other) == name), None)
    if first is None:
        kept.append(first := copy.deepcopy(original))
        if cells.is_solution(original):
            first.source = cell.source
            add_pictures(first, cell)
            return
    if cells.is_locked(original):
        if added := additions(cell, original, ours):
            kept.append(own(original.cell_type, added))
    elif cells.is_essay(original):
        first.source = joined([first.source, cell.source])
        add_pictures(first, cell)
    elif kept[-1].cell_type == "code" and not cells.is_locked(kept[-1]) and continues(kept[-1].source, cell.source):
        kept[-1].source += "\n" + cell.source
    else:
        kept.append(own("code", cell.source))


def continues(first: str, second: str) -> bool:
    """Whether two cells are one that was split in the middle of a statement."""
    is_indented = re.match(r"(\s*(#.*)?\n)*[ \t]+[^\s#]", second)
    return bool(is_indented or (not cells.is_python(first) and cells.is_python(f"{first}\n{second}")))


def additions(cell: Cell, original: Cell, ours: set[str]) -> str:
    """What a student typed into a locked cell. Not every editor honors the lock."""
    if is_as_handed_out(cell):
        return ""
    lines = [line for line in cell.source.splitlines() if line.strip() not in ours]
    if original.cell_type != "code":
        return "\n".join(lines).strip()
    given = {ast.unparse(statement) for statement in cells.statements(original.source)}
    given.update(migrations.OLD_IMPORTS)
    theirs = cells.statements(cell.source)
    useful = [s for s in theirs if cells.names_bound(s) or isinstance(s, ast.Import | ast.ImportFrom)]
    comments = [line for line in lines if line.startswith("#")]
    return "\n".join([*(text for text in map(ast.unparse, useful) if text not in given), *comments])


def restore_missing(kept: list[Cell], originals: list[Cell]) -> None:
    """Put each deleted cell back after the one that came before it."""
    after = -1
    for original, name in zip(originals, map(name_of, originals)):
        places = [i for i, cell in enumerate(kept) if name_of(cell) == name]
        if not places:
            restored = copy.deepcopy(original)
            places = stand_ins(kept, original)[:1]
            if places:
                restored.source, kept[places[0]] = kept[places[0]].source, restored
            else:
                kept.insert(after + 1, restored)
        after = places[0] if places else after + 1


def stand_ins(kept: list[Cell], original: Cell) -> list[int]:
    """Where the student's own cells define what this answer cell should."""
    names = set(cells.names_in(original.source)) if cells.is_answer(original) else set()
    code = [(i, cell) for i, cell in enumerate(kept) if names and cell.cell_type == "code" and not name_of(cell)]
    return [i for i, cell in code if names.intersection(cells.names_in(cell.source))]


def joined(texts: list[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, (text.strip() for text in texts))))


def gather_essay(kept: list[Cell], original: Cell, ours: set[str]) -> None:
    """Move the text that stands near an essay's cell into it, which is where the marker reads and gives the mark."""
    [at] = [i for i, cell in enumerate(kept) if name_of(cell) == name_of(original)]
    start = max((i for i in range(at) if name_of(kept[i])), default=-1) + 1
    end = min((i for i in range(at + 1, len(kept)) if name_of(kept[i])), default=len(kept))
    essay, added = kept[at], [cell for cell in kept if not name_of(cell) and (lines_of(cell) - ours or not cell.source)]
    near = [cell for cell in kept[start:end] if cell is essay or (cell in added and cell.cell_type != "code")]
    text = joined([cell.source.replace(original.source, "") for cell in near])
    for cell in near:
        add_pictures(essay, cell)
    kept[start:end] = [cell for cell in kept[start:end] if cell is essay or cell not in near]
    if not text:
        strays = [(prose(cell), FEWEST_WORDS) for cell in added if cell in kept]
        answers = [cell for cell in kept if cells.is_answer(cell) and cells.is_python(cell.source)]
        strays += [(prose(cell), FEWEST_BY_CODE) for cell in answers]
        text = joined([stray for stray, fewest in strays if words_in(stray) >= fewest])
        text = text and f"{FOUND_ELSEWHERE}\n\n{text}"
    essay.source = text or original.source  # nbgrader gives 0 to a cell that is exactly as it was handed out.


def words_in(text: str) -> int:
    """Roughly. Some languages put no spaces between their words."""
    return len(text.split()) + sum(ord(letter) >= 0xE00 and letter.isalpha() for letter in text) // 2


def prose(cell: Cell) -> str:
    """What a cell says in words. In a code cell, that is its comments and bare strings."""
    if cell.cell_type != "code" or not cells.is_python(cell.source):
        return str(cell.source)
    parsed = cells.statements(cell.source)
    parts = [part for s in parsed if isinstance(s, ast.Expr | ast.Assign) for part in ast.walk(s.value)]
    strings = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    return "\n".join([*re.findall(r"(?m)^#+ ?(.*)", cell.source), *strings])
