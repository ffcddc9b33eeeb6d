"""What is typed reaches the disk, with no Ctrl+S, however saving goes and however one leaves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Student

pytestmark = pytest.mark.slow

LESSON = "00-play.ipynb"
NOTEBOOK_REQUESTS = "**/api/contents/*.ipynb*"


def type_in(student, text):
    """Add a comment to a cell of the first lesson."""
    student.page.bring_to_front()
    student.cell("play(game)").locator(".cm-content").click()
    student.page.keyboard.press("ControlOrMeta+End")
    student.page.keyboard.insert_text(f"  # {text}")


def wait_until(student, condition):
    for _ in range(200):
        if condition():
            return
        student.page.wait_for_timeout(100)
    raise AssertionError("It never happened.")


def wait_until_saved(student, path, text):
    wait_until(student, lambda: text in path.read_text("utf-8"))
    expect(student.tab).not_to_have_class(re.compile("jp-mod-dirty"))


def hold_a_save(student, text):
    """Type this text, and keep its save from the server. Returns what lets that save go on."""
    held = []

    def hold(route):
        if text in (route.request.post_data or "") and not held:
            held.append(route)
        else:
            route.fallback()

    student.page.route(NOTEBOOK_REQUESTS, hold)
    type_in(student, text)
    wait_until(student, lambda: held)
    return held[0].continue_


def press(student, name):
    student.page.get_by_role("dialog").get_by_role("button", name=name).click()


def notice(student, text):
    return student.page.locator(".Toastify__toast", has_text=text)


def test_a_slow_save_delays_no_other_and_each_way_out_saves_first(day, tmp_path):
    lesson = tmp_path / "my-course" / LESSON
    with day() as student:
        page, address = student.page, student.page.url
        go_on = hold_a_save(student, "slow")
        type_in(student, "typed meanwhile")
        page.wait_for_timeout(4000)  # JupyterLab's own timer would then wait ten times as long.
        go_on()
        wait_until_saved(student, lesson, "typed meanwhile")

        go_on = hold_a_save(student, "before closing")
        student.menu("File", "Close and Shut Down Notebook…")
        type_in(student, "while closing")
        go_on()
        press(student, "Ok")
        expect(student.tab).to_have_count(0)
        assert "while closing" in lesson.read_text("utf-8")

        student.open(LESSON)
        go_on = hold_a_save(student, "before logging out")
        type_in(student, "last before logging out")
        cookies = page.context.cookies()
        student.menu("File", "Log Out")
        go_on()
        expect(page.get_by_text("Successfully logged out")).to_be_visible()
        assert "last before logging out" in lesson.read_text("utf-8")

        page.context.add_cookies(cookies)  # as logging in again would
        student.visit(address)
        go_on = hold_a_save(student, "before shutting down")
        type_in(student, "last before shutting down")
        student.menu("File", "Shut Down")
        expect(page.get_by_role("dialog")).to_have_count(0)
        go_on()
        with page.expect_request("**/api/shutdown*"):
            press(student, "Shut Down")
        assert "last before shutting down" in lesson.read_text("utf-8")


def test_a_failed_save_is_tried_again_and_two_tabs_lose_nothing(day, tmp_path):
    lesson = tmp_path / "my-course" / LESSON
    with day() as student:
        page, refused = student.page, []

        def refuse(route):
            if route.request.method != "PUT":
                return route.fallback()
            refused.append(route)
            route.fulfill(status=500, json={"message": "No space left on device"})

        page.route(NOTEBOOK_REQUESTS, refuse)
        type_in(student, "with a full disk")
        wait_until(student, lambda: len(refused) > 1)
        expect(notice(student, "No space left on device")).to_have_count(1)
        expect(page.get_by_role("dialog")).to_have_count(0)
        student.menu("File", "Shut Down")
        expect(page.get_by_role("dialog")).to_contain_text("File Save Error")
        press(student, "Close")
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.once("dialog", lambda question: question.dismiss())
        with page.expect_event("dialog"):  # The browser asks before the tab closes.
            page.close(run_before_unload=True)
        page.unroute(NOTEBOOK_REQUESTS)
        wait_until_saved(student, lesson, "with a full disk")
        expect(notice(student, "not saved")).to_have_count(0)

        page.route(NOTEBOOK_REQUESTS, refuse)
        type_in(student, "given up")
        expect(notice(student, "not saved")).to_have_count(1)
        student.menu("File", "Reload Notebook from Disk")
        press(student, "Reload")
        expect(notice(student, "not saved")).to_have_count(0)
        page.unroute(NOTEBOOK_REQUESTS)

        other = Student(page.context.new_page())
        other.visit(page.url)
        type_in(other, "in the second tab")
        wait_until_saved(other, lesson, "in the second tab")
        type_in(student, "in the first tab")
        expect(notice(student, "has changed")).to_have_count(1)
        page.keyboard.type("\n \n")  # These keys would answer a dialog.
        assert "in the second tab" in lesson.read_text("utf-8")

        notice(student, "has changed").get_by_role("button", name="Choose").click()
        press(student, "Overwrite")
        wait_until_saved(student, lesson, "in the first tab")
        type_in(other, "too late")
        notice(other, "has changed").get_by_role("button", name="Choose").click()
        press(other, re.compile("Reload from Disk|Revert"))
        expect(other.notebook).not_to_contain_text("too late")
        expect(other.cell("play(game)")).to_contain_text("in the first tab")
        backups = [path.read_text("utf-8") for path in lesson.parent.glob("backups/**/*.ipynb")]
        assert any("too late" in backup for backup in backups)
        assert any("second tab" in backup and "too late" not in backup for backup in backups)
        type_in(other, "saved again")
        wait_until_saved(other, lesson, "saved again")
