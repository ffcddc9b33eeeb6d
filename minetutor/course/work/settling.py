"""Settling a folder: making the changes that put a student's latest work in each lesson."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from minetutor import migrations
from minetutor.course import notebook_files
from minetutor.course.work import news
from minetutor.course.work.attempts import Attempts
from minetutor.course.work.copies import Copy, origin_of
from minetutor.course.work.folders import Folder, is_backup
from minetutor.course.work.lessons import Lessons
from minetutor.course.work.planning import Change, Plan
from minetutor.student import record
from minetutor.student.folder import RECORD
from minetutor.student.outline import Outline
from minetutor.student.record import Entry
from mineview.wording import some

ALL_KINDS = "lessons", "projects", "others"


def join_records(folder: Folder) -> list[str]:
    """Add each second copy of the record to the record, and move it away. Returns the messages."""
    messages = []
    for name in folder.names():
        if name != RECORD and record.is_record(name):
            entries, unread = record.parse(folder.read(name).content)
            new_entries = record.lacking(folder.entries(), entries)
            folder.add_to_record(new_entries)
            backup = folder.move_to_backups(name)
            added = some(len(new_entries), "line")
            messages.append(f"Added {added} of {name} to your record, and moved it to {backup}.")
            if unread:
                messages.append(f"{some(unread, 'line')} of it could not be read.")
    return messages


def dropped_from(
    outline: Outline, entries: list[Entry], kinds: Collection[str] = ALL_KINDS
) -> set[str]:
    """The notebooks of these kinds that a record's outlines have had, and that this one has not."""
    names = set(migrations.cells_of_version_1())  # The first records have no outline.
    for entry in entries:
        earlier = Outline.from_data(entry.course) or Outline()
        names.update(part.notebook for part in earlier.parts if part.kind in kinds)
    return names - {part.notebook for part in outline.parts} - {""}


def plan_for(
    folder: Folder,
    lessons: Lessons,
    dropped: Collection[str],
    brought: Iterable[Copy] = (),
    brought_entries: Sequence[Entry] = (),
) -> Plan:
    """The plan for a folder. `dropped` has the notebooks that are no longer handed out."""
    entries = folder.entries()
    copies = [*copies_in(folder, {*lessons.by_name, *dropped}, entries), *brought]
    if brought_entries:
        entries = entries + record.lacking(entries, list(brought_entries))

    # A lesson whose file cannot be read is left alone, so no work can go there.
    readable = {copy.name for copy in copies if not copy.is_brought}
    unreadable = {name for name in lessons.by_name if folder.has(name) and name not in readable}
    if unreadable:
        by_name = {name: each for name, each in lessons.by_name.items() if name not in unreadable}
        lessons = Lessons(by_name, lessons.outline)
        copies = [copy for copy in copies if copy.origin not in unreadable]
    return Plan(folder, lessons, copies, Attempts(entries, lessons.outline))


def copies_in(folder: Folder, origins: set[str], entries: list[Entry]) -> list[Copy]:
    """The readable copies of these notebooks in a folder."""
    names = {name for name in origins if folder.has(name)}
    names.update(name for name in folder.names() if not is_backup(name))
    copies = []
    for name in sorted(names):
        origin = origin_of(name, origins)
        if not origin:
            continue
        with suppress(OSError, ValueError):
            file = folder.read(name)
            copy = Copy(name, origin, file, notebook_files.read(file.content), entries)
            # A notebook that the student made has no stamp, whatever they have called it.
            if name == origin or "minelib" in copy.notebook["metadata"]:
                copies.append(copy)
    return copies


def bringing_work(plan: Plan) -> set[str]:
    """The changes that cannot wait, as opposed to those that only bring in a newer lesson."""
    return linked_to([name for name, change in plan.changes.items() if change.brings_work], plan)


def linked_to(names: Iterable[str], plan: Plan) -> set[str]:
    """The changes to these files, and to each file that work moves to or from along with theirs."""
    linked = set(names)
    size = -1
    while size != len(linked):
        size = len(linked)
        for change in plan.changes.values():
            files = change.takers | {change.name}
            if files & linked:
                linked |= files
    return linked & plan.changes.keys()


def held_up_by(in_use: set[str], plan: Plan) -> set[str]:
    """The changes to files that are in use, and to each file whose work must first go to one."""
    held = in_use & plan.changes.keys()
    size = -1
    while size != len(held):
        size = len(held)
        held |= {change.name for change in plan.changes.values() if change.takers & held}
    return held


def settle_lesson(name: str, folder: Folder, lessons: Lessons) -> list[str]:
    """Make the changes that one lesson needs, and tidy away the files that are no lesson's.

    Returns the messages. The other lessons may be open, and get their turn when they next are.
    """
    plan = plan_for(folder, lessons, dropped_from(lessons.outline, folder.entries()))
    others = plan.changes.keys() - lessons.by_name.keys()
    return list(carry_out(plan, linked_to([name, *others], plan), folder))


def carry_out(plan: Plan, names: set[str], folder: Folder) -> Iterable[str]:
    """Make the changes to these files one at a time, and give the message about each.

    Work is written to its new file before it leaves its old one, so this can always be stopped.
    """
    waiting = [change for change in plan.changes.values() if change.name in names]
    while waiting:
        unwritten = {change.name for change in waiting}
        ready = [change for change in waiting if not change.takers & unwritten]
        change = (ready or waiting)[0]  # If two lessons swap work, a backup has it in between.
        waiting.remove(change)
        yield make(change, plan, folder)


def make(change: Change, plan: Plan, folder: Folder) -> str:
    """Make one change, with a backup of whatever it replaces. Returns its message."""
    backup = ""
    if change.old and not is_as_handed_out(change.old, plan.lessons):
        backup = folder.back_up(change.name, change.old.file)
    if change.new:
        folder.write(change.name, change.new)
    else:
        folder.remove(change.name)
    return news.about(change, backup)


def is_as_handed_out(copy: Copy, lessons: Lessons) -> bool:
    lesson = lessons.by_name.get(copy.name)
    return lesson is not None and copy.file.content == notebook_files.as_bytes(lesson)
