"""Taking back the sheets on which markers have marked the essays."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from minelib.wording import some
from minetutor.course.files import back_up
from minetutor.grading.assignment import Assignment
from minetutor.grading.marks.basis import Basis
from minetutor.grading.marks.essays import HEADER, codes_in, sheet_of
from minetutor.grading.marks.gradebook import Decision, boxes_of
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.attention import Concern
from minetutor.grading.tables import find_table, heading

FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0¿¡]+[?!]|#N/A|Err:[0-9]+")


class Row(NamedTuple):
    file: Path
    number: int
    code: str
    mark: str
    comment: str
    unread: list[str]  # the other columns that it has something in


def column(name: str) -> str:
    return re.sub("^(comment|mark)s$", r"\1", heading(name))


def read_rows(path: Path) -> list[Row]:
    """The rows that a marker has filled in."""
    if not (found := find_table(path, lambda row: {"essay", "mark"} <= set(map(column, row)))):
        raise ValueError(f"{path.name} is not a sheet of marks. It needs the columns essay and mark, as in review/.")
    (rows, top), filled = found, []
    header = list(map(column, rows[top]))
    for number, row in enumerate(rows[top + 1 :], top + 2):
        values = {name: text.strip() for name, text in reversed([*zip(header, row)])}
        code, mark, comment = (values.get(name, "") for name in ("essay", "mark", "comment"))
        if any(text.strip() for text in row[len(header) :]):
            raise ValueError(f"{path.name}: Row {number} has more values than there are columns. Is a comma unquoted?")
        is_read = [name in HEADER and header.index(name) == n for n, name in enumerate(header)]
        unread = [name for name, text, read in zip(rows[top], row, is_read) if text.strip() and not read]
        if any(map(str.isalnum, mark + comment + "".join(unread))) and column(mark) != "mark":
            filled.append(Row(path, number, code.lower(), mark, comment.replace("\r\n", "\n"), unread))
    return filled


def read_all(assignment: Assignment, paths: list[Path]) -> list[Row]:
    """The sheet in review/ is about to be written again, so whatever was typed straight into it counts too."""
    own = [sheet_of(assignment)] if sheet_of(assignment).exists() else []
    return [row for path in dict.fromkeys([*paths, *own]) for row in read_rows(path)]


def fault_in(row: Row, most: float) -> str:
    with suppress(ValueError):
        if FORMULA_ERROR.fullmatch(row.comment):
            return "the spreadsheet took the comment for a formula"
        if 0 <= float(row.mark.replace(",", ".")) <= most:
            return ""
    return f"{row.mark[:20]} is not from 0 to {most:g}" if row.mark else "it has a comment but no mark"


def take_back(assignment: Assignment, rows: list[Row], standings: dict[str, Standing]) -> list[Concern]:
    """Each file's rows are remembered, so the result is the same whether they come together or in turn."""
    if (sheet := sheet_of(assignment)).exists() and read_rows(sheet):
        print(f"Kept what was typed in {sheet.name} as {back_up(assignment.root, f'review/{sheet.name}')}.")
    codes, issued, new = codes_in(standings), assignment.issued(), dict[str, dict[str, Any]]()
    unfit, stale, disputed, overruled, changed, count = [], [], [], [], [], 0
    for row in (row for row in rows if row.mark or row.comment):
        whose, where = f"{issued.codes.get(row.code)} ({row.code}", f"{row.file.name} row {row.number})"
        if row.code not in issued.codes:
            unfit.append(f"{row.code or 'no code'} (no essay of {assignment.name} has that code, {where}")
        elif row.code not in codes:
            stale.append(f"{whose}: {row.mark or 'a comment'}, {where}")
        elif fault := fault_in(row, Basis(*standings[codes[row.code][1][0]].entry.basis[codes[row.code][0]]).most or 0):
            unfit.append(f"{whose}: {fault}, {where}")
        else:
            files = new.setdefault(row.code, {})
            files[str(row.file) + " again" * (str(row.file) in files)] = [
                float(row.mark.replace(",", ".")),
                row.comment,
            ]
    with assignment.gradebook() as gradebook:
        for code in (code for code in codes if code in new or issued.taken.get(code, [0])[0] is None):
            (place, authors), earlier, now = codes[code], issued.rows.get(code, {}), new.get(code, {})
            boxes = [boxes_of(gradebook, assignment.name, author)[place] for author in authors]
            (had, _, said), whose = boxes[0].decision, f"{', '.join(authors)} ({code}"
            last_mark, last_said = issued.taken.get(code, [None, None])
            if had is not None and [had, said] != [last_mark, last_said]:  # It was given in Formgrader.
                if any(mark != had or (said and text not in said) for mark, text in now.values()):
                    overruled.append(f"{whose}: {sides(now)}; {had:g} in Formgrader)")
                for box in boxes if not said else ():
                    box.decision = box.decision._replace(
                        comment="\n\n".join(t for m, t in now.values() if m == had and t)
                    )
                continue
            fresh = {file: given for file, given in now.items() if earlier.get(file) != given}
            files = fresh if fresh and had is None else earlier | now  # A new word on a dispute settles it.
            marks = {mark for mark, _ in files.values()}
            own = [said] if said and said != last_said else []
            comment = "\n\n".join(dict.fromkeys([*own, *(text for _, text in files.values() if text)])) or None
            mark, comment = (marks.pop(), comment) if len(marks) == 1 else (None, said if own else None)
            if marks:
                disputed.append(f"{whose}: {sides(files)})")
            elif had not in (None, mark):
                changed.append(f"{whose}: {had:g} to {sides(fresh)})")
            for box in boxes if files and (had is None or fresh) else ():
                box.decision = Decision(mark, box.decision.extra, comment)
            count += mark is not None and had != mark
            issued.rows[code], issued.taken[code] = files, [mark, comment]
        gradebook.db.commit()
    issued.save()
    if rows:
        print(f"Took in marks for {some(count, 'essay')}.")
    unread = dict.fromkeys(f"{name or 'one with no heading'} in {row.file.name}" for row in rows for name in row.unread)
    return [
        Concern("Not taken, since it does not fit", unfit, "Correct it, and give the file again."),
        Concern("The markers disagree, so there is no mark", disputed, "Give a sheet with the mark that you agree on."),
        Concern("Not taken, since it differs from what was given in Formgrader", overruled, "Change it there."),
        Concern("Not taken, since the essay, its question or its points have changed", stale, "Mark the new one."),
        Concern("A sheet has changed its mark", changed),
        Concern("Only the columns mark and comment are read, and not", list(unread)),
    ]


def sides(files: dict[str, Any]) -> str:
    return "; ".join(f"{mark:g} in {Path(file).name}" for file, (mark, _) in files.items())
