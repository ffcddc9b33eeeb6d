"""Finding a deck, and having Voilà run it. The template beside this file turns Voilà's page into slides."""

import os
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from traitlets.config import Config

from minetutor.course import course_file, merging

# JupyterLab's other extensions, such as nbgrader's, only fail here.
EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyterlab_pygments",
)


def find_deck(wanted: str, lessons: Path | None = None) -> Path:
    """The deck at this path, or the course's that has this name. 3-name.ipynb is also called 3, and name."""
    path = Path(os.path.expanduser(wanted))
    if not path.is_file():
        course = course_file.read(lessons)
        decks = [course.path(name) for name in course.lists["decks"]]
        named = {name.lower(): deck for deck in decks for name in deck.stem.split("-", 1)}
        named |= {name.lower(): deck for deck in decks for name in (deck.name, deck.stem)}
        if wanted.lower() not in named:
            choices = "".join(f", or {deck.stem}" for deck in decks)
            guess = course_file.did_you_mean(wanted, named)
            raise ValueError(f"this course has no deck called {wanted}. Give a notebook's path{choices}.{guess}")
        path = named[wanted.lower()]
    try:
        cells = merging.read(path.read_bytes())["cells"]
    except ValueError as error:
        raise ValueError(f"cannot present {path}: {error}.") from None
    if path.suffix != ".ipynb" or not any(
        c["metadata"].get("slideshow", {}).get("slide_type") == "slide" for c in cells
    ):
        raise ValueError(f"{path} is not a deck. In JupyterLab, give each slide's first cell the Slide Type 'Slide'.")
    return path.resolve()


def with_live_cells(_request: Any, notebook: Any, **_: str) -> Any:
    for cell in notebook.cells:
        if cell.cell_type == "code" and "live" in cell.metadata.get("tags", []):
            cell.source = f"__import__('importlib').import_module('{__package__}.live_cell').LiveCell({cell.source!r})"
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def present(wanted: str, lessons: Path | None) -> None:
    deck = find_deck(wanted, lessons)
    if not find_spec("voila"):
        raise ValueError("presenting needs the teach extra. In a clone, `uv sync --extra teach` adds it.")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.getenv("JUPYTER_PATH")]))
    from voila.app import Voila

    class Presenter(Voila):  # type: ignore[misc]
        def launch_browser(self) -> None:
            """Voilà's own way leaves out the token, and goes by a page that waits on the internet."""
            address = f"{self.connection_url}?token={self.identity_provider.token}"
            print(f"Presenting {deck.name} at {address}")
            print("The arrow keys turn the slides, and N opens your notes. Ctrl+C here ends it.", flush=True)
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    settings = ["--template=minelib", "--theme=light", "--strip_sources=False", "--show_tracebacks=True"]
    settings += [f"--VoilaConfiguration.extension_allowlist={name}" for name in EXTENSIONS] + [
        "--Voila.log_level=ERROR"
    ]
    config = Config({"VoilaConfiguration": {"prelaunch_hook": with_live_cells}})
    Presenter.launch_instance([str(deck), "--Voila.ip=127.0.0.1", "--Voila.auto_token=True", *settings], config=config)
