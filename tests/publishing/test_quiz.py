"""`minelib quiz`, as the guide gives it."""

import csv
import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from base64 import b64decode
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from minetutor.cli import main
from minetutor.publishing.quiz import printing
from tests.grading.lms import CANVAS, MOODLE
from tests.support import ROOT, missing, needs_teach_extra, released
from tests.test_docs import run_documented, text

pytestmark = pytest.mark.slow

SMALL = "--topics", "retry_wastes", "--questions", "2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    needs_teach_extra()
    monkeypatch.chdir(shutil.copytree(ROOT / "notebooks/coursework", tmp_path / "private"))
    return tmp_path / "private"


def quiz(*arguments):
    main(["quiz", *map(str, arguments)])


def key(name):
    with open(f"quizzes/{name}/key.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pages(name, file="papers"):
    return [page.extract_text() for page in PdfReader(f"quizzes/{name}/{file}.pdf").pages]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_guides_commands_give_papers_for_both_sides_and_a_key_that_git_ignores(folder):
    subprocess.run(["git", "init", "-q"], check=True)
    (folder / "students.csv").write_text("id,last_name,first_name\nada,Li,Ada\nbo,Ek,Bo\n")
    assert len(list(run_documented("minelib quiz", folder, "quiz.md"))) == 3
    untracked = subprocess.check_output(["git", "status", "--porcelain", "-uall"], text=True)
    assert "students.csv" in untracked and "quiz" not in untracked
    codes = list(dict.fromkeys(row["code"] for row in key("week3")))
    sides = [re.search(r"(\d+-\w{8}), side (\d+)", page).groups() for page in pages("week3")]
    assert len(codes) == 30 and [code for code, side in sides if side == "1"] == codes
    assert len(sides) % 2 == 0 and all(
        front[0] == back[0] for front, back in zip(sides[::2], sides[1::2])
    )
    assert (
        len({tuple(row["reason"] for row in key("week3") if row["code"] == code) for code in codes})
        == 30
    )
    printed = "".join(pages("week3", "key"))
    assert all(code in printed for code in codes) and "What the wrong answers mean" in printed
    assert len({row["title"] for row in key("week3")}) == 6


def test_the_same_command_gives_the_same_files_and_a_resit_or_another_clone_does_not(
    folder, tmp_path, monkeypatch
):
    quiz("a", "--papers", 3, *SMALL)
    first, reasons = files(folder / "quizzes/a"), {row["reason"] for row in key("a")}
    shutil.rmtree("quizzes")
    quiz("a", "--papers", 3, *SMALL)
    assert files(folder / "quizzes/a") == first
    quiz("resit", "--papers", 3, *SMALL)
    assert not reasons & {row["reason"] for row in key("resit")}
    monkeypatch.chdir(shutil.copytree(ROOT / "notebooks/coursework", tmp_path / "a student's"))
    quiz("a", "--papers", 3, *SMALL)
    assert not reasons & {row["reason"] for row in key("a")}


def test_papers_that_have_been_made_are_only_ever_added_to(folder):
    roster = folder / "class.csv"
    roster.write_text("id,name\nbo,Bo Ek\ncy,Cy Ng\n")
    quiz("a", "--roster", roster, *SMALL)
    before, printed = key("a"), pages("a")
    roster.write_text("ID;Name\nal;Al Late\nCY;Cy Ng\n")
    (folder / ".quiz-secret/secret").unlink()
    quiz("a", "--roster", roster)
    assert (
        key("a")[:4] == before
        and pages("a")[: len(printed)] == printed
        and key("a")[4]["name"] == "Al Late"
    )
    made = files(folder / "quizzes/a")
    for options in ["--questions", 3], ["--topics", "cascade"]:
        with pytest.raises(
            SystemExit, match=r"made with 2 questions on retry_wastes\. .* another name"
        ):
            quiz("a", "--roster", roster, *options)
    assert files(folder / "quizzes/a") == made
    (folder / "quizzes/a/quiz.json").unlink()
    with pytest.raises(SystemExit, match="missing or damaged"):
        quiz("a", "--roster", roster)


def test_a_quiz_from_the_last_release_stays_as_it_is(folder, tmp_path):
    (folder / "moodle.csv").write_text(MOODLE, "utf-8")
    (folder / "canvas.csv").write_text(CANVAS, "utf-8")
    program = "from minetutor.cli import main; main()"
    command = [sys.executable, "-c", program, "quiz", "a", "--roster", "moodle.csv"]
    environment = os.environ | {"PYTHONPATH": str(released(3, tmp_path / "kit"))}
    subprocess.run([*command, "--questions", "14"], env=environment, check=True)
    made, rows = files(folder / "quizzes/a"), key("a")
    papers, key_pages = pages("a"), pages("a", "key")
    assert "def near(" in "".join(papers)  # which only that release's generators print

    quiz("a", "--roster", "moodle.csv")
    now = files(folder / "quizzes/a")
    assert {name for name in made if now[name] != made[name]} <= {"key.pdf", "papers.pdf"}
    assert pages("a") == papers and pages("a", "key") == key_pages

    quiz("a", "--roster", "canvas.csv")  # Only Di Ito is new.
    assert key("a")[: len(rows)] == rows and pages("a")[: len(papers)] == papers
    late = key("a")[len(rows) :]
    assert [(row["name"], row["title"]) for row in late] == [
        ("Di Ito", row["title"]) for row in rows[:14]
    ]
    assert (folder / "quizzes/a/moodle.xml").read_bytes() == made["moodle.xml"]


def test_batches_join_into_the_same_papers_and_key(monkeypatch):
    quiz("a", "--papers", 5, *SMALL)
    papers, meanings = pages("a"), pages("a", "key")[-1]
    monkeypatch.setattr(printing, "QUESTIONS_IN_BATCH", 4)
    monkeypatch.setattr(printing, "ANSWERS_IN_BATCH", 4)
    quiz("a", "--papers", 5)
    assert pages("a") == papers
    assert PdfReader("quizzes/a/papers.pdf", strict=True).metadata.title == "a"
    key_pages = pages("a", "key")
    assert [page[-1] for page in key_pages] == list("1234") and key_pages[-1][:-1] == meanings[:-1]
    assert re.findall(r"(\d)-\w{8}", "".join(key_pages)) == list("12345")


def test_a_class_from_moodle_and_then_from_canvas_has_one_paper_each(folder, capsys):
    (folder / "moodle.csv").write_text(MOODLE, "utf-8")
    (folder / "canvas.csv").write_text(CANVAS, "utf-8")
    for roster in "moodle.csv", "canvas.csv", "moodle.csv", "canvas.csv":
        quiz("a", "--roster", roster, *SMALL)
    names = [row["name"] for row in key("a")[::2]]
    assert names == ["Zoë Li", "Bo Park", "Bo Park", "'=Cy Diaz", "Di Ito"]
    assert "found by name, and keep the id on their paper: Zoë Li," in capsys.readouterr().out


@pytest.mark.parametrize("writes", range(2, 8))
def test_a_run_that_is_stopped_leaves_no_papers_without_their_key(folder, monkeypatch, writes):
    quiz("a", "--papers", 2, *SMALL)
    allowed = iter(range(writes))

    def interrupted(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="stopped"):
        patch.setattr("os.fsync", interrupted)
        quiz("a", "--papers", 5)
    left = set(files(folder / "quizzes/a"))
    assert "papers.pdf" not in left or {"key.pdf", "key.csv"} <= left
    assert "key.csv" not in left or len(key("a")) == 10
    lengths = {name: len(pages("a", name)) for name in ("papers", "key") if f"{name}.pdf" in left}
    quiz("a", "--papers", 5)
    assert len(key("a")) == 10 and lengths == {name: len(pages("a", name)) for name in lengths}


def test_names_print_in_their_own_letters_and_stay_text(folder):
    names = ["李明", "Ζωή", "Łukasz", "#panic() *x* $y$", "=1+1", "अनु", "ليلى"]
    if not subprocess.getoutput("fc-list :lang=hi") or not subprocess.getoutput("fc-list :lang=zh"):
        missing("needs fonts for Chinese and Hindi")
    (folder / "c.csv").write_text(
        "id,first_name\n" + "".join(f"s{n},{x}\n" for n, x in enumerate(names)), "utf-8"
    )
    quiz("a & #b", "--roster", "c.csv", *SMALL)
    assert (
        all(name in "".join(pages("a & #b")) for name in names[:6])
        and key("a & #b")[8]["name"] == "'=1+1"
    )
    assert (
        ElementTree.parse("quizzes/a & #b/moodle.xml")
        .findtext(".//category/text")
        .startswith("top/a & #b/")
    )
    (folder / "c.csv").write_text("id,first_name\na,Al\nb,\U00013000\U0010fffd\nc,Cy\n", "utf-8")
    with pytest.raises(
        SystemExit, match="no font on this computer has all the letters of '\U00013000"
    ):
        quiz("b", "--roster", "c.csv")


def test_each_lms_gets_a_pool_for_each_question_with_pictures_and_feedback():
    quiz("a", "--papers", 1, "--topics", "counting_bug,additions", "--questions", 2)
    moodle = ElementTree.parse("quizzes/a/moodle.xml").getroot()
    assert [q.get("type") for q in moodle] == [
        "category",
        *["multichoice"] * 20,
        "category",
        *["numerical"] * 20,
    ]
    right = []
    for question in moodle.findall("question[questiontext]"):
        picture, page = question.find("questiontext/file"), question.findtext("questiontext/text")
        assert (
            f'<img src="@@PLUGINFILE@@/{picture.get("name")}" alt="A board of 4 rows and 5 columns. Row 0: '
            in page
        )
        assert b64decode(picture.text)[1:4] == b"PNG" and question.findtext("generalfeedback/text")
        [answer] = question.findall("answer[@fraction='100']")
        assert [
            bool(x.findtext("feedback/text")) for x in question.findall("answer[@fraction='0']")
        ] == [True] * 3
        right.append((page.partition("<img")[0], answer.findtext("text")))

    archive = zipfile.ZipFile("quizzes/a/canvas.zip")
    listed = [
        x.get("href")
        for x in ElementTree.fromstring(archive.read("imsmanifest.xml")).findall(".//{*}file")
    ]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    canvas, found = ElementTree.parse(io.BytesIO(archive.read(listed[0]))), []
    groups = canvas.findall(".//{*}section/{*}section")
    assert [(g.findtext(".//{*}selection_number"), len(g.findall("{*}item"))) for g in groups] == [
        ("1", 20)
    ] * 2
    for item in canvas.findall(".//{*}item"):
        page = item.findtext("{*}presentation/{*}material/{*}mattext")
        assert (
            unquote(re.search('src="(.*?)"', page)[1]).removeprefix("$IMS-CC-FILEBASE$/") in listed
        )
        [answer] = [
            x.findtext(".//{*}varequal") for x in item.findall(".//{*}respcondition[{*}setvar]")
        ]
        choice = item.findtext(f".//{{*}}response_label[@ident='{answer}']//{{*}}mattext")
        found.append((page.partition("<img")[0], choice or answer))
        links = {x.get("linkrefid") for x in item.findall(".//{*}displayfeedback")}
        assert links == {x.get("ident") for x in item.findall("{*}itemfeedback")} and len(
            links
        ) == (4 if choice else 2)
        # Canvas takes every number here for a right one.
        assert choice or len(item.findall(".//{*}varequal")) == 1
    assert found == right


def test_an_instructors_generator_is_set_and_its_papers_outlast_a_change_to_it(tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "mine.py").write_text(
        source := re.search(r"(?s)```python\n(.*?)```", text("quiz.md"))[1]
    )
    quiz("a", "--papers", 2, "--lessons", own, "--topics", "Indexing", "--questions", 1)
    before = key("a")
    (own / "mine.py").write_text(source.replace("9)", "8)"))
    quiz("a", "--papers", 3, "--lessons", own)
    assert key("a")[:2] == before and len(key("a")) == 3
    with pytest.raises(SystemExit, match="Does it need --lessons"):
        quiz("a", "--papers", 4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a", "--papers", 10**9], "from 1 to 1,000 papers"),
        (["a", "--papers", 0], "from 1 to 1,000 papers"),
        (["a", "--papers", 1, "--questions", 21], "from 1 to 20 questions"),
        (["../a", "--papers", 1], "cannot be '../a'"),
        (["a", "--papers", 1, "--topics", "casade"], "Did you mean 'cascade'"),
        (["a", "--roster", "nbgrader_config.py"], "is not a roster"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(folder, arguments, words):
    with pytest.raises(SystemExit, match=re.escape(words)):
        quiz(*arguments)
    assert not list(folder.glob("*quiz*"))
