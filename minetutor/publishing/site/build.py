"""Building the site, and putting it in the place of an earlier build."""

import json
import tempfile
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minetutor.course import material, notebook_files
from minetutor.course.course_folder import require_own_folder
from minetutor.course.files import fingerprint, has_hidden_name, write_files, write_if_changed
from minetutor.course.material import Material
from minetutor.course.work import carrying
from minetutor.publishing.site import lite, wheels
from minetutor.student.folder import MANIFEST, RECORD, SITE_MARKER, WORK, Manifest
from minetutor.student.outline import Outline
from mineview.safe_files import DRAFT, write_whole

SITE_EXTRA_MODULES = "jupyterlite_core", "jupyterlite_pyodide_kernel", "latex2mathml"
BROWSER_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}

# A tab that is open may still ask for what an earlier build put in these folders.
NEVER_CLEARED = "build", "extensions", "wheels"


def build(folder: Path, lessons: Path | None, pyodide: Path | None) -> None:
    """Build in a temporary folder, and replace the earlier site only once that has worked."""
    require_tools(pyodide)
    require_own_folder(folder, lessons)
    earlier = earlier_build(folder)
    for draft in folder.rglob(f"{DRAFT}*"):  # A build that was killed could not remove its own.
        draft.unlink()

    course = material.of(lessons)
    print("\n".join(material.account_of(course, lessons)), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        output = build_in(Path(scratch).resolve(), course, pyodide)
        lite.renew_earlier_scripts(folder, output)
        publish(output, folder, earlier)

    for trouble in course.failures + course.clashes:
        print(trouble)
    print(
        f"Built the site in {folder}. Put its files on any web host, and give students the address."
    )


def require_tools(pyodide: Path | None) -> None:
    """Refuse to build without the site extra, or with a copy of Pyodide that is not one."""
    if not all(find_spec(module) for module in SITE_EXTRA_MODULES):
        raise ValueError(
            "building a site needs the site extra; "
            "in a clone, run `uv run --extra site minelib site`."
        )
    if pyodide and not pyodide.is_file() and not (pyodide / "pyodide.mjs").is_file():
        raise ValueError(
            "--pyodide needs Pyodide's archive, or a folder with pyodide.mjs, "
            f"and {pyodide} is neither."
        )


def earlier_build(folder: Path) -> list[str]:
    """The names of what an earlier build wrote at the top of this folder.

    Anything else is left alone, and must not be in the way.
    """
    marker = folder / SITE_MARKER
    if marker.is_file():
        written = json.loads(marker.read_bytes())
        return [path.name for path in folder.iterdir() if path.name in written]
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(
            f"{folder} has other files in it; "
            "choose a new folder, or one that holds an earlier site."
        )
    return []


def build_in(scratch: Path, course: Material, pyodide: Path | None) -> Path:
    """Build a whole site under an empty folder. Returns the folder that has the site."""
    from minetutor.publishing.site.pages import pages  # It needs the site extra.

    files = course_files(course)
    # The hidden files travel in the kit's wheel, and JupyterLite serves the others.
    hidden = {name: content for name, content in files.items() if has_hidden_name(name)}
    visible = {name: content for name, content in files.items() if name not in hidden}
    wheel_files = wheels.packed(hidden)
    addresses = [wheel.address for wheel in wheel_files]
    site = facts(course.outline, kit_address=addresses[0], has_pyodide=bool(pyodide))

    lite_source = scratch / "source"
    output = scratch / "output"
    write_files(lite_source / "files", visible)
    lite.build(lite_source, output, site, addresses, pyodide)

    course_folder = scratch / "course"
    write_files(course_folder, files)
    kit_notebooks = files.keys() - course.own.keys() - {MANIFEST}
    write_files(output, pages(course.outline, course_folder, site, bool(kit_notebooks)))

    write_files(output, {wheel.path: wheel.content for wheel in wheel_files})
    write_files(output, {".nojekyll": b""})  # GitHub Pages then serves every file as it is.
    return output


def course_files(course: Material) -> dict[str, bytes]:
    """The files of a student's course folder in the browser, with its manifest."""
    files = {name: for_browser(name, content) for name, content in course.files.items()}
    fingerprints = {name: fingerprint(content) for name, content in course.own.items()}
    manifest = Manifest(files=fingerprints, hints=course.hints, course=course.outline)
    files[MANIFEST] = manifest.as_bytes()
    return files


def for_browser(name: str, content: bytes) -> bytes:
    """A file as the site serves it.

    A notebook names the browser's kernel, so that no one is asked to choose one.
    """
    if not name.endswith(".ipynb"):
        return content
    notebook = notebook_files.read(content)
    notebook["metadata"]["kernelspec"] = BROWSER_KERNEL
    return notebook_files.as_bytes(notebook)


def facts(outline: Outline, kit_address: str, has_pyodide: bool) -> dict[str, Any]:
    """What the site's scripts know as SITE."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    pyodide_folder = "static/pyodide" if has_pyodide else PYODIDE_CDN_URL
    notebooks = [part.notebook for part in outline.parts if part.notebook]
    return {
        "course": asdict(outline),
        "notebooks": notebooks,
        "pyodide": f"{pyodide_folder}/pyodide.mjs",
        "kit": kit_address,
        "record": RECORD,
        "work": WORK,
        "most_bytes": carrying.MOST_BYTES,
        "too_much": carrying.TOO_MUCH,
    }


def publish(output: Path, folder: Path, earlier: list[str]) -> None:
    """Replace the earlier site a file at a time, since students may be using it."""
    built = [path.name for path in output.iterdir()]
    written = sorted({*earlier, *built})
    write_whole(folder / SITE_MARKER, json.dumps(written).encode())

    names = [path.relative_to(output) for path in output.rglob("*") if path.is_file()]
    names.sort(key=lambda name: name.suffix in (".html", ".json"))  # The pages change last.
    for name in names:
        write_if_changed(folder / name, (output / name).read_bytes())

    for name_at_top in earlier:
        if name_at_top not in NEVER_CLEARED:
            remove_stale(folder / name_at_top, folder, output)


def remove_stale(top: Path, folder: Path, output: Path) -> None:
    """Remove what the new build lacks, from one file or subfolder of the site's folder."""
    contents_first = sorted([top, *top.rglob("*")], reverse=True)
    for path in contents_first:
        if (output / path.relative_to(folder)).exists():
            continue
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()
