"""A notebook that has been run, as the body of a page to read."""

import gzip
import html
import json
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
from minetutor.course.links import resolved
from minetutor.course.notebook_files import Cell, exercise_in
from minetutor.publishing.formulas import formulas
from minetutor.publishing.site.capturing import WIDGET, WidgetData
from minetutor.publishing.site.lite import link
from minetutor.publishing.site.our_versions import EXERCISE
from minetutor.publishing.site.stubs import without_stub
from minetutor.student.outline import Part, name_in, names_given_to
from mineview.pictures.folds import fold
from mineview.widgets.live import WIDGET_VIEW

Output = dict[str, Any]  # one of a code cell's outputs

IMAGE_TYPES = "image/png", "image/jpeg", "image/gif", "image/svg+xml"
# A cell whose output says it all, so that its code is not shown.
ONLY_ASKS_OR_SHOWS_PROGRESS = re.compile(
    r"(from minetutor import .*\s+)?(ask|progress)\(.*\)(\s*#.*)?"
)
OTHER_HOST = re.compile(r"(?i)(https?:)?//")
TABLE = re.compile(r"(?s)<table\b.*?</table>")
# A link or a picture whose address has no scheme and does not start at the root.
RELATIVE_ADDRESS = re.compile(
    r'(?P<tag_start><(?:a|img)\s[^>]*?\b(?:href|src)=")(?![\w+]+:|/)(?P<path>[^"#?]+)'
)
EMBEDDED_PICTURE = re.compile(r'data:image/(?P<extension>\w+)[+\w]*;base64,(?P<content>[^"]*)')
# What a terminal would not show: text that a carriage return overwrites, and color codes.
OVERWRITTEN_OR_COLOR = re.compile(r".*\r(?!\n)|\x1b.*?m")


def code_block(source: str) -> str:
    """Highlighted Python. Each line is a block, so that one which wraps keeps its indentation."""
    source = source.strip("\n")
    highlighted = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    highlighted_lines = highlighted.rstrip("\n").split("\n")
    spans = []
    for line, highlighted_line in zip(source.split("\n"), highlighted_lines):
        indent = len(line) - len(line.lstrip(" "))
        spans.append(f'<span style="--indent: {indent}">{highlighted_line}\n</span>')
    return f'<pre class="code">{"".join(spans)}</pre>'


def widget_block(data: WidgetData, still_picture: str) -> Markup:
    """The HTML of a widget: its still picture, and its data.

    The data is compressed, since a long trace is large and says much the same at each step.
    """
    compressed = gzip.compress(json.dumps(data).encode(), mtime=0)
    text = b64encode(compressed).decode()
    return Markup(
        f'<div class="live" data-widget="{data["mode"]}">'
        f'<div class="still">{still_picture}</div>'
        f'<script class="widget" type="application/gzip">{text}</script>'
        "</div>"
    )


def exercises_to_do(cell: Cell) -> dict[str, str]:
    """The key of each exercise that a cell leaves to the reader, and our version in Markdown."""
    bundles = [output.get("data", {}) for output in cell["outputs"]]
    exercises = [bundle[EXERCISE] for bundle in bundles if EXERCISE in bundle]
    return {exercise["key"]: exercise["ours"] for exercise in exercises}


def shown_code(cell: Cell) -> str:
    """The HTML of a code cell's source. A hidden source is folded under its first line."""
    source = cell["source"].strip()
    if exercises_to_do(cell):
        source = without_stub(source)
    if not source or ONLY_ASKS_OR_SHOWS_PROGRESS.fullmatch(source):
        return ""
    code = code_block(source)
    if cell["metadata"].get("jupyter", {}).get("source_hidden"):
        title = source.splitlines()[0].lstrip("# ")
        return fold(title, code)
    return code


def image_output(data: dict[str, Any], mime_type: str) -> str:
    """The HTML of an output's picture of this type."""
    if mime_type == "image/svg+xml":
        address = f"data:{mime_type},{quote(data[mime_type])}"
    else:
        address = f"data:{mime_type};base64,{data[mime_type]}"
    description = html.escape(data.get("text/plain", ""))
    return f'<img alt="{description}" src="{address}">'


