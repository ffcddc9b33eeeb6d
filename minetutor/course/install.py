"""`minelib start` and `minelib update`: making a course folder, and keeping it up to date."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from minelib.values import some
from minetutor.course import material, merging
from minetutor.course.files import fingerprint, write_whole
from minetutor.student.catalog import added_exercises
from minetutor.student.folder import BACKUPS, MANIFEST, RECORD, Manifest
from minetutor.student.history import next_up, standings
from minetutor.student.lessons import LESSON_OF, LESSONS, PLAY
from minetutor.student.progress import whole_course
from minetutor.student.record import Entry, Record

KIT_FOLDERS = "docs", "minelib", "minetutor", "notebooks", "tests"


def clone_around(folder: Path) -> Path | None:
    return next((place for place in [folder, *folder.parents] if (place / "minetutor" / "course").is_dir()), None)


def require_own_folder(folder: Path) -> None:
    """Refuse a place that the kit must not fill."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot use {folder}: it is a file, not a folder.")
    clone = clone_around(folder)
    if clone and (folder == clone or folder.relative_to(clone).parts[0] in KIT_FOLDERS):
        raise ValueError(f"{folder} is part of the kit itself; choose a new folder.")


class Course:
    """A course folder, and the files that should be in it. Nothing is written until all of those have been read."""

    def __init__(self, folder: Path, lessons: Path | None) -> None:
        require_own_folder(folder)
        self.folder, self.manifest, self.clone = folder, Manifest.read(folder), clone_around(folder)
        remembered = Path(self.manifest.lessons) if self.manifest.lessons else None
        if not lessons and remembered and not os.path.isdir(remembered):
            print(f"Your instructor's lessons are no longer in {remembered}, so they stay as they are.")
            self.own = {}
        else:
            source = lessons or remembered
            self.own = material.own_lessons(source, folder) if source else {}
            self.manifest.lessons = str(source or "")
        # A lesson that an instructor has replaced stays theirs.
        kit = {name: content for name, content in material.kit_lessons().items() if name not in self.manifest.files}
        self.files = kit | self.own
        self.unread: list[str] = []

    def add_missing(self) -> list[str]:
        """Make the folder a course, and copy in the files that it lacks. Returns their names."""
        if self.clone and not (self.folder / ".gitignore").exists():
            write_whole(self.folder / ".gitignore", b"# Your work is no part of the kit's repository.\n*\n")
        missing = [name for name in self.files if not os.path.lexists(self.folder / name)]
        for name in missing:
            write_whole(self.folder / name, self.files[name])
        for name, content in self.own.items():
            if name in missing or ((self.folder / name).is_file() and (self.folder / name).read_bytes() == content):
                self.manifest.files[name] = fingerprint(content)
            self.manifest.files.setdefault(name, "")
        self.save_manifest()
        return missing

    def save_manifest(self) -> None:
        path, content = self.folder / MANIFEST, self.manifest.as_bytes()
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content)

    def outdated(self) -> list[str]:
        """The files that have a newer version. One that cannot be read is reported, and left alone."""
        names = []
        for name, content in self.files.items():
            try:
                if name.endswith(".ipynb"):
                    theirs = merging.read((self.folder / name).read_bytes())
                    is_old = merging.handed_out(name, theirs) != merging.prints(merging.read(content))
                else:
                    is_old = self.manifest.files[name] != fingerprint(content)
            except (OSError, ValueError) as error:
                self.unread.append(name)
                reason = error.strerror if isinstance(error, OSError) else error
                print(f"Left {name} as it is: {reason}. For a fresh copy, rename it and run this again.")
            else:
                names += [name] if is_old else []
        return names

    def bring_in(self, name: str) -> str:
        """Replace one file with its newer version, once it is backed up. Returns a sentence about that."""
        path, content, kept = self.folder / name, self.files[name], 0
        old = path.read_bytes()
        if name.endswith(".ipynb"):
            merged, kept = merging.merge(name, merging.read(old), merging.read(content))
            content = merging.as_bytes(merged)
        stem = f"{path.stem} {datetime.now():%Y-%m-%d}"
        places = (Path(BACKUPS, name).with_stem(stem if n == 1 else f"{stem} ({n})") for n in count(1))
        backup = next(place for place in places if not os.path.lexists(self.folder / place))
        write_whole(self.folder / backup, old)
        write_whole(path, content)
        if name in self.own:
            self.manifest.files[name] = fingerprint(self.own[name])
            self.save_manifest()
        keeping = f", keeping {some(kept, 'cell')} of yours" if kept else ""
        return f"Updated {name}{keeping}. The old file is {backup}."

    def open_record(self) -> Record:
        """The record, which says what the course holds, so that a report can list exercises that no one has begun."""
        added, troubles = added_exercises(self.folder)
        for exercise in added.values():
            if exercise.name in LESSON_OF:
                troubles.append(
                    f'"{exercise.name}" means the lessons\' exercise; call the added one "{exercise._key}".'
                )
        book = Record(self.folder)
        starts = [entry.exercises for entry in book.entries() if entry.event == "start"]
        if starts[-1:] != [list(added)]:
            book.add(Entry("start", exercises=list(added)))
        if book.trouble:
            troubles.append(f"{RECORD} cannot be written, so your progress will not be remembered.")
        for trouble in troubles:
            print(trouble)
        return book


def listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} other files"


def start(folder: Path, lessons: Path | None, update_command: str) -> str:
    """Make or complete a course folder, overwriting nothing. Returns the notebook that the student has reached."""
    course = Course(folder, lessons)
    if copied := course.add_missing():
        print(f"Copied {listed(copied)}.")
    if outdated := course.outdated():
        print(f"There is a newer version of {listed(outdated)}. `{update_command}` brings it in, keeping your work.")
    book = course.open_record()
    entries, reached = book.entries(), PLAY.notebook
    if standings(entries):
        coming = next_up([group for group in whole_course(folder, entries)[0] if group.notebook], entries)
        reached = coming[0].notebook if coming else LESSONS[-1].notebook
    print(f"Your course is in {folder}, and you have reached {reached}.", flush=True)
    return reached


def update(folder: Path, lessons: Path | None) -> None:
    """Bring in every newer lesson. Each file is done whole or not at all, so this can be stopped and run again."""
    if not any((folder / name).is_file() for name in [MANIFEST, *merging.first_release()]):
        raise ValueError(f"there is no course in {folder}; `minelib start` makes one.")
    course = Course(folder, lessons)
    if copied := course.add_missing():
        print(f"Copied {listed(copied)}.")
    outdated = course.outdated()
    for name in outdated:
        print(course.bring_in(name))
    course.open_record()
    if outdated:
        print("In an open lesson, choose File > Reload Notebook from Disk, then restart its kernel.")
    elif not course.unread:
        print(f"The course in {folder} is up to date.")
