"""`minelib start` and `minelib update`: making a course folder, and keeping it up to date."""

from pathlib import Path

from minetutor import migrations
from minetutor.commands import command
from minetutor.course.course_folder import CourseFolder
from minetutor.course.opening import open_notebooks
from minetutor.course.work import settling
from minetutor.student.folder import MANIFEST
from minetutor.student.history import last_worked_on, next_up, parts_for

MOST_LISTED = 3  # names of files in one sentence
HOW_TO_CLOSE = "In JupyterLab, that is File > Close and Shut Down Notebook."


def start(folder: Path, lessons: Path | None, restore: str | None) -> str:
    """Make or complete a course folder. Returns the notebook that the student has reached."""
    course = CourseFolder(folder, lessons)
    to_restore = course.notebook_called(restore) if restore else None
    if to_restore and folder / to_restore in open_notebooks():
        raise ValueError(
            f"{to_restore} is open. Close it and stop its kernel, and try again. {HOW_TO_CLOSE}"
        )

    complete(course)
    too_old = course.cannot_run()
    if too_old:
        print(f"This kit cannot run your version of {listed(too_old)}, so it updates your course.")
    if too_old or course.manifest.is_updating:
        bring_up_to_date(course)
    else:
        bring_work_to_its_place(course)
    if to_restore:
        restore_file(course, to_restore)
    print_differences(course)

    reached = notebook_reached(course)
    print(f"Your course is in {folder}, and you have reached {reached}.", flush=True)
    return reached


def update(folder: Path, lessons: Path | None) -> None:
    """Bring in every newer lesson.

    Each file is done whole or not at all, so this can be stopped and run again.
    """
    signs_of_a_course = [MANIFEST, *migrations.cells_of_version_1()]
    if not any((folder / name).is_file() for name in signs_of_a_course):
        raise ValueError(f"there is no course in {folder}; `{command('start')}` makes one.")

    course = CourseFolder(folder, lessons)
    complete(course)
    was_out_of_date = bring_up_to_date(course)
    course.open_record()
    if not was_out_of_date and not course.unreadable:
        print(f"The course in {folder} is up to date.")


def listed(names: list[str]) -> str:
    """A few files by name, or the first of many and a count of the others."""
    if len(names) <= MOST_LISTED:
        return ", ".join(names)
    return f"{names[0]} and {len(names) - 1} other files"


def complete(course: CourseFolder) -> None:
    """Copy in the files that the folder lacks, and what its record lacks from any second copy."""
    copied = course.add_missing()
    if copied:
        print(f"Copied {listed(copied)}.")
    for message in settling.join_records(course.disk):
        print(message)
    for name in course.damaged_second_copies():
        print(f"Left {name} as it is: it is not a notebook that can be read.")


def restore_file(course: CourseFolder, name: str) -> None:
    """Give a fresh copy of a file. One that replaces a damaged notebook gets its answers back."""
    is_damaged = course.is_damaged(name)
    course.restore(name)
    if is_damaged:
        bring_work_to_its_place(course)
    else:
        course.note_fresh_copy(name)


def print_differences(course: CourseFolder) -> None:
    """Say how the folder differs from the course, and which command would put that right."""
    removed = [name for name in course.files if not course.has(name)]
    if removed:
        print(
            f"Left out {listed(removed)}, which you deleted or renamed. "
            f"`{course.command('start', '--restore', 'NAME')}` brings one back."
        )

    outdated = list(dict.fromkeys(course.outdated() + course.with_old_imports()))
    if outdated:
        print(
            f"There is a newer version of {listed(outdated)}. "
            f"`{course.command('update')}` brings it in, keeping your work."
        )

    dropped = course.no_longer_handed_out()
    if dropped:
        print(
            f"The course no longer has {listed(dropped)}. "
            f"`{course.command('update')}` tidies up, keeping your work."
        )


def notebook_reached(course: CourseFolder) -> str:
    """The notebook with the student's next exercise, or the first if they have not begun."""
    entries = course.open_record().entries()
    all_parts = parts_for(course.material.outline, entries)
    parts = [part for part in all_parts if (course.folder / part.notebook).is_file()]
    if not parts:
        raise ValueError("every lesson has been removed, so there is none to open.")

    last_position = last_worked_on(parts, entries)
    if last_position is None:
        return parts[0].notebook
    next_exercise = next_up(parts, entries)
    if not next_exercise:
        return parts[last_position].notebook
    part, _ = next_exercise
    return part.notebook


def names_in_use(course: CourseFolder) -> set[str]:
    """The folder's notebooks that are open."""
    inside = [path for path in open_notebooks() if path.is_relative_to(course.folder)]
    return {path.relative_to(course.folder).as_posix() for path in inside}


def bring_work_to_its_place(course: CourseFolder) -> None:
    """Change only those notebooks that lack some of the student's work, or must give some up."""
    plan = course.plan()
    to_change = settling.bringing_work(plan)
    if not to_change:
        return
    in_use = names_in_use(course)
    waiting = settling.held_up_by(in_use, plan) & to_change
    course.carry_out(plan, to_change - waiting)
    if waiting:
        print_waiting(course, waiting & in_use)


def bring_up_to_date(course: CourseFolder) -> bool:
    """Update, take back and mend files. Returns whether anything was out of date.

    A notebook that is open waits for the next `start` or `update`.
    """
    outdated = [name for name in course.outdated() if not name.endswith(".ipynb")]
    for name in outdated:
        course.update_file(name)

    in_use = names_in_use(course)
    plan = course.plan()
    waiting = settling.held_up_by(in_use, plan)
    course.carry_out(plan, plan.changes.keys() - waiting)

    dropped = course.no_longer_handed_out()
    waiting |= in_use.intersection(dropped)
    # A dropped notebook that is open may yet be changed, and then need the other dropped files.
    if dropped and waiting.isdisjoint(dropped):
        for name in dropped:
            course.take_back(name)
        print(f"Took back {', '.join(dropped)}, which the course no longer has.")

    to_mend = course.with_old_imports()
    waiting |= in_use.intersection(to_mend)
    for name in to_mend:
        if name not in waiting:
            course.mend_imports(name)

    course.manifest.is_updating = bool(waiting)
    course.save_manifest()
    if waiting:
        print_waiting(course, waiting & in_use)
    was_out_of_date = bool(outdated or plan.changes or dropped or to_mend)
    if was_out_of_date:
        for name, gone in course.own_files_with_losses().items():
            print(f"Your {name} uses {', '.join(gone)}, which the kit no longer has.")
    return was_out_of_date


def print_waiting(course: CourseFolder, names: set[str]) -> None:
    print(
        f"{listed(sorted(names))} is open, "
        f"so its update waits for the next `{course.command('start')}`. "
        "To have it now, save the notebook, close it and stop its kernel, "
        f"and run `{course.command('update')}`. {HOW_TO_CLOSE}"
    )
