"""The few lines of a record's file that say where each exercise stands.

A record only grows, and most of it repeats itself. Of the lines that are alike, a digest keeps the
earliest and the latest. Two attempts, or other lines with code in them, are alike if they have the
same event, exercise and verdict, and both or neither name a mistake. Any other lines are alike if
only their times differ.

Start reading at `Digester.current`. The digest of a long file is also stored for the next kernel,
outside the course folder. That is only a shortcut: one that is missing or stale is made again.
"""

import hashlib
import json
import math
import re
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from minetutor.student.record_text import LINE_START, as_utf8, latest_believable, may_have_utf16

SHORT = 100_000  # bytes
LONG = 1_000_000  # bytes. The digest of a longer file is stored.
BLOCK = 256_000  # bytes that are read at once
MOST_ALIKE = 500  # lines that pile up before the two that matter are chosen
FUTURE_LASTS = 3600  # seconds, after which a time that was in the future may have been reached
STORED_VERSION = 1

ENTRY_START = LINE_START.encode()
QUOTED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
# How the kit begins a line. Matching this is many times quicker than reading the line as JSON.
HEAD = re.compile(
    rf'\{{"minelib": 1, "event": (?P<event>{QUOTED})(?:, "exercise": (?P<key>{QUOTED}))?, '
    r'"time": "(?P<time>[-0-9]{10}T[:0-9]{8}\.[0-9]{3}\+00:00)"'
    rf'(?P<verdict>, "verdict": {QUOTED}(?:, "mistake": "(?!"))?)?'.encode()
)

# Given any bytes, it returns the entries among them, each as the kit would write it.
Reader = Callable[[bytes], list[bytes]]
Likeness = tuple[bytes, bytes, bytes]  # what lines that are alike share: a key, an event, the rest
Candidate = tuple[bytes, int, bytes]  # a `Line` that is yet to be read. A plain tuple is quicker.


class Line(NamedTuple):
    """A line that is kept. Lines sort as the record's entries do."""

    time: str  # "" for one in the future, which counts as the earliest
    number: int
    text: str


@dataclass
class Digest:
    """What is known of a file, as far as it has been read."""

    stamp: list[int] = field(default_factory=list)  # see `stamp_of`
    size: int = 0  # the bytes that have been read
    checksum: int = 0  # of those bytes
    ends_cleanly: bool = True  # whether they end with a whole line in UTF-8
    count: int = 0  # of their entries
    good_until: float = math.inf  # in seconds since 1970
    # by the key of their exercise, and then by what they have in common
    lines: dict[str, dict[str, list[Line]]] = field(default_factory=dict)

    @property
    def is_short(self) -> bool:
        """Whether it is best just to read the file again, and not to ask for its stamp.

        In a browser, asking takes as long as reading. And a date may miss a very quick edit.
        """
        return 0 < self.size <= SHORT

    def is_start_of(self, file: BinaryIO) -> bool:
        """Whether an open file begins with the bytes that have been read. This reads that far."""
        checksum = 0
        for start in range(0, self.size, BLOCK):
            block = file.read(min(BLOCK, self.size - start))
            checksum = zlib.crc32(block, checksum)
        return self.ends_cleanly and file.tell() == self.size and checksum == self.checksum

    def extend(self, blocks: Iterable[bytes], read: Reader) -> None:
        """Take in the bytes that follow those already read. No block ends within a line."""
        piles: defaultdict[Likeness, list[Candidate]] = defaultdict(list)
        horizon = latest_believable().encode()
        for block in blocks:
            self.size += len(block)
            self.checksum = zlib.crc32(block, self.checksum)
            self.ends_cleanly = block.endswith((b"}\n", b"}\r\n"))
            for head in heads_in(as_utf8(block), read):
                self.count += 1
                when = head["time"]
                if when > horizon:
                    when = b""
                    self.good_until = time.time() + FUTURE_LASTS
                likeness = likeness_of(head)
                pile = piles[likeness]
                pile.append((when, self.count, head.string))
                if len(pile) == MOST_ALIKE:
                    self.keep_ends(likeness, piles.pop(likeness), read)
        for likeness, pile in piles.items():
            self.keep_ends(likeness, pile, read)

    def keep_ends(self, likeness: Likeness, pile: list[Candidate], read: Reader) -> None:
        """Keep the earliest and the latest of these lines and of any like them."""
        pile.sort()
        earliest = first_readable(pile, read)
        if not earliest:
            return
        latest = first_readable(reversed(pile), read) or earliest
        quoted_key, event, rest = (part.decode(errors="replace") for part in likeness)
        of_exercise = self.lines.setdefault(json.loads(quoted_key), {})
        known = [earliest, latest, *of_exercise.get(event + rest, [])]
        of_exercise[event + rest] = sorted({min(known), max(known)})

    def text_about(self, is_wanted: Callable[[str], bool]) -> bytes:
        """The lines whose keys are wanted, as a short record."""
        found: list[Line] = []
        for key, of_exercise in self.lines.items():
            if is_wanted(key):
                for alike in of_exercise.values():
                    found += alike
        return "\n".join(line.text for line in sorted(found)).encode()


