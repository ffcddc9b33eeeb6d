"""What a kernel sends to each front end, and what the style sheets ask of a browser."""

import os

from jupyter_client import KernelManager

from mineview.widgets.live import WIDGET_VIEW
from tests.support import ROOT

IMPORTS = "import ipywidgets, minetutor\nfrom minelib import play\n"
WIDGETS = "play()", "ipywidgets.VBox([ipywidgets.Label('a plain box')])"

# The metadata that each sends with a cell to run.
JUPYTERLAB = {"cellId": "a1", "deletedCells": [], "recordTiming": False}
VS_CODE = {"cellId": "vscode-notebook-cell:/course/00-play.ipynb#W1sZmlsZQ%3D%3D"}


def outputs_of(client, code, metadata):
    """For each output of a cell, whether it has a widget, and whether it has a picture."""
    content = {"code": code, "silent": False}
    request = client.session.msg("execute_request", content, metadata=metadata)
    client.shell_channel.send(request)
    outputs = []
    while True:
        message = client.get_iopub_msg(timeout=60)
        if message["parent_header"].get("msg_id") != request["msg_id"]:
            continue
        if message["msg_type"] in ("display_data", "execute_result"):
            data = message["content"]["data"]
            outputs.append((WIDGET_VIEW in data, "text/html" in data))
        if message["content"].get("execution_state") == "idle":
            return outputs


def test_on_a_jupyter_server_only_jupyterlab_gets_the_picture_as_a_second_output(tmp_path):
    manager = KernelManager()
    manager.start_kernel(cwd=tmp_path, env=os.environ | {"JPY_SESSION_NAME": "00-play.ipynb"})
    client = manager.client()
    client.start_channels()
    try:
        client.wait_for_ready(60)
        for widget in WIDGETS:
            assert outputs_of(client, IMPORTS + widget, VS_CODE) == [(True, True)]
            assert outputs_of(client, widget, JUPYTERLAB) == [(True, False), (False, True)]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_no_color_needs_the_function_that_safari_lacked_until_17_5():
    sheets = [*ROOT.glob("mineview/**/*.css"), *ROOT.glob("minetutor/**/*.css")]
    assert sheets and [sheet for sheet in sheets if b"light-dark(" in sheet.read_bytes()] == []
