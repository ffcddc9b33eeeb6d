"""What a class waits for: the first picture and check in a new kernel."""

import time
from statistics import median

from jupyter_client.manager import start_new_kernel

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
