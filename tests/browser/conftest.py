import json
import os
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, Student, engine, free_port, own_settings, running, serve
from tests.browser.site import Site, serve_files
from tests.support import missing


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    launcher, options = engine(playwright)
    if not options["executable_path"]:
        missing("no Chromium found: install it, or set MINELIB_BROWSER to its path")
    return launcher.launch(**options)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with serve(folder) as (url, token):
        yield folder, url, token


@pytest.fixture
def new_student(browser):
    """Each call opens a new browser window."""
    with ExitStack() as windows:
        size = {"width": 1280, "height": 900}
        yield lambda: Student(windows.enter_context(browser.new_context(viewport=size)).new_page())


@pytest.fixture
def lab(browser, server):
    lab = Lab(
        browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True).new_page(),
        *server,
    )
    yield lab
    lab.close()


@pytest.fixture
def site(tmp_path, browser, playwright):
    with serve_files(tmp_path / "www") as server:
        yield Site(tmp_path, *server, playwright)


@pytest.fixture
def day(tmp_path, new_student):
    """Runs `minelib start` for a user whose own settings serve another folder, and follows it to the browser."""
    if os.name != "posix":
        pytest.skip("the browser is a shell script")
    home, elsewhere, browser, opened = (
        tmp_path / name for name in ("home", "elsewhere", "browser", "opened")
    )
    env = own_settings(home) | {"BROWSER": str(browser)}
    elsewhere.mkdir()
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    server = {"port": free_port(), "use_redirect_file": False}
    settings = {
        "ServerApp": server
        | {"root_dir": str(elsewhere), "preferred_dir": str(elsewhere), "default_url": "/tree"},
        "FileContentsManager": {"root_dir": str(elsewhere)},
        "LabApp": {"extension_manager": "readonly"},
    }
    (home / "jupyter_server_config.json").write_text(json.dumps(settings))

    @contextmanager
    def session():
        opened.unlink(missing_ok=True)
        with running(["minelib", "start"], tmp_path, env, home / "log", ready=opened.exists):
            student = new_student()
            student.visit(opened.read_text().strip())
            yield student
            student.page.close()

    return session
