"""Formulas in Markdown, as MathML, which a browser sets with no script or font of ours."""

import html
import re
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

MOST_TEX = 2000  # characters in one formula
# As in Pandoc, "$5 and $10" is money. Unlike there, a formula may have a space at both of its ends.
FORMULA = r"\$\$(?P<apart>[^$]+)\$\$|\$(?P<within>[^\s$](?:[^$]*[^\s$\\])?| [^$\n]+ )\$(?![0-9])"
NOT_MATHEMATICS = re.compile(r"\\(def|let\b|(re)?new[ce]|Declare|href|style|class|cssId|bbox|require|unicode|mmlToken)")
SAFE_ATTRIBUTES = re.compile(r"display\w*|mathvariant|stretchy|fence|accent\w*|form|linethickness|columnalign|width")


def formula(tex: str, is_apart: bool) -> str:
    with suppress(Exception):  # Its errors have no kind in common.
        if len(tex) <= MOST_TEX and not NOT_MATHEMATICS.search(tex):
            math = convert_to_element(tex, display="block" if is_apart else "inline")
            for part in math.iter():
                part.attrib = {name: value for name, value in part.attrib.items() if SAFE_ATTRIBUTES.fullmatch(name)}
                part.text = part.text and html.unescape(part.text)
            math.set("alttext", tex)
            return tostring(math, "unicode", short_empty_elements=False)
    return f"<code>{html.escape(tex)}</code>"


def read_formula(_: Any, match: re.Match[str], state: Any) -> int:
    tex = match["apart"] or match["within"]
    state.append_token({"type": "formula", "raw": tex.strip(), "attrs": {"is_apart": bool(match["apart"])}})
    return match.end()


def formulas(md: Any) -> None:
    """A plug-in for mistune."""
    md.inline.register("formula", FORMULA, read_formula, before="emphasis")
    md.renderer.register("formula", lambda _, tex, is_apart: formula(tex, is_apart))
