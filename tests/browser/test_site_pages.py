"""The site's front page and its reading pages."""

import csv
import json
import random
import re
import zipfile

import pytest
from playwright.sync_api import expect

from minetutor import ask
from minetutor.cli import main
from minetutor.publishing.site.capturing import data_of
from minetutor.publishing.site.lite import WEB
from minetutor.student import record
from minetutor.student.folder import RECORD
from tests.browser.lab import IS_FIREFOX, LiveBoard, middle
from tests.browser.site import Site, course_of, download, serve_files
from tests.browser.test_asking import practice
from tests.course.kit import COURSE, questions_of
from tests.course.words import write_notebook
from tests.support import cells_of, first_board

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site pages")]

OWN = [
    "# Mine <1>\n\nHalf is $\\frac{1}{2}$. See [the edges](01-counting.ipynb#The-edges) and ![a cat](https://cats.test/c.png).",
    "from minelib import *\nfrom minelib.display import slider\nfrom minetutor import *",
    "slider(lambda n: show([[n]], f'Number {n}'), 'n', range(1000), start=3)",
    "def lonely(grid, row, col):\n    return [(row, col)]\n\nplay(Board.parse('m___'), reveal=lonely)",
    "ask('counting')",
    "print('</script><b>plain</b>')\n1 / 0",
]
WIDE_TABLE = "|" + " measurements |" * 4 + "\n|" + "---|" * 4
SQUARES = """
slider = IntSlider(3, min=1, max=500, description="Side")
label = Label()

def update(change):
    label.value = f"{slider.value ** 2} cells"
    print("noise", random.random())

slider.observe(update, "value")
label.value = "9 cells"
random.seed(1)
VBox([slider, label])
"""
EXPERIMENTS = [
    f"# Experiments\n\n{WIDE_TABLE}\n\nAnd\n\n| narrow |\n|---|",
    "import random\nfrom ipywidgets import *\nfrom minelib import *\nfrom minetutor import *",
    'def total_mines(B):\n    # Your code goes here.\n    ...\n\n\ncheck("total_mines", total_mines)',
    "print(total_mines([['m', 'm']]), 'mines')",
    "watch(total_mines, [['m']])",
    "play(Board.parse('m___'), reveal=yours('reveal'))",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2], [3, 4])\nplt.title('It rises')\nplt.show()",
    SQUARES,
    "print('then', random.random())",
    "VBox([Checkbox(True, description='Wrap'), Label('8 neighbors')])",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser, playwright):
    folder = tmp_path_factory.mktemp("site")
    own = course_of(folder / "own", "00-play", "01-counting", "my #1", "experiments")
    write_notebook(own / "experiments.ipynb", EXPERIMENTS)
    write_notebook(own / "my #1.ipynb", OWN)
    with serve_files(folder / "www") as server:
        site = Site(folder, *server, playwright)
        site.build("--lessons", own)
        yield site


def widget(page, mode):
    return page.locator(f'[data-widget="{mode}"] > .minelib')


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


@pytest.mark.skipif(IS_FIREFOX, reason="needs controls that only Chromium has")
def test_the_front_page_keeps_moves_made_while_python_loads_and_flags_by_touch(site):
    with site.visit("phone", "read/01-counting.html", width=390, has_touch=True) as student:
        page, held = student.page, []
        # a slow connection
        page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
        page.get_by_role("link", name="Minesweeper in Jupyter").click()
        board = LiveBoard(widget(page, "play"))
        page.get_by_label("Seed").fill("49")
        page.keyboard.press("Enter")
        board.cell(4, 4).tap()
        board.button("Flag mode: off").tap()
        mine, other = sorted(first_board().mines)[:2]
        board.cell(*mine).tap()
        board.button("Flag mode: on").tap()
        page.wait_for_timeout(4500)
        expect(page.locator(".loading")).to_contain_text("Python is loading")
        expect(page.locator(".is-waiting")).to_have_count(2)
        assert "cell is running" not in board.root.inner_text() and not scrolls_sideways(page)
        held[0].continue_()
        expect(page.locator(".minelib-message")).to_have_text(
            "23 clear cells to go.", timeout=60_000
        )
        expect(page.locator(".loading")).to_be_empty()
        touch, (x, y) = page.context.new_cdp_session(page), middle(board.cell(*other))
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
        page.wait_for_timeout(1200)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(board.showing("F")).to_have_count(2)
        for cell in set(cells_of(9, 9)) - first_board().mines:
            if board.cell(*cell).get_attribute("data-symbol") == "-":
                board.cell(*cell).tap()
        expect(page.locator(".minelib-message")).to_contain_text("You won")


