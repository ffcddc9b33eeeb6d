"""The recipes of explore.ipynb stand alone, take a reader's changes, and do what its text says."""

import nbformat
import pytest

from minelib import Game, mine_probabilities
from tests.refresh import NOTEBOOKS
from tests.support import cells_of

SINKING_ROW = "max(rng.randrange(rows), rng.randrange(rows))"


def recipes():
    """The code cells under each heading."""
    found = {}
    for cell in nbformat.read(NOTEBOOKS / "explore.ipynb", 4).cells:
        if cell.cell_type == "code":
            list(found.values())[-1].append(cell.source)
        elif cell.source.startswith("## "):
            heading = cell.source.splitlines()[0].removeprefix("## ")
            found[heading] = []
    return found


def run_recipe(heading, changes=None):
    """Run one recipe by itself. Its last line's value is under the name "shown"."""
    code = "\n".join(recipes()[heading])
    for old, new in (changes or {}).items():
        assert old in code
        code = code.replace(old, new)
    above, _, last_line = code.rpartition("\n")
    names = {}
    exec(f"{above}\nshown = {last_line}", names)
    return names


@pytest.mark.parametrize("heading", recipes())
def test_a_recipe_is_short_and_draws_a_picture_with_no_other_recipe_run(heading):
    for source in recipes()[heading]:
        assert len([line for line in source.splitlines() if line]) <= 10
        assert "tasks" not in source and "matplotlib" not in source
    assert "×" in repr(run_recipe(heading)["shown"])


def test_an_empty_board_is_one_game_on_the_cross_and_two_on_the_diagonals():
    no_mines = {"9, 9, 10": "9, 9, 0"}
    assert run_recipe("Your own neighborhood", no_mines)["game"].status == "won"

    diagonals = {"up_and_down + sideways": "[(-1, -1), (-1, 1), (1, -1), (1, 1)]"}
    game = run_recipe("Your own neighborhood", no_mines | diagonals)["game"]
    assert game.status == "playing"
    game.reveal(0, 1)
    assert game.status == "won"


def test_a_placement_with_too_little_room_ends_and_is_mapped():
    heat = run_recipe("Your own placement", {SINKING_ROW: "0"})["heat"]
    assert heat == dict.fromkeys(cells_of(1, 9), 1)


def test_the_face_is_won_from_its_corner_with_no_guess():
    board = run_recipe("A board of your own design")["board"]
    game = Game(board)
    game.reveal(0, 0)
    while game.status == "playing":
        chances = mine_probabilities(game.view(), len(board.mines))
        safest = min(chances, key=chances.get)
        assert chances[safest] == 0
        game.reveal(*safest)
    assert game.status == "won"
