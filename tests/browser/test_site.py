"""The site, built by the command and served as plain files under a sub-path."""

import csv
import re
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.cli import main
from minetutor.publishing.site.lite import link
from minetutor.student.folder import RECORD
from minetutor.student.record import Entry
from tests.browser.lab import Student
from tests.browser.site import bring, build_released, course_of, download
from tests.browser.test_asking import answer_by_clicking, follow_the_link_to_sets
from tests.browser.test_coming_back import REVEAL, TOTAL, expect_widgets
from tests.browser.test_projects import race_a_bot, solve
from tests.browser.test_watch import step_through_a_wrap
from tests.course.kit import COURSE
from tests.course.words import write_course
from tests.refresh import NOTEBOOKS
from tests.support import cells_of, first_board, sampled

pytestmark = pytest.mark.slow

LESSON_01 = "01-counting.ipynb"
HINT = "from minetutor import hint\n"
ERRORS = '.jp-OutputArea [data-mime-type="application/vnd.jupyter.stderr"], .jp-OutputArea .jp-RenderedError'


def follow(student, title, tabs=(1,)):
    student.page.get_by_role("link", name=re.compile(f"^Work on .*{title}")).click()
    student.wait_for_kernel()
    assert student.page.locator(".jp-NotebookPanel").count() in tabs


@pytest.mark.parametrize(
    "others",
    sampled(
        [
            ["02", "explore"],
            ["01", "03", "03b", "03c", "04", "04b", "05", "05b", "06", "07", "python"],
        ],
        2,
    ),
)
@pytest.mark.exhaustive
def test_lessons_00_to_07_run_and_a_game_can_be_won(site, others):
    site.build()
    with site.visit() as student:
        follow(student, "00 · Play")
        student.run_all()
        board = student.board("play(game)")
        for cell in sorted(cells_of(9, 9), key=(4, 4).__ne__):
            if (
                cell not in first_board().mines
                and board.cell(*cell).get_attribute("data-symbol") == "-"
            ):
                board.cell(*cell).click()
        expect(board.status).to_contain_text("You won")
        expect_widgets(student, live=8, pictures=0)
        assert not site.has_sent("numpy") and not site.has_sent("matplotlib-3")
        for path in (next(NOTEBOOKS.glob(f"{start}[-.]*")) for start in others):
            student.save()
            student.page.goto(site.url)
            [part] = [part for part in COURSE if part.notebook == path.name]
            follow(student, re.escape(part.title))
            student.run_all()
            expect(student.notebook.locator(ERRORS)).to_have_count(0)
            # This Pyodide has no matplotlib, so each cell that plots says so, and no other does.
            code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
            plots = sum("plt." in cell.source for cell in code)
            outputs = student.notebook.locator(".jp-OutputArea")
            expect(outputs.filter(has_text="This cell was skipped")).to_have_count(plots)
            assert site.has_sent("matplotlib-3") or not plots


def new_tab(student, url):
    other = Student(student.page.context.new_page())
    other.page.goto(url)
    return other


def toasts(student):
    return student.page.locator(".Toastify")


