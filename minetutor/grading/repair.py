"""Putting a student's notebook back in the form that was handed out, with all their work in it."""

import ast
import copy
import re
from contextlib import suppress

from nbformat import v4

from minetutor import migrations
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.handout import FIRST_MINOR_WITH_IDS, LAST_CELL
from minetutor.grading.nbgrader_utils import checksum_of

WAS_EMPTY = "*The answer's own cell was empty.*"
FOUND_ELSEWHERE = (
    "*This text is from other cells of the notebook, since the answer's own was empty.*"
)

# Each line of a release's last cell, up to the bracket that has the notebook's name.
LAST_LINES = {line.partition("(")[0] for line in LAST_CELL.splitlines()} - {""}

# The fewest words in a remark that might be an essay.
FEWEST_WORDS_ALONE = 8  # in a cell of its own
FEWEST_WORDS_BY_CODE = 20  # beside an answer

STARTS_INDENTED = re.compile(r"(\s*(#.*)?\n)*[ \t]+[^\s#]")  # after any empty lines and comments
COMMENT_TEXT = re.compile(r"(?m)^#+ ?(.*)")
FIRST_UNSPACED_LETTER = 0xE00  # where Thai begins in Unicode, with Chinese and Japanese after it


def repaired(saved: list[Cell], handout: Notebook) -> Notebook:
    """The handout with a student's answers in it, and the cells that they added, in their order.

    Cells may have been duplicated, split, deleted, moved, retyped or stripped of their metadata.
    """
    originals = cells.by_name(handout.cells)
    given_lines = lines_given_in(handout)
    kept: list[Cell] = []
    for cell, name in zip(saved, original_names(saved, handout)):
        if name:
            keep_named_cell(kept, cell, originals[name], given_lines)
        else:
            keep_added_cell(kept, cell)
    restore_missing(kept, originals)
    for original in originals.values():
        if cells.is_essay(original):
            gather_essay(kept, original, given_lines)
    return with_cells(handout, kept)


def with_cells(handout: Notebook, kept: list[Cell]) -> Notebook:
    """A notebook with the handout's metadata and these cells, each of which gets an id."""
    for number, cell in enumerate(kept):
        if not name_of(cell) or "id" not in cell:
            cell.id = f"added-{number}"
    metadata = dict(handout.metadata)
    metadata.pop("earlier_lines", None)

    notebook = copy.copy(handout)
    notebook.metadata = metadata
    notebook.cells = kept
    notebook.nbformat_minor = max(FIRST_MINOR_WITH_IDS, handout.nbformat_minor)
    return notebook


def lines_of(cell: Cell) -> set[str]:
    """A cell's lines that are not empty, without their indentation."""
    return {line.strip() for line in cell.source.splitlines()} - {""}


def lines_given_in(handout: Notebook) -> set[str]:
    """The lines that the instructor wrote. A student's file may be of an earlier release."""
    lines = set(handout.metadata.get("earlier_lines", []))
    for cell in handout.cells:
        lines |= lines_of(cell)
    return lines


def original_names(saved: list[Cell], handout: Notebook) -> list[str]:
    """For each saved cell, the name that it was handed out with, or "" if the student added it."""
    originals = cells.by_name(handout.cells)
    by_id = {cell.id: name for name, cell in originals.items() if "id" in cell}
    by_text = {"": ""}  # An empty cell is not known by its text.
    for name, cell in originals.items():
        if cells.is_locked(cell):
            by_text.setdefault(cell.source.strip(), name)

    def original_name(cell: Cell) -> str:
        if name_of(cell) in originals:
            return name_of(cell)
        cell_id = str(cell.get("id"))
        if cell_id in by_id:
            return by_id[cell_id]
        return by_text.get(cell.source.strip(), "")

    return [original_name(cell) for cell in saved]


