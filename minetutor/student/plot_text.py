"""Alternative text for each figure that a notebook draws with pyplot."""

from collections.abc import Callable
from typing import Any

from minetutor.student.cells import running_shell


def describe_plots() -> None:
    """Have this kernel add words to its figures."""
    show_plots_with(forms_of)


def show_plots_with(function: Callable[[Any], dict[str, str]]) -> None:
    """Have this kernel ask a function for each figure's forms. It does not import matplotlib."""
    shell = running_shell()
    if shell:
        formatter = shell.display_formatter.mimebundle_formatter
        formatter.for_type_by_name("matplotlib.figure", "Figure", function)


def forms_of(figure: Any) -> dict[str, str]:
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
