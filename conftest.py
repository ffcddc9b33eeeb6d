"""Each test goes to whichever core is free, except that those which share a kernel or a fixture stay together."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" or 'scope="module"' in item.path.read_text(encoding="utf-8"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
