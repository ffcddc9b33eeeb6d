"""`save_answers`. Each file that it writes is run by a Python that has no kit."""

import subprocess
import sys
from random import Random

import pytest

from minelib import cascade, count_mines
from minetutor import Exercise, check, my_answer, save_answers, yours
from minetutor.course import material
from tests.student.kernel import run_cells
from tests.student.test_my_answer import EXERCISE, STYLES
from tests.tasks.answers import function

TOTAL = "def total_mines(B):\n    return sum(row.count('m') for row in B)\n"


def on_a_bare_python(path, code):
    """What some code prints, once it has imported all of a file's names."""
    command = [sys.executable, "-S", "-B", "-E", "-c", f"from {path.stem} import *\n{code}"]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr + path.read_text()
    return result.stdout.strip()


def passed(name, source):
    """Check the function of this name, in a notebook of its own that has only this source."""
    verdict = check(name, function(source, getattr(name, "name", name)))
    assert verdict.passed, str(verdict)


def exercise(name, solution):
    return Exercise(name, solution, cases=range(5))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.py"


def test_an_answer_keeps_its_words_and_the_comments_around_it(file):
    table = "# What a mine looks like.\nMINES = [\n    'm',  # the only one so far\n]"
    helper = "# Größe: one row.\ndef in_row(row):\n    return sum(x in MINES for x in row)"
    answer = (
        "# My second try.\n"
        "def total_mines( B ):\n"
        "    # Add the rows up.\n"
        "    return sum(map(in_row, B))  # one line!\n"
        "    # It could be shorter."
    )
    passed("total_mines", f"{table}\n\n{helper}\n\n\n{answer}\n\nunrelated = 1  # not this\n")
    save_answers(file, "total_mines")
    _stamp, _, code = file.read_text(encoding="utf-8").partition("\n\n")
    assert code == f"{table}\n\n\n{answer}\n\n\n{helper}\n"
    assert on_a_bare_python(file, "print(total_mines(['mm', '_m']))") == "3"


CLASHES = {
    "helpers": ("def h(x): return 2 * x", "def h(x): return 3 * x"),
    "their own helpers": (
        "def g(): return 2\ndef h(x): return g() * x",
        "def g(): return 3\ndef h(x): return g() * x",
    ),
    "tables": ("N = [2]\ndef h(x): return N[0] * x", "N = [3]\ndef h(x): return N[0] * x"),
    "caches": (
        "seen = {}\ndef h(x): return seen.setdefault(x + 0, 2 * x)",
        "seen = {}\ndef h(x): return seen.setdefault(x + 0, 3 * x)",
    ),
    "an import and a function": (
        "from operator import add\ndef h(x): return add(x, x)",
        "def add(a, b): return a + 2 * b\ndef h(x): return add(x, x)",
    ),
    "a function and an import": (
        "def add(a): return a + a\ndef h(x): return add(x)",
        "from operator import add\ndef h(x): return add(x, 2 * x)",
    ),
    "a built-in": ("def sum(x): return 2 * x\nh = sum", "def h(x): return sum([x, x, x])"),
    "a helper that replaces a built-in": (
        "def sum(x): return 2 * x\ndef h(x): return sum(x)",
        "def h(x): return sum([x, x, x])",
    ),
    "the other answer": (
        "def triple(x): return 2 * x\ndef h(x): return triple(x)",
        "h = lambda x: 3 * x",
    ),
    "recursion": (
        "def h(x): return h(x - 1) + 2 if x else 0",
        "def h(x): return h(x - 1) + 3 if x else 0",
    ),
    "a global": (
        "def n(): return 2\ndef h(x): return n() * x",
        "n = 3\ndef h(x):\n    global n\n    n += 0\n    return n * x",
    ),
    "a local, a string and an attribute of that name": (
        "def real(x): return 2 * x\ndef h(x): return real(x)",
        "real = 3\ndef h(x):\n    é = (lambda real: real)(real=x.real)\n"
        "    return len('real') * é * int(f'{real}') // 4",
    ),
}