def test_work_survives_a_closed_tab_two_tabs_and_a_rebuild_and_can_be_carried_and_handed_in(
    site, tmp_path
):
    own = course_of(tmp_path / "own", "00-play", "01-counting")
    (own / "extra.py").write_text(
        "from minetutor import Exercise\nExercise('rows', len, hints=['Count the rows.'])"
    )
    site.build("--lessons", own)
    with site.visit() as first:
        first.page.get_by_role("button", name="Download my work").click()
        expect(first.page.locator("#outcome")).to_contain_text("no work of yours yet")
        follow(first, "01 · Counting")
        first.run("from minetutor import")
        wrong = TOTAL.replace("in B)", "in B[:1]) # é×")
        expect(first.run("def total_mines", wrong)).to_contain_text(
            "This board has 1 mine at (1, 0)"
        )
        expect(first.run("def diagonal", HINT + "hint('rows')")).to_contain_text("Count the rows.")

        second = new_tab(first, site.url)
        expect(second.page.locator("#next")).to_have_text("Continue with 01 · Counting")
        last_week = download(second.page, tmp_path / "last week")
        follow(second, "01 · Counting")
        expect(first.page.get_by_text("Another tab has taken 01-counting.ipynb")).to_be_visible()
        expect(second.cell("def total_mines")).to_contain_text("B[:1]")
        second.run("from minetutor import")

        # Both tabs still have a Python, and now write to the record at once.
        first.open("00-play.ipynb")
        flood = "from minetutor import *\nfor n in range(25): solution(Exercise(f'TAB{n}', abs, cases=[1]))\n6 * 7"
        outputs = [
            first.run("play(game)", flood.replace("TAB", "a")),
            second.run("def diagonal", flood.replace("TAB", "b")),
        ]
        for output in outputs:
            expect(output).to_contain_text("42", timeout=60_000)

        corrected = nbformat.read(NOTEBOOKS / LESSON_01, 4)
        corrected.cells[0].source += "\n\nThis is the corrected lesson."
        nbformat.write(corrected, own / LESSON_01)
        site.build("--lessons", own)

        second.run("def diagonal", "while True: pass")
        expect(second.page.locator("#jp-main-statusbar")).to_contain_text("| Busy")
        second.notebook.get_by_role("button", name="Interrupt the kernel").click()
        expect(toasts(second)).to_contain_text("Stopped.")
        second.wait_for_kernel()
        second.run("from minetutor import")
        expect(second.run("def total_mines", TOTAL + " # mine")).to_contain_text(
            "total_mines: right.", timeout=60_000
        )
        second.page.close()

    with site.visit() as student:
        expect(student.page.get_by_role("listitem").nth(1)).to_contain_text(
            "1 of 8 exercises passed"
        )
        # The first tab may have been the last to save its layout.
        follow(student, "01 · Counting", tabs=(1, 2))
        expect(toasts(student)).to_contain_text(
            "Updated 01-counting.ipynb, keeping 2 cells of yours."
        )
        expect(student.notebook).to_contain_text("This is the corrected lesson.")
        expect(student.cell("def total_mines")).to_contain_text("# mine")
        student.page.get_by_role("link", name="Front page").click()
        expect(bring(student.page, last_week)).to_contain_text(
            "The 01-counting.ipynb that you brought has earlier work, and is kept as backups/"
        )
        expect(bring(student.page, last_week)).to_have_text("All of that is here already.")
        handed_in = download(student.page, tmp_path / "class" / "ada")

    with site.visit("another computer", "read/01-counting.html") as student:
        page = student.page
        page.get_by_role("radio").first.check()
        page.locator("form:has(:checked)").get_by_role("button", name="Answer").click()
        expect(page.locator(".minelib-verdict").first).to_be_visible()
        page.get_by_role("link", name="Do total_mines in the notebook").click()
        student.wait_for_kernel()
        expect(student.notebook.locator(".jp-mod-active")).to_contain_text("def total_mines")
        expect(student.notebook.locator(".jp-CodeCell .jp-InputPrompt").first).to_have_text(
            "[1]:", timeout=60_000
        )
        expect(student.notebook.locator(".jp-mod-active")).to_be_in_viewport()
        front = new_tab(student, site.url).page
        expect(bring(front, handed_in)).to_contain_text("Brought your work in 01-counting.ipynb:")
        expect(front.get_by_role("listitem").nth(1)).to_contain_text(
            "1 of 8 exercises passed 1 of 3 questions"
        )
        page.get_by_role("button", name="Work on it here").click()
        expect(student.cell("def total_mines")).to_contain_text("# mine")
        student.run("from minetutor import")
        expect(student.run("progress()")).to_contain_text("You have passed 1 of ")

    main(["report", str(tmp_path / "class"), "--output", str(tmp_path)])
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["student"], row["total_mines"], row["extra:rows"]) == (
        "ada",
        "passed",
        "not started",
    )
    text = zipfile.ZipFile(handed_in).read(RECORD).decode()
    assert re.findall('"verdict": "(.*?)"', text) == ["wrong", "right"] and "é×" in text
    assert len(set(re.findall(r'"notebook:([ab]\d+)"', text))) == 50


