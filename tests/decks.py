"""The shipped decks, read as slides."""

import re
from typing import NamedTuple

import nbformat

from tests.refresh import NOTEBOOKS

DECKS = sorted(NOTEBOOKS.glob("lectures/*.ipynb"))


class Slide(NamedTuple):
    title: str
    cells: list  # all of them, in order
    notes: str


def kind_of(cell):
    return cell.metadata.slideshow.slide_type


def slides_of(deck):
    groups = []
    for cell in nbformat.read(deck, as_version=4).cells:
        if kind_of(cell) == "slide":
            groups.append([])
        groups[-1].append(cell)
    slides = []
    for cells in groups:
        title = cells[0].source.splitlines()[0].lstrip("# ")
        (notes,) = [cell.source for cell in cells if kind_of(cell) == "notes"]
        slides.append(Slide(title, cells, notes))
    return slides


def slide_called(deck, start):
    (slide,) = [slide for slide in slides_of(deck) if slide.title.startswith(start)]
    return slide


def code_to_type(slide):
    """Each block of code in a slide's notes."""
    return re.findall(r"(?s)```python\n(.*?)\n```", slide.notes)
