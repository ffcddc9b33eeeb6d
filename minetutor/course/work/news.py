"""Telling a student what has happened to a notebook."""

from minetutor.course.work.assembling import Assembly
from minetutor.course.work.pieces import Piece
from minetutor.course.work.planning import Change
from minetutor.student.outline import name_in
from mineview.wording import some

MOST_NAMED = 3  # exercises in one sentence


def about(change: Change, backup: str) -> str:
    """The message about a change, given where the old file is now, if it was worth keeping."""
    if change.assembly:
        return about_lesson(change, change.assembly, backup)
    assert change.old
    if change.old.name == change.old.origin:
        reason = f"The course no longer has {change.name}"
    else:
        reason = f"{change.name} was a second copy of {change.old.origin}"
    if change.new:
        return (
            f"{reason}. The file stays, for your work that has no other place. "
            f"The old file is {backup}."
        )
    return f"{reason}. It is now {backup}."


def about_lesson(change: Change, assembly: Assembly, backup: str) -> str:
    name = change.name
    sentences = []
    if change.is_outdated:
        kept = [piece for piece in assembly.standing if piece.is_from(name) and not piece.is_blank]
        keeping = f", keeping {some(len(kept), 'cell')} of yours" if kept else ""
        sentences.append(f"Updated {name}{keeping}.")
    sentences += about_arrivals(name, assembly.arrivals)
    if assembly.quoted:
        count = some(len(assembly.quoted), "cell")
        sentences.append(
            f"You changed {count} in both copies of {name}: "
            "the earlier version is shown below the later."
        )
    if backup:
        sentences.append(f"The old file is {backup}.")

    lines = [" ".join(sentences)]
    corrected = [piece for piece in assembly.standing if piece.is_corrected]
    if corrected:
        lines.append(f"A correction is shown below your answer to {exercises_in(corrected)}.")
    if assembly.gone:
        gone = ", ".join(dict.fromkeys(assembly.gone))
        lines.append(f"The kit no longer has {gone}. Your code is kept, with a note at each use.")
    return "\n".join(lines)


def about_arrivals(name: str, arrivals: list[Piece]) -> list[str]:
    """A sentence for each place that work has come into a lesson from."""
    sentences = []
    for copy in dict.fromkeys(piece.copy for piece in arrivals):
        work = described([piece for piece in arrivals if piece.copy is copy])
        if not copy:
            sentences.append(f"Put {work} back in {name}, from your record.")
        elif copy.is_brought:
            sentences.append(f"Brought your work in {name}: {work}.")
        else:
            sentences.append(f"{name} now has {work}, from {copy.name}.")
    return sentences


def described(pieces: list[Piece]) -> str:
    """Some work in a few words, such as "your latest answer to size, and 2 cells of yours"."""
    answers = [piece for piece in pieces if piece.key and not piece.is_blank]
    others = len(pieces) - len(answers)
    parts = []
    if answers:
        parts.append(f"your latest answer to {exercises_in(answers)}")
    if others:
        parts.append(f"{some(others, 'cell')} of yours")
    return ", and ".join(parts)


def exercises_in(pieces: list[Piece]) -> str:
    if len(pieces) > MOST_NAMED:
        return some(len(pieces), "exercise")
    return ", ".join(name_in(piece.key) for piece in pieces)
