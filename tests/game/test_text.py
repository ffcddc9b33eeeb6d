import subprocess
import sys
from contextlib import suppress
from pprint import pformat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minelib import CARDINAL, EIGHT, KNIGHT, Board, Game
from tests.support import REFERENCE, boards, mask_of

BOARD = Board((3, 4), [(1, 0), (2, 1)])  # Its top row has no mine, and so is easy to lose.
MASK = mask_of(BOARD)
GRIDS = [
    *(
        np.where(MASK, mine, clear).tolist()
        for mine, clear in ["m_", "M_", "*.", "#-", "#.", "x.", "X_", "*·", "*0", "m0", (1, 0)]
    ),
    MASK.tolist(),
    (MASK * 1.0).tolist(),
    *(BOARD.numbers(mine) for mine in (9, -1, "*", "m")),
]
WRAPPINGS = [
    lambda text: text,
    lambda text: f"\n\n{text}\n\n  \n",
    lambda text: f"Board 3 (easy)\n\n{text}",
    lambda text: f"# My board\n3 4\n{text}\n",
    lambda text: f"Try this:\n```text\n{text}\n```\n",
    lambda text: f'B = """\n{text}\n"""',
    lambda text: "\n".join("    " + line + " " for line in text.splitlines()),
    lambda text: "\n".join("\t" + line for line in text.splitlines()),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r").replace(" ", "\xa0"),
    lambda text: "+----+\n" + "".join(f"|{line}|\n" for line in text.splitlines()) + "+----+",
    lambda text: "┌────┐\n" + "".join(f"│ {line} │\n" for line in text.splitlines()) + "└────┘",
]


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"{grid[1][0]}{grid[0][3]}")
def test_every_symbol_in_every_shape_and_wrapping(grid):
    run_together = all(len(str(cell)) == 1 for row in grid for cell in row)
    for separator in [" ", "  ", "\t", ",", ", ", ";", *[""] * run_together]:
        strings = [separator.join(map(str, row)) for row in grid]
        for form in strings, repr(strings), pformat(strings, width=40), np.array(strings):
            assert Board.parse(form) == BOARD, form
        for wrap in WRAPPINGS:
            assert Board.parse(text := wrap("\n".join(strings))) == BOARD, text
    array = np.array(grid)
    printed = [
        repr(grid),
        pformat(grid, width=20),
        repr(array),
        str(array),
        repr(tuple(map(tuple, grid))),
    ]
    printed += [repr([list(row) for row in array]), "\n".join(map(repr, grid)), f"np.array({grid})"]
    for form in grid, array, list(array), *printed:
        assert Board.parse(form) == BOARD, form
    for text in printed:
        for form in (
            f"B = {text}",
            f"A title\n```python\n{text}\n```",
            text.replace("'", "’"),
            f"{text}  # mine",
        ):
            assert Board.parse(form) == BOARD, form


@pytest.mark.parametrize(
    "form",
    [
        ["    ", "*   ", " *  "],
        ["11  ", "*21 ", "2*1 "],
        '[\n "    ",\n "*   ",  # a comment\n " *  ",\n]',
        "+----+\n|    |\n|*   |\n| *  |\n+----+",
        "------\n|11  |\n|*21 |\n|2*1 |\n------",
        ",,,\nm,,,\n,m,,\n",
        "\t\t\t\nx\t\t\t\n\tx\t\t\n",
        'Sheet one;;;\n3;4;;\n"";"";"";""\n"1";;;\n;"1";;',
        ",,,,,\n,_,_,_,_,\n,m,_,_,_,\n,_,m,_,_,\n,,,,,",
        "+-+-+-+-+\n| | | | |\n+-+-+-+-+\n|*| | | |\n+-+-+-+-+\n| |*| | |\n+-+-+-+-+",
        "| _ | _ | _ | _ |\n|---|---|---|---|\n| m | _ | _ | _ |\n| _ | m | _ | _ |",
        [["", "", "", ""], ["m", " ", "", ""], ["", "m", "", ""]],
        ["____\n", "m___\n", "_m__\n"],
        "```____\nm___\n_m__```",
        'B = """____\nm___\n_m__"""',
        "Title\n----\n....\n#...\n.#..\n----",
        "[easy]\n3x4\n____\nm___\n_m__",
        "3 4\n....\n*...\n.*..\n0 0\n",
        "3 4\n0 0 0 0\n1 0 0 0\n0 1 0 0\n\n0 0",
        "1 · Easy\n····\n*···\n·*··",
        "Lesson 2 · Boards\n. . . .\n* . . .\n. * . .",
    ],
)
def test_gaps_and_tables(form):
    assert Board.parse(form) == BOARD


