import csv
import html
import io
import os
import re
import zipfile
from pathlib import Path

import pytest

from minetutor import Exercise, Question, ask, check, hint, solution
from minetutor.cli import main
from minetutor.publishing.report import collecting
from minetutor.student.folder import RECORD
from minetutor.student.record import Entry
from tests.course.words import write_notebook
from tests.publishing.made_up_class import write_class

PASSED = Entry("attempt", "reveal", verdict="right").line()


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(path):
    main(["report", str(path), "--output", "out"])
    with open("out/report.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}, Path(
            "out/report.html"
        ).read_text("utf-8")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_zip(files):
    Path("class.zip").write_bytes(zipped(files))
    return "class.zip"


def as_folder(files):
    for name, content in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_bytes(content)
    return "class"


def part(page, name):
    return html.unescape(re.search(rf'(?s)<(\w+)[^>]* id="{name}".*?</\1>', page)[0])


def test_a_small_class_from_its_own_folders(tmp_path, monkeypatch):
    def first_row(B):
        return B[0].count("m")

    def right(B):
        return str(B).count("m")

    Path("own").mkdir()
    Path("own/extra.py").write_text("from minetutor import Exercise\nExercise('top_row', len)")
    steps = {
        "zoë": [first_row, right],
        "yusuf": [solution, right],
        "xavier": [first_row, hint],
        "wanda": [],
    }
    for student in steps:
        main(["start", f"homes/{student}/my-course", "--no-launch", "--lessons", "own"])
        with monkeypatch.context() as patch:
            patch.chdir(f"homes/{student}/my-course")
            for step in steps[student]:
                step("total_mines") if step in (hint, solution) else check("total_mines", step)
    rows, page = report("homes")
    assert [
        (name, row["total_mines"], row["passed"], row["stuck on"]) for name, row in rows.items()
    ] == [
        ("wanda", "not started", "0", ""),
        ("xavier", "stuck", "0", "total_mines"),
        ("yusuf", "passed after the solution", "1", ""),
        ("zoë", "passed", "1", ""),
    ]
    assert rows["wanda"]["extra:top_row"] == "not started" and "top_row" in part(page, "grid")
    assert re.findall("<tr><td>(\\w+)", part(page, "stuck")) == [
        "xavier"
    ] and "def first_row" in part(page, "stuck")
    public = html.unescape(Path("out/projector.html").read_text("utf-8"))
    assert "This board has 1 mine at (1, 0)." in public and "; yours" not in public
    assert "2 students, 1 still stuck" in public and '<img alt="Input (2×1)' in public
    assert not [
        word for word in [*steps, "homes", "def "] if word in re.sub('src="[^"]*"', "", public)
    ]
    assert not re.search(r'(src|href)="(?!data:|projector)|<script|url\(', page)


def test_the_projected_page_has_no_students_words(monkeypatch):
    def raises(B):
        raise ValueError("Zebra")

    def forgets(B):
        zebra = 0
        for row in B:
            zebra = row.count("m")
        return zebra

    answers = [
        lambda B: "Zebra",
        lambda B: [["Zebra" for _ in row] for row in B],
        lambda B: print("Zebra"),
    ]
    for n, answer in enumerate([*answers, raises, forgets] * 2):
        main(["start", f"homes/zebra{n}", "--no-launch"])
        with monkeypatch.context() as patch:
            patch.chdir(f"homes/zebra{n}")
            check("total_mines", answer), check("count_cardinal", answer)
            check(Exercise("zebra", abs, cases=[1]), lambda x: print(x))
            ask(Question("zebra", "Zebra?", 1))._take("answer", "2")
    page, public = report("homes")[1], Path("out/projector.html").read_text("utf-8")
    assert "Zebra" in page.partition("The commonest")[2] and public.count('class="mistake"') > 2
    assert "zebra" not in public.lower() and "href" not in public


def test_an_assignments_visible_checks_are_no_exercises_of_the_course(monkeypatch):
    write_notebook(Path("own/week9.ipynb"), ["check(Exercise('warmup', abs, cases=[1]), abs)"])
    main(["start", "homes/ada", "--no-launch", "--lessons", "own"])
    with monkeypatch.context() as patch:
        patch.chdir("homes/ada")
        # As on the site, the kernel does not know its notebook.
        check(Exercise("warmup", abs, cases=[1]), abs)
        check(Exercise("count_wrapped", examples=[(1, 1)]), abs)
        check(Exercise("count_bricks", examples=[(1, 2)]), abs)
    rows, page = report("homes")
    assert (rows["ada"]["passed"], rows["ada"]["stuck on"], rows["ada"]["notebook:warmup"]) == (
        "1",
        "",
        "passed",
    )
    assert not re.search("count_wrapped|count_bricks", page + str(rows))


