"""Finding a deck, and having Voilà run it."""

import os
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from traitlets.config import Config

from minetutor.course import course_file, notebook_files

JUPYTER_FILES = Path(__file__).parent  # Voilà finds the template in voila/ under this.

# JupyterLab's other extensions, such as nbgrader's, only fail here.
EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyterlab_pygments",
)
VOILA_SETTINGS = (
    "--Voila.ip=127.0.0.1",
    "--Voila.auto_token=True",
    "--Voila.log_level=ERROR",
    f"--VoilaConfiguration.multi_kernel_manager_class={__package__}.kernels.DeckKernels",
    "--template=minelib",
    "--theme=light",
    "--strip_sources=False",
    "--show_tracebacks=True",
)


def find_deck(wanted: str, lessons: Path | None = None) -> Path:
    """The deck at this path, or else the course's deck that has this name."""
    path = Path(os.path.expanduser(wanted))
    if not path.is_file():
        path = deck_called(wanted, lessons)
    try:
        cells = notebook_files.read(path.read_bytes())["cells"]
    except ValueError as error:
        raise ValueError(f"cannot present {path}: {error}.") from None
    if path.suffix != ".ipynb" or not any(starts_a_slide(cell) for cell in cells):
        raise ValueError(
            f"{path} is not a deck. "
            "In JupyterLab, give each slide's first cell the Slide Type 'Slide'."
        )
    return path.resolve()


def deck_called(wanted: str, lessons: Path | None) -> Path:
    """The course's deck that has this name. 3-name.ipynb is also called 3-name, 3, and name."""
    course = course_file.read(lessons)
    decks = [course.path(name) for name in course.lists["decks"]]
    by_name = {}
    for deck in decks:
        for short_name in deck.stem.split("-", 1):
            by_name[short_name.lower()] = deck
    for deck in decks:  # One deck's full name wins over another's short name.
        by_name[deck.name.lower()] = deck
        by_name[deck.stem.lower()] = deck

    if wanted.lower() not in by_name:
        choices = "".join(f", or {deck.stem}" for deck in decks)
        guess = course_file.did_you_mean(wanted, by_name)
        raise ValueError(
            f"this course has no deck called {wanted}. Give a notebook's path{choices}.{guess}"
        )
    return by_name[wanted.lower()]


def starts_a_slide(cell: notebook_files.Cell) -> bool:
    slideshow = cell["metadata"].get("slideshow", {})
    return bool(slideshow.get("slide_type") == "slide")


def with_live_cells(_request: Any, notebook: Any, **_: str) -> Any:
    """Voilà's hook before it runs a deck. Each cell that is tagged "live" becomes a LiveCell."""
    live_cell_module = f"__import__('importlib').import_module('{__package__}.live_cell')"
    for cell in notebook.cells:
        if cell.cell_type == "code" and "live" in cell.metadata.get("tags", []):
            cell.source = f"{live_cell_module}.LiveCell({cell.source!r})"
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def present(wanted: str, lessons: Path | None) -> None:
    """Serve a deck to this computer only, and open it in the browser."""
    deck = find_deck(wanted, lessons)
    if not find_spec("voila"):
        raise ValueError(
            "presenting needs the teach extra. In a clone, `uv sync --extra teach` adds it."
        )
    search_path = str(JUPYTER_FILES)
    if os.environ.get("JUPYTER_PATH"):
        search_path += os.pathsep + os.environ["JUPYTER_PATH"]
    os.environ["JUPYTER_PATH"] = search_path
    from voila.app import Voila

    class Presenter(Voila):  # type: ignore[misc]
        def launch_browser(self) -> None:
            """Open the deck directly.

            Voilà's own way leaves out the token, and goes by a page that waits on the internet.
            """
            address = f"{self.connection_url}?token={self.identity_provider.token}"
            print(f"Presenting {deck.name} at {address}")
            print(
                "The arrow keys turn the slides, and N opens your notes. Ctrl+C here ends it.",
                flush=True,
            )
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    allowed = [f"--VoilaConfiguration.extension_allowlist={name}" for name in EXTENSIONS]
    config = Config({"VoilaConfiguration": {"prelaunch_hook": with_live_cells}})
    Presenter.launch_instance([str(deck), *VOILA_SETTINGS, *allowed], config=config)