@pytest.mark.parametrize(
    ("form", "shape", "mines"),
    [
        ("1 1\n9 1", (2, 2), 1),  # valid as it stands, so its first line is a row
        ("1 1\n0 1", (2, 2), 3),
        ("1 2\nm _", (1, 2), 1),
        ("2 1\n*\n.", (2, 1), 1),
        ("-1\n1", (2, 1), 1),
        ("m m\nm m", (2, 2), 4),
        (["* *"], (1, 3), 2),
        (["9 9"], (1, 2), 2),
        ([" "], (1, 1), 0),
        ([" ", "1", "*"], (3, 1), 1),
        ("+---+\n| * |\n+---+\n|   |\n+---+", (2, 1), 1),
        ("Board 1\n9\n1", (2, 1), 1),
        ("# Level 10\nm_\n__", (2, 2), 1),
        ("|---|\n|-#-|", (2, 3), 1),
        ("---\n-#-\n---", (3, 3), 1),
        ("###\n#-#", (2, 3), 5),
        ("[['m', '_']]", (1, 2), 1),
        ("2 2\n1 0\n0 0", (2, 2), 1),  # Its last line is a row, and does not end a contest's input.
        ("2 2\n1 0\n0 0\n0 0", (2, 2), 1),
        ("1x2x1\n11211", (2, 5), 2),
        ([[0, 0], [0, 1], [1, 1]], (3, 2), 3),
        ([(0, 1), (0, 1)], (2, 2), 2),  # No list of mines has the same cell twice.
        ([(9, 1), (1, 1)], (2, 2), 1),
    ],
)
def test_forms_that_could_collide(form, shape, mines):
    board = Board.parse(form)
    assert (board.shape, len(board.mines)) == (shape, mines)


@pytest.mark.parametrize("neighborhood", [EIGHT, CARDINAL, KNIGHT])
def test_numbers_reveal_the_neighborhood(neighborhood):
    board = Board.random(5, 6, 6, seed=1, neighborhood=neighborhood)
    assert Board.parse(str(board)) == board


def test_mines_among_zeros_are_a_mask_unless_they_are_nines():
    assert Board.parse("*0\n00") == Board((2, 2), [(0, 0)])
    assert Board.parse("*000\n0000\n0*00") == Board((3, 4), [(0, 0), (2, 1)])
    knights = Board((2, 2), [(0, 0)], KNIGHT)
    assert Board.parse(str(knights)) == Board.parse("*0\n00", KNIGHT) == knights


