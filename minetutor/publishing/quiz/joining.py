"""Joining PDFs into one, with only one of them in memory at a time.

A PDF is numbered objects that refer to each other, and then a table of where each one starts. So
each part's objects are written out under new numbers, and its tree of pages becomes a branch of one
tree. pypdf's own writer would hold every page until the end.
"""

import io
from collections.abc import Iterable
from typing import Any, BinaryIO

from pypdf import PdfReader
from pypdf.generic import IndirectObject, NameObject

# The numbers of the joined file's own objects.
CATALOG = 1
PAGE_TREE = 2


def join(parts: Iterable[bytes], file: BinaryIO) -> None:
    """Write the pages of these PDFs, from Typst, as one PDF. It has the first one's title."""
    file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
    starts = [0, 0, 0]  # where each object starts in the file, by its number. There is no object 0.
    branches = []
    details = []  # the object that has each part's title
    page_count = 0
    for part in parts:
        reader = PdfReader(io.BytesIO(part))
        catalog: Any = reader.root_object
        page_count += catalog["/Pages"]["/Count"]
        branch = catalog.raw_get("/Pages").idnum
        objects = {number: reader.get_object(number) for number in sorted(reader.xref[0])}
        new_numbers = {number: len(starts) + i for i, number in enumerate(objects)}
        branches.append(f"{new_numbers[branch]} 0 R")
        details.append(new_numbers[reader.trailer.raw_get("/Info").idnum])
        for number, content in objects.items():
            content = renumbered(content, new_numbers)
            if number == branch:
                content[NameObject("/Parent")] = IndirectObject(PAGE_TREE, 0, None)
            starts.append(write_object(file, new_numbers[number], as_bytes(content)))
        reader.close()

    tree = f"<< /Type /Pages /Count {page_count} /Kids [{' '.join(branches)}] >>"
    starts[PAGE_TREE] = write_object(file, PAGE_TREE, tree.encode())
    starts[CATALOG] = write_object(file, CATALOG, b"<< /Type /Catalog /Pages %d 0 R >>" % PAGE_TREE)
    write_table(file, starts, details[0])


def renumbered(content: Any, new_numbers: dict[int, int]) -> Any:
    """An object, which is changed to refer to the others by their new numbers."""
    if isinstance(content, IndirectObject):
        return IndirectObject(new_numbers[content.idnum], 0, None)
    if isinstance(content, dict):
        for key, value in list(content.items()):
            content[key] = renumbered(value, new_numbers)
    elif isinstance(content, list):
        content[:] = [renumbered(value, new_numbers) for value in content]
    return content


def as_bytes(content: Any) -> bytes:
    stream = io.BytesIO()
    content.write_to_stream(stream)
    return stream.getvalue()


def write_object(file: BinaryIO, number: int, content: bytes) -> int:
    """Write an object, and return where it starts."""
    start = file.tell()
    file.write(b"%d 0 obj\n%s\nendobj\n" % (number, content))
    return start


def write_table(file: BinaryIO, starts: list[int], details: int) -> None:
    """End a PDF with the table of where its objects start."""
    table_start = file.tell()
    file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(starts))
    for start in starts[1:]:
        file.write(b"%010d 00000 n \n" % start)
    file.write(
        b"trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\n" % (len(starts), CATALOG, details)
    )
    file.write(b"startxref\n%d\n%%%%EOF\n" % table_start)
