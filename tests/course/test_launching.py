"""`minelib start` in a terminal: what it prints, whom it serves, and its options for JupyterLab."""

import json
import os
import re
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

from minetutor.cli import main, options_in
from tests.browser.lab import free_port, own_settings

MINELIB = Path(sys.executable).with_name("minelib")
needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="it types into a pseudo-terminal")


@pytest.mark.parametrize(
    ("typed", "folder", "passed_on"),
    [
        ("--port 9000", None, "--ServerApp.port=9000"),
        ("--port 9000 mine", "mine", "--ServerApp.port=9000"),
        ("mine --port=9000 --no-browser", "mine", "--no-browser --ServerApp.port=9000"),
        ("--no-browser mine --restore 01 -y", "mine", "--no-browser -y"),
        ("--ServerApp.base_url /x/ mine", "mine", "--ServerApp.base_url=/x/"),
        ("--IdentityProvider.token= --lessons own", None, "--IdentityProvider.token="),
        ("mine --no-launch", "mine", ""),
    ],
)
def test_jupyterlabs_options_are_told_from_the_folder(typed, folder, passed_on):
    options = options_in(["start", *typed.split()])
    assert options.folder == folder
    assert options.for_jupyterlab.as_arguments() == passed_on.split()


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("--prot 9000", "has an option --prot. Did you mean '--port'"),
        ("--no-lanch", "Did you mean '--no-launch'"),
        ("--no", "has an option --no."),
        ("--port", "cannot use --port: expected one argument"),
        ("--port mine", "the port must be a number"),
        ("--port 99999", "the port must be a number"),
        ("my course", "course would be a second"),
        ("--notebook-dir=mine", "give it as FOLDER"),
    ],
)
def test_a_slip_gets_a_sentence_and_makes_no_folder(typed, sentence, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=sentence):
        main(["start", *typed.split()])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("option", "ip"), [("--ip", "::1"), ("--NotebookApp.ip", "::1"), ("--KernelManager.ip", None)]
)
def test_only_an_option_for_the_server_moves_it(option, ip):
    assert options_in(["start", option, "::1"]).for_jupyterlab.value_of("ip") == ip


def test_another_subcommand_refuses_jupyterlabs_options(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["update", "--no-browser"])
    assert "unrecognized arguments: --no-browser" in capsys.readouterr().err


class Terminal:
    """`minelib start`, running in a terminal of its own."""

    def __init__(self, process, screen):
        self.process, self.screen, self.shown = process, screen, ""

    def read_until(self, text):
        """Read until this text has been shown, or the command has ended."""
        with suppress(OSError):
            while text not in self.shown:
                more = os.read(self.screen, 4096)
                if not more:
                    break
                self.shown += more.decode()
        assert text in self.shown

    def address(self):
        self.read_until("To stop, press Ctrl+C here.")
        return urlsplit(re.search(r"http://\S+", self.shown)[0])

    def listens_at(self):
        connections = psutil.Process(self.process.pid).net_connections()
        return {tuple(each.laddr) for each in connections if each.status == "LISTEN"}

    def press_ctrl_c(self):
        os.write(self.screen, b"\x03")
        self.read_until("JupyterLab has stopped.")
        assert self.process.wait(60) == 0


@pytest.fixture
def start(tmp_path):
    """Runs the command for a user with no browser, whose Jupyter settings are in home/."""
    env = own_settings(tmp_path / "home") | {"PATH": str(MINELIB.parent)}

    @contextmanager
    def running(*options):
        screen, terminal = os.openpty()
        process = subprocess.Popen(
            [MINELIB, "start", *map(str, options)],
            cwd=tmp_path,
            env=env | {"HOME": str(tmp_path)},
            preexec_fn=lambda: os.login_tty(terminal),
        )
        os.close(terminal)
        try:
            yield Terminal(process, screen)
        finally:
            process.terminate()
            process.wait(60)
            os.close(screen)

    return running


def status_of(address, path, data=None):
    url = address._replace(path=path).geturl()
    try:
        with urllib.request.urlopen(url, data, timeout=60) as response:
            return response.status
    except HTTPError as error:
        return error.code


def start_a_kernel(address):
    """Start a kernel and connect to it, which waits until it is ready."""
    with urllib.request.urlopen(address._replace(path="/api/kernels").geturl(), b"{}") as response:
        kernel = json.load(response)
    channels = address._replace(scheme="ws", path=f"/api/kernels/{kernel['id']}/channels")
    websocket.create_connection(channels.geturl(), timeout=60).close()


@pytest.mark.slow
@needs_a_terminal
def test_it_is_safe_and_quiet_whatever_the_settings_and_one_ctrl_c_stops_it(start, tmp_path):
    unsafe = {"ip": "127.0.0.2", "token": "", "allow_root": False}
    settings = dict.fromkeys(["ServerApp", "NotebookApp", "LabApp"], unsafe)
    settings["PasswordIdentityProvider"] = {"token": ""}
    for name in "server", "notebook", "lab":
        (tmp_path / "home" / f"jupyter_{name}_config.json").write_text(json.dumps(settings))

    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        with start("--port", taken) as terminal:
            address = terminal.address()
            assert status_of(address, address.path) == 200
            assert terminal.listens_at() == {("127.0.0.1", address.port)}
            assert status_of(address._replace(query=""), "/api/contents") == 403
            start_a_kernel(address)
            [kernel] = psutil.Process(terminal.process.pid).children()
            terminal.press_ctrl_c()

    assert not kernel.is_running()
    assert [line for line in terminal.shown.splitlines()[2:] if line] == [
        f"Port {taken} is not free, so JupyterLab is on port {address.port}.",
        "If your browser has not opened the course, go to this address:",
        f"    http://127.0.0.1:{address.port}/lab/tree/00-play.ipynb?{address.query}",
        f"Your work is saved as you type, in {tmp_path / 'my-course'}.",
        "Leave this running while you work. To stop, press Ctrl+C here.",
        "^C",
        "JupyterLab has stopped.",
    ]


@pytest.mark.slow
@needs_a_terminal
def test_an_option_wins_and_an_error_still_shows(start, tmp_path):
    port = free_port()
    options = "--no-browser", "mine", "--ip", "127.0.0.1", "--NotebookApp.token=chosen"
    with start(f"--port={port}", *options) as terminal:
        address = terminal.address()
        assert (address.port, address.query) == (port, "token=chosen")
        assert status_of(address, "/api/kernels", b'{"name": "no-such-kernel"}') == 500
        terminal.read_until("no-such-kernel")
    assert (tmp_path / "mine" / "00-play.ipynb").exists()

    with start("--port", port, "--ServerApp.prot_retries=0") as terminal:
        terminal.read_until("Did you mean 'ServerApp.port_retries'?")
        assert terminal.process.wait(60) == 1