@pytest.mark.parametrize("case", REFERENCE["cardinal"])
def test_reference_boards(case):
    assert Board.parse(case["expected"]) == Board.parse(str(case["B"]), CARDINAL)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        *(
            (form, "it is empty")
            for form in ["", " \n", "```\n```", [], [""], [[]], "[]", np.zeros((0, 3))]
        ),
        ("board.txt", "Board.load"),
        ("m__\n_m\n___", "equally long, but row 1, at line 2, column 2, has length 2"),
        ([["m"], ["_", "_"]], "row 1 has length 2"),
        (
            "Title\n\n  m _\n  _ q",
            r"\(1, 1\), at line 4, column 5, is 'q', which is an unknown symbol",
        ),
        ("[['m', '_'],\n ['_', 'q']]", "line 2, column 8, is 'q'"),
        ("['m_', '_q']", "line 1, column 10, is 'q'"),
        *(
            (f"{slip}\n___\n_m_", "line 1, column")
            for slip in ["m_q", "nmm", "ooo", "+++", "__", "A,B,C"]
        ),
        ("mine _ _\n_ _ _", "line 1, column 1, is 'mine'"),
        ("m_\n__\nThanks", "line 3"),
        (
            "9 1 0\n1 2 0",
            r"\(1, 1\), at line 2, column 3, says 2, but counting its neighbors \(EIGHT\) gives 1",
        ),
        ("1 1\n9 2", r"\(1, 1\), at line 2, column 3, says 2"),
        ("3 3\nm__\n___", "header at line 1, column 1 says 3×3, but the board below it is 2×3"),
        *((form, "game in progress") for form in ["0 1 -\n0 1 F", "--\n--", [[1, None]], "m-"]),
        ("m_\n__\n\n_m\n__", "an empty row above line 4.*two boards"),
        ("First\nm_\nSecond\n_m", "interrupted by words at line 3"),
        ("```\nm_\n__\n```\n```\n_m\n__\n```", "a fence above line 6.*two boards"),
        (
            "+--+\n|* |\n|  |\n+--+\n+--+\n| *|\n+--+",
            "a border or a fence above line 6.*two boards",
        ),
        *(
            (f"{first}\n{gap}\n{row}\n{row}", "interrupted by an empty row above line 3")
            for first, row, gaps in [
                ("m,_,_", "_,_,_", ["", "   ", ",,", " , , ", '"","",""']),
                ("1;0", "0;0", ["", " ", ";"]),
                ("m\t_", "_\t_", ["", "\t"]),
                ("x,,", ",x,", ["", "   "]),
                ("|m_|", "|__|", ["", " "]),
            ]
            for gap in gaps
        ),
        ("x,,\n,x,\n# Exported: 2021-05-26\n,,x", "interrupted by words at line 3"),
        ("m,_,Remarks\n_,_,checked", "line 1, column 5, is 'Remarks'"),
        *(
            (form, "several boards")
            for form in ["[[0]]\n[[1]]", [[[0]], [[1]]], np.zeros((2, 2, 2)), "[" * 10**6]
        ),
        ("* *\n   \n* *", "may be clear cells"),
        (" * \n * ", "may be clear cells"),
        ("m\n\nm", "may be clear cells"),
        ("m,_,_\n_,,_", "line 2, column 3 is empty"),
        ("Title,,\n,,\nm,,", "only a gap under the title"),
        *(
            (form, "line 1, column 1 seems to have both words and a row")
            for form in [
                "m__ # first row\n___",
                "Input: m__\n___",
                "[code]*..\n...",
                "Here is my board: 1 0 0\n0 0 0",
                "Ture,False\nFalse,True",
                "Here it is: [1, 0]\n[0, 0]\n[0, 1]",
            ]
        ),
        ("[0][1]\n[0][0]", "same line, at line 1, column 4"),
        ("|   |   |\n|---|---|\n| * |   |", "table's header"),
        ("*...\n....\n0 0", "line 3, column 1 is not like the other rows"),
        ("3 4\n*...\n....\n0 0", "says 3×4, but the board below it is 2×4"),
        ("2 4\n*...\n....\n1 3\n.*.\n0 0", "several boards: another header is at line 4"),
        ("2\n1 2\n* .\n\n1 2\n. *", "several boards: another header is at line 5"),
        ("1 2\n1 0\n1 2\n0 1", "several boards: another header is at line 3"),
        *(
            (form, "header at line 1, column 1 has three numbers")
            for form in [
                "3x2x1\n* . .\n. . .",
                "3x2x1\n*..\n...",
                "2 3 1\n1 0 0\n0 0 0",
                "9 9 10\nm__\n___",
                "1x1x2\n*\n\n.",
            ]
        ),
        *(
            (form, r"\(1, 1\).* is 2, but no cell is marked as a mine")
            for form in [
                "0,1,0\n0,2,0",
                "0 1\n0 2",
                "010\n020",
                [[0, 1], [0, 2]],
                ["0 1 0", "1 2 0"],
                "0\t1\n0\t2",
            ]
        ),
        *(
            (form, r"[Ii]f it lists where the mines are, use Board\(shape, mines\)")
            for cells in ([(0, 0), (0, 1), (1, 1)], [(3, 1), (9, 2)], [(0, 1)])
            for form in [
                cells,
                tuple(cells),
                set(cells),
                str(cells),
                f"mines = {set(cells)}",
                str(cells)[1:-1],
            ]
        ),
        ("*0\n..", r"says 0, but counting its neighbors \(EIGHT\) gives 1"),
        ("m_.", "one symbol for every clear cell"),
        ("|m_|\n|__", "border is broken at line 2"),
        ("m*_", "one symbol for every mine"),
        (str(np.zeros((50, 50), int)), "were not printed"),
        ("[[0, 1],\n [1, 0", "bracket still open"),
        ("[0, 1]", "list of rows"),
        ([0, 1], "list of rows"),
        ("[[__import__('os')]]", "line 1"),
        (None, "must be text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_each_fault_has_its_own_message(form, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(form)


def test_a_printed_game_is_not_mistaken_for_a_board():
    game = Game(BOARD)
    game.reveal(0, 3)
    with pytest.raises(ValueError, match="game in progress"):
        Board.parse(str(game))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_load(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes(f"Démo\r\n{BOARD}\r\n".encode(encoding))
    assert Board.load(path) == Board.load(str(path)) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "m",
        "*·",
        "·*\n··",
        "··*\r\n",
        "*\xa0.",
        "É: démo\nm_",
        "[‘m_’]",
        "#-\n--",
        "1,0",
        "*··\n" * 2000,
    ],
    ids=len,
)
def test_a_board_with_no_prose_to_go_by_is_decoded_rightly(tmp_path, text, encoding):
    (tmp_path / "b.txt").write_bytes(text.encode(encoding))
    assert Board.load(tmp_path / "b.txt") == Board.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nm,_\n_,_\n```\n",
        "sep=;\nm;_\n_;_",
        "A report,\n,\nm,_\n_,_\n,\n,\n",
        "# Exported: 2021-05-26\n1.0,0.0\n0.0,0.0",
        '"m","_",\r\n"_","_",\r',
    ],
)
def test_a_sheet_as_people_save_it(text):
    assert Board.parse(text) == Board((2, 2), [(0, 0)])


BINARY = [
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    b"\x7fELF\x02\x01 * .",
    b"\0\0\1\0 m _",
    bytes(range(256)),
]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"\x81", "not text"),
        *((data, "binary") for data in BINARY),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_load_names_the_file(tmp_path, data, words):
    (tmp_path / "b.txt").write_bytes(data)
    with pytest.raises(ValueError, match=rf"b\.txt: .*{words}"):
        Board.load(tmp_path / "b.txt")


PAST_THE_LIMITS = """
import resource, sys
from minelib import Board
with open(sys.argv[1], "wb") as file:
    file.truncate(10**9)
calls = [
    lambda: Board.load(sys.argv[1]),
    lambda: Board.load("/dev/zero"),
    lambda: Board.parse([["_"] * 10**5] * 10**5),
    lambda: Board.parse(["_" * 10**5] * 10**5),
    lambda: Board.parse([" " * 5000] * 5000),
    lambda: Board.parse("_" * 50_000_000),
    lambda: Board.parse("m\\n" * 20_000_000),
    lambda: Board.parse("," * 50_000_000),
    lambda: Board.parse("0 . " * 9_000_000),
    lambda: Board.parse("[" * 50_000_000),
    lambda: Board.parse("[" + "[]," * 20_000_000),
]
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
for call in calls:
    try:
        call()
    except ValueError as error:
        print(error)
"""


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform != "linux", reason="the memory cap is set in a way that needs Linux"
)
def test_past_the_limits_it_refuses_under_a_memory_cap(tmp_path):
    output = subprocess.check_output(
        [sys.executable, "-c", PAST_THE_LIMITS, tmp_path / "big"], text=True
    )
    assert [
        any(w in line for w in ("100 MB", "10,000,000", "deeper")) for line in output.splitlines()
    ] == [True] * 11


@pytest.mark.slow
def test_ten_million_cells_can_be_read():
    assert Board.parse(("m" + "_" * 4999 + "\n") * 2000).shape == (2000, 5000)


PIECES = [
    *"m_*.#-x019 2\n\n\n\t,;|[]()'\"+=F\r\\│─’",
    "-1",
    "True",
    "```",
    "B = ",
    "Title",
    "1.",
    "...",
    "np.",
    '"""',
]
VALUES = (
    st.sampled_from([*PIECES, 0, 1, 9, -1, True, None, 1.0, float("nan"), b"m", np.int8(1)])
    | st.integers()
)
JUNK = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=1500)
@given(
    JUNK | st.text() | st.lists(JUNK, max_size=4) | st.recursive(VALUES, st.lists, max_leaves=12)
)
def test_anything_gives_a_board_or_a_value_error(source):
    with suppress(ValueError):
        board = Board.parse(source)
        assert Board.parse(str(board), board.neighborhood) == board


@given(boards(side=5), st.sampled_from(["", " ", ","]), st.data())
def test_one_slip_never_loses_a_row(board, separator, data):
    rows = np.where(mask_of(board), "m", "_").tolist()
    row, col = (data.draw(st.integers(0, n - 1)) for n in board.shape)
    rows[row][col] = data.draw(st.sampled_from("abcdeghijklnopqrstuvwyz!$%&/:<>@^~"))
    with pytest.raises(ValueError):
        Board.parse("\n".join(separator.join(row) for row in rows))
