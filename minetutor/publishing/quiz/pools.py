"""The pools of variants, in the formats that Moodle and Canvas import. docs/quiz.md says how they are read there."""

import io
import struct
import zipfile
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import jinja2

from minetutor.course.files import fingerprint
from minetutor.publishing.quiz.papers import Item, Quiz
from minetutor.publishing.quiz.printing import pictures
from mineview.pictures.picture import prose

TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True)
TEMPLATES.filters.update(prose=prose, base64=lambda content: b64encode(content).decode())


def variants(quiz: Quiz, place: str) -> list[list[dict[str, Any]]]:
    """Each with its text as HTML, which has its picture in this place."""
    drawn = iter(pictures([item for pool in quiz.pools for item in pool if item.board]))

    def variant(item: Item) -> dict[str, Any]:
        name = "v" + fingerprint(repr([quiz.name, item.asked]).encode())
        text = f"<p>{prose(item.prompt)}</p>" + (item.code and f"<pre>{escape(item.code)}</pre>")
        if picture := item.board and next(drawn):
            width = struct.unpack(">I", picture[16:20])[0] * 5 // 8
            text += f'<p><img src="{place}/{name}.png" alt="{escape(item.alt)}" width="{width}"></p>'
            text += "<p>A cell is (row, column), and both are counted from 0.</p>"
        if_wrong = "".join(f"<p>If you said {number}: {prose(reply)}</p>" for number, reply in item.replies.items())
        return vars(item) | {"id": name, "html": text, "picture": picture, "if_wrong": if_wrong}

    return [list(map(variant, pool)) for pool in quiz.pools]


def moodle(quiz: Quiz) -> bytes:
    return TEMPLATES.get_template("moodle.xml.jinja").render(quiz=quiz, pools=variants(quiz, "@@PLUGINFILE@@")).encode()


def canvas(quiz: Quiz) -> bytes:
    pools = variants(quiz, "%24IMS-CC-FILEBASE%24/images")
    name = "quiz" + fingerprint(repr([variant["id"] for pool in pools for variant in pool]).encode())
    images = {f"images/{each['id']}.png": each["picture"] for pool in pools for each in pool if each["picture"]}
    values = {"quiz": quiz, "pools": pools, "id": name, "images": images}
    texts = {"imsmanifest.xml": "manifest", f"{name}/{name}.xml": "canvas"}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, template in texts.items():
            archive.writestr(zipfile.ZipInfo(path), TEMPLATES.get_template(f"{template}.xml.jinja").render(values))
        for path, content in images.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return data.getvalue()
