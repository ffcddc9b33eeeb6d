"""A notebook that has been run, as the body of a page to read."""

import gzip
import html
import json
import posixpath
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

import mistune
from markupsafe import Markup
from mistune.util import striptags
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from minetutor.course.files import fingerprint
from minetutor.course.merging import Cell, exercise_in
from minetutor.publishing.formulas import formulas
from minetutor.publishing.site.capturing import WIDGET
from minetutor.publishing.site.lite import link
from minetutor.student.outline import Part, name_in, names_given_to
from mineview.pictures.folds import fold
from mineview.widgets.live import WIDGET_VIEW

PLUMBING = re.compile(r"(ask|progress)\(.*\)(\s*#.*)?")  # a cell whose output says it all


def code_block(source: str) -> str:
    """Each line is a block, so that one which must wrap keeps its indentation."""
    lines = highlight(source.strip("\n"), PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n").split("\n")
    indents = (len(line) - len(line.lstrip(" ")) for line in source.strip("\n").split("\n"))
    spans = (f'<span style="--indent: {indent}">{line}\n</span>' for line, indent in zip(lines, indents))
    return f'<pre class="code">{"".join(spans)}</pre>'


def widget_block(data: dict[str, Any], still: str) -> Markup:
    """The data is compressed, since a long trace is large and says much the same at each step."""
    text = b64encode(gzip.compress(json.dumps(data).encode(), mtime=0)).decode()
    source = f'<script class="widget" type="application/gzip">{text}</script>'
    return Markup(f'<div class="live" data-widget="{data["mode"]}"><div class="still">{still}</div>{source}</div>')


class Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **_: Any) -> str:
        """It has the anchor that JupyterLab gives it."""
        anchor = html.unescape(striptags(text)).strip().replace(" ", "-")
        return f'<h{level} id="{html.escape(anchor)}">{text}</h{level}>\n'

    def block_code(self, code: str, info: str | None = None) -> str:
        return code_block(code) if info == "python" else super().block_code(code, info)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A picture on another host becomes a link, so that the page asks nothing of anyone else."""
        if re.match(r"(?i)(https?:)?//", url):
            return self.link(text or "A picture", url, title)
        return f'<img alt="{striptags(text)}" src="{html.escape(url)}">'


MARKDOWN = mistune.create_markdown(renderer=Renderer(escape=False), plugins=["table", "strikethrough", formulas])


@dataclass
class Reading:
    part: Part
    pages: dict[str, str]  # the name of each notebook's page
    pictures: dict[str, bytes] = field(default_factory=dict)  # those that are fetched only when a slider is moved

    def body(self, cells: list[Cell]) -> Markup:
        return Markup("\n".join(self.cell(cell) for cell in cells if cell["source"].strip()))

    def cell(self, cell: Cell) -> str:
        if cell["cell_type"] != "code":
            text = self.markdown(cell["source"]) if cell["cell_type"] == "markdown" else ""
            for name, pasted in cell.get("attachments", {}).items():
                for kind, data in pasted.items():
                    text = text.replace(f'"attachment:{quote(name)}"', f'"data:{kind};base64,{"".join(data)}"')
            return text
        code = code_block(cell["source"])
        if PLUMBING.fullmatch(cell["source"].strip()):
            code = ""
        elif cell["metadata"].get("jupyter", {}).get("source_hidden"):
            code = fold(cell["source"].strip().splitlines()[0].lstrip("# "), code)
        outputs = "".join(self.output(output, cell) for output in cell["outputs"])
        names = {exercise_in(cell), *names_given_to("check", cell["source"])}
        links = [
            f'<p class="exercise">{self.way_to(cell, "Do " + name_in(key) + " in the notebook")}'
            f'<b data-exercise="{html.escape(key)}" hidden>✓ passed</b></p>'
            for key in self.part.exercises
            if names & {key, name_in(key)}
        ]
        return "".join([code, outputs and f'<div class="output">{outputs}</div>', *links])

    def way_to(self, cell: Cell, text: str) -> str:
        address = html.escape(link(self.part.notebook, cell=cell["id"]))
        return f'<a class="button plain" href="../{address}">{html.escape(text)}</a>'

    def output(self, output: dict[str, Any], cell: Cell) -> str:
        """Warnings and tracebacks are left out, since they name the folders of the computer that built the site."""
        data = output.get("data", {})
        if data.get(WIDGET, {}).get("mode") == "progress":
            return '<p><a href="../index.html">The front page</a> shows your progress.</p>'
        if WIDGET in data and "mode" in data[WIDGET]:
            return widget_block(self.with_pictures_aside(data[WIDGET]), data["text/html"])
        if WIDGET_VIEW in data:
            return f'<p class="exercise">{self.way_to(cell, "Use this widget in the notebook")}</p>'
        if "text/html" in data:
            return f'<div class="wide">{self.linked(data["text/html"])}</div>'
        if text := data.get("text/markdown") or data.get("text/latex"):
            return self.markdown(text)
        for kind in (kind for kind in ("image/png", "image/jpeg", "image/gif", "image/svg+xml") if kind in data):
            content = f",{quote(data[kind])}" if "svg" in kind else f";base64,{data[kind]}"
            return f'<img alt="{html.escape(data.get("text/plain", ""))}" src="data:{kind}{content}">'
        text = output["text"] if output.get("name") == "stdout" else data.get("text/plain", "")
        text = f"{output['ename']}: {output['evalue']}" if "ename" in output else text
        text = re.sub(r".*\r(?!\n)|\x1b.*?m", "", text).rstrip()  # as a terminal would leave it
        return text and f"<pre>{html.escape(text)}</pre>"

    def markdown(self, source: str) -> str:
        text = self.linked(str(MARKDOWN(source)))
        return re.sub("(?s)<table>.*?</table>", r'<div class="wide">\g<0></div>', text)

    def linked(self, text: str) -> str:
        """A link to a notebook leads to its page, and any other file of the course is where JupyterLite has it."""

        def moved(match: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(self.part.notebook), unquote(match[2])))
            return match[1] + quote(self.pages.get(path, f"../files/{path}"))

        return re.sub(r'(<(?:a|img)\s[^>]*?\b(?:href|src)=")(?![\w+]+:|/)([^"#?]+)', moved, text)

    def with_pictures_aside(self, data: dict[str, Any]) -> dict[str, Any]:
        def aside(match: re.Match[str]) -> str:
            content = b64decode(match[2])
            name = f"pictures/{self.pages[self.part.notebook].removesuffix('.html')}-{len(self.pictures)}.{match[1]}"
            self.pictures[name] = content
            return f"{quote(name)}?{fingerprint(content)}"

        pictures = [
            text if n == data["start"] else re.sub(r"data:image/(\w+)[+\w]*;base64,([^\"]*)", aside, text)
            for n, text in enumerate(data.get("pictures", []))
        ]
        return data | {"pictures": pictures, "then": list(map(self.with_pictures_aside, data.get("then", [])))}
