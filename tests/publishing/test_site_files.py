"""What `minelib site` writes, and what its kernel does before each cell."""

import gzip
import json
import re
import sys
import zipfile
from base64 import b64decode
from urllib.parse import unquote

import nbformat
import pytest

from minetutor.cli import main
from minetutor.student.browser import LARGE, Loader
from minetutor.student.outline import names_given_to, text_of
from tests.browser.site import course_of, needs_site_extra, small_pyodide
from tests.course.words import write_notebook
from tests.refresh import NOTEBOOKS
from tests.support import ROOT


class Kernel:
    """The loader, where only some libraries can be had."""

    def __init__(self, *available):
        self.available, self.asked, self.names = available, [], {}
        self.loader = Loader(self.load, self.names)

    async def load(self, library):
        self.asked.append(library)
        return library in self.available

    def run(self, source):
        """The library that this cell is skipped for, if any."""
        coroutine = self.loader(source.splitlines(keepends=True))
        with pytest.raises(StopIteration) as end:
            coroutine.send(None)
        lines = "".join(end.value.value)
        return None if lines == source else re.search(r"it needs (\w+)", lines)[1]


@pytest.mark.parametrize(
    ("source", "libraries"),
    [
        ("from minelib.display import plot, slider\nshow(board)", []),
        ("def f():\n    return plot('T', 'x', 'y')", ["matplotlib"]),
        ("%time x = 1\nfrom minelib import arrays", ["numpy"]),
        ("arrays.min_clicks(stack)", ["scipy"]),
        ("from minelib.arrays import cascade", ["numpy", "scipy"]),
        ("check('mask_from', f)", ["numpy"]),
        ("import matplotlib.pyplot as plt", ["matplotlib"]),
        ("def broken(:", []),
    ],
)
def test_a_library_is_loaded_when_a_cell_needs_it(source, libraries):
    kernel = Kernel(*LARGE)
    assert (kernel.run(source), kernel.asked) == (None, libraries)


def test_a_cell_that_needs_a_skipped_cell_is_skipped_too_until_that_has_run():
    kernel = Kernel()
    cells = (
        "from scipy import stats\nscores = 1",
        "def top(): return max(scores)",
        "top()",
        "def f(scores): return scores",
        "plot()",
    )
    assert list(map(kernel.run, cells)) == ["SciPy", "SciPy", "SciPy", None, None]
    kernel.names["scores"] = 1
    assert kernel.run(cells[1]) is None


@pytest.mark.slow
def test_the_default_site_asks_pyodides_distribution_only_for_what_it_has(
    tmp_path, tmp_path_factory, capsys
):
    lock = json.loads((small_pyodide() / "pyodide-lock.json").read_text())["packages"]
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    (tmp_path / ".git").mkdir()
    own = course_of(tmp_path_factory.mktemp("own"), "mine")
    write_notebook(own / "mine.ipynb", ["# Mine"])
    main(["site", str(tmp_path), "--lessons", str(own)])
    (tmp_path / "CNAME").write_text("mine")
    main(["site", str(tmp_path)])
    assert "shows a fault" not in capsys.readouterr().out
    assert not list(tmp_path.rglob("mine.*")) and PYODIDE_CDN_URL in (
        tmp_path / "index.html"
    ).read_text("utf-8")
    assert (
        (tmp_path / "CNAME").exists()
        and (tmp_path / ".git").exists()
        and not (tmp_path / "static/pyodide").exists()
    )
    config = json.loads((tmp_path / "jupyter-lite.json").read_text())["jupyter-config-data"]
    [kernel] = config["litePluginSettings"].values()
    assert "pyodideUrl" not in kernel and len(config["federated_extensions"]) == 5
    worker = tmp_path / "extensions/@jupyterlite/pyodide-kernel-extension/static"
    named = [name for name in kernel["loadPyodideOptions"]["packages"] if not name.endswith(".whl")]
    wheels = [
        worker / name.partition("?")[0]
        for name in kernel["loadPyodideOptions"]["packages"]
        if name.endswith(".whl")
    ]
    assert {*named, *LARGE} <= set(lock) and "pillow" in lock["matplotlib"]["depends"]
    assert len(wheels) == len(list(tmp_path.glob("wheels/*.whl"))) == 6

    served = [path for path in (tmp_path / "files").rglob("*") if path.is_file()]
    handed_out = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("projects/*.ipynb")]
    assert sorted(path.name for path in served) == sorted(path.name for path in handed_out)
    assert not any(cell.get("outputs") for path in served for cell in nbformat.read(path, 4).cells)
    everything = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    for lesson in handed_out:
        page = (tmp_path / "read" / f"{lesson.stem}.html").read_text(encoding="utf-8")
        body = page[page.index("<body>") : page.index('<script type="module">')]
        assert len(page.encode()) < 1_000_000
        assert body.count("<img alt=") >= lesson.read_text(encoding="utf-8").count("<img alt=")
        for file, anchor in re.findall(r'<a [^>]*href="([^":#?]*)(?:\?[^"]*)?#?([^":]*)"', body):
            target = (tmp_path / "read" / file).read_text(encoding="utf-8") if file else body
            assert not anchor or f'id="{unquote(anchor)}"' in target
        names = names_given_to("check", text_of(nbformat.read(lesson, 4), "code"))
        assert set(re.findall(r"Do (\w+) in the notebook", body)) == set(names)
        everything += [
            gzip.decompress(b64decode(data)) for data in re.findall('gzip">(.*?)<', body)
        ]
    everything += [
        archive.read(name)
        for archive in map(zipfile.ZipFile, wheels)
        for name in archive.namelist()
    ]
    for secret in (
        b"count_wrapped",
        b"BEGIN SOLUTION",
        bytes(ROOT),
        bytes(tmp_path),
        sys.prefix.encode(),
    ):
        assert not any(secret in content for content in everything), secret


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["full"], "has other files in it"),
        (["new", "--pyodide", "full"], "a folder with pyodide.mjs"),
        (["new", "--pyodide", "full/notes"], "could not build the site"),
        (
            ["new", "--lessons", str(NOTEBOOKS / "coursework/source/counting")],
            "that students may have",
        ),
    ],
)
def test_bad_input_gets_a_sentence_and_writes_nothing(tmp_path, monkeypatch, arguments, words):
    needs_site_extra()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes").write_text("mine")
    with pytest.raises(SystemExit, match=words):
        main(["site", *arguments])
    assert [path.name for path in tmp_path.rglob("*")] == ["full", "notes"]