def is_as_handed_out(cell: Cell) -> bool:
    """Whether a cell is unchanged since some release, which may be an earlier one."""
    # The metadata may be anything, and a student may not have nbgrader.
    with suppress(KeyError, TypeError, ValueError, AttributeError, ImportError):
        return bool(cell.metadata.nbgrader["checksum"] == checksum_of(cell))
    return False


def plain_cell(kind: str, source: str) -> Cell:
    """A cell of the student's own, which means nothing to nbgrader."""
    if kind == "code":
        return v4.new_code_cell(source)
    return v4.new_markdown_cell(source)


def add_pictures(cell: Cell, other: Cell) -> None:
    """Give a cell of text the pictures that were pasted into another."""
    if cell.cell_type != "code" and other.get("attachments"):
        cell.attachments = {**cell.get("attachments", {}), **other["attachments"]}


def position_of(name: str, kept: list[Cell]) -> int | None:
    """The index of the cell that has this name, if there is one."""
    for i, cell in enumerate(kept):
        if name_of(cell) == name:
            return i
    return None


# Keeping each cell that was saved


def keep_added_cell(kept: list[Cell], cell: Cell) -> None:
    """Add a cell that is not in the handout, if there is anything of the student's in it."""
    if "before_handing_in(" in cell.source:  # Only what they have added to it is theirs.
        lines = cell.source.splitlines()
        added = [line for line in lines if line.partition("(")[0] not in LAST_LINES]
        cell = plain_cell(cell.cell_type, "\n".join(added).strip())
    has_content = cell.source.strip() or cell.get("attachments")
    if has_content and not is_as_handed_out(cell):
        own = plain_cell(cell.cell_type, cell.source)
        add_pictures(own, cell)
        kept.append(own)


def keep_named_cell(kept: list[Cell], cell: Cell, original: Cell, given_lines: set[str]) -> None:
    """Add a cell that was handed out, or a further piece or copy of one."""
    position = position_of(name_of(original), kept)
    if cells.is_locked(original):
        if position is None:
            kept.append(copy.deepcopy(original))
        added = typed_into(cell, original, given_lines)
        if added:
            kept.append(plain_cell(original.cell_type, added))
    elif position is None:
        solution = copy.deepcopy(original)
        solution.source = cell.source
        add_pictures(solution, cell)
        kept.append(solution)
    elif cells.is_essay(original):
        essay = kept[position]
        essay.source = as_paragraphs([essay.source, cell.source])
        add_pictures(essay, cell)
    elif continues(kept[-1], cell.source):
        kept[-1].source += "\n" + cell.source
    else:
        kept.append(plain_cell("code", cell.source))


def continues(previous: Cell, code: str) -> bool:
    """Whether some code is the rest of a student's cell, which was split within a statement."""
    if previous.cell_type != "code" or cells.is_locked(previous):
        return False
    if STARTS_INDENTED.match(code):
        return True
    return not cells.is_python(previous.source) and cells.is_python(f"{previous.source}\n{code}")


def typed_into(cell: Cell, original: Cell, given_lines: set[str]) -> str:
    """What a student typed into a locked cell. Not every editor honors the lock."""
    if is_as_handed_out(cell):
        return ""
    new_lines = [line for line in cell.source.splitlines() if line.strip() not in given_lines]
    if original.cell_type != "code":
        return "\n".join(new_lines).strip()

    given_code = {ast.unparse(statement) for statement in cells.statements(original.source)}
    given_code.update(migrations.OLD_IMPORTS)
    definitions = []
    for statement in cells.statements(cell.source):
        if cells.names_bound(statement) or isinstance(statement, ast.Import | ast.ImportFrom):
            definitions.append(ast.unparse(statement))
    new_definitions = [code for code in definitions if code not in given_code]
    comments = [line for line in new_lines if line.startswith("#")]
    return "\n".join(new_definitions + comments)


# Cells that were deleted


def restore_missing(kept: list[Cell], originals: dict[str, Cell]) -> None:
    """Put each deleted cell back after the one that came before it, or where its answer is."""
    previous = -1
    for name, original in originals.items():
        position = position_of(name, kept)
        if position is None:
            restored = copy.deepcopy(original)
            position = position_of_retyped(original, kept)
            if position is None:
                position = previous + 1
                kept.insert(position, restored)
            else:
                restored.source = kept[position].source
                kept[position] = restored
        previous = position


