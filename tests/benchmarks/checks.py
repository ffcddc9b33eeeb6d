"""How long a student waits for a verdict, in a kernel, on answers that the checker was not tuned to."""

import re
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from jupyter_client.manager import start_new_kernel

from minetutor.cli import main
from minetutor.student.folder import RECORD

ANSWER = re.compile(r"(?ms)^#### (\w+) \| \w+ \| .*?\n(.*?)(?=^#### |\Z)")
RECORD_LINES = 20_000
TRACE_EVERY_CALL = """
import mineview.checkpoints.running
mineview.checkpoints.running.copies_for = lambda function: None
"""
SECTION = """\
## Checks

Each of {count} answers is run in a kernel in a course folder, and then checked. The time is from running the `check`
cell until its verdict and buttons have been sent. The answers are in `tests/benchmarks/answers.txt`. A language model
wrote them in learners' styles, without seeing the checker, whose speed was not tuned to them. By that model's labels,
45% are right. Some of those are clumsy, and some of the rest never end.

| | Median | 19 in 20 within | Slowest | Answers over 0.5 s | In all |
|---|--:|--:|--:|--:|--:|
{rows}

The checker usually stops an endless loop by adding [checkpoints](library.md#limits-on-a-students-code) to a copy of
the answer. Where it cannot, it traces the answer with `sys.settrace`, as a debugger would. The last row forces that
for every answer.
"""


def answers():
    """(exercise, source) for each answer."""
    return ANSWER.findall(Path(__file__).with_name("answers.txt").read_text(encoding="utf-8"))


@contextmanager
def kernel_in(folder):
    """A function that runs a cell in a new kernel, and returns the seconds that it took."""
    manager, client = start_new_kernel(cwd=str(folder))

    def run(source):
        start = time.perf_counter()
        reply = client.execute_interactive(source, timeout=300, output_hook=lambda message: None)
        assert reply["content"]["status"] == "ok", reply["content"]
        return time.perf_counter() - start

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def waits(folder, setup="pass"):
    """The seconds for each answer's check. No answer is left with another's names."""
    seconds = []
    with kernel_in(folder) as run:
        run(setup)
        for name, source in answers():
            run("%reset -f")
            run("from minetutor import check")
            run(source)
            seconds.append(run(f'check("{name}", {name})'))
    return seconds


def lengthen(record):
    """Repeat a record's lines until it has RECORD_LINES."""
    lines = record.read_bytes().splitlines(keepends=True)
    repeated = lines * (RECORD_LINES // len(lines) + 1)
    record.write_bytes(b"".join(repeated[:RECORD_LINES]))


def row(title, seconds):
    nineteen_in_twenty = quantiles(seconds, n=20, method="inclusive")[-1]
    times = [f"{each:.2f} s" for each in (median(seconds), nineteen_in_twenty, max(seconds))]
    slow = sum(each > 0.5 for each in seconds)
    return f"| {title} | {' | '.join(times)} | {slow} | {sum(seconds):.1f} s |"


def section():
    with tempfile.TemporaryDirectory() as scratch:
        folder, other = Path(scratch, "course"), Path(scratch, "other")
        for each in folder, other:
            main(["start", str(each), "--no-launch"])
        rows = [row("a new course folder", waits(folder))]
        lengthen(folder / RECORD)
        rows.append(row(f"a record of {RECORD_LINES:,} lines", waits(folder)))
        rows.append(row("with every call traced", waits(other, TRACE_EVERY_CALL)))
    return SECTION.format(count=len(answers()), rows="\n".join(rows))
