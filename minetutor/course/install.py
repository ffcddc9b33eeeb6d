"""`minelib start` and `minelib update`: making a course folder, and keeping it up to date."""

from pathlib import Path

from minetutor import migrations
from minetutor.commands import command
from minetutor.course.course_folder import CourseFolder
from minetutor.course.opening import open_notebooks
from minetutor.student.folder import MANIFEST
from minetutor.student.history import last_worked_on, next_up, parts_for

MOST_LISTED = 3  # names of files in one sentence


def start(folder: Path, lessons: Path | None, restore: str | None) -> str:
    """Make or complete a course folder. Returns the notebook that the student has reached."""
    course = CourseFolder(folder, lessons)
    to_restore = course.notebook_called(restore) if restore else None
    if to_restore and folder / to_restore in open_notebooks():
        raise ValueError(
            f"{to_restore} is open. In JupyterLab, choose File > Close and Shut Down Notebook, "
            "and try again."
        )

    copy_missing(course)
    if course.manifest.is_updating:
        bring_up_to_date(course)
    if to_restore:
        course.restore(to_restore)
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
    copy_missing(course)
    was_out_of_date = bring_up_to_date(course)
    course.open_record()
    if not was_out_of_date and not course.unreadable:
        print(f"The course in {folder} is up to date.")


def listed(names: list[str]) -> str:
    """A few files by name, or the first of many and a count of the others."""
    if len(names) <= MOST_LISTED:
        return ", ".join(names)
    return f"{names[0]} and {len(names) - 1} other files"


def copy_missing(course: CourseFolder) -> None:
    copied = course.add_missing()
    if copied:
        print(f"Copied {listed(copied)}.")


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


def bring_up_to_date(course: CourseFolder) -> bool:
    """Update, take back and mend files. Returns whether anything was out of date.

    A notebook that is open waits for the next `start` or `update`.
    """
    outdated = course.outdated()
    dropped = course.no_longer_handed_out()
    in_use = open_notebooks()
    to_change = dict.fromkeys(outdated + dropped + course.with_old_imports())
    waiting = [name for name in to_change if course.folder / name in in_use]

    for name in outdated:
        if name not in waiting:
            course.update_file(name)
    # A dropped notebook that is open may yet be changed, and then need the other dropped files.
    if dropped and set(dropped).isdisjoint(waiting):
        for name in dropped:
            course.take_back(name)
        print(f"Took back {', '.join(dropped)}, which the course no longer has.")
    for name in course.with_old_imports():  # The steps above may have changed this list.
        if name not in waiting:
            course.mend_imports(name)

    course.manifest.is_updating = bool(waiting)
    course.save_manifest()
    if waiting:
        print(
            f"{listed(waiting)} is open in JupyterLab, "
            f"so its update waits for the next `{course.command('start')}`. "
            "To have it now, save, choose File > Close and Shut Down Notebook, "
            f"and run `{course.command('update')}`."
        )
    return bool(to_change)
