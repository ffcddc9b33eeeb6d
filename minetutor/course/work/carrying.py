"""Bringing work from another computer into a browser's folder."""

import io
import posixpath
import re
import time
import zipfile
from collections.abc import Iterable

from minetutor.course import notebook_files, zips
from minetutor.course.work import settling
from minetutor.course.work.assembling import is_checked
from minetutor.course.work.copies import Copy, origin_of
from minetutor.course.work.folders import BrowserFolder, File, is_backup
from minetutor.course.work.lessons import Lessons
from minetutor.course.work.placing import Work
from minetutor.course.work.planning import Plan
from minetutor.course.zips import Parts, is_zip
from minetutor.student import record
from minetutor.student.folder import RECORD, WORK
from minetutor.student.record import Entry
from minetutor.student.saving.stamp import is_unedited
from mineview.wording import some

# The limits on what is brought at one time.
MOST_FILES = 1000
MOST_BYTES = 100_000_000
TOO_MUCH = f"At most {MOST_FILES:,} files and {MOST_BYTES // 10**6} MB can be brought at one time."

RECORD_STEM = posixpath.splitext(RECORD)[0]
RECORD_NAME = re.compile(rf"(?i){RECORD_STEM}[^/]*$")
# A zip's own times have no time zone, but most have an extra field with the time in UTC.
# This is the field's id, its size, its flags and the time.
TIME_IN_UTC = re.compile(rb"(?s)UT[\x05\x09\x0d]\x00[\x01\x03\x05\x07](?P<seconds>.{4})")


def is_record(name: str) -> bool:
    """Whether a file is a record by its name, to which a browser or a person may have added."""
    return bool(RECORD_NAME.search(name)) and not is_zip(name)


def unpacked(zip_name: str, content: bytes) -> dict[str, File]:
    """A zip's files, by their paths in the course folder, which may itself have been zipped."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        members = dict(zips.visible_files(archive))
        total_size = sum(member.file_size for member in members.values())
        if len(members) > MOST_FILES or total_size > MOST_BYTES:
            raise ValueError(TOO_MUCH)

        course_folder = course_folder_in(zip_name, members)
        depth = len(course_folder)
        files = {}
        for parts, member in members.items():
            if parts[:depth] == course_folder and "__pycache__" not in parts:
                files["/".join(parts[depth:])] = read_member(archive, member)
        return files
    except ValueError:
        raise
    except Exception:  # zipfile has many kinds of error.
        raise ValueError(f"{zip_name} is not a zip that can be read. Download it again.") from None


def course_folder_in(zip_name: str, paths: Iterable[Parts]) -> Parts:
    """The folder of a zip that has the record in it, or else the zip's top."""
    top = ()
    folders = {parts[:-1] for parts in paths if is_record(parts[-1])}
    if not folders or top in folders:
        return top
    if len(folders) > 1:
        raise ValueError(
            f"{zip_name} has the records of {len(folders)} course folders. Choose one of them."
        )
    return folders.pop()


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File:
    with zips.opened(archive, member) as file:
        return File(file.read(member.file_size), time_saved(member))


def time_saved(member: zipfile.ZipInfo) -> float:
    in_utc = TIME_IN_UTC.search(member.extra)
    if in_utc:
        return int.from_bytes(in_utc["seconds"], "little")
    # A zip does not have the weekday, the day of the year, or whether it was summer time.
    return time.mktime((*member.date_time, 0, 0, -1))


def bring(chosen: dict[str, File], folder: BrowserFolder, lessons: Lessons) -> list[str]:
    """Merge zips, records and notebooks into a folder. Returns the messages for the student.

    Doing so twice, or with last week's files, takes nothing away.
    """
    batches = [unpacked(name, file.content) for name, file in chosen.items() if is_zip(name)]
    batches.append({name: file for name, file in chosen.items() if not is_zip(name)})
    names = [name for batch in batches for name in batch]
    if not any(is_record(name) or name.lower().endswith(".ipynb") for name in names):
        raise ValueError(f"There is no notebook or record in that. Choose your {WORK}.")

    news = []
    for batch in batches:
        if batch:
            news += Arrival(folder, lessons).bring(batch)
    return news or ["All of that is here already."]


