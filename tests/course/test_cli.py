"""The command's help, and the two ways to install it outside a checkout."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from minetutor.cli import main
from minetutor.publishing.lecture.present import find_deck
from tests.refresh import NOTEBOOKS
from tests.support import ROOT, missing

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
PROJECTS = ["bot-league.ipynb", "elsewhere.ipynb", "honeycomb.ipynb"]
DECKS = ["1-counting.ipynb", "2-placement.ipynb", "3-cascade.ipynb"]


def run(*command, **options):
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("flag", "words"), [("--help", "copy the lessons"), ("--version", "minelib 20")]
)
def test_help_and_version(flag, words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments", [["report", ""], ["report", ".", "--output", ""], ["quiz", "a", "--roster", ""]]
)
def test_an_empty_path_is_refused_in_a_sentence(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="a path is empty"):
        main(arguments)


@pytest.fixture(scope="module")
def uv():
    return shutil.which("uv") or missing("installing is tested with uv, which is not on PATH")


@pytest.fixture(scope="module")
def wheel(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # by way of the source archive, so that is tested too
    run(uv, "build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_url(tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for command in (
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.com commit -m test",
    ):
        run("git", *command.split(), cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.slow
def test_the_wheel_has_the_lessons_and_decks_but_no_coursework(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        assert [
            Path(name).name for name in names if name.endswith(".ipynb")
        ] == LESSONS + DECKS + PROJECTS
        assert {"deck.js", "conf.json", "oral.html.jinja"} <= {Path(name).name for name in names}
        assert {path.relative_to(ROOT).as_posix() for path in ROOT.glob("minelib/**/web/*")} <= set(
            names
        )
        assert all(name.startswith(("minelib", "mineview", "minetutor")) for name in names)
        everything = b"".join(map(archive.read, names))
    assert not any(
        secret in everything for secret in (b"count_wrapped", b"BEGIN SOLUTION", b"HIDDEN TESTS")
    )


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it stands in for the browser with a shell script")
@pytest.mark.parametrize("route", ["wheel", "git_url"])
def test_an_installed_kit_starts_outside_the_checkout(route, request, uv, tmp_path):
    scripts = tmp_path / "env" / "bin"
    run(uv, "venv", "--python", sys.executable, scripts.parent, cwd=tmp_path)
    run(
        uv,
        "pip",
        "install",
        "--python",
        scripts / "python",
        request.getfixturevalue(route),
        cwd=tmp_path,
    )
    use = "from minelib import *; from minetutor import *; "
    use += "print(repr(play(Board.parse('m_'))), check('on_board', max).status)"
    assert run(scripts / "python", "-c", use, cwd=tmp_path).endswith("- - crashed\n")

    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    (tmp_path / "jupyter_server_config.json").write_text(
        '{"ServerApp": {"port": 0, "use_redirect_file": false}}'
    )
    env = (
        os.environ
        | {"BROWSER": str(browser)}
        | {f"JUPYTER_{n}_DIR": str(tmp_path) for n in ("CONFIG", "RUNTIME")}
    )
    server = subprocess.Popen([scripts / "minelib", "start", "course"], cwd=tmp_path, env=env)
    try:
        for _ in range(600):
            if opened.exists() or server.poll() is not None:
                break
            time.sleep(0.1)
    finally:
        server.terminate()
        server.wait(30)
    assert f"/lab/tree/{LESSONS[0]}" in opened.read_text()
    assert sorted(path.name for path in (tmp_path / "course").glob("*.ipynb")) == LESSONS
    run(scripts / "minelib", "update", "course", cwd=tmp_path)
    assert "Students: 1," in run(scripts / "minelib", "report", "course", cwd=tmp_path)


@pytest.mark.parametrize("name", ["cascade", "Cascade", "3", "3-cascade", "3-cascade.ipynb"])
def test_a_deck_is_found_by_name(name):
    assert find_deck(name) == find_deck(str(ROOT / "notebooks" / "lectures" / DECKS[2]))


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        ("cascde", "Did you mean 'cascade'"),
        ("README.md", "cannot present"),
        ("notebooks/00-play.ipynb", "is not a deck"),
    ],
)
def test_what_is_not_a_deck_is_refused(deck, reason, monkeypatch):
    monkeypatch.chdir(ROOT)
    with pytest.raises(ValueError, match=reason):
        find_deck(deck)
