"""A student's work as one zip, and merging work from elsewhere into it.

The site runs this module in the browser.
"""

import io
import posixpath
import re
import time
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from minetutor.course import merging, zips
from minetutor.course.files import backup_place
from minetutor.course.zips import Parts, is_zip
from minetutor.migrations import migrated_file
from minetutor.student import record
from minetutor.student.folder import BACKUPS, RECORD, WORK
from mineview.wording import some

# The limits on what is brought at one time.
MOST_FILES = 1000
MOST_BYTES = 100_000_000
TOO_MUCH = f"At most {MOST_FILES:,} files and {MOST_BYTES // 10**6} MB can be brought at one time."

RECORD_STEM = posixpath.splitext(RECORD)[0]
RECORD_NAME = re.compile(rf"(?i){RECORD_STEM}[^/]*$")
DOWNLOAD_NUMBER = re.compile(r"\s*\(\d+\)(?=\.ipynb$)")  # as in "lesson (2).ipynb"


class File(NamedTuple):
    content: bytes
    time: float  # when it was last saved


def packed(work: dict[str, File]) -> bytes:
    """A zip of these files, with the times at which they were saved."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, file in sorted(work.items()):
            date_and_time = time.localtime(file.time)[:6]
            member = zipfile.ZipInfo(name, date_and_time)
            archive.writestr(member, file.content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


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
        # A zip does not have the weekday, the day of the year, or whether it was summer time.
        saved = time.mktime((*member.date_time, 0, 0, -1))
        return File(file.read(member.file_size), saved)


@dataclass
class Workspace:
    """The files that a student has in this browser, and the changes that are being made to them."""

    work: dict[str, File]
    lessons: dict[str, bytes]  # as the site now has them
    changed: dict[str, File] = field(default_factory=dict)  # the files that have to be stored
    news: list[str] = field(default_factory=list)  # the messages for the student

    def put(self, name: str, file: File) -> None:
        self.work[name] = file
        self.changed[name] = file

    def back_up(self, name: str, file: File) -> str:
        """Put a file in the backups, and return its name there."""
        original_name = name.removeprefix(f"{BACKUPS}/")
        backup = backup_place(original_name, is_taken=lambda place: place.as_posix() in self.work)
        self.put(backup.as_posix(), file)
        return backup.as_posix()

    def correct(self, name: str) -> None:
        """Bring the site's newer version of a lesson into the student's copy."""
        old = self.work[name]
        lesson = self.lessons[name]
        backup = self.back_up(name, old)
        content, news = merging.updated(name, old.content, lesson, backup)
        self.put(name, File(content, old.time))
        self.news.append(news)

    def bring(self, chosen: dict[str, File]) -> None:
        """Merge in zips, records and notebooks.

        Doing so twice, or with last week's files, takes nothing away.
        """
        files: list[tuple[str, File]] = []
        for name, file in chosen.items():
            if is_zip(name):
                files.extend(unpacked(name, file.content).items())
            else:
                files.append((name, file))
        if not any(is_record(name) or name.lower().endswith(".ipynb") for name, _ in files):
            raise ValueError(f"There is no notebook or record in that. Choose your {WORK}.")

        for name, file in files:
            try:
                if is_record(name):
                    self.bring_record(name, file)
                else:
                    self.bring_file(self.name_here(name), file)
            except ValueError as error:
                self.news.append(f"Left out {name}: {error}.")
        if not self.news:
            self.news.append("All of that is here already.")

    def name_here(self, name: str) -> str:
        """The name of the lesson that a brought file is a copy of, or else the file's own name.

        A loose file has no folder, and a browser numbers its downloads.
        """
        if name in self.lessons:
            return name
        unnumbered = DOWNLOAD_NUMBER.sub("", name.lower())
        for lesson in self.lessons:
            if posixpath.basename(lesson).lower() == unnumbered:
                return lesson
        return name

    def bring_record(self, name: str, file: File) -> None:
        """Add to the record here each line of a brought record that it lacks."""
        content_here = self.work[RECORD].content if RECORD in self.work else b""
        entries_here, _ = record.parse(content_here)
        lines_here = {entry.line() for entry in entries_here}
        entries, unread = record.parse(file.content)
        lines = dict.fromkeys(entry.line() for entry in entries)

        new_lines = [line for line in lines if line not in lines_here]
        if new_lines:
            content = content_here + b"\n" + b"".join(new_lines)
            self.put(RECORD, File(content, time.time()))
            self.news.append(f"Added {some(len(new_lines), 'line')} to your record.")
        if unread:
            self.news.append(f"{some(unread, 'line')} of {name} could not be read.")
        elif not entries:
            self.news.append(f"{name} is empty.")

    def bring_file(self, name: str, file: File) -> None:
        """Bring a file that is not a record. Raises a ValueError for a damaged notebook."""
        here = self.work.get(name)
        if here and here.content == file.content:
            return
        if name in self.lessons:
            self.bring_lesson(name, file)
            return
        if name.endswith(".ipynb"):
            merging.read(file.content)  # only to refuse a damaged one

        if name.startswith(f"{BACKUPS}/"):
            self.bring_backup(name, file)
        elif not here:
            self.put(name, file)
            self.news.append(f"Brought {name}.")
        elif file.time > here.time:
            self.keep_later(name, earlier=here, later=file)
        elif not self.has_content_of(file):
            self.keep_later(name, earlier=file, later=here)

    def has_content_of(self, file: File) -> bool:
        """Whether any file here, under whatever name, has the same content."""
        return any(other.content == file.content for other in self.work.values())

    def bring_backup(self, name: str, file: File) -> None:
        """Bring a backup whose content is not here yet, under a new name if its own is taken."""
        if self.has_content_of(file):
            return
        if name in self.work:
            self.back_up(name, file)
        else:
            self.put(name, file)

    def keep_later(self, name: str, earlier: File, later: File) -> None:
        """Keep the later of two versions of a file, and back up the earlier."""
        self.put(name, later)
        backup = self.back_up(name, earlier)
        self.news.append(f"Kept the later {name}. The earlier one is {backup}.")

    def bring_lesson(self, name: str, file: File) -> None:
        """Combine a brought copy of a lesson with the copy that is here, if there is one."""
        here = self.work.get(name)
        lesson = merging.read(self.lessons[name])
        copy_here = merging.read(here.content) if here else lesson
        brought = merging.read(migrated_file(name, file.content))
        if here and here.time >= file.time:
            later, earlier = copy_here, brought
        else:
            later, earlier = brought, copy_here
        combined, conflicts = merging.combine(name, later, earlier, lesson)

        cells_here = merging.fingerprints_in(copy_here["cells"])
        if merging.fingerprints_in(combined["cells"]) <= cells_here:
            return  # The brought copy adds nothing.

        combined["metadata"]["kernelspec"] = lesson["metadata"].get("kernelspec", {})
        if here:
            self.back_up(name, here)
        time_here = here.time if here else 0
        self.put(name, File(merging.as_bytes(combined), max(file.time, time_here)))
        news = f"Brought your work in {name}."
        if conflicts:
            news += (
                f" You changed {some(conflicts, 'cell')} in both copies: "
                "the earlier version is shown below the later."
            )
        self.news.append(news)