def text_output(output: Output) -> str:
    """The HTML of an output's plain text, as a terminal would leave it.

    Warnings and tracebacks are left out, since they name folders on the builder's computer.
    """
    if "ename" in output:
        text = f"{output['ename']}: {output['evalue']}"
    elif output.get("name") == "stdout":
        text = output["text"]
    else:
        text = output.get("data", {}).get("text/plain", "")
    text = OVERWRITTEN_OR_COLOR.sub("", text).rstrip()
    if not text:
        return ""
    if "\n" not in text:  # It has no columns to keep in line.
        return f'<pre class="wraps">{html.escape(text)}</pre>'
    return f"<pre>{html.escape(text)}</pre>"


class Renderer(mistune.HTMLRenderer):
    """How a reading page shows Markdown."""

    def heading(self, text: str, level: int, **_: Any) -> str:
        """A heading, with the anchor that JupyterLab gives it."""
        anchor = html.unescape(striptags(text)).strip().replace(" ", "-")
        return f'<h{level} id="{html.escape(anchor)}">{text}</h{level}>\n'

    def block_code(self, code: str, info: str | None = None) -> str:
        if info == "python":
            return code_block(code)
        return super().block_code(code, info)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A picture. One on another host is a link, so the page asks nothing of anyone else."""
        if OTHER_HOST.match(url):
            return self.link(text or "A picture", url, title)
        return f'<img alt="{striptags(text)}" src="{html.escape(url)}">'


MARKDOWN = mistune.create_markdown(
    renderer=Renderer(escape=False), plugins=["table", "strikethrough", formulas]
)


@dataclass
class PageWriter:
    """Writes the HTML of one part's cells, and collects the pictures that go in separate files."""

    part: Part
    page_names: dict[str, str]  # the name of each notebook's page
    pictures: dict[str, bytes] = field(default_factory=dict)  # fetched when a slider is moved
    editors: list[dict[str, str]] = field(default_factory=list)  # the page, file and start of each

    def body(self, cells: list[Cell]) -> Markup:
        blocks = [self.cell(cell) for cell in cells if cell["source"].strip()]
        return Markup("\n".join(blocks))

    def cell(self, cell: Cell) -> str:
        if cell["cell_type"] == "code":
            return self.code_cell(cell)
        if cell["cell_type"] == "markdown":
            return self.markdown_cell(cell)
        return ""

    def markdown_cell(self, cell: Cell) -> str:
        """A cell's text, with each picture that was pasted into it."""
        text = self.markdown(cell["source"])
        for name, attachment in cell.get("attachments", {}).items():
            for mime_type, lines in attachment.items():
                address = f"data:{mime_type};base64,{''.join(lines)}"
                text = text.replace(f'"attachment:{quote(name)}"', f'"{address}"')
        return text

    def code_cell(self, cell: Cell) -> str:
        """A cell's code, its outputs, and a button and our version for each of its exercises."""
        text = shown_code(cell)
        outputs = "".join(self.output(output, cell) for output in cell["outputs"])
        if outputs:
            text += f'<div class="output">{outputs}</div>'
        names = {exercise_in(cell), *names_given_to("check", cell["source"])}
        checked = [key for key in self.part.exercises if key in names or name_in(key) in names]
        our_versions = dict.fromkeys(checked, "") | exercises_to_do(cell)
        for key, ours in our_versions.items():
            text += self.exercise(key, ours, cell)
        return text

    def exercise(self, key: str, ours: str, cell: Cell) -> str:
        """The button to an exercise, and any model answer in a closed fold."""
        button = self.button_to(cell, f"Do {name_in(key)} in the notebook")
        passed_sign = f'<b data-exercise="{html.escape(key)}" hidden>✓ passed</b>'
        text = f'<p class="exercise">{button}{passed_sign}</p>'
        if ours:
            folded = fold("Our version", self.markdown(ours))
            text += f'<div class="ours" data-solution="{html.escape(key)}">{folded}</div>'
        return text

    def other_widget(self, words: str, cell: Cell) -> str:
        """A widget that needs a kernel: how it starts, and a button that leads to it."""
        button = self.button_to(cell, "Use this widget in the notebook")
        return f'{words}<p class="exercise">{button}</p>'

    def button_to(self, cell: Cell, label: str) -> str:
        """A button that opens the notebook at this cell."""
        address = html.escape(link(self.part.notebook, cell=cell["id"]))
        return f'<a class="button plain" href="../{address}">{html.escape(label)}</a>'

    def output(self, output: Output, cell: Cell) -> str:
        """One of a cell's outputs, in the richest form that a page can show."""
        data = output.get("data", {})
        widget = data.get(WIDGET, {})
        if widget.get("mode") == "progress":
            return '<p><a href="../index.html">The front page</a> shows your progress.</p>'
        if widget.get("mode") == "other":
            return self.other_widget(data["text/html"], cell)
        if "mode" in widget:
            widget = self.with_drawing_files(widget, cell)
            return widget_block(self.with_pictures_in_files(widget), data["text/html"])
        if WIDGET_VIEW in data:  # An object that is not a widget itself has shown one.
            return self.other_widget("", cell)
        if "text/html" in data:
            return f'<div class="wide">{self.with_site_links(data["text/html"])}</div>'
        for mime_type in "text/markdown", "text/latex":
            if data.get(mime_type):
                return self.markdown(data[mime_type])
        for mime_type in IMAGE_TYPES:
            if mime_type in data:
                return image_output(data, mime_type)
        return text_output(output)

    def markdown(self, source: str) -> str:
        text = self.with_site_links(str(MARKDOWN(source)))
        return TABLE.sub(r'<div class="wide">\g<0></div>', text)

    def with_site_links(self, text: str) -> str:
        """HTML in which a link to a notebook leads to its page.

        A link to any other file of the course leads to where JupyterLite has that file.
        """

        def moved(match: re.Match[str]) -> str:
            path = resolved(unquote(match["path"]), self.part.notebook)
            address = self.page_names.get(path, f"../files/{path}")
            return match["tag_start"] + quote(address)

        return RELATIVE_ADDRESS.sub(moved, text)

    def with_drawing_files(self, widget: WidgetData, cell: Cell) -> WidgetData:
        """A widget's data, in which every editor has a file. They are added to `editors`."""
        if widget.get("mode") == "edit":
            file = widget["file"] or self.new_drawing_file(cell)
            page = self.page_names[self.part.notebook]
            self.editors.append({"page": page, "file": file, "start": widget["start"]})
            return widget | {"file": file}
        follow_ups = [self.with_drawing_files(other, cell) for other in widget.get("then", [])]
        return widget | {"then": follow_ups}

    def new_drawing_file(self, cell: Cell) -> str:
        """A file beside the notebook. It is named for the cell, whose id outlasts a revision."""
        stem = f"{self.part.notebook.removesuffix('.ipynb')}-drawing-{cell['id']}"
        taken = {editor["file"] for editor in self.editors}
        file = f"{stem}.txt"
        number = 1
        while file in taken:
            number += 1
            file = f"{stem} ({number}).txt"
        return file

    def with_pictures_in_files(self, widget: WidgetData) -> WidgetData:
        """A widget's data, in which a slider's pictures are files, but for the starting one."""
        pictures = []
        for position, picture in enumerate(widget.get("pictures", [])):
            if position != widget["start"]:
                picture = EMBEDDED_PICTURE.sub(self.move_to_file, picture)
            pictures.append(picture)
        follow_ups = [self.with_pictures_in_files(other) for other in widget.get("then", [])]
        return widget | {"pictures": pictures, "then": follow_ups}

    def move_to_file(self, picture: re.Match[str]) -> str:
        """Add an embedded picture to the files, and return its new address."""
        content = b64decode(picture["content"])
        page = self.page_names[self.part.notebook].removesuffix(".html")
        name = f"pictures/{page}-{len(self.pictures)}.{picture['extension']}"
        self.pictures[name] = content
        return f"{quote(name)}?{fingerprint(content)}"