def test_a_lesson_is_read_with_no_python_and_its_answers_reach_the_report(site, tmp_path):
    site.sent.clear()
    with site.visit("reader", "read/01-counting.html", width=390, color_scheme="dark") as student:
        page, keys = student.page, student.page.keyboard
        by_hand = widget(page, "ask").first
        by_hand.get_by_role("gridcell").first.focus()
        for key in [
            "ArrowRight",
            "ArrowRight",
            "Enter",
            "ArrowDown",
            "ArrowRight",
            "Enter",
            "Tab",
            "Enter",
        ]:
            keys.press(key)
        expect(by_hand.get_by_role("status")).to_contain_text("corners do not count")
        top_row = widget(page, "ask").filter(has_text="on the top row")
        expect(top_row.get_by_role("button", name="Step forward")).to_have_count(0)
        top_row.get_by_role("radio").first.check()
        top_row.get_by_role("button", name="Answer").click()
        top_row.get_by_role("button", name="Step forward").click()
        expect(top_row).to_contain_text("Step 2 of")
        widget(page, "replay").get_by_role("slider").press("End")
        expect(widget(page, "replay")).to_contain_text(re.compile(r"Step (\d+) of \1"))
        page.locator("summary", has_text="Step through it").first.click()
        expect(widget(page, "watch").first).to_contain_text("def all_counts")
        assert not scrolls_sideways(page) and sum(size for _, size in site.sent) < 1_000_000
        assert not site.has_sent("pyodide") and not site.has_sent("wheels")
        page.reload()
        expect(by_hand.get_by_role("grid").first.locator("[aria-selected=true]")).to_have_count(2)
        if not IS_FIREFOX:  # Playwright cannot make it print.
            page.emulate_media(media="print")
            expect(page.locator("button:visible, nav:visible")).to_have_count(0)
            expect(page.locator('[data-widget="replay"] img')).to_be_visible()
            page.emulate_media(media="screen")
        page.get_by_role("link", name="Minesweeper in Jupyter").click()
        expect(page.locator("#next")).to_have_text("Continue with 01 · Counting")
        expect(page.get_by_role("listitem").nth(1)).to_contain_text("2 of 3 questions answered")
        download(page, tmp_path / "class" / "ada")
    main(["report", str(tmp_path / "class"), "--output", str(tmp_path)])
    assert "Count by hand." in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [
        row["student"]
        for row in csv.DictReader((tmp_path / "report.csv").open(encoding="utf-8-sig"))
    ] == ["ada"]


def test_an_instructors_lesson_has_formulas_links_sliders_and_boards(site):
    with site.visit("own") as student:
        page = student.page
        page.get_by_role("link", name="Read Mine <1>").click()
        expect(page.locator("math mfrac")).to_be_visible()
        expect(page.get_by_role("link", name="a cat")).to_be_visible()
        expect(page.locator(".output").last).to_have_text(
            "</script><b>plain</b>ZeroDivisionError: division by zero"
        )
        expect(widget(page, "slider").get_by_alt_text("Number 3 ")).to_be_visible()
        page.get_by_role("slider", name="n", exact=True).press("End")
        assert (
            widget(page, "slider")
            .get_by_alt_text("Number 999")
            .evaluate("picture => picture.naturalWidth")
        )
        practice(widget(page, "ask"))
        board = LiveBoard(widget(page, "play"))
        board.cell(0, 3).click()
        expect(page.locator(".minelib-message")).to_have_text(
            "2 clear cells to go.", timeout=60_000
        )
        page.get_by_role("link", name="the edges").click()
        expect(page.get_by_role("heading", name="The edges")).to_be_in_viewport()
        page.goto(site.url + "read/00-play.html")
        editor = LiveBoard(widget(page, "edit"))
        editor.cell(0, 0).click()
        expect(editor.root.locator(".minelib-message")).to_have_text("2 mines.", timeout=60_000)
        page.reload()
        editor = LiveBoard(widget(page, "edit"))
        editor.cell(0, 1).click()
        expect(editor.root.locator(".minelib-message")).to_have_text("3 mines.", timeout=60_000)


