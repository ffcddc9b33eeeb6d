"""A real JupyterHub, set up as the teaching guide says, with two students."""

import csv
import os
import re
import secrets
import shutil
import subprocess
import textwrap
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from tests.browser.lab import answers, free_port, own_settings, running
from tests.browser.test_coming_back import TOTAL
from tests.support import ROOT, missing

pytestmark = pytest.mark.slow

# What any hub has already: its addresses, its logins, and a home for each user.
HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.Authenticator.allowed_users = {{"student1", "student2"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{homes}/{{username}}"
c.Spawner.http_timeout = 90
c.LocalProcessSpawner.interrupt_timeout = c.LocalProcessSpawner.term_timeout = 5
c.Spawner.args = ["--allow-root", "--LabApp.extension_manager=readonly"]
c.Spawner.env_keep = ["PATH", "JUPYTER_CONFIG_DIR"]
"""


def test_two_students_each_pass_an_exercise_and_the_report_is_made_from_their_homes(
    tmp_path, new_student
):
    if not find_spec("jupyterhub") or not shutil.which("configurable-http-proxy"):
        missing("needs configurable-http-proxy, and uv run --group hub")
    guide = (ROOT / "docs" / "jupyterhub.md").read_text(encoding="utf-8")
    ports, password, homes = (
        [free_port() for _ in range(3)],
        secrets.token_hex(16),
        tmp_path / "home",
    )
    recipe = textwrap.dedent(re.search("(?s)```python(.*?)```", guide)[1])
    config = HUB.format(ports=ports, password=password, homes=homes) + recipe
    (tmp_path / "jupyterhub_config.py").write_text(config)
    url, env = f"http://127.0.0.1:{ports[0]}", own_settings(tmp_path / "jupyter")
    # for Debian's proxy under another Node
    env["NODE_PATH"] = os.environ.get("NODE_PATH", "/usr/share/nodejs")
    work = {"student1": [TOTAL], "student2": [TOTAL.replace("in B", "in B[:1]"), TOTAL]}
    for visit in range(2):  # The hub is restarted in between.
        with running(
            ["jupyterhub"], tmp_path, env, tmp_path / "log", ready=lambda: answers(f"{url}/hub/api")
        ):
            for name, attempts in work.items():
                student = new_student()
                student.page.goto(url)
                student.page.get_by_label("Username").fill(name)
                student.page.get_by_label("Password").fill(password)
                student.page.keyboard.press("Enter")
                student.wait_for_kernel()
                student.open("01-counting.ipynb")
                student.run("from minetutor import")
                for source in [] if visit else attempts:
                    verdict = "right" if source == TOTAL else "wrong"
                    expect(student.run("def total_mines", source)).to_contain_text(
                        f"total_mines: {verdict}."
                    )
                expect(student.run("progress()")).to_contain_text("You have passed 1 of ")
                student.save()
                student.page.close()
    command = re.search(r"sudo \S*/(minelib report /home.*)", guide)[1].replace("/home", str(homes))
    subprocess.run(command.split(), cwd=tmp_path, env=env, check=True)
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        assert {
            row["student"]: row["total_mines"] for row in csv.DictReader(file)
        } == dict.fromkeys(work, "passed")
    assert "mines missed" in (tmp_path / "report.html").read_text(encoding="utf-8")
