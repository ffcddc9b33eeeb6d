"""`minelib league`, on made-up bots."""

import re
import subprocess

import pytest

from tests.grading.course import BIN
from tests.support import ROOT, needs_teach_extra

pytestmark = pytest.mark.slow

HEAD = (
    "import gc, os, random\nfrom minetutor.bots import rules_bot\n\ndef my_bot(view, mines):\n    "
)


def league(folder, *options):
    needs_teach_extra()
    command = re.search(
        r"(?m)^uv run minelib (league .*)", (ROOT / "docs/teaching.md").read_text("utf-8")
    )[1].split()
    return subprocess.run(
        [BIN / "minelib", *command, *options], cwd=folder, capture_output=True, encoding="utf-8"
    )


def wins(said):
    return {name: int(won) for name, won in re.findall(r"(?m)^(\S.*?) +(\d+) +[\d.]+%", said)}


def test_a_class_and_again_with_one_more(tmp_path):
    (bots := tmp_path / "bots").mkdir()
    for name, code in {
        "ada.py": HEAD + "return rules_bot(view, mines)\ncheck(my_bot)\nprint 'done'",
        "Bo.PY": "\ufeff"
        + HEAD
        + "return list(rules_bot(view, mines))\nif __name__ == '__main__': 1 / 0",
        "crashes.py": HEAD + "raise ValueError('\\x1b[2J')",
        "exits.py": HEAD + "os._exit(1)",
        "copies.py": HEAD + f"open({str(bots / 'ada.py')!r})",
        "peeks.py": HEAD
        + "raise ValueError([x for x in gc.get_objects() if type(x).__name__ in ('Game', 'Board')])",
        "typo.py": "def my_bot(view, mines)",
        "nameless.py": "def bot(view, mines): pass",
        "spins.py": "import os\nos._exit(0)",
        "notes.txt": "no bot",
    }.items():
        (bots / name).write_text(code, encoding="utf-8")
    first = league(tmp_path, "--games", "120")
    said, won = first.stdout, wins(first.stdout)
    assert won.keys() == {
        "odds_bot (the kit's)",
        "ada",
        "Bo",
        "crashes",
        "exits",
        "copies",
        "peeks",
    }
    assert (
        won["odds_bot (the kit's)"] > 10 and won["ada"] == won["Bo"] > 5 and "100%" in first.stderr
    )
    assert (
        "copies, game 0: It raised PermissionError" in said
        and "peeks, game 0: It raised ValueError: []" in said
    )
    assert "exits, game 0: It ended Python." in said and "\x1b" not in said
    assert (
        re.search(r"typo was left out.*SyntaxError", said)
        and "nameless was left out. It defines no function" in said
    )
    assert "notes.txt was left out. It is not a .py file." in said
    assert "spins was left out. As it was loaded, it ended Python." in said

    (bots / "typo.py").write_text(HEAD + "return rules_bot(view, mines)")
    again = league(tmp_path, "--games", "2", "--unconfined").stdout
    assert "typo" in wins(again) and "copies, game 0: It returned None" in again


def test_each_league_has_other_boards(tmp_path):
    (tmp_path / "bots").mkdir()
    assert "has 0 Python files" in league(tmp_path).stderr
    code = "seen.append(view)\n    if len(seen) == 30:\n        raise ValueError(hash(str(seen)))\n    "
    (tmp_path / "bots" / "shows.py").write_text(
        f"seen = []\n{HEAD}{code}return rules_bot(view, mines)"
    )
    assert (
        len(
            {
                re.search(r"ValueError: (.*),", league(tmp_path, "--games", "40").stdout)[1]
                for _ in range(2)
            }
        )
        == 2
    )
