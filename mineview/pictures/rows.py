"""A list that an algorithm is working on, drawn beside its board: a deck or a pile.

A deck is a list of cards that are swapped and dealt. A pile is a list of things that are waiting,
such as a frontier or the calls of a recursion. web/rows.js reads the fields of both by name.
Lengths are in pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mineview.pictures.picture import FAINT_INK, INK, Picture, data_url, image_tag
from mineview.pictures.svg import MARK, OPEN, escaped, width_of

FONT_SIZE = 13
MARGIN = 8

# rows.css has the same colors.
DEALT = "#fbdcd7"
JOINED = "#b9e2c4"
WAITING = "#ffd98a"


def text(x: float, y: float, words: str, style: str = "") -> str:
    """The SVG of some words. `style` is any further attributes."""
    return f'<text x="{x}" y="{y}" {style}>{escaped(words)}</text>'


def box(x: float, y: float, width: float, height: float, color: str, style: str = "") -> str:
    """The SVG of a rounded box, from its top left corner. `style` is any further attributes."""
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{color}" {style}/>'
    )


def drawing(alt: str, title: str, width: int, height: int, parts: list[str]) -> str:
    """An <img> tag with these pieces of SVG under a title. A long title makes it wider."""
    title_width = round(FONT_SIZE * width_of(title))
    width = max(width, title_width + 2 * MARGIN)
    background = box(0, 0, width, height, "white")
    heading = text(MARGIN, 19, title)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif"'
        f' font-size="{FONT_SIZE}" fill="{INK}">'
        f'{background}{heading}<g text-anchor="middle">{"".join(parts)}</g></svg>'
    )
    return image_tag(alt, data_url("svg+xml", svg.encode()), width)


# Decks

MOST_CARDS = 100
CARDS_ON_A_LINE = 12
CARD_HEIGHT = 40
FIRST_LINE_Y = 74  # the middle of the first line of cards
LINE_SPACING = 92


@dataclass(repr=False)
class Deck(Picture):
    """A list of cards. `dealt`, `marks` and `moved` hold positions in that list."""

    title: str
    cards: list[str]
    dealt: list[int] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)  # such as {"i": 0, "j": 3}
    moved: list[int] = field(default_factory=list)
    kind: str = "deck"

    def __repr__(self) -> str:
        cards = []
        for position, card in enumerate(self.cards):
            cards.append(f"[{card}]" if position in self.dealt else card)
        line = f"{self.title}: {' '.join(cards)}"
        for name, position in self.marks.items():
            line += f", {name} = {position}"
        return line

    def html(self) -> str:
        longest_card = max(len(card) for card in self.cards)
        spacing = 12 + 8 * max(3, longest_card)  # from the middle of one card to the next
        parts = []
        for position in range(len(self.cards)):
            parts.extend(self.card_parts(position, spacing))
        if len(self.moved) == 2:
            parts.append(self.swap_line(spacing))

        cards_across = min(len(self.cards), CARDS_ON_A_LINE)
        width = cards_across * spacing + 2 * MARGIN
        _, last_line_y = card_center(len(self.cards) - 1, spacing)
        return drawing(repr(self), self.title, width, last_line_y + 58, parts)

    def card_parts(self, position: int, spacing: int) -> list[str]:
        """The SVG of one card, and under it its position and the names that point to it."""
        x, y = card_center(position, spacing)
        left = x - spacing / 2 + 2
        top = y - CARD_HEIGHT // 2
        color = DEALT if position in self.dealt else OPEN
        edge = ""
        if position in self.moved:
            edge = f'stroke="{MARK}" stroke-width="3"'
        names = [name for name, marked in self.marks.items() if marked == position]
        return [
            box(left, top, spacing - 4, CARD_HEIGHT, color, edge),
            text(x, y + 5, self.cards[position]),
            text(x, y + 33, str(position), f'font-size="10" fill="{FAINT_INK}"'),
            text(x, y + 49, " ".join(names), 'font-weight="bold" font-size="15"'),
        ]

    def swap_line(self, spacing: int) -> str:
        """The SVG of a line that rises from one moved card, and comes down on the other."""
        first, second = self.moved
        first_x, first_y = card_center(first, spacing)
        second_x, second_y = card_center(second, spacing)
        path = f"M{first_x} {first_y - 21}v-20L{second_x} {second_y - 41}v20"
        return f'<path d="{path}" fill="none" stroke="{MARK}" stroke-width="2"/>'


def card_center(position: int, spacing: int) -> tuple[float, int]:
    """The x and y of the card at this position."""
    line, place = divmod(position, CARDS_ON_A_LINE)
    x = MARGIN + (place + 0.5) * spacing
    y = FIRST_LINE_Y + line * LINE_SPACING
    return x, y


# Piles

# The states of an item in a pile
STAYS = ""
IN = "in"  # It has just joined.
OUT = "out"  # It has just left.
NOW = "now"  # It is the call that is running.
MORE = "more"  # It stands for the items that are left out.

ITEM_COLORS = {IN: JOINED, NOW: JOINED, OUT: "white", MORE: "white"}
ARROWS = {IN: "← in", OUT: "→ out", NOW: "← now"}
ITEM_HEIGHT = 21
ITEM_SPACING = 24
FIRST_ITEM_Y = 30

# How many items are drawn at each end of a long pile
SHOWN_AT_BOTTOM = 2
SHOWN_AT_TOP = 7


@dataclass(repr=False)
class Pile(Picture):
    """A list that is drawn from the bottom up."""

    title: str
    items: list[tuple[str, str]]  # (label, state), as web/rows.js reads them
    kind: str = "pile"

    def __repr__(self) -> str:
        items = []
        for label, state in self.items:
            items.append(label if state in (STAYS, MORE) else f"{label} {state}")
        return f"{self.title}, from the bottom: {', '.join(items)}"

    def html(self) -> str:
        widest_label = max((width_of(label) for label, _ in self.items), default=0)
        width = round(FONT_SIZE * max(4, widest_label)) + 12
        parts = []
        for i, (label, state) in enumerate(reversed(self.items)):
            top = FIRST_ITEM_Y + ITEM_SPACING * i
            baseline = top + 15
            color = ITEM_COLORS.get(state, WAITING)
            edge = ""
            if state == OUT:
                edge = f'stroke="{INK}" stroke-dasharray="3"'
            parts.append(box(MARGIN, top, width, ITEM_HEIGHT, color, edge))
            parts.append(text(MARGIN + width / 2, baseline, label))
            parts.append(text(width + 34, baseline, ARROWS.get(state, "")))
        height = FIRST_ITEM_Y + ITEM_SPACING * len(self.items) + MARGIN
        return drawing(repr(self), self.title, width + 66, height, parts)


def pile(title: str, before: Sequence[Any], after: Sequence[Any]) -> Pile:
    """A list as it is after a step. An item that has just left is still drawn in its place."""
    items = changed_at_ends(before, after)
    if items is None:
        items = changed_anywhere(before, after)
    return shortened(title, items)


def changed_at_ends(before: Sequence[Any], after: Sequence[Any]) -> list[tuple[Any, str]] | None:
    """Each item with its state, or None unless the list changed as a stack or a queue does.

    That is, at most one item left, from an end, and any new items joined at one end.
    """
    size = len(before)
    none_left = (0, size)
    top_left = (0, size - 1)
    bottom_left = (1, size)
    for start, end in none_left, top_left, bottom_left:
        kept = before[start:end]
        added = len(after) - len(kept)
        if added < 0:
            continue
        joined_on_top = after[: len(kept)] == kept
        if not joined_on_top and after[added:] != kept:
            continue
        old = [(item, STAYS if start <= i < end else OUT) for i, item in enumerate(before)]
        if joined_on_top:
            return old + [(item, IN) for item in after[len(kept) :]]
        return [(item, IN) for item in after[:added]] + old
    return None


def changed_anywhere(before: Sequence[Any], after: Sequence[Any]) -> list[tuple[Any, str]]:
    """Each item with its state: the old items in their old order, and the new items on top."""
    items_after = set(after)
    items_before = set(before)
    old = [(item, STAYS if item in items_after else OUT) for item in before]
    new = [(item, IN) for item in after if item not in items_before]
    return old + new


def pile_of_calls(calls: Sequence[Any]) -> Pile:
    """The calls of a recursion. The first is at the bottom, and all but the last are waiting."""
    items = [(call, STAYS) for call in calls[:-1]]
    if calls:
        items.append((calls[-1], NOW))
    return shortened(f"Calls: depth {len(calls):,}", items)


def shortened(title: str, items: list[tuple[Any, str]]) -> Pile:
    """A pile of these items. A long middle becomes a count, and the last item that left it."""
    middle = items[SHOWN_AT_BOTTOM:-SHOWN_AT_TOP]
    if len(middle) > 1:
        gone = [(item, state) for item, state in middle if state == OUT]
        count = (f"{len(middle) - len(gone):,} more", MORE)
        items = [*items[:SHOWN_AT_BOTTOM], count, *gone[-1:], *items[-SHOWN_AT_TOP:]]
    return Pile(title, [(str(item), state) for item, state in items])
