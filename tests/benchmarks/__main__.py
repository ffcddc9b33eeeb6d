"""Measure everything and write docs/performance.md, which gives the command."""

import compileall
import os
import platform
import re
import sys
from importlib.metadata import version

from tests.benchmarks import board, bots, checks, grading, peers, scaling, site, waiting
from tests.support import ROOT

PAGE = """\
# Performance

`uv run --all-extras --group benchmark python -m tests.benchmarks` measures all of this and writes this page. Add
`speed`, `checks`, `grading`, `bots` or `site` to measure only that part. Seconds differ from one computer to
another, so the ratios are the figures to rely on.

Measured on {machine}, with {versions}.

## What a class waits for

Each row is the first cell run in a new kernel, imports included. The cells are run in turn, seven times each, and
the median is shown. The check is of a wrong answer, so it draws boards.

| Cell | Time | Times sooner than matplotlib |
|---|--:|--:|
{firsts}

## Beside the fastest peers

A peer is another library that does the same work. Ours and the peer are run in turn, and each time is a median.
Their answers are compared first: numbers, cascades and 3BV are equal, and probabilities agree to 1e-9.

A board's 3BV is the fewest clicks that clear it. In that row, both times include placing the mines. An expert board
is 16×30, with 99 mines.

| Work | Peer | Ours | Peer's | Times faster |
|---|---|--:|--:|--:|
{peers}

The first five rows are `minelib.arrays`; the last is `mine_probabilities`, which is plain Python.

## At ten times the cells

Each function is run on 250×400 cells and then on 1000×1000, with 20% mines (2% for the cascades). Time is the best
of three runs, and memory is the peak that one call allocates. Each function does a fixed amount of work for each
cell, so growth should be near 10×.

| Function | Time | At 10× | Growth | Memory | At 10× | Growth |
|---|--:|--:|--:|--:|--:|--:|
{scaling}

Revealing a number in a half-played `Game` takes {moves[0]} on 32×32, and {moves[1]} on 316×316.

The 3BV of a million expert boards, 2,000 at a time, takes {million[0]:.1f} s, with the whole process at
{million[1]:.0f} MB between batches. Their mean 3BV is {million[2]:.1f}.

## The live board

The time is from running the code until the whole board is painted, in JupyterLab and headless Chromium. It is the
median of five runs, each in a new page and kernel, with the libraries already imported.

| What appears | Time | `play` is this many times sooner |
|---|--:|--:|
| 16×30, `play` | {expert:.2f} s | |
| 16×30, a grid of ipywidgets Buttons | {buttons:.2f} s | {ratio:.1f} |
| 16×30, Buttons that share one Layout | {lean:.2f} s | {lean_ratio:.1f} |
| 100×100, `play` | {largest:.2f} s | |
| 100×100, a cascade over the whole board, sent as one update | {cascade:.2f} s | |
"""


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def table(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def speed():
    for folder in (
        "minelib",
        "mineview",
        "minetutor",
        "notebooks/tasks",
    ):  # in case Python is set to keep no bytecode
        compileall.compile_dir(ROOT / folder, quiet=1)
    races = [(w, p, duration(a), duration(b), f"{b / a:.1f}") for w, p, a, b in peers.measure()]
    small, large = scaling.costs(250, 400), scaling.costs(1000, 1000)
    growth = [
        (
            name,
            duration(t),
            duration(T),
            f"{T / t:.0f}×",
            f"{m / 1e6:.1f} MB",
            f"{M / 1e6:.1f} MB",
            f"{M / m:.0f}×",
        )
        for (name, (t, m)), (T, M) in zip(small.items(), large.values())
    ]
    seconds, peak, mean = scaling.million()
    live = board.measure()
    waits = waiting.firsts()
    firsts = [
        (name, duration(wait), f"{waits[waiting.PEER] / wait:.1f}") for name, wait in waits.items()
    ]
    packages = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "scipy", "ms-toollib", "jupyterlab")
    )
    return PAGE.format(
        machine=f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        versions=f"Python {platform.python_version()}, {packages}",
        firsts=table(firsts),
        peers=table(races),
        scaling=table(growth),
        million=(seconds, peak / 1e6, mean),
        moves=[duration(scaling.move(side)) for side in (32, 316)],
        lean=live["lean buttons"],
        ratio=live["buttons"] / live["expert"],
        lean_ratio=live["lean buttons"] / live["expert"],
        **live,
    )


PARTS = {
    "speed": speed,
    "checks": checks.section,
    "grading": grading.section,
    "bots": bots.section,
    "site": site.section,
}


def main(parts):
    if set(parts) - PARTS.keys():
        sys.exit("The parts are speed, checks, grading, bots and site.")
    path = ROOT / "docs" / "performance.md"
    old = re.split(
        r"\n(?=## Checks\n|## Grading\n|## The bots\n|## The site\n)",
        path.read_text(encoding="utf-8"),
    )
    page = "\n".join(
        measure() if name in parts else text for (name, measure), text in zip(PARTS.items(), old)
    )
    path.write_text(page, encoding="utf-8")
    print(page)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
