"""Opening a course folder in JupyterLab, and telling which of its notebooks are open."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

# A setting and an extension that make JupyterLab save often. Its own two minutes between saves
# would let a reload lose answers, and every live board with them.
JUPYTER_FILES = Path(__file__).with_name("jupyter")

# Each of these settings, if left to the user's own configuration, could serve another folder.
FOLDER_SETTINGS = (
    "ServerApp.root_dir",
    "ServerApp.notebook_dir",
    "FileContentsManager.root_dir",
    "MappingKernelManager.root_dir",
    "ServerApp.preferred_dir",
)


def launch(folder: Path, notebook: str) -> None:
    """Serve a folder in JupyterLab, and open one of its notebooks."""
    for variable in "JUPYTER_CONFIG_PATH", "JUPYTER_PATH":
        if os.environ.get(variable):
            os.environ[variable] += os.pathsep + str(JUPYTER_FILES)
        else:
            os.environ[variable] = str(JUPYTER_FILES)
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    address = f"/lab/tree/{quote(notebook)}"
    settings = dict.fromkeys(FOLDER_SETTINGS, str(folder))
    settings["ContentsManager.preferred_dir"] = ""
    settings["LabApp.default_url"] = address
    settings["ServerApp.default_url"] = address
    sys.argv[1:] = [f"--{name}={value}" for name, value in settings.items()]
    LabApp.launch_instance()


def open_notebooks() -> set[Path]:
    """The notebooks that have a kernel running.

    If one were changed on disk, JupyterLab would keep either that change or the unsaved work.
    """
    import psutil

    notebooks = set()
    for process in psutil.process_iter(["environ", "cmdline"]):
        if "ipykernel" not in str(process.info["cmdline"]):
            continue
        environment = process.info["environ"] or {}  # It is None if it may not be read.
        notebook = environment.get("JPY_SESSION_NAME")
        if notebook:
            notebooks.add(Path(notebook).resolve())
    return notebooks
