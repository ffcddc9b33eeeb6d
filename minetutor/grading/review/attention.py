"""Who needs the instructor's attention, and why."""

from typing import NamedTuple

from minetutor.course.files import is_hidden
from minetutor.grading.assignment import Assignment
from minetutor.grading.marks.standing import Standing, by_task
from minetutor.grading.submission import files_in

MOST_LISTED = 300  # characters on one line of the summary

Standings = dict[str, Standing]  # by student


class Concern(NamedTuple):
    """One reason for the instructor's attention. It is shown only if it is about someone."""

    why: str
    who: list[str]
    advice: str = ""

    def line(self) -> str:
        """The concern on one line, with as many names as fit."""
        count = 1
        while count < len(self.who) and len(", ".join(self.who[: count + 1])) <= MOST_LISTED:
            count += 1
        listed = ", ".join(self.who[:count])
        if len(listed) > MOST_LISTED:  # The first alone is too long.
            listed = f"{listed[:MOST_LISTED]}…"
        if count < len(self.who):
            listed += f" and {len(self.who) - count:,} more"
        return f"{self.why} ({len(self.who):,}): {listed}. {self.advice}".strip()

    def paragraph(self) -> str:
        """The whole concern, with each name on a line of its own."""
        heading = f"{self.why}. {self.advice}".strip()
        return "\n  ".join([heading, *self.who])


def having(standings: Standings, *statuses: str) -> Standings:
    """The students who have one of these statuses."""
    return {student: each for student, each in standings.items() if each.status in statuses}


# Work


def about_work(standings: Standings) -> list[Concern]:
    """The concerns about students' work and marks, the most urgent first."""
    marked = having(standings, "graded", "needs marking")
    return [
        *about_ungraded(standings),
        Concern(
            "Needs marking", list(having(standings, "needs marking")), "Mark, then run this again."
        ),
        about_set_aside(standings),
        about_withheld(standings),
        about_out_of_range(marked),
        about_tasks_without_points(marked),
        *about_how_graded(marked),
        *about_absent(standings),
    ]


def about_ungraded(standings: Standings) -> list[Concern]:
    """Those who handed in work, and have no marks for it."""
    failed = []
    ungraded = []
    held = []
    for student, standing in standings.items():
        problem = standing.entry.problem
        if standing.status == "grading failed":
            failed.append(f"{student} ({problem})")
        elif standing.status == "not graded yet":
            ungraded.append(f"{student} ({problem or 'changed while this ran'})")
        elif standing.status == "held" and standing.doubts:
            held.append(f"{student} ({'; '.join(standing.doubts)})")
    return [
        Concern("Grading failed", failed, "Repair or replace the file."),
        Concern("Not graded, through no fault of theirs", ungraded, "Run this again."),
        Concern(
            "Held, since the zero may not be theirs",
            held,
            "Get their work, or give it a mark in Formgrader.",
        ),
    ]


def about_set_aside(standings: Standings) -> Concern:
    """The decisions that were set aside, and that nobody has looked at since."""
    notes = []
    was_reworded = False
    for student, standing in standings.items():
        if standing.files:
            notes += [f"{student} ({note})" for note in standing.set_aside.values()]
        if standing.set_aside.keys() & standing.entry.before_rewording:
            was_reworded = True
    advice = "Look, and give a mark or a comment there."
    if was_reworded:
        advice += " If the question was only reworded, run this again with --keep-marks."
    return Concern("Your decision is set aside, and nothing is uploaded", notes, advice)


def about_withheld(standings: Standings) -> Concern:
    """Those for whom the LMS may hold other work."""
    return Concern(
        "Not uploaded, since the LMS may not hold this work",
        [f"{student} ({each.withheld})" for student, each in standings.items() if each.withheld],
        "Download the zip and the sheet again. To accept the work as it is, rename its file.",
    )


def about_out_of_range(marked: Standings) -> Concern:
    """The marks that a marker gave below 0, or above the most."""
    lines = []
    for student, standing in marked.items():
        for mark in standing.out_of_range:
            lines.append(f"{student} ({mark.cell}: {mark.manual:g} of {mark.most:g})")
    advice = "Correct it; a bonus goes in as extra credit."
    return Concern("Your mark is out of range, and is not uploaded", lines, advice)


def about_tasks_without_points(marked: Standings) -> Concern:
    """The tasks, other than essays, for which everyone has 0."""
    class_scores = []
    for standing in marked.values():
        for_code = [mark for mark in standing.marks if mark.cell not in standing.entry.essays]
        class_scores.append(by_task(for_code))
    tasks = list(class_scores[0]) if class_scores else []
    zeros = [task for task in tasks if all(scores[task].points == 0 for scores in class_scores)]
    return Concern("Nobody has a point for", zeros, "Was it in the notebook that they were given?")


def about_how_graded(marked: Standings) -> list[Concern]:
    """Those whose marks might be different with another of their files, or another limit."""
    rivals = []
    stopped = []
    for student, standing in marked.items():
        entry = standing.entry
        if entry.rivals:
            chosen = ", ".join(entry.chosen)
            rivals.append(f"{student} (graded {chosen}; not {', '.join(entry.rivals)})")
        if entry.stopped:
            stopped.append(f"{student} ({', '.join(entry.stopped)})")
    return [
        Concern("More than one notebook", rivals, "To grade another, take this one out."),
        Concern("Lost points for a limit, or for ending Python", stopped),
    ]


def about_absent(standings: Standings) -> list[Concern]:
    """Those who have no files."""
    gone = []
    never_came = []
    for student, standing in having(standings, "not handed in").items():
        if standing.withheld:
            continue
        if standing.marks:
            gone.append(student)
        else:
            never_came.append(student)
    return [
        Concern("Graded before, but the files are gone", gone),
        Concern("Not handed in", never_came),
    ]


# Files


def about_files(assignment: Assignment, standings: Standings) -> list[Concern]:
    """The concerns about files that are not where they would be graded, or are a stranger's."""
    folder = f"unmatched/{assignment.name}"
    unmatched = [f"{folder}/{name}" for name in files_in(assignment.root / folder)]

    enrolled = assignment.enrolled().students
    strangers = []
    if enrolled:
        handed_in = [student for student, standing in standings.items() if standing.files]
        strangers = [student for student in handed_in if student not in enrolled]

    advice = f"Move each to submitted/STUDENT/{assignment.name}/, or delete it."
    return [
        Concern("Matches no student", unmatched, advice),
        Concern("Not in an assignment's folder", misplaced_files(assignment), advice),
        Concern("Handed in, but on no roster", strangers),
    ]


def misplaced_files(assignment: Assignment) -> list[str]:
    """All that is under submitted/, and not in a student's folder for some assignment."""
    submitted = assignment.root / assignment.course.submitted_directory
    if not submitted.is_dir():
        return []
    names = {each.name for each in assignment.all_in_course()}
    paths = [path for path in submitted.glob("*") if path.is_file()]
    paths += [path for path in submitted.glob("*/*") if path.name not in names]

    misplaced = []
    for path in sorted(paths):
        if path.is_relative_to(assignment.root):
            in_course = path.relative_to(assignment.root)
            if not any(map(is_hidden, in_course.parts)):
                misplaced.append(in_course.as_posix())
    return misplaced
