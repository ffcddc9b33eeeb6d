"""`minelib start` and `minelib update`: making a course folder, and keeping it up to date."""

import os
from pathlib import Path

from minetutor import migrations
from minetutor.commands import command, quoted
from minetutor.course import hiding, material, merging, taking_back
from minetutor.course.course_file import nearest
from minetutor.course.files import back_up, fingerprint, is_hidden, near, write_whole
from minetutor.course.material import Material
from minetutor.course.opening import open_notebooks
from minetutor.student import modules
from minetutor.student.folder import MANIFEST, RECORD, USUAL_NAME, Manifest, enclosing_course
from minetutor.student.history import last_worked_on, next_up, parts_for
from minetutor.student.outline import Outline, Part
from minetutor.student.record import Record

KIT_FOLDERS = "docs", "minelib", "mineview", "minetutor", "notebooks", "tests"


def clone_around(folder: Path) -> Path | None:
    return next((place for place in [folder, *folder.parents] if (place / "minetutor" / "course").is_dir()), None)


def require_own_folder(folder: Path, lessons: Path | None) -> None:
    """Refuse a place that the kit must not fill."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot use {folder}: it is a file, not a folder.")
    clone = clone_around(folder)
    if clone and (folder == clone or folder.relative_to(clone).parts[0] in KIT_FOLDERS):
        raise ValueError(f"{folder} is part of the kit itself; choose a new folder.")
    if lessons and lessons.is_relative_to(folder):
        raise ValueError(f"--lessons must be a folder outside {folder}, and {lessons} is not.")


def handed_out_earlier(old: Outline, new: Outline, earlier: list[str]) -> list[Part]:
    """The parts that these files from earlier folders gave: notebooks, and exercises that were in none."""
    modules = {Path(hiding.unhidden(name)).stem for name in earlier if name.endswith(".py")}
    parts = []
    for part in old.parts:
        if not part.notebook and part.title in modules:
            part.exercises = [key for key in part.exercises if new.key_now(key) not in new.exercises]
            parts += [part] if part.exercises else []
        elif part.kind == "others" and part.notebook in earlier:
            parts.append(part)
    return parts


class CourseFolder:
    """A course folder, and the files that should be in it. Nothing is written until all of those have been read."""

    def __init__(self, folder: Path, lessons: Path | None) -> None:
        require_own_folder(folder, lessons)
        self.folder, self.manifest = folder, Manifest.read(folder)
        source = lessons or (Path(self.manifest.lessons) if self.manifest.lessons else None)
        manifest = self.manifest
        self.is_source_gone = bool(source and not lessons and not os.path.isdir(source))
        if self.is_source_gone:
            print(f"Your instructor's lessons are no longer in {source}, so they stay as they are.")
            self.material = Material(manifest.outline, hints=manifest.hints)
        else:
            self.material = material.of(source)
            if source and not self.material.is_picked:
                manifest.earlier = taking_back.from_earlier_folders(manifest, source)
            else:
                manifest.earlier = []
            earlier_parts = handed_out_earlier(manifest.course or Outline(), self.material.outline, manifest.earlier)
            self.material.outline.parts += earlier_parts
        outline = self.material.outline
        manifest.lessons, manifest.course, manifest.hints = str(source or ""), outline, self.material.hints
        replaced = manifest.files.keys() - self.material.own  # A lesson that an instructor once replaced stays theirs.
        self.files = {name: content for name, content in self.material.files.items() if name not in replaced}
        self.unread: list[str] = []

    def command(self, name: str, *options: str) -> str:
        is_usual = self.folder in (enclosing_course(), Path(USUAL_NAME).resolve())
        return command(" ".join(map(quoted, [name, *([] if is_usual else [near(self.folder)]), *options])))

    def has(self, name: str) -> bool:
        return os.path.lexists(self.folder / name)

    def add_missing(self) -> list[str]:
        """Make the folder a course, and copy in what it lacks. A notebook is given only once."""
        if clone_around(self.folder) and not self.has(".gitignore"):
            write_whole(self.folder / ".gitignore", b"# Your work is no part of the kit's repository.\n*\n")
        self.save_manifest()
        missing = [name for name in self.files if not self.has(name) and name not in self.manifest.given]
        for name, content in self.files.items():  # No student edits a hidden module, and a new lesson may need it.
            if name in missing or (
                is_hidden(Path(name).name) and self.manifest.files.get(name) != fingerprint(content)
            ):
                write_whole(self.folder / name, content)
        for name, content in self.material.own.items():
            if (self.folder / name).is_file() and (self.folder / name).read_bytes() == content:
                self.manifest.files[name] = fingerprint(content)
            self.manifest.files.setdefault(name, "")
        self.manifest.given = sorted({*self.manifest.given, *(name for name in self.files if name.endswith(".ipynb"))})
        self.save_manifest()
        return [name for name in missing if not is_hidden(Path(name).name)]

    def save_manifest(self) -> None:
        path, content = self.folder / MANIFEST, self.manifest.as_bytes()
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content)

    def newer(self) -> list[str]:
        """The files that have a newer version. One that cannot be read is reported, and left alone."""
        names = []
        for name in filter(self.has, self.files):
            try:
                if name.endswith(".ipynb"):
                    theirs = merging.read((self.folder / name).read_bytes())
                    is_old = merging.handed_out(name, theirs) != merging.fingerprints(merging.read(self.files[name]))
                else:
                    is_old = self.manifest.files[name] != fingerprint(self.files[name])
            except (OSError, ValueError) as error:
                self.unread.append(name)
                reason = error.strerror if isinstance(error, OSError) else error
                restore = self.command("start", "--restore", name)
                print(f"Left {name} as it is: {reason}. For a fresh copy, run `{restore}`.")
            else:
                names += [name] if is_old else []
        return names

    def no_longer_handed_out(self) -> list[str]:
        if self.is_source_gone:
            return []
        return taking_back.to_take_back(self.folder, self.manifest, set(self.material.files))

    def with_old_imports(self) -> list[str]:
        """The student's own files are among these."""
        paths = (path for path in modules.walk(self.folder) if path.suffix in (".py", ".ipynb"))
        old = (path for path in paths if os.access(path, os.R_OK) and needs_mending(path))
        return [path.relative_to(self.folder).as_posix() for path in old]

    def replace(self, name: str, content: bytes) -> str:
        """Replace a file, once it is backed up. Returns a sentence that says where."""
        backup = back_up(self.folder, name)
        write_whole(self.folder / name, content)
        return f"The old file is {backup}."

    def bring_in(self, name: str) -> None:
        path = self.folder / name
        content, news = merging.updated(name, path.read_bytes(), self.files[name], back_up(self.folder, name))
        write_whole(path, content)
        print(news)
        if name in self.material.own:
            self.manifest.files[name] = fingerprint(self.files[name])
            self.save_manifest()

    def take_back(self, name: str) -> None:
        if taking_back.is_changed(self.folder, name, self.manifest):
            print(f"Your changes to {name} are in {back_up(self.folder, name)}.")
        taking_back.remove(self.folder, name)
        self.manifest.files.pop(name, None)
        self.manifest.given = [other for other in self.manifest.given if other != name]
        self.save_manifest()

    def notebook_called(self, wanted: str) -> str:
        names = {Path(name).stem: name for name in self.files if name.endswith(".ipynb")}
        if (name := wanted if wanted in self.files else names.get(Path(wanted).name.removesuffix(".ipynb"))) is None:
            raise ValueError(f"this course has no notebook called {wanted!r}.{nearest(wanted, names)}")
        return name

    def open_record(self) -> Record:
        book = Record(self.folder)
        book.begin(self.material.outline)
        unwritable = [f"{RECORD} cannot be written, so your progress will not be remembered."] if book.trouble else []
        for trouble in self.material.failures + self.material.clashes + unwritable:
            print(trouble)
        return book


