"""A student's work as one zip, and merging work from elsewhere into it. The site runs this in the browser."""

import io
import posixpath
import re
import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minetutor.course import merging, zips
from minetutor.course.files import backup_place, is_hidden
from minetutor.migrations import migrated_file
from minetutor.student import record
from minetutor.student.folder import BACKUPS, RECORD, WORK
from mineview.wording import some

MOST_FILES, MOST_BYTES = 1000, 100_000_000  # brought at one time
TOO_MUCH = f"At most {MOST_FILES:,} files and {MOST_BYTES // 10**6} MB can be brought at one time."


class File(NamedTuple):
    content: bytes
    time: float  # when it was last saved


def packed(work: dict[str, File]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, (content, saved) in sorted(work.items()):
            archive.writestr(zipfile.ZipInfo(name, time.localtime(saved)[:6]), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def is_record(name: str) -> bool:
    return bool(re.search(rf"(?i){posixpath.splitext(RECORD)[0]}[^/]*$", name)) and not name.lower().endswith(".zip")


def unpacked(name: str, content: bytes) -> Iterator[tuple[str, File]]:
    """A zip's files, by their paths in the course folder, which may itself have been zipped."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        members = {zips.parts_in(member): member for member in archive.infolist() if not member.is_dir()}
        members = {parts: member for parts, member in members.items() if parts and not any(map(is_hidden, parts))}
        if len(members) > MOST_FILES or sum(member.file_size for member in members.values()) > MOST_BYTES:
            raise ValueError(TOO_MUCH)
        homes = {parts[:-1] for parts in members if is_record(parts[-1])}
        if len(homes := homes if () not in homes else {()}) > 1:
            raise ValueError(f"{name} has the records of {len(homes)} course folders. Choose one of them.")
        home = next(iter(homes), ())
        for parts, member in members.items():
            if parts[: len(home)] == home and "__pycache__" not in parts:
                with zips.opened(archive, member) as file:
                    saved = time.mktime((*member.date_time, 0, 0, -1))
                    yield "/".join(parts[len(home) :]), File(file.read(member.file_size), saved)
    except ValueError:
        raise
    except Exception:  # zipfile has many kinds of error.
        raise ValueError(f"{name} is not a zip that can be read. Download it again.") from None


@dataclass
class Desk:
    """The files that a student has here, and the lessons as they now are. It keeps what has changed, and the news."""

    work: dict[str, File]
    lessons: dict[str, bytes]
    changed: dict[str, File] = field(default_factory=dict)
    news: list[str] = field(default_factory=list)

    def put(self, name: str, file: File) -> None:
        self.work[name] = self.changed[name] = file

    def back_up(self, name: str, file: File) -> str:
        place = backup_place(name.removeprefix(f"{BACKUPS}/"), lambda place: place.as_posix() in self.work).as_posix()
        self.put(place, file)
        return place

    def correct(self, name: str) -> None:
        old = self.work[name]
        content, news = merging.updated(name, old.content, self.lessons[name], self.back_up(name, old))
        self.put(name, File(content, old.time))
        self.news.append(news)

    def bring(self, chosen: dict[str, File]) -> None:
        """Merge in zips, records and notebooks. Doing so twice, or with last week's, takes nothing away."""
        files = [
            pair
            for name, file in chosen.items()
            for pair in (unpacked(name, file.content) if name.lower().endswith(".zip") else [(name, file)])
        ]
        if not any(is_record(path) or path.lower().endswith(".ipynb") for path, _ in files):
            raise ValueError(f"There is no notebook or record in that. Choose your {WORK}.")
        for path, file in files:
            try:
                self.bring_record(path, file) if is_record(path) else self.bring_file(self.lesson_called(path), file)
            except ValueError as error:
                self.news.append(f"Left out {path}: {error}.")
        self.news = self.news or ["All of that is here already."]

    def lesson_called(self, path: str) -> str:
        """A loose file has no folder, and a browser numbers its downloads."""
        plain = re.sub(r"\s*\(\d+\)(?=\.ipynb$)", "", path.lower())
        found = [name for name in self.lessons if posixpath.basename(name).lower() == plain]
        return found[0] if found and path not in self.lessons else path

    def bring_record(self, name: str, file: File) -> None:
        here = self.work.get(RECORD, File(b"", 0)).content
        (entries, unread), known = record.parse(file.content), {entry.line() for entry in record.parse(here)[0]}
        if lines := [line for line in dict.fromkeys(entry.line() for entry in entries) if line not in known]:
            self.put(RECORD, File(here + b"\n" + b"".join(lines), time.time()))
            self.news.append(f"Added {some(len(lines), 'line')} to your record.")
        if unread or not entries:
            self.news.append(f"{some(unread, 'line')} of {name} could not be read." if unread else f"{name} is empty.")

    def bring_file(self, name: str, file: File) -> None:
        here = self.work.get(name)
        if here and here.content == file.content:
            return
        if name.endswith(".ipynb") and name not in self.lessons:
            merging.read(file.content)
        is_new = all(file.content != other.content for other in self.work.values())
        if name in self.lessons:
            self.bring_lesson(name, here, file)
        elif name.startswith(f"{BACKUPS}/"):
            if is_new:
                self.back_up(name, file) if here else self.put(name, file)
        elif not here:
            self.put(name, file)
            self.news.append(f"Brought {name}.")
        elif file.time > here.time or is_new:
            earlier, later = sorted([file, here], key=lambda version: version.time)
            self.put(name, later)
            self.news.append(f"Kept the later {name}. The earlier one is {self.back_up(name, earlier)}.")

    def bring_lesson(self, name: str, here: File | None, file: File) -> None:
        lesson = merging.read(self.lessons[name])
        mine = merging.read(here.content) if here else lesson
        other = merging.read(migrated_file(name, file.content))
        copies = (mine, other) if here and here.time >= file.time else (other, mine)
        both, clashes = merging.combine(name, *copies, lesson)
        if set(map(merging.fingerprint_of, both["cells"])) <= set(map(merging.fingerprint_of, mine["cells"])):
            return
        both["metadata"]["kernelspec"] = lesson["metadata"].get("kernelspec", {})
        if here:
            self.back_up(name, here)
        self.put(name, File(merging.as_bytes(both), max(file.time, here.time if here else 0)))
        quoted = f" You changed {some(clashes, 'cell')} in both copies: the earlier version is shown below the later."
        self.news.append(f"Brought your work in {name}.{quoted * bool(clashes)}")