@pytest.mark.exhaustive
def test_a_first_visit_by_a_notebooks_link_starts_a_rename_loses_nothing_and_back_goes_back(
    site, tmp_path
):
    site.build("--lessons", course_of(tmp_path / "own", "00-play", "01-counting"))
    for profile in "abcd":
        with site.visit(profile, link(LESSON_01)) as student:
            student.wait_for_kernel()
    with site.visit() as student:
        page = student.page
        follow(student, "01 · Counting")
        student.run("def total_mines", "# precious")
        page.locator(".jp-DirListing-itemText", has_text="00-play").click(button="right")
        page.locator(".lm-Menu").get_by_text("Rename", exact=True).click()
        page.locator(".jp-DirListing-editor").fill(LESSON_01)
        page.keyboard.press("Enter")
        expect(toasts(student)).to_contain_text("The earlier 01-counting.ipynb is now backups/")
        page.go_back()
        archive = zipfile.ZipFile(download(page, tmp_path))
        assert [
            b"# precious" in archive.read(name) for name in archive.namelist() if "backups" in name
        ] == [True]


def test_work_from_the_released_site_opens_in_this_one(site, tmp_path):
    kit = build_released(tmp_path / "kit", site.files)
    with site.visit() as student:
        student.course = kit / "notebooks"
        student.page.get_by_role("link", name="01 · Counting").click()
        student.wait_for_kernel()
        student.run("import")
        expect(student.run("def total_mines", TOTAL + " # é×")).to_contain_text(
            "total_mines: right."
        )
        student.save()

    site.build("--lessons", course_of(tmp_path / "own", "00-play", "01-counting"))
    with site.visit() as student:
        expect(student.page.locator("#next")).to_have_text("Continue with 01 · Counting")
        expect(student.page.get_by_role("listitem").nth(1)).to_contain_text(
            "1 of 8 exercises passed"
        )
        follow(student, "01 · Counting")
        expect(toasts(student)).to_contain_text(
            "Updated 01-counting.ipynb, keeping 1 cell of yours."
        )
        expect(student.cell("def total_mines")).to_contain_text("# é×")
        student.run("from minetutor import")
        again = "from minetutor import my_answer\nmy_answer('total_mines')([['m'] * 42])"
        expect(student.run("def on_board", again)).to_have_text(re.compile("42$"))


@pytest.mark.exhaustive
def test_a_phone_has_room_a_forced_reload_still_records_and_an_uploaded_record_is_merged(
    site, tmp_path
):
    site.build("--lessons", course_of(tmp_path / "own", "00-play", "01-counting"))
    (old_record := tmp_path / "minelib-record (1).jsonl").write_bytes(
        Entry("attempt", "total_mines", verdict="right").line()
    )
    with site.visit(width=390) as student:
        follow(student, "01 · Counting")
        assert student.notebook.bounding_box()["width"] > 300
        student.page.set_viewport_size({"width": 1280, "height": 900})
        # Ctrl+Shift+R
        student.page.context.new_cdp_session(student.page).send(
            "Page.reload", {"ignoreCache": True}
        )
        student.page.wait_for_timeout(3000)
        student.page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
        student.wait_for_kernel()
        student.page.get_by_title("File Browser").first.click()
        with student.page.expect_file_chooser() as chooser:
            student.page.get_by_role("button", name="Upload Files").click()
        chooser.value.set_files(old_record)
        expect(toasts(student)).to_contain_text("Added minelib-record (1).jsonl to your record.")
        expect(student.page.get_by_role("tab", name=RECORD)).to_be_visible()
        student.page.get_by_role("tab", name=LESSON_01).click()
        student.run("from minetutor import")
        expect(student.run("progress()")).to_contain_text("You have passed 1 of ")