def needs_mending(path: Path) -> bool:
    content = path.read_bytes()
    return migrations.migrated_file(path.name, content) != content


def listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} other files"


def start(folder: Path, lessons: Path | None, restore: str | None) -> str:
    """Make or complete a course folder. Returns the notebook that the student has reached."""
    course = CourseFolder(folder, lessons)
    fresh = course.notebook_called(restore) if restore else None
    if fresh and folder / fresh in open_notebooks():
        raise ValueError(f"{fresh} is open. In JupyterLab, choose File > Close and Shut Down Notebook, and try again.")
    if copied := course.add_missing():
        print(f"Copied {listed(copied)}.")
    if course.manifest.is_updating:
        bring_up_to_date(course)
    if fresh and course.has(fresh):
        print(f"Restored {fresh}. {course.replace(fresh, course.files[fresh])}")
    elif fresh:
        write_whole(folder / fresh, course.files[fresh])
        print(f"Restored {fresh}.")
    if removed := [name for name in course.files if not course.has(name)]:
        print(
            f"Left out {listed(removed)}, which you deleted or renamed. "
            f"`{course.command('start', '--restore', 'NAME')}` brings one back."
        )
    if old := list(dict.fromkeys(course.newer() + course.with_old_imports())):
        print(
            f"There is a newer version of {listed(old)}. `{course.command('update')}` brings it in, keeping your work."
        )
    if dropped := course.no_longer_handed_out():
        print(f"The course no longer has {listed(dropped)}. `{course.command('update')}` tidies up, keeping your work.")
    entries = course.open_record().entries()
    parts = [part for part in parts_for(course.material.outline, entries) if (folder / part.notebook).is_file()]
    if not parts:
        raise ValueError("every lesson has been removed, so there is none to open.")
    place, coming = last_worked_on(parts, entries), next_up(parts, entries)
    reached = coming[0] if coming and place is not None else parts[place or 0]
    print(f"Your course is in {folder}, and you have reached {reached.notebook}.", flush=True)
    return reached.notebook