def heads_in(block: bytes, read: Reader) -> Iterator[re.Match[bytes]]:
    """The head of each entry in a block. Only a line that the kit did not write is read whole."""
    for line in block.split(b"\n"):
        head = HEAD.match(line)
        is_in_order = head and head["key"] and (head["verdict"] or b'"verdict"' not in line)
        is_alone = line.find(ENTRY_START, 1) == -1
        if head and is_in_order and is_alone:
            yield head
        elif line:
            yield from filter(None, map(HEAD.match, read(line)))


def likeness_of(head: re.Match[bytes]) -> Likeness:
    """What a line has in common with those that are like it."""
    event, key, _, verdict = head.groups(default=b'""')
    if event == b'"attempt"' or b'"code":' in head.string:
        return key, event, verdict
    return key, event, head.string[head.end("time") :].strip()


def first_readable(candidates: Iterable[Candidate], read: Reader) -> Line | None:
    """The first of these that is an entry, and was not cut short."""
    for when, number, line in candidates:
        if read(line):
            return Line(when.decode(), number, line.decode(errors="replace"))
    return None


def blocks_in(file: BinaryIO) -> Iterator[bytes]:
    """The rest of an open file, in blocks of whole lines."""
    while True:
        block = file.read(BLOCK) + file.readline()
        if not block:
            return
        if may_have_utf16(block):  # It can be decoded only from its start.
            block += file.read()
        yield block


def stamp_of(path: Path) -> list[int]:
    """Numbers that change when a file is written to or replaced. The first is its size."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


class Digester:
    """Keeps the digest of one file up to date, reading as little as it safely can."""

    def __init__(self, path: Path, read: Reader) -> None:
        self.path = path
        self.read = read
        self.digest = Digest()
        self.lock = threading.Lock()  # A button's click can run while a cell is running.

    def text_about(self, is_wanted: Callable[[str], bool]) -> bytes:
        """The lines that are kept of the file as it is now, for the keys that are wanted."""
        with self.lock:
            return self.current().text_about(is_wanted)

    def append(self, line: bytes, write: Callable[[], None]) -> None:
        """Take in a line that `write` adds to the file, so that the file need not be read again."""
        with self.lock:
            if self.digest.is_short:
                write()
                return
            digest = self.current()
            write()
            with suppress(OSError):
                stamp = stamp_of(self.path)
                if digest.ends_cleanly and stamp[0] == digest.size + len(line):
                    self.extend(digest, [line], stamp)

    def current(self) -> Digest:
        """The digest of the file as it is now. That of a file which cannot be read is empty."""
        try:
            stamp = [] if self.digest.is_short else stamp_of(self.path)
            digest = self.best_known(stamp)
            if stamp and digest.stamp == stamp and digest.size > SHORT:
                self.digest = digest
                return digest
            with self.path.open("rb") as file:
                if not digest.is_start_of(file):
                    digest = Digest()
                    file.seek(0)
                self.extend(digest, blocks_in(file), stamp)
            return digest
        except OSError:
            return Digest()

    def best_known(self, stamp: list[int]) -> Digest:
        """This kernel's digest or the stored one, whichever leaves less of the file to read."""
        digest = self.digest
        if stamp and digest.stamp != stamp and stamp[0] > LONG:
            stored = load(self.path)
            if stored.stamp == stamp or stored.size > digest.size:
                digest = stored
        return digest if time.time() < digest.good_until else Digest()

    def extend(self, digest: Digest, blocks: Iterable[bytes], stamp: list[int]) -> None:
        """Add to a digest, and make it the current one."""
        self.digest = Digest()  # An interruption must not leave half of a change.
        digest.extend(blocks, self.read)
        digest.stamp = stamp
        self.digest = digest
        if digest.size > LONG:
            store(self.path, digest)


# Between kernels


def stored_path(record: Path) -> Path:
    """Where a record's digest is stored. A course folder may be synced, or handed in."""
    from jupyter_core.paths import jupyter_runtime_dir

    name = hashlib.sha256(bytes(record)).hexdigest()[:16]
    return Path(jupyter_runtime_dir(), f"minelib-digest-{STORED_VERSION}-{name}.json")


def store(record: Path, digest: Digest) -> None:
    """Store a digest if that can be done. One that is only half written is not valid JSON."""
    with suppress(ImportError, OSError):
        path = stored_path(record)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_text(json.dumps(vars(digest)), encoding="utf-8")


def load(record: Path) -> Digest:
    """The stored digest of a record, or else an empty one."""
    try:
        digest = Digest(**json.loads(stored_path(record).read_bytes()))
        for of_exercise in digest.lines.values():
            for likeness, alike in of_exercise.items():
                of_exercise[likeness] = [Line(*line) for line in alike]
    except (ImportError, OSError, ValueError, TypeError, AttributeError):
        return Digest()
    return digest
