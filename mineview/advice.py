"""The Hint button: which cell to reveal next, and the simplest reason why.

As in a Position, a revealed number is known by its cell.
"""

from typing import NamedTuple

from minelib.grid import Cell, Grid, Neighborhood
from minelib.solver.chances import mine_probabilities, percent
from minelib.solver.position import Position
from mineview.wording import listed


class Advice(NamedTuple):
    """A hint, and the cells that a live board outlines with it."""

    text: str
    cell: Cell | None = None  # the cell to reveal
    numbers: tuple[Cell, ...] = ()  # the numbers that the reason rests on
    is_guess: bool = False


def advise(view: Grid, mines: int, neighborhood: Neighborhood) -> Advice:
    """The best cell to reveal in this view of a board that has so many mines in all."""
    advice = Reasoner(view, neighborhood).find_safe_cell()
    if advice is not None:
        return advice
    return by_counting_layouts(view, mines, neighborhood)


class Reasoner:
    """Looks for a safe cell that one number or two can show, once the plainest mines are known."""

    def __init__(self, view: Grid, neighborhood: Neighborhood) -> None:
        self.view = view
        self.position = Position(view, neighborhood)
        self.proved_by = plainest_mines(self.position)
        self.position.remove(set(self.proved_by), set())

    def find_safe_cell(self) -> Advice | None:
        """The advice that rests on the fewest and smallest numbers, or None if there is none."""
        needs = self.position.needs
        spots = self.position.spots
        unfinished = [number for number in needs if spots[number]]
        unfinished.sort(key=lambda number: (self.value_of(number), number))

        for number in unfinished:
            if needs[number] == 0:
                return self.by_one_number(number)
        for number in unfinished:
            for other in self.overlapping(number):
                advice = self.by_two_numbers(number, other)
                if advice is not None:
                    return advice
        return None

    def by_one_number(self, number: Cell) -> Advice:
        """The advice for a number that needs no more mines."""
        cell = min(self.position.spots[number])
        mines_of = self.known_mines_beside(number)
        text = (
            f"{cell} is safe. {self.explain(mines_of)}"
            f"So the {self.name_of(number)} has all its mines already."
        )
        return Advice(text, cell, (number, *mines_of))

    def by_two_numbers(self, number: Cell, other: Cell) -> Advice | None:
        """The advice, if `other` forces every mine of `number` into the cells that they share."""
        needs = self.position.needs
        spots = self.position.spots
        own_cells = spots[number] - spots[other]
        room_elsewhere = len(spots[other] - spots[number])
        if not own_cells or needs[other] - room_elsewhere != needs[number]:
            return None

        cell = min(own_cells)
        shared_cells = spots[number] & spots[other]
        mines_of = self.known_mines_beside(number, other)
        demand = f"The {self.name_of(other)} needs {needs[other]} more"
        if room_elsewhere:
            demand += f", and has room for only {room_elsewhere} elsewhere"
        text = (
            f"{cell} is safe. {self.explain(mines_of)}"
            f"{demand}, so it must have {needs[number]} among {listed(shared_cells)}. "
            f"The {self.name_of(number)} touches those too, and needs no others."
        )
        return Advice(text, cell, (number, other, *mines_of))

    def overlapping(self, number: Cell) -> list[Cell]:
        """The numbers that touch an undecided neighbor of this number, in reading order."""
        spots = self.position.spots
        nearby: set[Cell] = set()
        for cell in spots[number]:
            nearby |= self.position.near[cell]
        return sorted(other for other in nearby if spots.get(other))

    def known_mines_beside(self, *numbers: Cell) -> dict[Cell, list[Cell]]:
        """The plainest mines that touch these numbers, grouped by the number that proves them."""
        nearby: set[Cell] = set()
        for number in numbers:
            nearby |= self.position.near[number]
        mines_of: dict[Cell, list[Cell]] = {}
        for cell in sorted(nearby):
            if cell in self.proved_by:
                mines_of.setdefault(self.proved_by[cell], []).append(cell)
        return mines_of

    def explain(self, mines_of: dict[Cell, list[Cell]]) -> str:
        """A sentence for each number, on why its hidden neighbors are mines."""
        text = ""
        for number, mines in mines_of.items():
            are_mines = "is a mine" if len(mines) == 1 else "are mines"
            text += (
                f"The {self.name_of(number)} has only as many hidden neighbors as mines, "
                f"so {listed(mines)} {are_mines}. "
            )
        return text

    def value_of(self, number: Cell) -> int:
        """What the player sees in this cell."""
        row, col = number
        value: int = self.view[row][col]
        return value

    def name_of(self, number: Cell) -> str:
        """Such as "2 at (0, 3)"."""
        return f"{self.value_of(number)} at {number}"


def plainest_mines(position: Position) -> dict[Cell, Cell]:
    """Each mine that one number proves by itself, with that number."""
    proved_by = {}
    for number in sorted(position.needs):
        cells = position.spots[number]
        if position.needs[number] == len(cells):
            for mine in cells:
                proved_by[mine] = number
    return proved_by


def by_counting_layouts(view: Grid, mines: int, neighborhood: Neighborhood) -> Advice:
    """The cell that is least likely to be a mine. Of several, it is the first in reading order."""
    chances = mine_probabilities(view, mines, neighborhood)
    cell = min(chances, key=lambda cell: (chances[cell], cell))
    if chances[cell] > 0:
        text = (
            "No cell is sure to be safe, so this is a guess. "
            f"The least risky is {cell}, at {percent(chances[cell])}%."
        )
        return Advice(text, cell, is_guess=True)
    text = (
        f"{cell} is safe. Of all the layouts with {mines} in all that fit the numbers, "
        "not one has a mine there."
    )
    return Advice(text, cell)
