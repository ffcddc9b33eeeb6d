"""A real JupyterLab on this computer, driven through Chromium."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.refresh import NOTEBOOKS

IS_FIREFOX = "firefox" in os.environ.get("MINELIB_BROWSER", "")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
expect.set_options(timeout=20_000)


def find_chromium(playwright):
    """The path of MINELIB_BROWSER, or of a Chromium on PATH, or of Playwright's own; else None."""
    names = [os.environ.get("MINELIB_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(
        filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None
    )


def engine(playwright, *chromiums_arguments):
    """What launches the browser, and its options. Playwright drives an ordinary Firefox through WebDriver BiDi."""
    options = {"executable_path": find_chromium(playwright)}
    if IS_FIREFOX:
        return playwright.firefox, options | {"channel": "moz-firefox"}
    return playwright.chromium, options | {"args": [*QUIET, *chromiums_arguments]}


@contextmanager
def serve(folder):
    """Run JupyterLab on `folder`, with settings of its own. Yields its address and token."""
    port, home, token = free_port(), Path(folder) / ".jupyter", secrets.token_hex(16)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    url = f"http://127.0.0.1:{port}"
    with running(
        command, folder, own_settings(home), home / "log", ready=lambda: answers(f"{url}/api")
    ):
        yield url, token


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def own_settings(home):
    """The environment for a Jupyter that keeps everything in this folder, and asks the network for nothing."""
    for plugin, values in SETTINGS.items():
        path = home / "lab" / "user-settings" / (plugin.replace(":", "/") + ".jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {f"JUPYTER_{name}_DIR": str(home) for name in ("CONFIG", "DATA", "RUNTIME")} | {
        "PATH": path
    }


def answers(url):
    try:
        urllib.request.urlopen(url, timeout=5).close()
    except OSError:
        return False
    return True


@contextmanager
def running(command, folder, env, log, ready):
    """Start a server, wait until it is ready, and afterward stop it."""
    with log.open("w") as file:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | env, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + 90
        while not ready():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text())
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait(150)


