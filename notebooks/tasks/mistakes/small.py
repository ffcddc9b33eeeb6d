"""The warm-up exercises. Each wrong result is explained by asking the function about a few inputs close to it."""

from minelib.grid import Cell
from minetutor.checking.comparing import same
from minetutor.checking.mistake import notices
from minetutor.checking.trials import Evidence, Function


def blank(rows: int, cols: int) -> list[list[str]]:
    return [["_"] * cols for _ in range(rows)]


@notices("edge_misjudged")
def edge_misjudged(evidence: Evidence) -> str:
    """`on_board` is wrong about one edge."""
    shown = evidence.shown
    (B, *cell), said = shown.args, shown.actual
    if said not in (True, False):
        return ""
    sizes = len(B), len(B[0])

    def accepts(axis: int, index: int, other: int = 1, shape: tuple[int, int] = (4, 4)) -> bool:
        return bool(evidence.ask(blank(*shape), *((index, other) if axis == 0 else (other, index))))

    for axis, word in enumerate(["row", "column"]):
        index, size, wide = cell[axis], sizes[axis], ((3, 6) if axis == 0 else (6, 3))
        if said and not 0 <= index < size:
            far = -9 if index < 0 else 9
            if accepts(axis, far) and not accepts(axis, far, far) and accepts(1 - axis, far):
                return (
                    f"It accepts {tuple(cell)}, whose {word} is off the board. It refuses a cell only when its row "
                    "and its column are both off. How many must be off?"
                )
            if index < 0:
                return f"It accepts {word} {index}. Which test should refuse a {word} that is less than 0?"
            if accepts(axis, 4, shape=wide) and not accepts(axis, 7, shape=wide):
                return (
                    f"It accepts {word} {index}, and on a {wide[0]}×{wide[1]} board {word} 4. Is the {word} held to "
                    "the right one of the two sizes?"
                )
            if not accepts(axis, 5):
                return (
                    f"It accepts {word} {index}, one past the last. If there are 3 {word}s, what is the last one's "
                    "index?"
                )
            return f"It accepts {word} {index}, and any {word} past the last. Which test should refuse it?"
        if not said and accepts(axis, 1):
            if index == 0 and not accepts(axis, 0):
                return f"It refuses {word} 0, where the board begins."
            if index == size - 1 and not accepts(axis, 3):
                return f"It refuses the last {word}. If there are 3 {word}s, what is the last one's index?"
            if index > 0 and not accepts(axis, 4, shape=wide[::-1]):
                return (
                    f"It refuses {word} {index}, and on a {wide[1]}×{wide[0]} board {word} 4. Is the {word} held to "
                    "the right one of the two sizes?"
                )
    if not said and not accepts(0, 1):
        return "It refuses even a cell in the middle of a board. Which of your tests is the wrong way round?"
    return ""


@notices("step_misjudged")
def step_misjudged(evidence: Evidence) -> str:
    """`touching` is wrong about one step."""
    (a, b), said = evidence.shown.args, evidence.shown.actual
    dr, dc = b[0] - a[0], b[1] - a[1]
    if said not in (True, False):
        return ""

    def touches(dr: int, dc: int, row: int = 2, col: int = 2) -> bool:
        return bool(evidence.ask((row, col), (row + dr, col + dc)))

    if said and a == b:
        return "It says that a cell touches itself. Which step is not in the table?"
    if any(touches(dr, dc, *start) != said for start in [(2, 2), (1, 3), (3, 1), (6, 2)]):
        return (
            f"It is wrong about the step {(dr, dc)} from {a}, but right about it from some other cells. Only the step "
            "should matter: which numbers does your function compare?"
        )
    if touches(-dr, -dc) != said:
        return (
            f"It is right about {b} and {a}, but not about {a} and {b}. A difference can be negative: do both "
            "directions get the same treatment?"
        )
    if said and min(abs(dr), abs(dc)) <= 1 and touches(dr * (4 if abs(dr) > 1 else 1), dc * (4 if abs(dc) > 1 else 1)):
        return (
            f"It says yes however far apart the {'rows' if abs(dr) > 1 else 'columns'} are, so long as the "
            f"{'columns' if abs(dr) > 1 else 'rows'} are close. Must both be close?"
        )
    if said:
        return (
            f"These are {max(abs(dr), abs(dc))} steps apart in one direction, and it says that they touch. How large "
            "can each difference be?"
        )
    if dr and dc and touches(0, 1):
        return "It says no to cells that meet at a corner, but those touch too."
    if touches(1, 1):
        return (
            f"It says no to cells side by side in one {'row' if dc else 'column'}. There, one of the two differences "
            "is 0."
        )
    return ""


@notices("wrong_share")
def wrong_share(evidence: Evidence) -> str:
    """`share_with` divides the wrong things."""
    layouts = evidence.shown.args[0]

    def is_always(share: Function) -> bool:
        return evidence.always(lambda trial: same(float(share(*trial.args)), trial.actual))

    def hits(layouts: list[set[Cell]], cell: Cell) -> int:
        return sum(cell in layout for layout in layouts)

    if is_always(lambda layouts, cell: 1 - hits(layouts, cell) / len(layouts)):
        return "That is the share of the layouts that do not have the cell."
    if is_always(lambda layouts, cell: hits(layouts, cell) / sum(map(len, layouts))) or is_always(
        lambda layouts, cell: hits(layouts, cell) / len(layouts[0])
    ):
        return "Your count is right, but it is divided by a number of mines. The task asks for a share of what?"
    if (
        len(layouts[0]) > 1
        and evidence.right_on(lambda trial: len(trial.args[0][0]) == 1)
        and evidence.shown.actual == 0
    ):
        return (
            "It finds the cell in a layout of one mine, but not where the layout has others too. What are you asking "
            "of each layout?"
        )
    return ""
