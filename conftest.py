"""What makes the tests quick. This file is at the top so that it applies to the notebooks too."""

import compileall
import gc
import os

import pytest

SHARES = b'scope="module"'


def pytest_configure(config):
    """Hundreds of new Pythons import the kit, and they may be set to keep no bytecode."""
    os.environ.pop("UV", None)  # Advice would say `uv run`, and the stored outputs do not.
    for folder in "minelib", "mineview", "minetutor", "notebooks/tasks":
        compileall.compile_dir(config.rootpath / folder, quiet=1)


def pytest_collection_finish():
    gc.freeze()  # so that no collection of garbage has to look through the libraries


def pytest_runtest_teardown(item, nextitem):
    """Nor through all that earlier files' tests have left, which made `count_work` slow too."""
    if nextitem and nextitem.path != item.path:
        gc.collect()
        gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each test goes to a free core, but those that share a kernel or a fixture stay together."""
    together = {
        path
        for path in {item.path for item in items}
        if path.suffix == ".ipynb" or SHARES in path.read_bytes()
    }
    for item in items:
        if item.path in together:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