class Lab:
    """One browser page on a served folder."""

    def __init__(self, page, folder, url, token):
        self.page, self.folder, self.url, self.token = page, Path(folder), url, token

    def open(self, name, kernel=True):
        workspace = secrets.token_hex(4)
        self.page.goto(f"{self.url}/lab/workspaces/{workspace}?token={self.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate(
            "async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft(); }"
        )
        preference = (
            {} if kernel else {"kernelPreference": {"shouldStart": False, "canStart": False}}
        )
        self.command("docmanager:open", path=name, **preference)
        self.page.wait_for_selector(".jp-Notebook .jp-Cell")
        if kernel:
            self.wait_until_idle()

    def start(self, *sources):
        """Open a new notebook with these cells, and run the first."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in sources]
        )
        notebook.metadata.kernelspec = {"display_name": "Python 3", "name": "python3"}
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run(0)

    def wait_until_idle(self):
        status = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", timeout=60_000)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a); }", [name, arguments]
        )

    def run(self, index):
        """Run one cell, and return its output area."""
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i; }", index
        )
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")

    def board(self, index=0):
        return LiveBoard(self.page.locator(".jp-Notebook .minelib:has([role=grid])").nth(index))

    def close(self):
        self.page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.context.close()


def middle(cell):
    box = cell.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def paste(page, text):
    """In Firefox, Playwright would type it key by key, and an editor would indent each line again."""
    if IS_FIREFOX:
        page.evaluate("text => document.execCommand('insertText', false, text)", text)
    else:
        page.keyboard.insert_text(text)


def is_save(response):
    return response.request.method == "PUT" and "/api/contents/" in response.url


class Student:
    """JupyterLab through the mouse and the keyboard alone."""

    course = NOTEBOOKS  # where the lessons came from

    def __init__(self, page):
        self.page = page
        self.tab = page.locator(
            "#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current", has_text=".ipynb"
        )

    @property
    def notebook(self):
        return self.page.locator(f"#{self.tab.get_attribute('data-id', timeout=60_000)}")

    @property
    def is_on_site(self):
        return "/lab/index.html" in self.page.url

    def visit(self, url):
        self.page.goto(url)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=60_000)
        expect(self.page.locator(".jp-NotebookPanel .jp-Cell:visible").first).to_be_visible(
            timeout=60_000
        )
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=60_000)

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def open(self, name):
        self.page.bring_to_front()
        self.page.locator(".jp-DirListing-itemText", has_text=name).click()
        self.page.keyboard.press("Enter")
        expect(self.tab).to_have_text(name)
        self.wait_for_kernel()

    def cell(self, text):
        """The first code cell that had this text when the lesson was handed out. Those out of sight are blank."""
        name = self.tab.inner_text().strip()
        [path] = [*self.course.glob(name), *self.course.glob(f"projects/{name}")]
        sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        cell = self.notebook.locator(".jp-CodeCell").nth(
            [text in source for source in sources].index(True)
        )
        cell.scroll_into_view_if_needed()
        return cell

    def run(self, text, source=None):
        """Run the cell that has this text, after typing over it if there is a new source. Returns its output."""
        self.page.bring_to_front()
        cell = self.cell(text)
        editor = cell.locator(".cm-content")
        for _ in range(3):  # An output that arrives can move the cell from under the pointer.
            editor.click()
            with suppress(AssertionError):
                expect(editor).to_be_focused(timeout=3000)
                break
        expect(editor).to_be_focused()
        if source:
            self.page.keyboard.press("ControlOrMeta+a")
            # JupyterLab acts on a key a moment later.
            self.page.wait_for_function("!getSelection().isCollapsed")
            paste(self.page, source)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return cell.locator(".jp-Cell-outputArea")

    def run_all(self):
        """JupyterLab ignores this while a kernel is starting. A person would see nothing happen, and try again."""
        prompts = self.notebook.locator(".jp-CodeCell .jp-InputPrompt")
        begun = prompts.filter(has_text="*").or_(
            prompts.last.filter(has_not_text=prompts.last.text_content())
        )
        for tries_left in range(3, -1, -1):
            self.menu("Run", "Run All Cells")
            with suppress(AssertionError) if tries_left else nullcontext():
                expect(begun.first).to_be_attached(timeout=10_000)
                break
        expect(prompts.filter(has_text="*")).to_have_count(0, timeout=480_000)
        expect(prompts.last).to_have_text(re.compile(r"\d"))

    def save(self):
        """A cell that ends during a save leaves the notebook unsaved. A person would see the dot, and save again."""
        self.page.keyboard.press("Escape")
        for tries_left in range(3, -1, -1):
            with (
                nullcontext() if self.is_on_site else self.page.expect_response(is_save)
            ):  # A site has no server.
                self.page.keyboard.press("ControlOrMeta+s")
            with suppress(AssertionError) if tries_left else nullcontext():
                expect(self.tab).not_to_have_class(re.compile("jp-mod-dirty"), timeout=5000)
                if not self.notebook.locator(".jp-InputPrompt", has_text="*").count():
                    return
        raise AssertionError("A cell is still running.")

    def board(self, text):
        return LiveBoard(self.cell(text).locator(".minelib").first)


class LiveBoard:
    """A board on the page, as a player sees it."""

    def __init__(self, root):
        self.root = root
        self.status, self.error = root.get_by_role("status"), root.locator(".minelib-error")
        expect(root.locator("[role=gridcell]").first).to_be_attached()

    def cell(self, row, col):
        return self.root.locator(f'[aria-label^="row {row}, column {col}:"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def showing(self, symbol):
        return self.root.locator(f'[data-symbol="{symbol}"]')

    def symbols(self):
        script = "rows => rows.map(row => [...row.querySelectorAll('div')].map(cell => cell.dataset.symbol).join(' '))"
        return self.root.locator("[role=row]").evaluate_all(script)
