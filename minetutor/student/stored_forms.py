"""What a notebook stores of its own pyplot figures and ipywidgets: their pictures, with words.

Their classes are given to IPython by name, so that neither library is imported before it is used.
"""

from typing import Any

from minetutor.student.cells import running_shell

FIGURE = "matplotlib.figure", "Figure"
BOX = "ipywidgets.widgets.widget_box", "Box"


def add_stored_forms() -> None:
    """Have this kernel use the functions below."""
    shell = running_shell()
    if shell:
        formatters = shell.display_formatter
        formatters.mimebundle_formatter.for_type_by_name(*FIGURE, figure_forms)
        formatters.mimebundle_formatter.for_type_by_name(*BOX, box_forms)
        formatters.ipython_display_formatter.for_type_by_name(*BOX, publish_box)


def box_forms(box: Any) -> Any:
    from mineview.widgets import plain_boxes

    return plain_boxes.forms_of(box)


def publish_box(box: Any) -> None:
    from mineview.widgets import plain_boxes

    plain_boxes.publish(box)


def figure_forms(figure: Any) -> dict[str, str]:
    """A figure as text, and as HTML, since JupyterLab gives a bare PNG no alternative text.

    matplotlib still adds its own PNG, which an export to PDF needs.
    """
    from mineview.pictures.pyplot_figures import PyplotFigure

    if not figure.axes:
        return {}
    try:
        forms, _ = PyplotFigure(figure)._repr_mimebundle_()
    except Exception:  # Anyone may draw anything. matplotlib then shows it, or says what is wrong.
        return {}
    return forms