def update(folder: Path, lessons: Path | None) -> None:
    """Bring in every newer lesson. Each file is done whole or not at all, so this can be stopped and run again."""
    if not any((folder / name).is_file() for name in [MANIFEST, *migrations.cells_of_version_1()]):
        raise ValueError(f"there is no course in {folder}; `{command('start')}` makes one.")
    course = CourseFolder(folder, lessons)
    if copied := course.add_missing():
        print(f"Copied {listed(copied)}.")
    has_changed = bring_up_to_date(course)
    course.open_record()
    if not (has_changed or course.unread):
        print(f"The course in {folder} is up to date.")


def bring_up_to_date(course: CourseFolder) -> bool:
    """Returns whether anything was out of date. A notebook that is open waits for the next `start` or `update`."""
    newer, dropped, in_use = course.newer(), course.no_longer_handed_out(), open_notebooks()
    to_change = dict.fromkeys(newer + dropped + course.with_old_imports())
    left = [name for name in to_change if course.folder / name in in_use]
    for name in (name for name in newer if name not in left):
        course.bring_in(name)
    if dropped and set(dropped).isdisjoint(left):  # One that is open may yet be changed, and need the others.
        for name in dropped:
            course.take_back(name)
        print(f"Took back {', '.join(dropped)}, which the course no longer has.")
    for name in (name for name in course.with_old_imports() if name not in left):
        content = migrations.migrated_file(name, (course.folder / name).read_bytes())
        print(f"Mended the imports in {name}. {course.replace(name, content)}")
    course.manifest.is_updating = bool(left)
    course.save_manifest()
    if left:
        print(
            f"{listed(left)} is open in JupyterLab, so its update waits for the next `{course.command('start')}`. "
            f"To have it now, save, choose File > Close and Shut Down Notebook, and run `{course.command('update')}`."
        )
    return bool(to_change)