@pytest.mark.parametrize("route", [as_zip, as_folder])
def test_records_with_no_line_in_common_are_different_students(route):
    names = [RECORD, "minelib-record (1).jsonl", "minelib-record (2).jsonl"]
    rows, _ = report(
        route({name: Entry("hint", "reveal", hint=n).line() for n, name in enumerate(names)})
    )
    assert sorted(rows) == sorted(names)


@pytest.mark.parametrize("route", [as_zip, as_folder])
def test_a_hand_in_with_no_record_is_listed(route):
    rows, page = report(route({"eve.txt": PASSED, "fay.ipynb": b"{}", "gus/notes.txt": b"Notes"}))
    assert list(rows) == ["eve"] and re.findall("<tr><td>(.*)<td>", part(page, "skipped")) == [
        "fay.ipynb",
        "gus",
    ]


def test_a_hint_left_in_a_finished_exercise_does_not_hide_being_stuck():
    lines = [
        PASSED,
        Entry("attempt", "uncover", verdict="wrong").line(),
        Entry("hint", "reveal", hint=1).line(),
    ]
    assert report(as_zip({"ada.jsonl": b"".join(lines)}))[0]["ada"]["stuck on"] == "uncover"


@pytest.mark.parametrize("route", [as_zip, as_folder])
@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ([f"home/ada/my-course/{RECORD}", f"home/bo/my-course/{RECORD}"], ["ada", "bo"]),
        ([f"ada/work/cs1/{RECORD}", f"bo/work/cs1/{RECORD}"], ["ada", "bo"]),
        ([f"cs_101_2026_v1.0/{name}/{RECORD}" for name in ("ada", "bo")], ["ada", "bo"]),
        (
            [f"mon/ada/{RECORD}", f"mon/bo/{RECORD}", f"tue/ada/{RECORD}"],
            ["mon/ada", "mon/bo", "tue/ada"],
        ),
        (
            ["ada.jsonl", f"Bo Li - {RECORD}", "cy-minelib-record (1).jsonl.txt"],
            ["ada", "Bo Li", "cy"],
        ),
        (
            [f"Ada Ó_17_assignsubmission_file/{RECORD}", f"Bo_18_assignsubmission_file_{RECORD}"],
            ["Ada Ó", "Bo"],
        ),
        ([f"Bo_{n}_assignsubmission_file_/{RECORD}" for n in (1, 2)], ["Bo (1)", "Bo (2)"]),
        ([f"liada_17_901_{RECORD}", "libo_LATE_18_902_minelib-record-1.jsonl"], ["liada", "libo"]),
        ([f"ada/{RECORD}", "ada/minelib-record (1).jsonl", f"__MACOSX/ada/._{RECORD}"], ["ada"]),
        ([f"ada/{RECORD}", "ada/.ipynb_checkpoints/minelib-record-checkpoint.jsonl"], ["ada"]),
        ([RECORD], ["class"]),
    ],
)
def test_whose_record_it_is(route, paths, names):
    rows, _ = report(route(dict.fromkeys(paths, PASSED)))
    assert [(name, row["reveal"]) for name, row in rows.items()] == [
        (name, "passed") for name in names
    ]


@pytest.mark.parametrize("route", [as_zip, as_folder])
def test_a_student_may_hand_in_a_zip_of_their_folder(route):
    inner = zipped({f"my-course/{RECORD}": PASSED, "my-course/00-play.ipynb": b"{}"})
    assert list(
        report(route({"Ada_1_assignsubmission_file/my-course.zip": inner, "bo.zip": inner}))[0]
    ) == [
        "Ada",
        "bo",
    ]


