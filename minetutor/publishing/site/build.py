"""Building the site."""

import json
import tempfile
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minetutor.course import carrying, material, merging
from minetutor.course.files import DRAFT, copy_to, fingerprint, is_hidden, write_whole
from minetutor.course.course_folder import require_own_folder
from minetutor.publishing.site import lite, wheels
from minetutor.student.folder import MANIFEST, RECORD, SITE_MARKER, WORK, Manifest
from minetutor.student.outline import Outline

LASTING = "build", "extensions", "wheels"  # A tab that is open may still ask for what an earlier build put in these.


def for_browser(name: str, content: bytes) -> bytes:
    """A file as the site serves it. A notebook names the browser's kernel, so that no one is asked to choose."""
    if not name.endswith(".ipynb"):
        return content
    notebook = merging.read(content)
    notebook["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    return merging.as_bytes(notebook)


def facts(outline: Outline, kit: str, has_pyodide: bool) -> dict[str, Any]:
    """What the site's scripts know as SITE."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    return {
        "course": asdict(outline),
        "notebooks": [part.notebook for part in outline.parts if part.notebook],
        "pyodide": f"{'static/pyodide' if has_pyodide else PYODIDE_CDN_URL}/pyodide.mjs",
        "kit": kit,
        "record": RECORD,
        "work": WORK,
        "most_bytes": carrying.MOST_BYTES,
        "too_much": carrying.TOO_MUCH,
    }


def earlier_build(folder: Path) -> list[str]:
    """What an earlier build wrote here. Anything else is left alone, and must not be in the way."""
    if (folder / SITE_MARKER).is_file():
        return [path.name for path in folder.iterdir() if path.name in json.loads((folder / SITE_MARKER).read_bytes())]
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} has other files in it; choose a new folder, or one that holds an earlier site.")
    return []


def publish(output: Path, folder: Path, earlier: list[str]) -> None:
    """Replace the earlier site a file at a time, since students may be using it. Its pages change last."""
    write_whole(
        folder / SITE_MARKER, json.dumps(sorted({*earlier, *(path.name for path in output.iterdir())})).encode()
    )
    names = [path.relative_to(output) for path in output.rglob("*") if path.is_file()]
    for name in sorted(names, key=lambda name: name.suffix in (".html", ".json")):
        content = (output / name).read_bytes()
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            write_whole(folder / name, content)
    for top in (folder / name for name in earlier if name not in LASTING):
        for path in sorted([top, *top.rglob("*")], reverse=True):
            if not (output / path.relative_to(folder)).exists():
                path.rmdir() if path.is_dir() else path.unlink()


def build(folder: Path, lessons: Path | None, pyodide: Path | None) -> None:
    """Build aside, and replace the earlier site only once that has worked."""
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel", "latex2mathml"])):
        raise ValueError("building a site needs the site extra; in a clone, run `uv run --extra site minelib site`.")
    from minetutor.publishing.site.pages import pages

    if pyodide and not (pyodide.is_file() or (pyodide / "pyodide.mjs").is_file()):
        raise ValueError(f"--pyodide needs Pyodide's archive, or a folder with pyodide.mjs, and {pyodide} is neither.")
    require_own_folder(folder, lessons)
    earlier = earlier_build(folder)
    for draft in folder.rglob(f"{DRAFT}*"):  # A build that was killed could not remove its own.
        draft.unlink()
    course = material.of(lessons)
    print(*material.account_of(course, lessons), sep="\n", flush=True)
    files, outline = {name: for_browser(name, content) for name, content in course.files.items()}, course.outline
    given = {name: fingerprint(content) for name, content in course.own.items()}
    files[MANIFEST] = Manifest("", given, [], course.hints, outline).as_bytes()
    hidden = {name: content for name, content in files.items() if is_hidden(Path(name).name)}
    packed = wheels.packed(hidden)
    site = facts(outline, next(iter(packed)), bool(pyodide))
    with tempfile.TemporaryDirectory() as scratch:
        source, output, trial = (Path(scratch, name).resolve() for name in ("source", "output", "course"))
        copy_to(source / "files", {name: content for name, content in files.items() if name not in hidden})
        lite.build(source, output, site, list(packed), pyodide)
        lite.renew_earlier_scripts(folder, output)
        copy_to(trial, files)
        copy_to(output, pages(outline, trial, site, bool(files.keys() - course.own.keys() - {MANIFEST})))
        copy_to(
            output, {address.partition("?")[0]: content for address, content in packed.items()} | {".nojekyll": b""}
        )
        publish(output, folder, earlier)
    print(
        *course.failures,
        *course.clashes,
        f"Built the site in {folder}. Put its files on any web host, and give students the address.",
        sep="\n",
    )
