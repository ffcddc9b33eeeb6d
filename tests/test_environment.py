import re
import tomllib

import yaml
from packaging.specifiers import SpecifierSet

from tests.support import ROOT

CONDA_NAMES = {"matplotlib-base": "matplotlib", "playwright-python": "playwright"}


def test_environment_yml_and_pyproject_toml_ask_for_the_same_things():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = ["pip"]
    wanted += project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    python, *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    for conda_name, name in CONDA_NAMES.items():
        conda = [line.replace(conda_name, name) for line in conda]
    assert sorted(conda) == sorted(wanted)
    assert pip == {"pip": ["."]}  # An editable install would vanish under a hub's home folders.
    version = re.fullmatch(r"python=(3\.\d+)", python)[1]  # repo2docker reads only this form.
    assert version in SpecifierSet(project["project"]["requires-python"])
