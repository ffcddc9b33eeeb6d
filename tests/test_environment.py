import subprocess
import sys
import tomllib

import yaml

import minelib
from tests.support import ROOT

CONDA_NAMES = {"matplotlib-base": "matplotlib", "playwright-python": "playwright"}


def test_environment_yml_and_pyproject_toml_ask_for_the_same_things():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = ["python" + project["project"]["requires-python"], "pip"]
    wanted += project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    for conda_name, name in CONDA_NAMES.items():
        conda = [line.replace(conda_name, name) for line in conda]
    assert sorted(conda) == sorted(wanted)
    assert pip == {"pip": ["--editable ."]}


def test_the_core_loads_no_large_library():
    script = "import sys, minelib; minelib.Game.new(9, 9, 10).reveal(0, 0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "minelib.game" in loaded
    assert not {"matplotlib", "numpy", "ipywidgets", "IPython", "scipy"} & set(loaded)


def test_every_public_name_exists():
    assert all(hasattr(minelib, name) for name in minelib.__all__)
    assert not hasattr(minelib, "plot")