def test_a_page_has_our_version_in_place_of_the_readers(site, tmp_path):
    with site.visit("ours", "read/experiments.html") as student:
        page, text = student.page, student.page.locator("main")
        expect(text).to_contain_text("Using our total_mines.")
        expect(text).to_contain_text("2 mines")
        expect(text).to_contain_text("Using our reveal.")
        expect(page.get_by_role("link", name="Do total_mines in the notebook")).to_be_visible()
        LiveBoard(widget(page, "play")).cell(0, 3).click()
        expect(widget(page, "play")).to_contain_text("You won", timeout=60_000)
        expect(widget(page, "play")).to_contain_text("runs on reveal")
        assert not re.search(r"def total_mines|(?i:your )|check\(|attempted", text.inner_text())
        page.locator(".ours").get_by_text("Our version").click()
        expect(page.locator(".ours .code")).to_contain_text("def total_mines", use_inner_text=True)
        widget(page, "watch").get_by_text("Step through our version").click()
        expect(widget(page, "watch")).to_contain_text("def total_mines", use_inner_text=True)
        page.get_by_role("link", name="Minesweeper in Jupyter").click()
        with zipfile.ZipFile(download(page, tmp_path)) as work:
            [name] = [name for name in work.namelist() if name.endswith(RECORD)]
            look = json.loads(work.read(name).splitlines()[-1])
        assert (look["event"], look["exercise"]) == ("solution", "total_mines")


def test_a_phone_gets_plots_with_words_and_is_told_which_tables_scroll(site):
    with site.visit("tables", "read/experiments.html", width=390) as student:
        page = student.page
        plot = page.get_by_alt_text("A plot. It rises. a line: 3 at 1, 4 at 2")
        narrow_picture = plot.evaluate("picture => picture.currentSrc")
        wide, narrow = page.locator(".wide:has(table)").all()
        expect(wide).to_have_attribute("data-scrolls", "")
        assert "Scroll sideways" in wide.evaluate("box => getComputedStyle(box, ':before').content")
        assert narrow.get_attribute("data-scrolls") is None and not scrolls_sideways(page)
        wide.press("ArrowRight")
        page.wait_for_function("box => box.scrollLeft > 0", arg=wide.element_handle())
        page.set_viewport_size({"width": 1280, "height": 900})
        expect(page.locator("[data-scrolls]")).to_have_count(0)
        expect(plot).not_to_have_js_property("currentSrc", narrow_picture)


def test_a_plain_slider_moves_its_labels_and_any_other_widget_leads_to_the_notebook(site):
    with site.visit("widgets", "read/experiments.html") as student:
        page, slider = student.page, widget(student.page, "slider")
        expect(slider).to_contain_text("9 cells")
        slider.get_by_role("slider", name="Side").press("End")
        expect(slider).to_contain_text("250000 cells")
        outputs = "".join(page.locator(".output").all_inner_texts())
        assert f"then {random.Random(1).random()}" in outputs and "noise" not in outputs
        expect(page.locator(".output").last).to_have_text(
            "Wrap: True 8 neighbors Use this widget in the notebook", use_inner_text=True
        )


@pytest.mark.skipif(IS_FIREFOX, reason="needs controls that only Chromium has")
def test_a_notebook_does_not_start_where_work_cannot_be_kept(site):
    with site.visit("plain", "read/01-counting.html") as student:
        page = student.page
        page.goto(site.url.replace("127.0.0.1", "school.test") + "read/01-counting.html")
        page.get_by_role("link", name="Work in the notebook").click()
        expect(page.get_by_role("alert").filter(has_text="plain HTTP")).to_be_visible()
        expect(page.get_by_role("link", name="Work")).to_have_count(0)
    with site.visit("blocked", "read/01-counting.html") as student:
        (worker := site.files / "service-worker.js").rename(worker.with_suffix(".gone"))
        student.page.get_by_role("link", name="Work in the notebook").click()
        expect(student.page.get_by_text("This browser will not keep your work")).to_be_visible(
            timeout=60_000
        )
        worker.with_suffix(".gone").rename(worker)


