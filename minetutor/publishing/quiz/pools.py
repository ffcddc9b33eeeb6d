"""The pools of variants, in the formats that Moodle and Canvas import.

docs/quiz.md says how they are read there.
"""

import zipfile
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import BinaryIO

import jinja2

from minetutor.course.files import fingerprint
from minetutor.publishing.quiz.papers import Item, Quiz
from minetutor.publishing.quiz.printing import pictures
from mineview.pictures.picture import prose

# What each LMS takes for the folder of a question's pictures.
MOODLE_PICTURES = "@@PLUGINFILE@@"
CANVAS_PICTURES = "%24IMS-CC-FILEBASE%24/images"

PICTURE_SCALE = 5 / 8  # the width at which a picture is shown, for each pixel that it has
PNG_WIDTH = slice(16, 20)  # where in its bytes a PNG has its width

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
)
TEMPLATES.filters["prose"] = prose
TEMPLATES.filters["base64"] = lambda content: b64encode(content).decode()


@dataclass
class Variant(Item):
    """An item, with what the templates need besides."""

    id: str
    html: str  # the whole question
    picture: bytes  # the board as PNG, if there is one
    if_wrong: str  # the replies to all the likely wrong numbers, as HTML


def variants(quiz: Quiz, picture_folder: str) -> list[list[Variant]]:
    """The variants in each pool, whose HTML has its pictures in this folder."""
    boards = [item.board for pool in quiz.pools for item in pool if item.board]
    pictures_in_order = iter(pictures(boards))
    pools = []
    for items in quiz.pools:
        pool = []
        for item in items:
            picture = next(pictures_in_order) if item.board else b""
            pool.append(variant_of(item, quiz.name, picture, picture_folder))
        pools.append(pool)
    return pools


def variant_of(item: Item, quiz_name: str, picture: bytes, picture_folder: str) -> Variant:
    variant_id = "v" + fingerprint(repr([quiz_name, item.identity]).encode())
    html = f"<p>{prose(item.prompt)}</p>"
    if item.code:
        html += f"<pre>{escape(item.code)}</pre>"
    if picture:
        address = f"{picture_folder}/{variant_id}.png"
        width = int(int.from_bytes(picture[PNG_WIDTH], "big") * PICTURE_SCALE)
        html += f'<p><img src="{address}" alt="{escape(item.alt)}" width="{width}"></p>'
        html += "<p>A cell is (row, column), and both are counted from 0.</p>"
    if_wrong = ""
    for number, reply in item.replies.items():
        if_wrong += f"<p>If you said {number}: {prose(reply)}</p>"
    return Variant(**vars(item), id=variant_id, html=html, picture=picture, if_wrong=if_wrong)


def moodle(quiz: Quiz, file: BinaryIO) -> None:
    """Write the pools as Moodle XML."""
    template = TEMPLATES.get_template("moodle.xml.jinja")
    file.write(template.render(quiz=quiz, pools=variants(quiz, MOODLE_PICTURES)).encode())


def canvas(quiz: Quiz, file: BinaryIO) -> None:
    """Write the pools as a QTI zip for Canvas."""
    pools = variants(quiz, CANVAS_PICTURES)
    all_variants = [variant for pool in pools for variant in pool]
    variant_ids = [variant.id for variant in all_variants]
    quiz_id = "quiz" + fingerprint(repr(variant_ids).encode())
    images = {
        f"images/{variant.id}.png": variant.picture for variant in all_variants if variant.picture
    }
    manifest = TEMPLATES.get_template("manifest.xml.jinja").render(id=quiz_id, images=images)
    questions = TEMPLATES.get_template("canvas.xml.jinja").render(
        id=quiz_id, quiz=quiz, pools=pools
    )

    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("imsmanifest.xml"), manifest)
        archive.writestr(zipfile.ZipInfo(f"{quiz_id}/{quiz_id}.xml"), questions)
        for path, content in images.items():
            archive.writestr(zipfile.ZipInfo(path), content)
