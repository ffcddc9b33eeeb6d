"""The files that come with an essay. A picture is shown where the essay links it, or below it."""

import base64
import io
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from PIL import Image, ImageOps

from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Cell
from minetutor.grading.ledger import Graded
from minetutor.grading.submission import EXCHANGE_FILES

ENDINGS = ".png", ".jpg", ".jpeg", ".gif", ".webp"
FORMATS = "PNG", "JPEG", "GIF", "WEBP"
MOST_PICTURES = 10
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1400  # pixels
JPEG_QUALITY = 85

MARKDOWN_LINK = r"""!\[[^\]\n]*\]\(<?(?P<markdown>[^)">\n]*)[^)\n]*\)"""  # ![text](address "title")
HTML_LINK = r"""<img\b[^>]*\bsrc=["'](?P<html>.*?)["'][^>]*>"""  # <img src="address">
LINK = re.compile(f"{MARKDOWN_LINK}|{HTML_LINK}")

Attachment = dict[str, str]  # a picture in base 64, by its MIME type


def enclosures(assignment: Assignment, student: str, entry: Graded) -> list[Path]:
    """The files that may be part of a student's essay: all that they added, but for code."""
    not_enclosed = {*entry.chosen, *EXCHANGE_FILES}
    return [
        path
        for name, path in assignment.added_files(student).items()
        if path.suffix != ".py" and name not in not_enclosed
    ]


def as_attachment(path: Path) -> Attachment | None:
    """A copy that fits a page, without the details that a camera adds. None if it is no picture."""
    try:
        with Image.open(path, formats=FORMATS) as original:
            if original.width * original.height > MOST_PIXELS:
                return None
            original.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(original).convert("RGBA")
    except Exception:  # Pillow has many kinds of error.
        return None
    white = Image.new("RGBA", picture.size, "white")
    on_white = Image.alpha_composite(white, picture).convert("RGB")
    content = io.BytesIO()
    on_white.save(content, "JPEG", quality=JPEG_QUALITY)
    return {"image/jpeg": base64.b64encode(content.getvalue()).decode()}


def pictures_for(essay: Cell, paths: list[Path]) -> dict[str, Attachment]:
    """The pictures in an essay and among these files, by the addresses that would link to them."""
    pasted = essay.get("attachments", {})
    pictures = {f"attachment:{name}": picture for name, picture in pasted.items()}
    files = [path for path in paths if path.suffix.lower() in ENDINGS]
    for path in files[:MOST_PICTURES]:
        picture = as_attachment(path)
        if picture:
            pictures[path.name] = picture
    return pictures


def show_pictures(essay: Cell, paths: list[Path]) -> None:
    """Make an essay show all that was pasted into it, and these files.

    The pictures are numbered, since their names could give the author away.
    """
    pictures = pictures_for(essay, paths)
    if not pictures:
        return
    attachments = {}
    new_links = {}
    for number, (address, picture) in enumerate(pictures.items(), 1):
        name = f"picture-{number}"
        attachments[name] = picture
        new_links[address] = f"![A picture that came with the essay](attachment:{name})"

    def relinked(link: re.Match[str]) -> str:
        address = unquote(link["markdown"] or link["html"] or "").strip()
        if address in new_links:
            return new_links[address]
        file_name = PurePosixPath(address.replace("\\", "/")).name
        return new_links.get(file_name, link[0])

    text = LINK.sub(relinked, essay.source)
    unlinked = [link for link in new_links.values() if link not in text]
    essay.source = "\n\n".join([text, *unlinked])
    essay.attachments = attachments
