"""What the record knows of an exercise's versions: when each was checked, and what it said."""

from collections import defaultdict
from collections.abc import Iterable

from minetutor.course import notebook_files
from minetutor.course.work.code import names_defined_by, names_needed_by, statements_in
from minetutor.migrations import migrated_code
from minetutor.student import record
from minetutor.student.outline import Outline, name_in
from minetutor.student.record import Entry


class Attempts:
    """The attempts in one record, by the keys that their exercises have in this course."""

    def __init__(self, entries: list[Entry], outline: Outline) -> None:
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        self.fresh_times: dict[str, float] = {}  # when the student last asked for a fresh copy
        declared = outline.declared_keys
        for entry in record.in_order(entries):
            if entry.event == "attempt":
                self.by_key[key_now(entry, outline, declared)].append(entry)
            elif entry.event == "fresh":
                self.fresh_times[key_now(entry, outline, declared)] = entry.seconds

    def of_text(self, key: str, text: str) -> list[Entry]:
        """The last unbroken run of attempts that were made with this text in the cell."""
        run: list[Entry] = []
        for entry in reversed(self.by_key[key]):
            if was_made_with(text, entry):
                run.insert(0, entry)
            elif run:
                break
        return run


def key_now(entry: Entry, outline: Outline, declared: list[str]) -> str:
    """An entry's key in this course. On the site, a kernel does not know its notebook's name."""
    if not entry.exercise.startswith("notebook:"):
        return outline.key_now(entry.exercise)
    namesakes = [key for key in declared if name_in(key) == name_in(entry.exercise)]
    return namesakes[0] if len(namesakes) == 1 else entry.exercise


def was_made_with(text: str, attempt: Entry) -> bool:
    """Whether a cell with this text is the one that an attempt was made with.

    An attempt that was recorded without its cell is known by its function.
    """
    if attempt.cell:
        return attempt.cell.strip() == text.strip()
    definition = definition_in(attempt)
    if not definition or definition not in text:
        return False
    _, _, rest = text.partition(definition)
    end_of_line, _, later_lines = rest.partition("\n")
    goes_on = later_lines.lstrip("\n").startswith((" ", "\t"))
    is_only_comment = not end_of_line.strip() or end_of_line.lstrip().startswith("#")
    return is_only_comment and not goes_on


def definition_in(attempt: Entry) -> str:
    """The `def` of the function that an attempt checked, or "" if its code has none."""
    for statement in statements_in(attempt.code):
        if f"def {attempt.function}(" in statement:
            return statement
    return ""


def cell_text(attempt: Entry, handed_out: str, other_cells: Iterable[str]) -> str:
    """The text that puts an attempt back in the cell that was handed out. It is "" if none does.

    It begins with any of the attempt's code that neither its cell nor the other cells have.
    """
    if not attempt.cell and (attempt.problem or not definition_in(attempt)):
        return ""
    known = {name for cell in other_cells for name in names_defined_by(cell)}
    known.discard(attempt.function)
    known |= names_defined_by(attempt.cell)
    statements = statements_in(migrated_code(attempt.code))
    needs = names_needed_by(attempt.cell) if attempt.cell else {attempt.function}
    lacking = [each for each in statements if not names_defined_by(each) <= known]
    if not any(names_defined_by(each) & needs for each in lacking):
        lacking = []
    text = "\n\n\n".join([*lacking, attempt.cell]).rstrip("\n")

    call = notebook_files.CHECK_CALL.search(handed_out)
    if call and not notebook_files.CHECK_CALL.search(text):
        text = f"{text.rstrip()}\n\n\ncheck({call['argument']}, {attempt.function})"
    return text