class Arrival:
    """The bringing of the files from one computer."""

    def __init__(self, folder: BrowserFolder, lessons: Lessons) -> None:
        self.folder = folder
        self.lessons = lessons
        self.entries: list[Entry] = []  # in the record that is brought
        self.news: list[str] = []

    def bring(self, files: dict[str, File]) -> list[str]:
        for name, file in files.items():
            if is_record(name) and not is_backup(name):
                self.read_record(name, file)
        dropped = settling.dropped_from(self.lessons.outline, self.folder.entries() + self.entries)

        copies = []
        for name, file in files.items():
            if is_record(name) and not is_backup(name):
                continue
            try:
                origin = self.lesson_copied_by(name, {*self.lessons.by_name, *dropped})
                if origin:
                    notebook = notebook_files.read(file.content)
                    copies.append(Copy(name, origin, file, notebook, self.entries, is_brought=True))
                else:
                    self.bring_file(name, file)
            except ValueError as error:
                self.news.append(f"Left out {name}: {error}.")

        plan = settling.plan_for(self.folder, self.lessons, dropped, copies, self.entries)
        self.news += settling.carry_out(plan, settling.bringing_work(plan), self.folder)
        self.add_to_record()
        for copy in copies:
            self.keep_the_rest(copy, plan)
        return self.news

    def lesson_copied_by(self, name: str, origins: set[str]) -> str | None:
        """The lesson that a brought file is a copy of. A loose file has no folder."""
        by_loose_name = {posixpath.basename(origin).lower(): origin for origin in sorted(origins)}
        loose_name = origin_of(name.lower(), by_loose_name) or ""
        return origin_of(name, origins) or by_loose_name.get(loose_name)

    def read_record(self, name: str, file: File) -> None:
        entries, unread = record.parse(file.content)
        self.entries += record.lacking(self.entries, entries)
        if unread:
            self.news.append(f"{some(unread, 'line')} of {name} could not be read.")
        elif not entries:
            self.news.append(f"{name} is empty.")

    def add_to_record(self) -> None:
        new_entries = record.lacking(self.folder.entries(), self.entries)
        if new_entries:
            self.folder.add_to_record(new_entries)
            self.news.append(f"Added {some(len(new_entries), 'line')} to your record.")

    def keep_the_rest(self, copy: Copy, plan: Plan) -> None:
        """Keep a brought copy if it has any work that is in neither the lessons nor the record."""
        if self.folder.has_content_of(copy.file):
            return
        work = next((work for work in plan.works if work.copy is copy), None)
        if not work or self.has_earlier_work(work, plan):
            backup = self.folder.back_up(copy.origin, copy.file)
            reason = "has earlier work" if work else "could not be merged with the one here"
            self.news.append(f"The {copy.name} that you brought {reason}, and is kept as {backup}.")
        elif work.has_unplaced:
            self.bring_file(copy.origin, copy.file)

    def has_earlier_work(self, work: Work, plan: Plan) -> bool:
        entries = self.folder.entries()
        passed_over = [piece for each in plan.assemblies.values() for piece in each.passed_over]
        return any(piece in passed_over and not is_checked(piece, entries) for piece in work.pieces)

    def bring_file(self, name: str, file: File) -> None:
        """Bring a file that is not merged. Raises a ValueError for a damaged notebook."""
        here = self.folder.files.get(name)
        if here and here.content == file.content:
            return
        if is_backup(name):
            self.bring_backup(name, file)
            return
        if name.endswith(".ipynb"):
            notebook_files.read(file.content)  # only to refuse a damaged one

        if not here:
            self.folder.write(name, file)
            self.news.append(f"Brought {name}.")
        elif claim_of(file) > claim_of(here):
            self.keep_one(name, kept=file, other=here)
        elif not self.folder.has_content_of(file):
            self.keep_one(name, kept=here, other=file)

    def bring_backup(self, name: str, file: File) -> None:
        """Bring a backup whose content is not here yet, under a new name if its own is taken."""
        if self.folder.has_content_of(file):
            return
        if self.folder.has(name):
            self.folder.back_up(name, file)
        else:
            self.folder.write(name, file)

    def keep_one(self, name: str, kept: File, other: File) -> None:
        """Keep one of two versions of a file, and back up the other."""
        self.folder.write(name, kept)
        backup = self.folder.back_up(name, other)
        if kept.time >= other.time:
            self.news.append(f"Kept the later {name}. The earlier one is {backup}.")
        else:
            self.news.append(f"Kept the {name} that you edited. The other one is {backup}.")


def claim_of(file: File) -> tuple[bool, float]:
    """Of two versions of a file, the one with the greater claim keeps the name.

    That is the later one, unless only `save_answers` wrote it: Run All must not displace an edit.
    """
    is_by_hand = not is_unedited(file.content.decode(errors="replace"))
    return is_by_hand, file.time