def position_of_retyped(original: Cell, kept: list[Cell]) -> int | None:
    """The index of the first added cell that defines what this answer's cell should."""
    if not cells.is_answer(original):
        return None
    wanted = set(cells.names_in(original.source))
    for i, cell in enumerate(kept):
        is_added_code = cell.cell_type == "code" and not name_of(cell)
        if is_added_code and wanted.intersection(cells.names_in(cell.source)):
            return i
    return None


# Essays


def gather_essay(kept: list[Cell], original: Cell, given_lines: set[str]) -> None:
    """Move the text near an essay's cell into it, which is where the marker reads and marks."""
    position = position_of(name_of(original), kept)
    assert position is not None  # Every deleted cell has been restored.
    essay = kept[position]
    added = [cell for cell in kept if is_students_own(cell, given_lines)]

    stretch = between_named_cells(kept, position)
    added_text = [cell for cell in added if cell.cell_type != "code"]
    near = [cell for cell in kept[stretch] if cell is essay or cell in added_text]
    text = as_paragraphs([cell.source.replace(original.source, "") for cell in near])
    for cell in near:
        add_pictures(essay, cell)
    kept[stretch] = [cell for cell in kept[stretch] if cell is essay or cell not in near]

    if not text:
        text = remarks_elsewhere(kept, added)
    # nbgrader gives 0 to a cell that is exactly as it was handed out.
    essay.source = text or original.source


def is_students_own(cell: Cell, given_lines: set[str]) -> bool:
    """Whether a cell was added, and is more than a copy of the instructor's words."""
    if name_of(cell):
        return False
    has_only_pictures = not cell.source
    return has_only_pictures or not lines_of(cell) <= given_lines


def between_named_cells(kept: list[Cell], position: int) -> slice:
    """The cell at this position, with the added cells just above and below it."""
    start = position
    while start > 0 and not name_of(kept[start - 1]):
        start -= 1
    end = position + 1
    while end < len(kept) and not name_of(kept[end]):
        end += 1
    return slice(start, end)


def remarks_elsewhere(kept: list[Cell], added: list[Cell]) -> str:
    """Whatever in other cells might be an essay, under a line that says so."""
    remarks = []
    for cell in added:
        if cell in kept and word_count(prose_in(cell)) >= FEWEST_WORDS_ALONE:
            remarks.append(prose_in(cell))
    for cell in kept:
        is_readable_answer = cells.is_answer(cell) and cells.is_python(cell.source)
        if is_readable_answer and word_count(prose_in(cell)) >= FEWEST_WORDS_BY_CODE:
            remarks.append(prose_in(cell))
    if not remarks:
        return ""
    return f"{FOUND_ELSEWHERE}\n\n{as_paragraphs(remarks)}"


def as_paragraphs(texts: list[str]) -> str:
    """Each different text once, with an empty line between."""
    paragraphs = [text.strip() for text in texts if text.strip()]
    return "\n\n".join(dict.fromkeys(paragraphs))


def word_count(text: str) -> int:
    """Roughly how many words a text has. Where words have no spaces, two letters count as one."""
    unspaced = sum(ord(letter) >= FIRST_UNSPACED_LETTER and letter.isalpha() for letter in text)
    return len(text.split()) + unspaced // 2


def prose_in(cell: Cell) -> str:
    """What a cell says in words. In a code cell, that is its comments and bare strings."""
    if cell.cell_type != "code" or not cells.is_python(cell.source):
        return str(cell.source)
    texts = COMMENT_TEXT.findall(cell.source)
    for statement in cells.statements(cell.source):
        if isinstance(statement, ast.Expr | ast.Assign):
            for node in ast.walk(statement.value):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    texts.append(node.value)
    return "\n".join(texts)
