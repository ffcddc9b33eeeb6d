"""Boards, and independent answers about them, that several test files share."""

import compileall
import io
import json
import os
import re
import subprocess
import zipfile
from collections import Counter
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import scipy
from hypothesis import strategies as st

from minelib import CARDINAL, EIGHT, HEX, KNIGHT, Board, Game

ROOT = Path(__file__).parent.parent
RELEASES = {1: "f864695", 2: "6a374ca", 3: "aae2061"}
REFERENCE = json.loads((ROOT / "tests" / "reference-boards.json").read_text())
NEIGHBORHOODS = [CARDINAL, EIGHT, KNIGHT, HEX]


def missing(reason):
    """Skip a test that this computer cannot run, except in CI, which must run them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def sampled(cases, every):
    """Each case for a test to take. CI takes only one in so many, and the rest are marked as exhaustive."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [
        pytest.param(*row, marks=[pytest.mark.exhaustive] * bool(n % every))
        for n, row in enumerate(rows)
    ]


def needs_teach_extra():
    if not all(map(find_spec, ["nbgrader", "voila", "typst"])):
        missing("needs the teach extra: uv run --extra teach pytest")


def released(version, folder):
    """The kit as it was at this version of the formats, unpacked into this folder."""
    archive = subprocess.run(
        ["git", "archive", "--format=zip", RELEASES[version]], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        missing("needs a clone with its history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    # Many new Pythons will import it, and they may be set to keep no bytecode.
    compileall.compile_dir(folder, quiet=2, rx=re.compile(r"[/\\]tests[/\\]"))
    return folder


def first_board():
    """The board of lesson 00's game, after a first click in the middle."""
    game = Game.new(9, 9, 10, seed=49, first_click="opening", no_guess=True)
    game.reveal(4, 4)
    return game.board


def cells_of(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


@st.composite
def boards(draw, side=9):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    mines = draw(st.one_of(st.integers(0, rows * cols // 6), st.integers(0, rows * cols)))
    seed, neighborhood = draw(st.integers(0, 10**6)), draw(st.sampled_from(NEIGHBORHOODS))
    return Board.random(rows, cols, mines, seed=seed, neighborhood=neighborhood)


def mask_of(board):
    mask = np.zeros(board.shape, bool)
    for cell in board.mines:
        mask[cell] = True
    return mask


def kernel_of(neighborhood):
    kernel = np.zeros((5, 5), int)
    for dr, dc in neighborhood:
        kernel[2 + dr, 2 + dc] = 1
    return kernel


def scipy_numbers(board):
    mask = mask_of(board)
    return np.where(
        mask,
        9,
        scipy.ndimage.convolve(mask.astype(int), kernel_of(board.neighborhood), mode="constant"),
    )


def scipy_cascade(board, click):
    """Grow the click through the zeros until nothing changes."""
    zeros, seen = scipy_numbers(board) == 0, np.zeros(board.shape, bool)
    seen[click] = True
    while True:
        grown = seen | (
            scipy.ndimage.convolve(
                (seen & zeros) * 1, kernel_of(board.neighborhood), mode="constant"
            )
            > 0
        )
        if (grown == seen).all():
            return set(map(tuple, np.argwhere(seen).tolist()))
        seen = grown


def uniformity(layouts, cells, mines):
    """The chi-square p-value for "every set of `mines` of these cells is equally likely"."""
    counts = Counter(map(frozenset, layouts))
    allowed = [frozenset(layout) for layout in combinations(cells, mines)]
    assert set(counts) <= set(allowed)
    return scipy.stats.chisquare([counts[layout] for layout in allowed]).pvalue
