"""A notebook's own box of ipywidgets gets a picture, as the kit's widgets have."""

from typing import Any

from mineview.pictures.controls import ControlsPicture
from mineview.widgets.live import Live, publish_as_two_outputs, require_two_outputs


def forms_of(box: Any) -> Any:
    """A box's usual forms, with its picture and its words in place of the code that makes it."""
    forms = box._repr_mimebundle_()
    if not is_plain(box):
        return forms
    picture = ControlsPicture(box)
    if picture.lines:
        forms["text/plain"] = repr(picture)
        forms["text/html"] = picture.html() + Live.caption
    return forms


def publish(box: Any) -> None:
    """Show a box in JupyterLab, so that its picture is there when the kernel has gone."""
    if hasattr(box, "_ipython_display_"):
        box._ipython_display_()
        return
    require_two_outputs()
    forms = forms_of(box) if is_plain(box) else {}
    if "text/html" not in forms:
        raise NotImplementedError  # IPython then shows it in its usual way.
    publish_as_two_outputs(forms, {})


def is_plain(box: Any) -> bool:
    """Whether a box's class is one of ipywidgets' own. Anyone's subclass keeps its own forms."""
    return type(box).__module__.startswith("ipywidgets.")