@pytest.mark.parametrize("clash", CLASHES)
def test_two_things_with_one_name_do_not_clash(clash, file):
    double = exercise("double", lambda x: 2 * x)
    triple = exercise("triple", lambda x: 3 * x)
    first, second = CLASHES[clash]
    passed(double, f"{first}\ndef double(x): return h(x)")
    passed(triple, f"{second}\ndef triple(x): return h(x)")
    for order in (double, triple), (triple, double):
        save_answers(file, *order)
        assert on_a_bare_python(file, "print(double(7), triple(7), double(7))") == "14 21 14"


def test_an_answer_that_uses_two_answers_whose_helpers_clash_comes_back():
    space = {}
    for name, factor in ("double", 2), ("triple", 3):
        space[name] = function(f"def h(x): return {factor} * x\ndef f(x): return h(x)")
    both = exercise("both", lambda x: 5 * x)
    answer = function("def f(x): return double(x) + triple(x)")
    answer.__globals__.update(space)
    assert check(both, answer).passed
    assert my_answer(both)(7) == 35


def test_a_helper_that_two_answers_share_is_there_once(file):
    double = exercise("double", lambda x: 2 * x)
    triple = exercise("triple", lambda x: 3 * x)
    helper = "ONE = [1]\ndef times(n, x): return n * x * ONE[0]\n"
    passed(double, helper + "def double(x): return times(2, x)")
    passed(triple, helper + "def triple(x): return times(3, x)")
    save_answers(file, double, triple)
    assert file.read_text().count("def times") == file.read_text().count("ONE =") == 1


def test_every_style_of_answer_is_saved_and_says_what_it_needs(course_folder):
    cells = []
    for number, sources in enumerate(STYLES.values()):
        declared = EXERCISE.format(f"style_{number}")
        cells += ["%reset -f", "from minetutor import *", *sources, f"assert check({declared}, f)"]
    every = ", ".join(EXERCISE.format(f"style_{number}") for number in range(len(STYLES)))
    said = run_cells(course_folder, *cells, f"save_answers('mine.py', {every})")
    assert "It runs only where Python has minelib and numpy," in said
    calls = f"print([int(getattr(mine, f'style_{{n}}')(3)) for n in range({len(STYLES)})])"
    assert run_cells(course_folder, "import mine", calls).strip() == str([6] * len(STYLES))


def test_the_librarys_algorithms_are_copied_in(file, capsys):
    save_answers(file, "make_field", "count_openings", "count_with")
    assert "only where" not in capsys.readouterr().out
    code = "from random import Random\ngrid = make_field(7, 9, 6, Random(1))\n"
    grid = eval(on_a_bare_python(file, code + "print(grid)"))
    assert grid == count_mines([["m" if n == 9 else "_" for n in row] for row in grid])
    assert grid == yours("make_field")(7, 9, 6, Random(1))
    assert on_a_bare_python(file, code + "print(cascade(grid, 0, 0))") == str(cascade(grid, 0, 0))


def test_an_import_inside_an_answer_is_named_as_a_need(file, capsys):
    passed("reveal", "def reveal(*a):\n    from minelib import cascade\n    return cascade(*a)")
    save_answers(file, "reveal")
    assert "It runs only where Python has minelib," in capsys.readouterr().out


def test_ours_stands_in_and_is_marked_until_theirs_has_passed(file, capsys):
    assert not check("total_mines", lambda B: 0).passed
    save_answers(file, "total_mines")
    assert "Ours, standing in for yours: total_mines." in capsys.readouterr().out
    assert "# Ours, until your total_mines passes its check.\ndef total_mines" in file.read_text()
    passed("total_mines", TOTAL)
    save_answers(file, "total_mines")
    assert capsys.readouterr().out.endswith("Yours: total_mines.\n")
    assert TOTAL in file.read_text() and "Ours" not in file.read_text()


def test_an_answer_that_passed_on_ours_is_saved_on_theirs(file):
    answer = function(
        "def click(grid, revealed, flags, cell):\n"
        "    if cell in revealed | flags: return revealed\n"
        "    return revealed | set(spread(grid, *cell)) - flags",
        "click",
    )
    answer.__globals__["spread"] = yours("reveal")
    assert check("click", answer).passed
    passed("reveal", "from minelib import cascade\ndef reveal(*a): return cascade(*a)")
    save_answers(file, "reveal", "click")
    assert "set(reveal(grid, *cell))" in file.read_text()
    assert "def spread" not in file.read_text()


