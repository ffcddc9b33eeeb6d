"""What a course folder was given, and the course no longer hands out."""

import os
from contextlib import suppress
from pathlib import Path

from minetutor.course import hiding, merging, references
from minetutor.course.files import fingerprint
from minetutor.student import modules
from minetutor.student.folder import Manifest
from minetutor.student.outline import name_in, names_given_to


def from_earlier_folders(manifest: Manifest, source: Path) -> list[str]:
    """An instructor may hand out another folder each week, and what came in the earlier ones is still the course's."""
    absent = [name for name in manifest.files if not os.path.exists(source / hiding.unhidden(name))]
    if str(source) != manifest.lessons:
        return absent
    if manifest.earlier is None:  # Up to version 3, only a notebook or a module from elsewhere shows this.
        has_other_folders = any(name.endswith((".ipynb", ".py")) for name in absent)
        return absent if has_other_folders else []
    return [name for name in absent if name in manifest.earlier]


def is_changed(folder: Path, name: str, manifest: Manifest) -> bool:
    """Whether the student has changed a file. Running a notebook does not."""
    try:
        content = (folder / name).read_bytes()
        if not name.endswith(".ipynb"):
            return fingerprint(content) != manifest.files.get(name)
        notebook = merging.read(content)
    except (OSError, ValueError):
        return True
    return merging.fingerprints(notebook) != merging.handed_out(name, notebook)


def declaring_modules(notebook: Path, files: dict[str, Path]) -> list[str]:
    """The modules among these files that have the name of one of a notebook's exercises or questions."""
    code = references.text_in(notebook)
    called_for = [name_in(key) for key in names_given_to("check", code) + names_given_to("ask", code)]
    texts = {name: references.text_in(path) for name, path in files.items() if called_for and name.endswith(".py")}
    return [name for name, text in texts.items() if any(wanted in text for wanted in called_for)]


def to_take_back(folder: Path, manifest: Manifest, handed_out: set[str]) -> list[str]:
    """Each file that is no longer handed out, unless the student has changed it or a file of theirs needs it.

    A module that is now hidden always goes, since its old copy would be imported in place of the new one.
    """
    given = {*manifest.files, *manifest.given} - handed_out - set(manifest.earlier or [])
    dropped = sorted(name for name in given if (folder / name).is_file())
    if not dropped:
        return []
    file_names = {Path(name).name for name in handed_out}
    now_hidden = [name for name in dropped if hiding.hidden(Path(name).name) in file_names]

    files = {hiding.unhidden(name): folder / name for name in dropped if name not in now_hidden}
    theirs = [name for name in dropped if name in files and is_changed(folder, name, manifest)]
    for path in modules.walk(folder):
        name = path.relative_to(folder).as_posix()
        if name not in given | handed_out:  # They made it, or it came in an earlier folder.
            files[name] = path
            theirs.append(name)
    declaring = [module for name in theirs for module in declaring_modules(files[name], files)]
    kept = references.needed_by(theirs + declaring, files)
    return [name for name in dropped if hiding.unhidden(name) not in kept]


def remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that this leaves empty, since their names may be private too."""
    (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
