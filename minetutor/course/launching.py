"""Opening a course folder in JupyterLab."""

import os
from pathlib import Path
from urllib.parse import quote

from minetutor.course.lab_options import LabOptions

# An extension that saves as a student types. JupyterLab's own two minutes between saves would let
# a reload lose answers, and every live board with them.
JUPYTER_FILES = Path(__file__).with_name("jupyter")

# Each of these settings, if left to the user's own configuration, could serve another folder.
FOLDER_SETTINGS = (
    "ServerApp.root_dir",
    "ServerApp.notebook_dir",
    "FileContentsManager.root_dir",
    "MappingKernelManager.root_dir",
    "ServerApp.preferred_dir",
)


def launch(folder: Path, notebook: str, options: LabOptions) -> None:
    """Serve a folder in JupyterLab, and open one of its notebooks."""
    if os.environ.get("JUPYTER_PATH"):
        os.environ["JUPYTER_PATH"] += os.pathsep + str(JUPYTER_FILES)
    else:
        os.environ["JUPYTER_PATH"] = str(JUPYTER_FILES)
    from minetutor.course.lab_server import serve

    address = f"/lab/tree/{quote(notebook)}"
    settings = dict.fromkeys(FOLDER_SETTINGS, str(folder))
    settings["ContentsManager.preferred_dir"] = ""
    settings["LabApp.default_url"] = address
    settings["ServerApp.default_url"] = address
    own_arguments = [
        f"--{name}={value}" for name, value in settings.items() if name not in options.settings
    ]
    serve(own_arguments, options)
