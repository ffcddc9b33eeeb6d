"""Building the site."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import jinja2

from minelib import Board, Game, show
from minetutor.course import material, merging
from minetutor.course.files import fingerprint, is_hidden, write_whole
from minetutor.course.install import require_own_folder
from minetutor.publishing.site import wheels
from minetutor.student.folder import MANIFEST, RECORD, SITE_MARKER, Manifest
from minetutor.student.outline import Outline
from minetutor.tasks import TASKS

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"
STARTUP = "minetutor_startup.py"
# A kernel's worker runs from extensions/KERNEL/static/, so this is the site's root wherever that is served.
ROOT_FROM_WORKER = "../../../../"


def extension_folder(name: str) -> str:
    from jupyter_core.paths import jupyter_path

    places = [Path(sys.prefix, "share", "jupyter", "labextensions"), *map(Path, jupyter_path("labextensions"))]
    for place in places:
        if (place / name / "package.json").is_file():
            return str(place / name)
    raise ValueError(f"the JupyterLab extension {name} is not installed.")


def for_browser(name: str, content: bytes) -> bytes:
    """A file as the site serves it. A notebook names the browser's kernel, so that no one is asked to choose."""
    if not name.endswith(".ipynb"):
        return content
    notebook = merging.read(content)
    if re.search(rb"BEGIN\s+(SOLUTION|HIDDEN\s+TESTS)", content):
        raise ValueError(f"{name} has coursework answers in it, and a site is public; give its released version.")
    notebook["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    return merging.as_bytes(notebook)


def link(name: str) -> str:
    """Each lesson has its own set of tabs. Otherwise every lesson ever opened would return, each with a Python."""
    return "lab/index.html?" + urlencode(
        {"workspace": re.sub(r"[^A-Za-z0-9]", "-", name), "path": name}, quote_via=quote
    )


def front_page(outline: Outline, has_the_game: bool) -> bytes:
    game = Game(Board.random(7, 10, 9, seed=11))
    game.reveal(0, 0)
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    return (
        pages.get_template("front.html.jinja")
        .render(
            picture=show(game, "Which cells must be mines?", size=36).html() if has_the_game else "",
            title=outline.title,
            parts=[part for part in outline.parts if part.notebook],
            link=link,
            record=RECORD,
        )
        .encode(errors="replace")
    )


def packed(hidden_files: dict[str, bytes]) -> dict[str, bytes]:
    """Each wheel by its place in the site. The place changes with the contents, so no browser keeps an old one."""
    startup = f"__import__('minetutor.student.browser').student.browser.start({hidden_files!r})\n".encode()
    extra = {STARTUP: startup} | wheels.files_in(TASKS, "minetutor/notebooks/tasks")
    made = (wheels.wheel(name, extra if name == "minelib" else {}) for name in wheels.PACKAGES)
    return {f"wheels/{fingerprint(content)}/{name}": content for name, content in made}


def settings(title: str, wheel_paths: list[str], is_closed: bool) -> dict[str, Any]:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    options = {
        # All of these are fetched side by side while Python starts. The first few are Pyodide's own.
        "packages": ["ipython", "jedi", "typing-extensions", *(ROOT_FROM_WORKER + path for path in wheel_paths)],
        "env": {"PYTHONSTARTUP": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}"},
    }
    kernel = {"loadPyodideOptions": options, "disablePyPIFallback": is_closed}
    data = {"appName": title, "litePluginSettings": {f"{KERNEL}:kernel": kernel}}
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": data}


def run_jupyterlite(source: Path, output: Path, pyodide: Path | None) -> None:
    """Build with only our extensions: any others that are installed here might need a server."""
    config = {"apps": ["lab"], "no_sourcemaps": True, "ignore_sys_prefix": ["federated_extensions"]}
    config |= {"federated_extensions": [extension_folder(name) for name in EXTENSIONS]}
    write_whole(source / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": config}).encode())
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(output)]
    if pyodide and pyodide.is_dir():
        shutil.copytree(pyodide, source / "static" / "pyodide")
    elif pyodide:
        command += ["--pyodide", str(pyodide)]
    result = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        errors = re.findall(r"(?m)^[\w.]+Error: .*", result.stdout + result.stderr) or [result.stderr.strip()[-300:]]
        raise ValueError(f"JupyterLite could not build the site: {errors[-1].rstrip('.')}.")


def earlier_build(folder: Path) -> list[str]:
    """What an earlier build wrote here. Anything else is left alone, and must not be in the way."""
    if (folder / SITE_MARKER).is_file():
        return [path.name for path in folder.iterdir() if path.name in json.loads((folder / SITE_MARKER).read_bytes())]
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} has other files in it; choose a new folder, or one that holds an earlier site.")
    return []


def build(folder: Path, lessons: Path | None, pyodide: Path | None) -> None:
    """Build aside, and replace the earlier site only once that has worked."""
    if not find_spec("jupyterlite_core") or not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError("building a site needs the site extra; in a clone, run `uv run --extra site minelib site`.")
    if pyodide and not (pyodide.is_file() or (pyodide / "pyodide.mjs").is_file()):
        raise ValueError(f"--pyodide needs Pyodide's archive, or a folder with pyodide.mjs, and {pyodide} is neither.")
    require_own_folder(folder, lessons)
    earlier = earlier_build(folder)
    course = material.of(lessons)
    files, outline = {name: for_browser(name, content) for name, content in course.files.items()}, course.outline
    front = front_page(outline, has_the_game=bool(files.keys() - course.own.keys()))
    manifest = Manifest(
        "", {name: fingerprint(content) for name, content in course.own.items()}, [], course.hints, outline
    )
    hidden = {name: files.pop(name) for name in list(files) if is_hidden(Path(name).name)}
    wheel_files = packed(hidden | {MANIFEST: manifest.as_bytes()})
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "source"), Path(scratch, "output")
        for name, content in files.items():
            write_whole(source / "files" / name, content)
        write_whole(
            source / "jupyter-lite.json", json.dumps(settings(outline.title, list(wheel_files), bool(pyodide))).encode()
        )
        run_jupyterlite(source, output, pyodide)
        for name, content in (wheel_files | {"index.html": front, ".nojekyll": b""}).items():
            write_whole(output / name, content)
        names = sorted(path.name for path in output.iterdir())
        write_whole(folder / SITE_MARKER, json.dumps(sorted({*names, *earlier})).encode())
        for path in (folder / name for name in earlier):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(output, folder, dirs_exist_ok=True)
    print(
        *course.failures,
        *course.clashes,
        f"Built the site in {folder}. Put its files on any web host, and give students the address.",
        sep="\n",
    )
