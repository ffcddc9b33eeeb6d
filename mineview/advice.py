"""The Hint button: which cell to reveal next, and the simplest reason why."""

from typing import NamedTuple

from minelib.grid import Cell, Grid, Neighborhood
from minelib.solver.chances import mine_probabilities, percent
from minelib.solver.position import Position
from mineview.wording import listed


class Advice(NamedTuple):
    text: str
    cell: Cell | None = None
    numbers: tuple[Cell, ...] = ()  # the numbers that the reason rests on
    is_guess: bool = False


def advise(view: Grid, mines: int, neighborhood: Neighborhood) -> Advice:
    """The best cell to reveal in this view of a board that has so many mines in all."""
    return by_rule(view, Position(view, neighborhood)) or by_counting(view, mines, neighborhood)


def by_rule(view: Grid, position: Position) -> Advice | None:
    """A safe cell that one number or two can show, once the plainest mines are known."""

    def name(number: Cell) -> str:
        return f"{view[number[0]][number[1]]} at {number}"

    def known_mines(*numbers: Cell) -> tuple[str, tuple[Cell, ...]]:
        """Why the mines beside these numbers are mines, and the numbers that say so."""
        mines_of: dict[Cell, list[Cell]] = {}
        for mine in sorted({cell for number in numbers for cell in position.near[number] if cell in witness}):
            mines_of.setdefault(witness[mine], []).append(mine)
        reasons = [
            f"The {name(number)} has only as many hidden neighbors as mines, so {listed(mines)} "
            f"{'is a mine' if len(mines) == 1 else 'are mines'}. "
            for number, mines in mines_of.items()
        ]
        return "".join(reasons), (*numbers, *mines_of)

    needs, spots = position.needs, position.spots
    witness = {cell: n for n in sorted(needs) if needs[n] == len(spots[n]) for cell in spots[n]}
    position.remove(set(witness), set())
    active = sorted((n for n in needs if spots[n]), key=lambda n: (view[n[0]][n[1]], n))
    for number in active:
        if needs[number] == 0:
            cell, (why, numbers) = min(spots[number]), known_mines(number)
            return Advice(f"{cell} is safe. {why}So the {name(number)} has all its mines already.", cell, numbers)
    for a in active:
        for b in sorted({n for cell in spots[a] for n in position.near[cell] if spots.get(n)}):
            shared, only_a, only_b = spots[a] & spots[b], spots[a] - spots[b], spots[b] - spots[a]
            if only_a and needs[b] - len(only_b) == needs[a]:
                cell, (why, numbers) = min(only_a), known_mines(a, b)
                elsewhere = f", and has room for only {len(only_b)} elsewhere" if only_b else ""
                text = (
                    f"{cell} is safe. {why}The {name(b)} needs {needs[b]} more{elsewhere}, so it must have "
                    f"{needs[a]} among {listed(shared)}. The {name(a)} touches those too, and needs no others."
                )
                return Advice(text, cell, numbers)
    return None


def by_counting(view: Grid, mines: int, neighborhood: Neighborhood) -> Advice:
    chances = mine_probabilities(view, mines, neighborhood)
    cell = min(sorted(chances), key=chances.__getitem__)
    if chances[cell] > 0:
        text = (
            f"No cell is sure to be safe, so this is a guess. The least risky is {cell}, at {percent(chances[cell])}%."
        )
        return Advice(text, cell, is_guess=True)
    text = f"{cell} is safe. Of all the layouts with {mines} in all that fit the numbers, not one has a mine there."
    return Advice(text, cell)
