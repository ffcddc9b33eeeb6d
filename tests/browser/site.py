"""A small Pyodide to build the site with, and a plain file server for it."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

from playwright.sync_api import expect

from minetutor.cli import main
from tests.browser.lab import IS_FIREFOX, Student, engine
from tests.support import ROOT, missing, released

CACHE = ROOT / ".pyodide_cache"
PACKAGES = "micropip", "ipython", "jedi", "typing-extensions", "tqdm"


def needs_site_extra():
    if not find_spec("jupyterlite_pyodide_kernel"):
        missing("needs the site extra: uv run --extra site pytest -m slow")


def small_pyodide():
    """Pyodide's runtime from npm, with IPython, tqdm and NumPy. Its lock file also lists absent packages."""
    needs_site_extra()
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    folder, uv = CACHE / "-".join([PYODIDE_VERSION, *PACKAGES]), shutil.which("uv")
    if folder.exists():
        return folder
    if not uv or not shutil.which("npm"):
        missing("fetching Pyodide needs npm and uv")
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        subprocess.run(
            ["npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"], cwd=scratch, check=True
        )
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        made = Path(scratch, "package")
        lock = json.loads((made / "pyodide-lock.json").read_text())
        packages, names = lock["packages"], list(PACKAGES)
        for name in names:  # The list grows as it is read.
            names += {other.replace("_", "-") for other in packages[name]["depends"]} - set(names)
        command = [
            uv,
            "tool",
            "run",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--pre",
            "--only-binary=:all:",
        ]
        command += ["--python-version", PYODIDE_PYTHON_VERSION, "--dest", made]
        command += ["--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32", "numpy"]
        subprocess.run(
            [*command, *(f"{name}=={packages[name]['version']}" for name in names)], check=True
        )
        for wheel in made.glob("*.whl"):
            name, version = wheel.name.split("-")[:2]
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            packages[name.lower().replace("_", "-")] |= {
                "file_name": wheel.name,
                "version": version,
                "sha256": digest,
            }
        (made / "pyodide-lock.json").write_text(json.dumps(lock))
        if not folder.exists():  # Another worker may have been quicker.
            made.rename(folder)
    return folder


@contextmanager
def serve_files(folder):
    """Yields the address of a server with no special headers, and a list of each (path, bytes) that it has sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def send_header(self, keyword, value):
            if keyword == "Content-Length":
                sent.append((self.path, int(value)))
            super().send_header(keyword, value)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 100

    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", sent
        finally:
            server.shutdown()


def build_released(folder, site, *options, version=2):
    """Build the site with a released kit. Returns that kit's folder."""
    kit = released(version, folder)
    module = "minetutor.course.cli" if version == 2 else "minetutor.cli"
    script = f"from {module} import main; main()"
    command = [sys.executable, "-c", script, "site", site, "--pyodide", small_pyodide()]
    command += options
    subprocess.run(command, cwd=kit, env=os.environ | {"PYTHONPATH": str(kit)}, check=True)
    return kit


def course_of(folder, *lessons, projects=()):
    folder.mkdir(exist_ok=True)
    (folder / "course.toml").write_text(f"lessons = {list(lessons)}\nprojects = {list(projects)}\n")
    return folder


class Site:
    """It is served under a sub-path. A browser also finds it at school.test, which is plain HTTP."""

    def __init__(self, folder, url, sent, playwright):
        self.folder, self.host, self.sent, self.playwright = folder, url, sent, playwright
        self.url, self.files = f"{url}/courses/cs1/", folder / "www/courses/cs1"
        self.firefoxes = {}

    def build(self, *options):
        main(["site", str(self.files), "--pyodide", str(small_pyodide()), *map(str, options)])

    @contextmanager
    def window(self, profile, **options):
        launcher, usual = engine(self.playwright, "--host-resolver-rules=MAP school.test 127.0.0.1")
        if not IS_FIREFOX:
            with launcher.launch_persistent_context(
                self.folder / profile, **usual, **options
            ) as window:
                yield window
            return
        if (
            profile not in self.firefoxes
        ):  # Playwright cannot keep a profile of Firefox's, so only its tabs are closed.
            downloads = self.folder / f"{profile} downloads"
            self.firefoxes[profile] = launcher.launch(
                **usual, downloads_path=downloads
            ).new_context(**options)
            self.firefoxes[profile].downloads = downloads
        (window := self.firefoxes[profile]).new_page()
        yield window
        for page in window.pages:
            page.close()

    @contextmanager
    def visit(self, profile="profile", page="", width=1280, **options):
        """Start the student's browser at the front page, and afterward quit it."""
        with self.window(profile, viewport={"width": width, "height": 900}, **options) as window:
            requests = []
            window.on("request", lambda request: requests.append(request.url))
            window.pages[0].goto(self.url + page)
            yield Student(window.pages[0])
            ours = self.host, "http://school.test:", "data:", "blob:"
            assert [url for url in requests if not url.startswith(ours)] == []

    def has_sent(self, word):
        return any(word in path for path, _ in self.sent)


def download(page, path):
    if IS_FIREFOX:  # Playwright is not told of this download.
        page.get_by_role("button", name="Download my work").click()
        expect(page.locator("#outcome")).to_contain_text("Saved as", timeout=60_000)
        page.wait_for_timeout(2000)
        [saved] = page.context.downloads.iterdir()
        path.mkdir(parents=True, exist_ok=True)
        return saved.rename(path / saved.name)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download my work").click()
    saved.value.save_as(path := path / saved.value.suggested_filename)
    return path


def bring(page, *paths):
    if IS_FIREFOX:  # Playwright cannot close its file dialog, so a page gets only one.
        page.locator("#files").set_input_files(paths)
        return page.locator("#outcome")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Bring my work here").click()
    chooser.value.set_files(paths)
    return page.locator("#outcome")
