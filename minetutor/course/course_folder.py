"""A student's course folder: what is missing from it or out of date, and each change to it."""

import os
from contextlib import suppress
from pathlib import Path

from minetutor import migrations
from minetutor.commands import command, quoted
from minetutor.course import hiding, material, notebook_files, taking_back
from minetutor.course.course_file import did_you_mean
from minetutor.course.files import (
    back_up,
    fingerprint,
    from_current_folder,
    has_content,
    has_hidden_name,
    remove_file,
    write_if_changed,
)
from minetutor.course.material import Material
from minetutor.course.work import settling
from minetutor.course.work.copies import origin_of
from minetutor.course.work.folders import DiskFolder
from minetutor.course.work.gone import gone_in
from minetutor.course.work.lessons import Lessons, as_handed_out
from minetutor.course.work.planning import Plan
from minetutor.student import modules
from minetutor.student.folder import MANIFEST, RECORD, USUAL_NAME, Manifest, enclosing_course
from minetutor.student.outline import Outline, Part
from minetutor.student.record import Entry, Record
from mineview.safe_files import write_whole

KIT_FOLDERS = "docs", "minelib", "mineview", "minetutor", "notebooks", "tests"
IGNORE_ALL = b"# Your work is no part of the kit's repository.\n*\n"


def clone_around(folder: Path) -> Path | None:
    """The clone of the kit's repository that this folder is, or is inside."""
    for place in [folder, *folder.parents]:
        if (place / "minetutor" / "course").is_dir():
            return place
    return None


def require_own_folder(folder: Path, lessons: Path | None) -> None:
    """Refuse a place that the kit must not fill."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot use {folder}: it is a file, not a folder.")
    clone = clone_around(folder)
    if clone and (folder == clone or folder.relative_to(clone).parts[0] in KIT_FOLDERS):
        raise ValueError(f"{folder} is part of the kit itself; choose a new folder.")
    if lessons and lessons.is_relative_to(folder):
        raise ValueError(f"--lessons must be a folder outside {folder}, and {lessons} is not.")


def parts_from_earlier_folders(old: Outline, new: Outline, earlier_files: list[str]) -> list[Part]:
    """The parts of the old outline that came with these files from earlier folders.

    Each is a notebook, or a module with exercises that were in no notebook.
    """
    earlier_modules = {
        Path(hiding.unhidden(name)).stem for name in earlier_files if name.endswith(".py")
    }
    parts = []
    for part in old.parts:
        if not part.notebook and part.title in earlier_modules:
            part.exercises = [
                key for key in part.exercises if new.key_now(key) not in new.exercises
            ]
            if part.exercises:
                parts.append(part)
        elif part.kind == "others" and part.notebook in earlier_files:
            parts.append(part)
    return parts


def has_old_imports(path: Path) -> bool:
    """Whether a module or a notebook has lines from an earlier release that no longer run."""
    if path.suffix not in (".py", ".ipynb") or not os.access(path, os.R_OK):
        return False
    content = path.read_bytes()
    return migrations.migrated_file(path.name, content) != content


def gone_from(path: Path) -> list[str]:
    """What a notebook or a module uses of the kit's tasks, and they no longer have."""
    if path.suffix == ".py":
        return gone_in([path.read_text(encoding="utf-8")])
    if path.suffix != ".ipynb":
        return []
    cells = notebook_files.read(path.read_bytes())["cells"]
    return gone_in([cell["source"] for cell in cells if cell["cell_type"] == "code"])


