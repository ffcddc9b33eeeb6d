"""The site from a cold link, beside a bare Pyodide and a bare JupyterLite."""

import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from minetutor.cli import main
from minetutor.course.files import write_files
from minetutor.publishing.site.lite import KERNEL, extension_folder
from tests.browser.lab import QUIET, LiveBoard, Student, find_chromium
from tests.browser.site import serve_files, small_pyodide
from tests.support import ROOT

SECTION = """\
## The site

The site is served locally without compression, and opened in a new headless Chromium with nothing cached. The rows
are run in turn, and each figure is the median of five. On a real network, the download adds its own time.

Pyodide is Python for the browser, and JupyterLite is the notebook that runs on it. *Bare* means without the kit.

| From a cold link to | Time | Downloaded |
|---|--:|--:|
{rows}

The front page takes {front:.2f} times as long as a bare Pyodide. The notebook takes
{lite:.2f} times as long as a bare JupyterLite.
"""
BARE_PYODIDE = {
    "index.html": "<p></p><script>new Worker('w.js', {type: 'module'}).onmessage = (e) => "
    "document.querySelector('p').append(e.data)</script>",
    "w.js": "import { loadPyodide } from '../course/static/pyodide/pyodide.mjs';"
    "postMessage((await loadPyodide()).runPython('1 + 1'))",
}


def build_bare(folder, output):
    """JupyterLite as it comes, with the same Pyodide and one notebook."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {
        "name": "python",
        "display_name": "Python (Pyodide)",
        "language": "python",
    }
    (folder / "files").mkdir(parents=True)
    nbformat.write(notebook, folder / "files" / "bare.ipynb")
    (folder / "static").mkdir()
    (folder / "static" / "pyodide").symlink_to(small_pyodide())
    command = [
        sys.executable,
        "-m",
        "jupyterlite_core",
        "build",
        "--output-dir",
        output,
        "--ignore-sys-prefix",
    ]
    command += [f"--LiteBuildConfig.federated_extensions={extension_folder(KERNEL)}"]
    comm = output.with_name("course") / "wheels" / "comm.whl"  # or it would ask the network
    wheel = shutil.copy(comm, folder / f"comm-{version('comm')}-py3-none-any.whl")
    command += ["--piplite-wheels", wheel]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def to_two(page, url):
    page.goto(f"{url}/bare/lab/index.html?path=bare.ipynb")
    Student(page).wait_for_kernel()
    page.locator(".jp-Notebook .cm-content").click()
    page.keyboard.press("ControlOrMeta+Enter")
    until(page, ".jp-OutputArea-output", "2")


def until(page, selector, text):
    page.wait_for_function(
        "([s, t]) => document.querySelector(s)?.textContent.trim() === t", arg=[selector, text]
    )


def to_the_first_click(page, url):
    page.goto(f"{url}/course/")
    LiveBoard(page.locator(".minelib")).cell(4, 4).click()
    page.wait_for_function(
        "/to go|You won/.test(document.querySelector('.minelib-message').textContent)"
    )


def to_bare_pyodide(page, url):
    page.goto(f"{url}/pyodide/")
    until(page, "p", "2")


def to_the_text(name, page, url):
    page.goto(f"{url}/course/read/{name}")
    page.wait_for_function("!document.querySelector('.live:not(.is-live)')")


def to_a_notebooks_board(page, url):
    """Follow the front page's link, run lesson 00 down to its game, and see a click answered."""
    page.goto(f"{url}/course/")
    page.get_by_role("link", name="Work on 00").click()
    student = Student(page)
    student.course = ROOT / "notebooks"
    student.wait_for_kernel()
    for text in "from minelib import", "play(game)":
        student.run(text)
    student.board("play(game)").cell(4, 4).click()
    page.wait_for_selector(".minelib-message:text-is('23 clear cells to go.')", timeout=60_000)


def section(repeats=5):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        www = Path(scratch, "www")
        main(["site", str(www / "course"), "--pyodide", str(small_pyodide())])
        build_bare(Path(scratch, "bare"), www / "bare")
        write_files(www / "pyodide", {name: text.encode() for name, text in BARE_PYODIDE.items()})
        largest = max(www.glob("course/read/*.html"), key=lambda path: path.stat().st_size).name
        routes = {
            "a click answered on the front page": to_the_first_click,
            "the result of `1 + 1` in a bare Pyodide, in a worker": to_bare_pyodide,
            "the largest reading page, with its widgets drawn": partial(to_the_text, largest),
            "lesson 00's notebook, and a click answered on its board": to_a_notebooks_board,
            "the result of `1 + 1` in a bare JupyterLite": to_two,
        }
        runs = {name: [] for name in routes}
        for name in [*routes] * repeats:
            with (
                serve_files(www) as (url, sent),
                playwright.chromium.launch(
                    executable_path=find_chromium(playwright), args=QUIET
                ) as browser,
            ):
                page, start = (
                    browser.new_page(viewport={"width": 1280, "height": 900}),
                    time.perf_counter(),
                )
                routes[name](page, url)
                runs[name].append(
                    (time.perf_counter() - start, sum(size for _, size in sent) / 1e6)
                )
    medians = {name: [median(column) for column in zip(*results)] for name, results in runs.items()}
    rows = "\n".join(
        f"| {name} | {seconds:.1f} s | {size:.1f} MB |" for name, (seconds, size) in medians.items()
    )
    front, pyodide, _, notebook, lite = (seconds for seconds, _ in medians.values())
    return SECTION.format(rows=rows, front=front / pyodide, lite=notebook / lite)