@pytest.mark.parametrize("route", [as_zip, as_folder])
def test_a_damaged_file_is_listed_and_skipped(route, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_RECORD", 100_000)
    many = b"".join(Entry("hint", f"a:{n}").line() for n in range(301))
    damaged = {"empty": b"", "binary": bytes(range(256)), "large": PASSED * 2000, "many": many}
    fine = {
        "cut": PASSED + PASSED[:30],
        "notepad": PASSED.decode().replace("\n", "\r\n").encode("utf-16"),
    }
    files = {f"{name}/{RECORD}": content for name, content in (damaged | fine).items()}
    rows, page = report(route(files | {"torn.zip": b"PK\3\4", "cut/other.jsonl": b'{"a": 1}'}))
    assert {name: row["reveal"] for name, row in rows.items()} == dict.fromkeys(fine, "passed")
    assert sorted(re.findall(r"<tr><td>(\w+)", part(page, "skipped"))) == sorted(
        [*damaged, "cut", "torn"]
    )


@pytest.mark.skipif(os.name != "posix", reason="it makes links and pipes")
def test_a_students_links_and_pipes_are_not_followed():
    as_folder({f"ada/{RECORD}": PASSED, "bo/notes": b"", "cy/notes": b""})
    Path("class/bo", RECORD).symlink_to(Path("class/ada", RECORD).resolve())
    os.mkfifo(f"class/cy/{RECORD}")
    rows, page = report("class")
    assert list(rows) == ["ada"] and part(page, "skipped").count("not a file") == 2


def test_names_and_code_stay_text_and_nothing_is_run():
    tag = "<script>open('ran', 'w')</script>"
    boards = [{"title": tag, "grid": [[tag, "$\\", "", " ", 1e999]]}]
    texts = dict.fromkeys(["mistake", "advice", "input", "details", "problem"], tag)
    entry = Entry(
        "attempt",
        f"={tag}:{tag}",
        verdict="wrong",
        code="open('ran', 'w') # </pre>\udc80",
        boards=boards,
        **texts,
    )
    odd = [
        Entry("attempt", "reveal", mistake=str(n), boards=[b])
        for n, b in enumerate([1, {"grid": [[1]], "mark": [7]}])
    ]
    files = {
        f"{name}/{RECORD}": b"".join(e.line() for e in [*odd, entry])
        for name in ("=1+1", "<img src=x>")
    }
    rows, page = report(as_zip(files))
    assert list(rows) == ["<img src=x>", "'=1+1"] and rows["'=1+1"]["stuck on"].startswith("'=")
    assert not [cell for cell in rows["'=1+1"] if cell.startswith("=")]
    assert "<script" not in page and "<img src=x" not in page and "&lt;/pre&gt;" in page
    assert sorted(os.listdir()) == ["class.zip", "out"]


def test_a_zip_writes_nothing_and_cannot_unpack_past_its_limit(tmp_path, monkeypatch):
    Path("deep").mkdir()
    monkeypatch.chdir("deep")
    rows, _ = report(as_zip({f"../ada/{RECORD}": PASSED, f"{tmp_path}/bo/{RECORD}": PASSED}))
    assert (
        len(rows) == 2
        and os.listdir(tmp_path) == ["deep"]
        and sorted(os.listdir()) == ["class.zip", "out"]
    )
    rows, page = report(
        as_zip({f"ada/{RECORD}": PASSED, "bo.zip": bytes(collecting.MOST_INNER_ZIP + 1)})
    )
    assert list(rows) == ["ada"] and "larger than 100 MB" in part(page, "skipped")
    monkeypatch.setattr(collecting, "MOST_UNPACKED", 3_000_000)
    for files in (
        {f"{n}/{RECORD}": PASSED + b" " * 10**6 for n in range(3)},
        {"a.zip": bytes(4 * 10**6)},
    ):
        with pytest.raises(SystemExit, match="more than 3 MB"):
            report(as_zip(files))
    Path("odd.zip").write_bytes(zipped({RECORD: PASSED}, zipfile.ZIP_BZIP2))
    with pytest.raises(SystemExit, match="compressed in an unusual way"):
        report("odd.zip")


def test_no_records_is_an_error():
    for path, words in ("nowhere", "no folder or file"), (as_folder({"a.txt": b""}), "no record"):
        with pytest.raises(SystemExit, match=words):
            report(path)
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_class_of_240(tmp_path):
    write_class(tmp_path / "homes", 240)
    rows, page = report("homes")
    counts = [int(n) for n in re.findall(r"· (\d+) students", page)]
    assert len(rows) == part(page, "grid").count('scope="row"') == 240
    assert len(counts) == 10 and counts == sorted(counts, reverse=True)
    name = re.search(r"</code>: ([\w ]+)", page)[1].replace(" ", "_")
    exercise = re.search(r"<h3><code>(\w+)", page)[1]
    records = [path.read_text("utf-8") for path in tmp_path.rglob(RECORD)]
    assert counts[0] == sum(
        bool(re.search(f'"{exercise}".*"mistake": "{name}"', text)) for text in records
    )
