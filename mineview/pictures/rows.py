"""A list that an algorithm is working on, drawn beside its board: a deck of cards, or a pile of waiting things."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mineview.pictures.picture import FAINT_INK, INK, Picture, data_url, image_tag
from mineview.pictures.svg import MARK, OPEN, escaped, width_of

MOST_CARDS, MOST_PILED = 100, 9
DEALT, JOINED, WAITING = "#fbdcd7", "#b9e2c4", "#ffd98a"  # rows.css has the same colors


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escaped(words)}</text>'


def box(x: float, y: float, width: float, height: float, color: str, style: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{color}" {style}/>'


def drawing(alt: str, title: str, width: int, height: int, parts: list[str]) -> str:
    """An <img> tag."""
    width = max(width, round(13 * width_of(title)) + 16)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="system-ui, sans-serif" font-size="13" fill="{INK}">{box(0, 0, width, height, "white")}'
        f'{text(8, 19, title)}<g text-anchor="middle">{"".join(parts)}</g></svg>'
    )
    return image_tag(alt, data_url("svg+xml", svg.encode()), width)


@dataclass(repr=False)
class Deck(Picture):
    """Everything but `cards` is about positions."""

    title: str
    cards: list[str]
    dealt: list[int] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)  # such as {"i": 0, "j": 3}
    moved: list[int] = field(default_factory=list)
    kind: str = "deck"

    def __repr__(self) -> str:
        cards = " ".join(f"[{card}]" if n in self.dealt else card for n, card in enumerate(self.cards))
        return ", ".join([f"{self.title}: {cards}", *(f"{name} = {place}" for name, place in self.marks.items())])

    def html(self) -> str:
        pitch, across, parts = 12 + 8 * max(3, *map(len, self.cards)), min(len(self.cards), 12), []

        def middle(n: int) -> tuple[float, int]:
            return 8 + (n % across + 0.5) * pitch, 74 + n // across * 92

        for n, card in enumerate(self.cards):
            (x, y), edge = middle(n), f'stroke="{MARK}" stroke-width="3"' * (n in self.moved)
            names = " ".join(name for name, place in self.marks.items() if place == n)
            parts += [box(x - pitch / 2 + 2, y - 20, pitch - 4, 40, DEALT if n in self.dealt else OPEN, edge)]
            parts += [text(x, y + 5, card), text(x, y + 33, str(n), f'font-size="10" fill="{FAINT_INK}"')]
            parts += [text(x, y + 49, names, 'font-weight="bold" font-size="15"')]
        if len(self.moved) == 2:
            (x, y), (u, v) = map(middle, self.moved)
            parts += [f'<path d="M{x} {y - 21}v-20L{u} {v - 41}v20" fill="none" stroke="{MARK}" stroke-width="2"/>']
        return drawing(repr(self), self.title, across * pitch + 16, middle(len(self.cards) - 1)[1] + 58, parts)


@dataclass(repr=False)
class Pile(Picture):
    title: str
    items: list[tuple[str, str]]  # From the bottom up: a text, and "in", "out", "now", "more" or nothing.
    kind: str = "pile"

    def __repr__(self) -> str:
        items = (item if state in ("", "more") else f"{item} {state}" for item, state in self.items)
        return f"{self.title}, from the bottom: {', '.join(items)}"

    def html(self) -> str:
        width, parts = round(13 * max(4, *(width_of(item) for item, _ in self.items), 0)) + 12, []
        colors = {"in": JOINED, "now": JOINED, "out": "white", "more": "white"}
        for n, (item, state) in enumerate(reversed(self.items)):
            y, edge = 30 + 24 * n, f'stroke="{INK}" stroke-dasharray="3"' * (state == "out")
            parts += [box(8, y, width, 21, colors.get(state, WAITING), edge), text(8 + width / 2, y + 15, item)]
            parts += [text(width + 34, y + 15, {"in": "← in", "out": "→ out", "now": "← now"}.get(state, ""))]
        return drawing(repr(self), self.title, width + 66, 38 + 24 * len(self.items), parts)


def pile(title: str, before: Sequence[Any], after: Sequence[Any]) -> Pile:
    """A list as it is after a step. What has just left is still drawn in its place, and a long middle is left out."""
    for low, high in (0, 0), (0, 1), (1, 0):
        kept = before[low : len(before) - high]
        added = len(after) - len(kept)
        if added >= 0 and kept in (after[: len(kept)], after[added:]):
            old = [(item, "" if low <= n < len(before) - high else "out") for n, item in enumerate(before)]
            is_on_top = kept == after[: len(kept)]
            new = [(item, "in") for item in (after[len(kept) :] if is_on_top else after[:added])]
            return shortened(title, old + new if is_on_top else new + old)
    stays, was = set(after), set(before)
    old = [(item, "" if item in stays else "out") for item in before]
    return shortened(title, old + [(item, "in") for item in after if item not in was])


def shortened(title: str, items: list[tuple[Any, str]]) -> Pile:
    if len(items) > MOST_PILED + 1:
        middle = items[2 : 2 - MOST_PILED]
        gone = [item for item in middle if item[1] == "out"][-1:]
        more = f"{sum(state != 'out' for _, state in middle):,} more", "more"
        items = [*items[:2], more, *gone, *items[2 - MOST_PILED :]]
    return Pile(title, [(str(item), state) for item, state in items])


def pile_of_calls(calls: Sequence[Any]) -> Pile:
    """The first call is at the bottom, and all but the last are waiting."""
    states = [""] * (len(calls) - 1) + ["now"]
    return shortened(f"Calls: depth {len(calls):,}", list(zip(calls, states)))
