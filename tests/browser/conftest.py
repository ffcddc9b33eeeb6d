from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import QUIET, Lab, Student, find_chromium, serve
from tests.support import missing


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    path = find_chromium(playwright)
    if not path:
        missing("no Chromium found: install it, or set MINELIB_BROWSER to its path")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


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
    lab = Lab(browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True).new_page(), *server)
    yield lab
    lab.close()