class CourseFolder:
    """A course folder, and the files that should be in it.

    Making one reads all of those files, and writes nothing.
    """

    def __init__(self, folder: Path, lessons: Path | None) -> None:
        require_own_folder(folder, lessons)
        self.folder = folder
        self.disk = DiskFolder(folder)
        self.manifest = Manifest.read(folder)
        self.unreadable: list[str] = []  # the files that `outdated` has had to leave alone

        source = lessons
        self.is_source_gone = False
        if not source and self.manifest.lessons:
            source = Path(self.manifest.lessons)
            self.is_source_gone = not os.path.isdir(source)
        if self.is_source_gone:
            print(f"Your instructor's lessons are no longer in {source}, so they stay as they are.")
            self.material = Material(self.manifest.outline, hints=self.manifest.hints)
        else:
            self.material = material.of(source)
            self.keep_earlier_folders(source)
        self.manifest.lessons = str(source) if source else ""
        self.manifest.course = self.material.outline
        self.manifest.hints = self.material.hints

        # A lesson that an instructor once replaced does not go back to the kit's version.
        once_own = self.manifest.files.keys() - self.material.own
        self.files = {
            name: content for name, content in self.material.files.items() if name not in once_own
        }

    def keep_earlier_folders(self, source: Path | None) -> None:
        """Note the files that came from earlier sources, and keep their parts in the outline."""
        earlier_files = []
        if source and not self.material.lists_its_lessons:
            earlier_files = taking_back.from_earlier_folders(self.manifest, source)
        self.manifest.earlier = earlier_files
        old_outline = self.manifest.course or Outline()
        outline = self.material.outline
        outline.parts += parts_from_earlier_folders(old_outline, outline, earlier_files)

    # Looking at the folder

    def command(self, name: str, *options: str) -> str:
        """A `minelib` command for this folder, as the student must type it."""
        words = [name]
        is_default_folder = self.folder in (enclosing_course(), Path(USUAL_NAME).resolve())
        if not is_default_folder:
            words.append(from_current_folder(self.folder))
        words.extend(options)
        return command(" ".join(quoted(word) for word in words))

    def has(self, name: str) -> bool:
        """Whether anything in the folder has this name, even a broken link."""
        return self.disk.has(name)

    def notebook_called(self, wanted: str) -> str:
        """The course's file that a student means by a path, or by a notebook's bare name."""
        if wanted in self.files:
            return wanted
        by_stem = {Path(name).stem: name for name in self.files if name.endswith(".ipynb")}
        stem = Path(wanted).name.removesuffix(".ipynb")
        if stem not in by_stem:
            guess = did_you_mean(wanted, by_stem)
            raise ValueError(f"this course has no notebook called {wanted!r}.{guess}")
        return by_stem[stem]

    def outdated(self) -> list[str]:
        """The files that have a newer version. An unreadable one is reported, and left alone."""
        names = []
        for name in self.files:
            if not self.has(name):
                continue
            try:
                if self.is_outdated(name):
                    names.append(name)
            except (OSError, ValueError) as error:
                self.unreadable.append(name)
                reason = error.strerror if isinstance(error, OSError) else error
                restore = self.command("start", "--restore", name)
                print(f"Left {name} as it is: {reason}. For a fresh copy, run `{restore}`.")
        return names

    def damaged_second_copies(self) -> list[str]:
        """The files that are named as second copies of lessons, and cannot be read."""
        others = [name for name in self.disk.names() if name not in self.files]
        return [name for name in others if origin_of(name, self.files) and self.is_damaged(name)]

    def is_outdated(self, name: str) -> bool:
        """Whether the course's version of a file differs from the one that the folder was given."""
        if not name.endswith(".ipynb"):
            return self.manifest.files[name] != fingerprint(self.files[name])
        students = notebook_files.read((self.folder / name).read_bytes())
        lesson = notebook_files.read(self.files[name])
        return notebook_files.original_stamp(name, students) != notebook_files.stamp_of(lesson)

    def no_longer_handed_out(self) -> list[str]:
        """The files to take back. There are none if the instructor's folder has gone."""
        if self.is_source_gone:
            return []
        return taking_back.to_take_back(self.folder, self.manifest, set(self.material.files))

    def with_old_imports(self) -> list[str]:
        """The files whose imports need mending, including those that the student made."""
        paths = [path for path in modules.walk(self.folder) if has_old_imports(path)]
        return [path.relative_to(self.folder).as_posix() for path in paths]

    def cannot_run(self) -> list[str]:
        """The lessons that have a newer version, and that this kit cannot run as they are."""
        names = []
        for name in self.files:
            with suppress(OSError, ValueError):  # `outdated` reports a file that cannot be read.
                if name.endswith(".ipynb") and self.is_outdated(name):
                    path = self.folder / name
                    if has_old_imports(path) or gone_from(path):
                        names.append(name)
        return names

    def own_files_with_losses(self) -> dict[str, list[str]]:
        """For each notebook or module of the student's own, what it uses that the kit has lost."""
        losses = {}
        for path in modules.walk(self.folder):
            name = path.relative_to(self.folder).as_posix()
            if name in self.files:
                continue
            with suppress(OSError, ValueError):
                gone = gone_from(path)
                if gone:
                    losses[name] = gone
        return losses

    def plan(self) -> Plan:
        """The changes that would bring each notebook up to date, with the student's latest work."""
        lessons = Lessons(self.lessons_here(), self.material.outline)
        return settling.plan_for(self.disk, lessons, self.dropped_notebooks())

    def lessons_here(self) -> dict[str, notebook_files.Notebook]:
        """The course's version of each of its notebooks that the student has."""
        lessons = {}
        for part in self.material.outline.parts:
            name = part.notebook
            if not name or not self.has(name):
                continue
            if name in self.files:
                lessons[name] = notebook_files.read(self.files[name])
                continue
            with suppress(OSError, ValueError):  # It came from a folder that is no longer in use.
                copy = notebook_files.read(self.disk.read(name).content)
                lessons[name] = as_handed_out(name, copy)
        return lessons

    def dropped_notebooks(self) -> set[str]:
        """The notebooks that the course no longer has, and that are not simply to be deleted.

        One that was never a lesson or a project may be private, and is kept only if it was changed.
        """
        if self.is_source_gone:
            return set()
        outline = self.material.outline
        dropped = settling.dropped_from(outline, self.disk.entries(), ["lessons", "projects"])
        handed_out = set(self.material.files)
        for name in taking_back.withdrawn_from(self.folder, self.manifest, handed_out):
            if name.endswith(".ipynb") and taking_back.is_changed(self.folder, name, self.manifest):
                dropped.add(name)
        return taking_back.no_longer_in_course(dropped, self.folder, self.manifest, handed_out)

    # Changing the folder

    def add_missing(self) -> list[str]:
        """Make the folder a course, and copy in what it lacks. A notebook is given only once.

        Returns the files that were missing, but for hidden ones.
        """
        if clone_around(self.folder) and not self.has(".gitignore"):
            write_whole(self.folder / ".gitignore", IGNORE_ALL)
        self.save_manifest()

        given = self.manifest.given
        missing = [name for name in self.files if not self.has(name) and name not in given]
        for name, content in self.files.items():
            # No student edits a hidden module, and a new lesson may need the new version.
            if name in missing or (has_hidden_name(name) and not self.was_given(name, content)):
                write_whole(self.folder / name, content)

        self.note_given_files()
        self.save_manifest()
        return [name for name in missing if not has_hidden_name(name)]

    def was_given(self, name: str, content: bytes) -> bool:
        """Whether the manifest says that the folder was given this version of a file."""
        return self.manifest.files.get(name) == fingerprint(content)

    def note_given_files(self) -> None:
        """Put the instructor's files, and all the notebooks, in the manifest."""
        for name, content in self.material.own.items():
            if has_content(self.folder / name, content):
                self.manifest.files[name] = fingerprint(content)
            elif name not in self.manifest.files:
                self.manifest.files[name] = ""  # No version has this fingerprint.
        notebooks = [name for name in self.files if name.endswith(".ipynb")]
        self.manifest.given = sorted({*self.manifest.given, *notebooks})

    def save_manifest(self) -> None:
        write_if_changed(self.folder / MANIFEST, self.manifest.as_bytes())

    def replace(self, name: str, content: bytes) -> Path:
        """Back up a file, and then replace it. Returns the backup's path from the folder."""
        backup = back_up(self.folder, name)
        write_whole(self.folder / name, content)
        return backup

    def restore(self, name: str) -> None:
        """Write a fresh copy of a file, with a backup of the student's if there is one."""
        if self.has(name):
            backup = self.replace(name, self.files[name])
            print(f"Restored {name}. The old file is {backup}.")
        else:
            write_whole(self.folder / name, self.files[name])
            print(f"Restored {name}.")

    def is_damaged(self, name: str) -> bool:
        """Whether there is a file with a notebook's name that cannot be read as one."""
        try:
            notebook_files.read(self.disk.read(name).content)
        except (OSError, ValueError):
            return self.has(name)
        return False

    def note_fresh_copy(self, name: str) -> None:
        """Record that a notebook's exercises start again, so that no answer comes back."""
        record = Record(self.folder)
        for part in self.material.outline.parts:
            if part.notebook == name:
                for key in part.exercises + part.declared_keys:
                    record.add(Entry("fresh", key))

    def update_file(self, name: str) -> None:
        """Back up a file that is not a notebook, and bring in its newer version."""
        backup = self.replace(name, self.files[name])
        print(f"Updated {name}. The old file is {backup}.")
        self.manifest.files[name] = fingerprint(self.files[name])
        self.save_manifest()

    def carry_out(self, plan: Plan, names: set[str]) -> None:
        """Make these of a plan's changes."""
        for message in settling.carry_out(plan, names, self.disk):
            print(message)
        for name in names:
            if not self.has(name):
                self.forget(name)
        self.note_given_files()
        self.save_manifest()

    def mend_imports(self, name: str) -> None:
        """Back up a file, and replace its lines from an earlier release."""
        content = migrations.migrated_file(name, (self.folder / name).read_bytes())
        backup = self.replace(name, content)
        print(f"Mended the imports in {name}. The old file is {backup}.")

    def take_back(self, name: str) -> None:
        """Remove a file, with a backup if the student has changed it."""
        if taking_back.is_changed(self.folder, name, self.manifest):
            backup = back_up(self.folder, name)
            print(f"Your changes to {name} are in {backup}.")
        remove_file(self.folder, name)
        self.forget(name)

    def forget(self, name: str) -> None:
        """Take a file out of the manifest, so that it is copied in if the course has it again."""
        self.manifest.files.pop(name, None)
        self.manifest.given = [other for other in self.manifest.given if other != name]
        self.save_manifest()

    def open_record(self) -> Record:
        """Note the outline in the student's record, and print any trouble with either."""
        record = Record(self.folder)
        record.begin(self.material.outline)
        for trouble in self.material.failures + self.material.clashes:
            print(trouble)
        if record.trouble:
            print(f"{RECORD} cannot be written, so your progress will not be remembered.")
        return record
