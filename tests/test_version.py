"""Each changed build has a later version, wherever it is built from."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from packaging.version import Version

from tests.support import ROOT, missing

LESSON = "notebooks/00-play.ipynb"
FILES = [".gitattributes", ".gitignore", "README.md", "pyproject.toml", "version.txt"]
FILES += ["minetutor/version.py", "notebooks/course.toml", LESSON]
COMMITTED = Version("2024.2.3.40506")


def git(folder, *arguments, date="2024-02-03T06:05:06+02:00"):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
    environment = os.environ | {"GIT_COMMITTER_DATE": date}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def version_in(folder):
    script = "import runpy; print(runpy.run_path('minetutor/version.py')['source_version']())"
    return Version(subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True))


def edit(file, seconds_from_now):
    file.write_bytes(file.read_bytes() + b"\n")
    time = file.stat().st_mtime + seconds_from_now
    os.utime(file, (time, time))


@pytest.fixture
def clone(tmp_path):
    """A small part of the kit, with two commits."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    folder = tmp_path / "clone"
    for name in FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "version.txt").write_text("$Format:%ct$\n")  # as it is in a clone
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "first", date="2023-01-01T00:00:00Z")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "second")
    return folder


@pytest.fixture
def shallow_clone(clone, tmp_path):
    git(tmp_path, "clone", "--depth=1", clone.as_uri(), "shallow")
    return tmp_path / "shallow"


@pytest.fixture
def archive(clone, tmp_path):
    git(clone, "archive", "--output", tmp_path / "kit.zip", "HEAD")
    shutil.unpack_archive(tmp_path / "kit.zip", clone / "unpacked")  # inside another repository
    git(clone, "commit", "--allow-empty", "-m", "third", date="2025-01-01T00:00:00Z")
    return clone / "unpacked"


@pytest.mark.parametrize("source", ["clone", "shallow_clone", "archive"])
def test_the_version_is_the_commits_time_and_each_edit_raises_it(source, request):
    folder = request.getfixturevalue(source)
    (folder / "notes.txt").write_text("no part of the kit")
    assert version_in(folder) == COMMITTED
    edit(folder / LESSON, 10)
    corrected = version_in(folder)
    edit(folder / LESSON, 20)
    assert COMMITTED < corrected < version_in(folder)


def test_a_commit_a_new_lesson_and_a_deleted_one_each_raise_it(clone):
    git(clone, "commit", "--allow-empty", "-m", "third", date="2024-02-03T10:00:00Z")
    committed = version_in(clone)
    assert committed == Version("2024.2.3.100000") > COMMITTED
    shutil.copy(clone / LESSON, clone / "notebooks/09-new.ipynb")
    assert version_in(clone) > committed
    (clone / "notebooks/09-new.ipynb").unlink()
    (clone / LESSON).unlink()
    assert version_in(clone) > committed


def test_a_plain_copy_has_the_time_of_its_files(clone, tmp_path):
    copy = shutil.copytree(clone, tmp_path / "copy", ignore=shutil.ignore_patterns(".git"))
    copied = version_in(copy)
    edit(copy / LESSON, 10)
    assert COMMITTED < copied < version_in(copy)


@pytest.mark.slow
def test_a_wheel_an_sdist_and_a_git_url_agree_and_a_correction_is_an_upgrade(clone, tmp_path):
    uv = shutil.which("uv") or missing("building is tested with uv, which is not on PATH")

    def run(*arguments):
        subprocess.run([uv, *arguments], cwd=tmp_path, check=True)

    def installed():
        [info] = tmp_path.glob("installed/*.dist-info")
        return Version(info.stem.removeprefix("minelib-"))

    install = "pip", "install", "--no-deps", "--python", sys.executable, "--target", "installed"
    run(*install, f"git+{clone.as_uri()}")
    assert installed() == COMMITTED

    run("build", "--out-dir", "dist", clone)  # The wheel is built from the sdist.
    assert (tmp_path / f"dist/minelib-{COMMITTED}.tar.gz").exists()
    with zipfile.ZipFile(tmp_path / f"dist/minelib-{COMMITTED}-py3-none-any.whl") as wheel:
        assert "minetutor/version.py" in wheel.namelist()

    edit(clone / LESSON, 0)
    run("build", "--wheel", "--out-dir", "dist", clone)
    run(*install, "--upgrade", "--no-index", "--find-links", "dist", "minelib")
    assert installed() == version_in(clone) > COMMITTED


def test_the_changelogs_headings_are_versions_with_the_newest_first():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    versions = [Version(word) for word in re.findall(r"^## (\S+)", changelog, re.MULTILINE)]
    assert len(versions) > 1 and versions == sorted(set(versions), reverse=True)