@pytest.mark.exhaustive
def test_a_loop_is_stopped_numpy_is_fetched_when_needed_and_a_reload_leaves_pictures(
    site, tmp_path
):
    site.build("--lessons", course_of(tmp_path / "own", "01-counting"))
    with site.visit() as student:
        follow(student, "01 · Counting")
        student.run_all()
        endless = TOTAL.replace("return", "\n while True: n = ")
        expect(student.run("def total_mines", endless)).to_contain_text(
            "400,000 lines without", timeout=90_000
        )
        expect(student.run("def total_mines", TOTAL)).to_contain_text("total_mines: right.")
        expect(
            student.run("def on_board", REVEAL.replace("popleft()", "popleft() # é×"))
        ).to_contain_text("right.")
        assert not site.has_sent("numpy")
        expect(student.run("def diagonal", HINT + "hint('shift_east')")).to_contain_text(
            "np.zeros("
        )
        assert site.has_sent("numpy")
        student.page.wait_for_timeout(1000)
        student.page.reload()
        student.wait_for_kernel()
        expect_widgets(student, live=0, pictures=6)
        student.run_all()
        expect_widgets(student, live=6 + 7, pictures=0)  # Seven verdicts have buttons.
        again = "from minetutor import my_answer\ncheck('reveal', my_answer('reveal'))"
        expect(student.run("def on_board", again)).to_contain_text("reveal: right.")


@pytest.mark.exhaustive
def test_a_question_can_be_answered_a_failure_watched_and_a_board_loaded(site, tmp_path):
    site.build("--lessons", course_of(tmp_path / "own", "01-counting"))
    with site.visit() as student:
        follow(student, "01 · Counting")
        student.run("from minetutor import")
        student.run('ask("01-by-hand")')
        answer_by_clicking(student)
        step_through_a_wrap(student)
        write = "import pathlib; pathlib.Path('b.txt').write_bytes('Démo\\n*··'.encode('cp1252'))"
        output = student.run(
            "from minetutor import", f"{write}; import minelib; repr(minelib.Board.load('b.txt'))"
        )
        expect(output).to_contain_text("Board((1, 3), [(0, 0)], EIGHT)")


@pytest.mark.exhaustive
def test_a_link_reaches_its_section_of_the_primer(site):
    site.build()
    with site.visit() as student:
        follow(student, "03 ·")
        follow_the_link_to_sets(student)


@pytest.mark.exhaustive
def test_the_projects_run_and_their_milestones_reach_the_record(site):
    site.build()
    with site.visit() as student:
        for title in "The same ideas elsewhere", "Honeycomb":
            follow(student, title)
            student.run_all()
            expect(student.notebook.locator(ERRORS)).to_have_count(0)
            if title == "Honeycomb":
                solve(student, "count_hex")
            student.save()
            student.page.goto(site.url)
        follow(student, "The bot league")
        race_a_bot(student)
        expect(student.notebook.locator(ERRORS)).to_have_count(0)
        expect(student.run("progress()")).to_contain_text("You have passed 2 of ")


@pytest.mark.exhaustive
def test_a_course_with_no_minesweeper_in_it(site, tmp_path):
    site.build("--lessons", write_course(tmp_path / "words"))
    with site.visit() as student:
        page, student.course = student.page, tmp_path / "words"
        expect(page.locator("li b")).to_have_text(["Vowels", "Mirrors", "A poem"])
        assert page.title() == "Words & letters" and not re.search("(?i)mines", page.content())
        follow(student, "Vowels")
        student.run_all()
        expect(student.notebook.locator(ERRORS)).to_have_count(0)
        answer = "check('count_vowels', lambda word: sum(map(word.count, 'aeiou')))\nprogress()"
        expect(student.run("def count_vowels", answer)).to_contain_text(
            "1 of 2 exercises. Next: backward, in Mirrors"
        )
        expect(student.run("ask(", "hint('backward')")).to_contain_text("Walk from the far end.")
        student.save()
        page.reload()
        student.wait_for_kernel()
        files = "projects", RECORD, "mirrors.ipynb", "shouting.py", "vowels.ipynb"
        expect(page.locator(".jp-DirListing-itemText")).to_have_text(list(files))
        student.notebook.get_by_role("link", name="Mirrors", exact=True).last.click()
        expect(student.notebook).to_contain_text("def backward")
        page.goto(site.url)
        page.get_by_role("link", name="Read Vowels").click()
        page.get_by_label("Your answer").fill("4")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("Yes, 4.")
        expect(page.get_by_text("✓ passed")).to_be_visible()
        page.get_by_role("link", name="Words & letters").click()
        download(page, tmp_path / "class" / "ada")
    main(["report", str(tmp_path / "class"), "--output", str(tmp_path)])
    assert '(UTC)","spelling:count_vowels","spelling:backward"\n' in (
        tmp_path / "report.csv"
    ).read_text("utf-8")