def test_an_answer_that_calls_its_own_earlier_version_does_not_call_itself(file):
    passed("total_mines", TOTAL)
    second = function("def total_mines(B): return earlier(B)", "total_mines")
    second.__globals__["earlier"] = my_answer("total_mines")
    assert check("total_mines", second).passed
    save_answers(file, "total_mines")
    assert on_a_bare_python(file, "print(total_mines(['mm']))") == "2"


def test_main_runs_on_the_answer_that_passed_and_not_on_what_its_cell_now_has(file):
    passed("total_mines", TOTAL)
    main = function("def total_mines(B): ...\ndef main(): print(total_mines(['mm']))", "main")
    save_answers(file, "total_mines", main)
    assert subprocess.check_output([sys.executable, "-S", file], text=True) == "2\n"
    assert on_a_bare_python(file, "") == ""


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + b"# mine\n",
        lambda text: text.replace(b"total +=", b"total -="),
        lambda text: text.partition(b"\n")[2],
        lambda text: text.decode().encode("utf-16"),
        lambda text: b"print('another program')",
    ],
)
def test_a_file_that_was_edited_is_left_as_it_is(edit, file, capsys):
    save_answers(file, "total_mines")
    edited = edit(file.read_bytes())
    file.write_bytes(edited)
    passed("total_mines", TOTAL)
    save_answers(file, "total_mines")
    assert file.read_bytes() == edited
    assert "is left as it is" in " ".join(capsys.readouterr().out.split())


def test_other_line_endings_are_no_edit(file):
    save_answers(file, "total_mines")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    passed("total_mines", TOTAL)
    save_answers(file, "total_mines")
    assert TOTAL in file.read_text()


def test_ours_never_replaces_theirs_when_the_record_is_gone(file, monkeypatch, capsys):
    passed("total_mines", TOTAL)
    save_answers(file, "total_mines")
    monkeypatch.setattr("minetutor.student.record.records", {})
    save_answers(file, "total_mines")
    assert TOTAL in file.read_text()
    assert "it has your total_mines" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["total_mines", "reveal"], "needs the name of a .py file"),
        (["mine.py"], "and then what to put in it"),
        (["mine.py", "total_mine"], "total_mines"),
        (["mine.py", ["total_mines"]], "total_mines"),
        (["mine.py", "reveal", "reveal"], "reveal twice"),
        (["mine.py", lambda: 0], "written with `def`"),
        (["mine.py", function("def main(): helper()", "main")], "`helper`, which is not defined"),
        (["random.py", "reveal"], "would hide the module `random`"),
        (["folder.py", "reveal"], "folder.py cannot be written"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.py").mkdir()
    with pytest.raises((ValueError, TypeError), match=message):
        save_answers(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.py"]


def test_it_says_when_a_cell_has_changed_since_its_answer_passed(course_folder):
    answer = "def total_mines(B): return sum(map(in_row, B))\ncheck('total_mines', total_mines)"
    first = "def in_row(row): return row.count('m')"
    second = "def in_row(row): return list(row).count('m')"
    save = "save_answers('mine.py', 'total_mines'); yours('total_mines'); print('next')"
    wrong = "check('total_mines', lambda B: 0)"
    said = run_cells(course_folder, first, answer, save, second, save, answer, save, wrong, save)
    steps = " ".join(said.split()).split("next")
    assert [step.count("passed with an earlier in_row") for step in steps] == [0, 2, 0, 0, 0]
    assert ["did not pass" in step for step in steps] == [False, False, False, True, False]


def test_ours_does_not_pass_as_theirs():
    verdict = check("total_mines", yours("total_mines"))
    assert verdict.status == "not attempted" and "is ours" in verdict.summary


def test_an_instructors_own_file_of_answers_is_not_handed_out(tmp_path):
    lesson = material.NOTEBOOKS / "05-your-game.ipynb"
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    save_answers(tmp_path / "minesweeper.py", "reveal")
    assert list(material.of(tmp_path).own) == [lesson.name]
