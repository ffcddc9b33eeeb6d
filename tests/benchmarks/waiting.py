"""What a class waits for: the first picture and check in a new kernel, and the site from a cold link."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from jupyter_client.manager import start_new_kernel
from playwright.sync_api import sync_playwright

from minetutor.cli import main
from minetutor.publishing.site.build import KERNEL, extension_folder
from tests.browser.lab import QUIET, Student, find_chromium
from tests.browser.site import serve_files, small_pyodide
from tests.support import ROOT

PEER = "a grid drawn by matplotlib's `imshow`"
FIRSTS = {
    "the first picture": "from minelib import Board, show\nshow(Board.random(9, 9, 10, seed=1))",
    "the first check": "from minetutor import check\ncheck('count_cardinal', lambda B: [[0] * len(row) for row in B])",
    PEER: "import matplotlib.pyplot as plt\nplt.imshow([[0, 1], [1, 0]])\nplt.show()",
}


def first_cell(source, folder=ROOT):
    """Seconds for a new kernel to run this cell and send its picture."""
    manager, client = start_new_kernel(cwd=str(folder))
    try:
        client.execute_interactive("pass", timeout=60)
        shown, start = [], time.perf_counter()
        client.execute_interactive(source, timeout=60, output_hook=shown.append)
        seconds = time.perf_counter() - start
        assert "image/" in str(shown)
        return seconds
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def firsts(repeats=7):
    """The median seconds for each cell."""
    runs = [list(map(first_cell, FIRSTS.values())) for _ in range(repeats)]
    return dict(zip(FIRSTS, map(median, zip(*runs))))


def build_bare(folder, output):
    """JupyterLite as it comes, with the same Pyodide and one notebook."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    (folder / "files").mkdir(parents=True)
    nbformat.write(notebook, folder / "files" / "bare.ipynb")
    (folder / "static").mkdir()
    (folder / "static" / "pyodide").symlink_to(small_pyodide())
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", output, "--ignore-sys-prefix"]
    command += [f"--LiteBuildConfig.federated_extensions={extension_folder(KERNEL)}"]
    command += [
        "--piplite-wheels",
        next(output.parent.glob("course/wheels/*/comm-*.whl")),
    ]  # or it would ask the network
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def to_a_board(page, url):
    """Follow the front page's link, run lesson 00 down to its game, and see a click answered."""
    page.goto(f"{url}/course/")
    page.get_by_role("link", name="Start with 00").click()
    student = Student(page)
    student.wait_for_kernel()
    for text in "from minelib import", "play(game)":
        student.run(text)
    student.board("play(game)").cell(4, 4).click()
    until(page, ".minelib-message", "23 clear cells to go.")


def to_two(page, url):
    page.goto(f"{url}/bare/lab/index.html?path=bare.ipynb")
    Student(page).wait_for_kernel()
    page.locator(".jp-Notebook .cm-content").click()
    page.keyboard.press("ControlOrMeta+Enter")
    until(page, ".jp-OutputArea-output", "2")


def until(page, selector, text):
    page.wait_for_function("([s, t]) => document.querySelector(s)?.textContent.trim() === t", arg=[selector, text])


def site(repeats=5):
    """For the course and for the bare notebook: the median seconds, and the megabytes sent."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        www = Path(scratch, "www")
        main(["site", str(www / "course"), "--pyodide", str(small_pyodide())])
        build_bare(Path(scratch, "bare"), www / "bare")
        runs = {to_a_board: [], to_two: []}
        for route in [*runs] * repeats:
            with (
                serve_files(www) as (url, sent),
                playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET) as browser,
            ):
                page, start = browser.new_page(viewport={"width": 1280, "height": 900}), time.perf_counter()
                route(page, url)
                runs[route].append((time.perf_counter() - start, sum(size for _, size in sent) / 1e6))
    return [[median(column) for column in zip(*results)] for results in runs.values()]
