"""`minelib lecture`, as a lecturer starts it."""

import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.browser.lab import own_settings, running

MINELIB = Path(sys.executable).with_name("minelib")


def kernels_of(folder):
    """The ids of the kernel processes that run for the lecture that was started in this folder."""
    servers = [child for child in psutil.Process().children() if "lecture" in child.cmdline()]
    (server,) = [each for each in servers if Path(each.cwd()) == folder]
    return {child.pid for child in server.children()}


@contextmanager
def lecture(deck, folder):
    """Run the command, and yield the address that it opens. A script stands in for the system's browser."""
    opened, script = folder / "opened", folder / "browser"
    opened.unlink(missing_ok=True)
    script.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    script.chmod(0o755)
    env = own_settings(folder / ".jupyter") | {"BROWSER": str(script)}
    with running([MINELIB, "lecture", deck], folder, env, folder / "log", ready=opened.exists):
        yield opened.read_text().strip()
