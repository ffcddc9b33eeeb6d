"""Formulas in Markdown, as MathML, which a browser sets with no script or font of ours."""

import html
import re
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

MOST_TEX = 2000  # characters in one formula

# As in Pandoc, "$5 and $10" is money. Unlike there, a formula may have a space at both of its ends.
BLOCK_FORMULA = r"\$\$(?P<block_tex>[^$]+)\$\$"
INLINE_FORMULA = r"\$(?P<inline_tex>[^\s$](?:[^$]*[^\s$\\])?| [^$\n]+ )\$(?![0-9])"
FORMULA = f"{BLOCK_FORMULA}|{INLINE_FORMULA}"

# The commands that define macros, or that add links, styles or raw markup.
NOT_MATHEMATICS = re.compile(
    r"\\(def|let\b|(re)?new[ce]|Declare|href|style|class|cssId|bbox|require|unicode|mmlToken)"
)
SAFE_ATTRIBUTE = re.compile(
    r"display\w*|mathvariant|stretchy|fence|accent\w*|form|linethickness|columnalign|width"
)


def mathml(tex: str, is_block: bool) -> str:
    """A formula as MathML, with only the safe attributes."""
    math = convert_to_element(tex, display="block" if is_block else "inline")
    for element in math.iter():
        element.attrib = {
            name: value for name, value in element.attrib.items() if SAFE_ATTRIBUTE.fullmatch(name)
        }
        if element.text:
            element.text = html.unescape(element.text)
    math.set("alttext", tex)
    return tostring(math, "unicode", short_empty_elements=False)


def render_formula(_renderer: Any, tex: str, is_block: bool) -> str:
    """A formula as MathML, or as code if it is too long, is unsafe or cannot be converted."""
    if len(tex) <= MOST_TEX and not NOT_MATHEMATICS.search(tex):
        with suppress(Exception):  # The errors of latex2mathml have no kind in common.
            return mathml(tex, is_block)
    return f"<code>{html.escape(tex)}</code>"


def parse_formula(_parser: Any, match: re.Match[str], state: Any) -> int:
    """Add a formula's token to mistune's state, and return where parsing goes on."""
    is_block = bool(match["block_tex"])
    tex = match["block_tex"] if is_block else match["inline_tex"]
    state.append_token({"type": "formula", "raw": tex.strip(), "attrs": {"is_block": is_block}})
    return match.end()


def formulas(md: Any) -> None:
    """The plug-in that adds formulas to mistune. Its type requires the name `md`."""
    md.inline.register("formula", FORMULA, parse_formula, before="emphasis")
    md.renderer.register("formula", render_formula)
