"""WebKitGTK, which has Safari's engine, through the mouse and the keyboard. Playwright cannot drive it."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(1280, 960)
        yield Window(driver)


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, message=""):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, 180, 0.2, stale).until(lambda _: condition(), message)

    def shown(self, selector, text="", within=None):
        """The elements that are not hidden, and that have this text."""
        script = """const [selector, text, within] = arguments;
            return [...(within ?? document).querySelectorAll(selector)]
                .filter((node) => node.getClientRects().length && node.textContent.includes(text));"""
        return self.driver.execute_script(script, selector, text, within)

    def find(self, selector, text="", within=None):
        """The first of those, once there is one."""
        return self.until(lambda: self.shown(selector, text, within), f"{selector}: {text}")[0]

    def cell(self, board, row, col):
        return self.find(f'[aria-label^="row {row}, column {col}:"]', within=board)

    def code_cell(self, number):
        return self.driver.find_elements(By.CSS_SELECTOR, ".jp-CodeCell")[number]

    def scroll_to(self, node):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", node)
        time.sleep(0.5)  # JupyterLab then draws the cells that have come into sight.

    def click(self, node):
        self.scroll_to(node)
        ActionChains(self.driver).click(node).perform()

    def right_click(self, node):
        self.scroll_to(node)
        ActionChains(self.driver).context_click(node).perform()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def press_with(self, modifier, key):
        actions = ActionChains(self.driver)
        actions.key_down(modifier).send_keys(key).key_up(modifier).perform()

    def wait_for_kernel(self):
        self.find(".jp-NotebookPanel .jp-Cell")
        self.find("#jp-main-statusbar", "| Idle")
        self.until(lambda: not self.shown("#jupyterlab-splash"))

    def run(self, number, typed=None):
        """Run a code cell, after typing over it if there is something to type."""
        cell = self.code_cell(number)
        self.scroll_to(cell)
        self.click(self.find(".cm-line", within=cell))
        if typed:
            self.press_with(Keys.CONTROL, "a")
            self.until(lambda: self.driver.execute_script("return !getSelection().isCollapsed"))
            for line in typed.splitlines():
                self.press(line, Keys.RETURN)
                self.press_with(
                    Keys.SHIFT, Keys.HOME
                )  # The next line replaces the editor's indent.
        self.press_with(Keys.CONTROL, Keys.RETURN)
        return cell
