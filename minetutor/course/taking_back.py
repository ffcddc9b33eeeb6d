"""The files that a course folder was given, and that the course no longer hands out."""

import os
from contextlib import suppress
from pathlib import Path

from minetutor.course import hiding, notebook_files, references
from minetutor.course.files import fingerprint
from minetutor.student import modules
from minetutor.student.folder import Manifest
from minetutor.student.outline import name_in, names_given_to


def from_earlier_folders(manifest: Manifest, source: Path) -> list[str]:
    """The files that a course folder was given from other sources than this one.

    An instructor may hand out another folder each week, and what came in the earlier ones is still
    the course's.
    """
    absent = [name for name in manifest.files if not os.path.exists(source / hiding.unhidden(name))]
    if str(source) != manifest.lessons:
        return absent
    if manifest.earlier is None:
        # Up to version 3, only a notebook or a module from elsewhere shows an earlier folder.
        has_other_folders = any(name.endswith((".ipynb", ".py")) for name in absent)
        return absent if has_other_folders else []
    return [name for name in absent if name in manifest.earlier]


def is_changed(folder: Path, name: str, manifest: Manifest) -> bool:
    """Whether the student has changed a file. Running a notebook does not change it."""
    try:
        content = (folder / name).read_bytes()
        if not name.endswith(".ipynb"):
            return fingerprint(content) != manifest.files.get(name)
        notebook = notebook_files.read(content)
    except (OSError, ValueError):
        return True
    return notebook_files.stamp_of(notebook) != notebook_files.original_stamp(name, notebook)


def declaring_modules(notebook: Path, files: dict[str, Path]) -> list[str]:
    """The modules among these files that mention one of a notebook's exercises or questions."""
    code = references.text_in(notebook)
    keys = names_given_to("check", code) + names_given_to("ask", code)
    if not keys:
        return []
    declaring = []
    for name, path in files.items():
        if name.endswith(".py"):
            text = references.text_in(path)
            if any(name_in(key) in text for key in keys):
                declaring.append(name)
    return declaring


def withdrawn_from(folder: Path, manifest: Manifest, handed_out: set[str]) -> set[str]:
    """The files that a folder was given, and that the course no longer has."""
    ever_given = {*manifest.files, *manifest.given}
    return no_longer_in_course(ever_given, folder, manifest, handed_out)


def no_longer_in_course(
    names: set[str], folder: Path, manifest: Manifest, handed_out: set[str]
) -> set[str]:
    """Which of these files are neither handed out, nor from an earlier folder."""
    gone = names - handed_out - set(manifest.earlier or [])
    # On most Windows and Mac disks, a file is still the same one if only its capitals change.
    by_lower_case = {name.lower(): name for name in handed_out}
    for name in sorted(gone):
        with suppress(KeyError, OSError):
            if (folder / name).samefile(folder / by_lower_case[name.lower()]):
                gone.remove(name)
    return gone


def to_take_back(folder: Path, manifest: Manifest, handed_out: set[str]) -> list[str]:
    """Each file that is no longer handed out, unless the student has changed it or needs it.

    A module that is now hidden is always taken back, since its old copy would be imported in place
    of the new one.
    """
    withdrawn = withdrawn_from(folder, manifest, handed_out)
    dropped = sorted(name for name in withdrawn if (folder / name).is_file())
    if not dropped:
        return []

    file_names = {Path(name).name for name in handed_out}
    files = {}  # those that may stay, by the names that other files know them by
    for name in dropped:
        is_now_hidden = hiding.hidden(Path(name).name) in file_names
        if not is_now_hidden:
            files[hiding.unhidden(name)] = folder / name

    staying = [name for name in dropped if name in files and is_changed(folder, name, manifest)]
    for path in modules.walk(folder):
        name = path.relative_to(folder).as_posix()
        if name not in withdrawn and name not in handed_out:
            # The student made this file, or it came in an earlier folder.
            files[name] = path
            staying.append(name)

    declaring = []
    for name in staying:
        declaring += declaring_modules(files[name], files)
    needed = references.needed_by(staying + declaring, files)
    return [name for name in dropped if hiding.unhidden(name) not in needed]