def attempts(question, rng):
    if question.kind == "choice":
        return list(question.choices)
    if question.kind == "number":
        near = [question.answer + step * question.within for step in (0, -1, 1, 1.01, -1.01)]
        typed = (
            "",
            "x",
            "1/0",
            "1/8",
            "1/2/3",
            "3,048",
            "12,5",
            "0,125",
            " 12 %",
            "−2",
            "1e3",
            ".5",
            "inf",
            "0x10",
            "１２",
        )
        return [*typed, *map(str, [*near, *question.replies])]
    cells = cells_of(len(question.symbols), len(question.symbols[0]))
    picks = [
        rng.sample(pool, rng.randrange(len(pool) + 1)) for pool in [cells, question.answer] * 10
    ]
    return [
        [],
        question.answer,
        question.answer[::-1],
        *picks,
        *([*question.answer, c] for c in set(cells) - {*question.answer}),
    ]


def test_a_page_and_a_kernel_say_the_same_to_every_answer(browser, monkeypatch):
    page = browser.new_page()
    page.add_script_tag(path=WEB / "answering.js")
    judge = """(text) => {
      const [{ frame, marking }, given] = JSON.parse(text);
      try { var [result, entry] = judged(frame, marking, answerIn(frame, given)); } catch (error) { return error.message; }
      return [result, entry, judged(frame, marking, answerIn(frame, entry.answer))[0].lead];
    }"""
    for question in (question for part in COURSE for question in questions_of(part)):
        monkeypatch.setattr(question, "follow_up", None)  # It may need its lesson's variables.
        record.records.clear()
        data = json.loads(json.dumps(data_of(ask(question))))
        for given in json.loads(json.dumps(attempts(question, random.Random(1)))):
            record.records.clear()
            grid = ask(question).grid
            grid._handle_custom_msg({"page": "p", "moves": [[1, "answer", given]]}, [])
            expected = grid.frame["error"]
            for entry in record.current().entries():
                fields = {
                    name: value for name, value in vars(entry).items() if value and name != "time"
                }
                expected = json.loads(
                    json.dumps([grid.frame["result"], fields, grid.frame["result"]["lead"]])
                )
            assert page.evaluate(judge, json.dumps([data, given])) == expected, (question, given)
    page.close()


@pytest.mark.exhaustive
def test_every_page_fits_a_phone_with_every_answer_given_and_every_board_plays(
    tmp_path, playwright, browser
):
    with serve_files(tmp_path / "www") as server:
        (site := Site(tmp_path, *server, playwright)).build()
        with site.visit(width=390) as student:
            page, errors = student.page, []
            page.on("pageerror", lambda error: errors.append(error))
            for path in sorted(site.files.glob("read/*.html")):
                page.goto(f"{site.url}read/{path.name}")
                expect(page.locator(".live:not(.is-live)")).to_have_count(0)
                answer_everything(page)
                for board in page.locator("[data-mode=play], [data-mode=edit]").all():
                    before = board.inner_text()
                    symbol = "-" if board.get_attribute("data-mode") == "play" else "0"
                    board.locator(f'[data-symbol="{symbol}"]').last.click()
                    expect(board.locator(".is-waiting")).to_have_count(0, timeout=60_000)
                    assert board.inner_text() != before and "Python" not in board.inner_text(), (
                        path.name
                    )
                assert not scrolls_sideways(page) and not errors, path.name


def answer_everything(page):
    for form in page.locator("form.minelib-question").all():
        for box in form.get_by_label("Your answer").all():
            box.fill("7")
        for choice in (
            form.locator("[type=radio], [aria-selected]").all()[:1]
            or form.locator("[role=gridcell]").all()[:1]
        ):
            choice.click()
        form.get_by_role("button", name="Answer").click()
        expect(form.get_by_role("status")).not_to_be_empty()
