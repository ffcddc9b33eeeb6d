"""A box of plain ipywidgets in words, which is all that a reader with no kernel sees of it."""

from typing import Any

from minetutor.student.cells import running_shell

ONLY_WORDS = "This widget works only in a running notebook. It starts like this:"


def describe_widgets() -> None:
    """Have this kernel store a box as its words, in place of the code that would make it."""
    shell = running_shell()
    if shell:
        formatter = shell.display_formatter.mimebundle_formatter
        formatter.for_type_by_name("ipywidgets.widgets.widget_box", "Box", forms_of)


def forms_of(box: Any) -> Any:
    """A box's usual forms, with words for its text. A subclass of someone else's keeps its own."""
    forms = box._repr_mimebundle_()
    lines = state_in_words(box)
    if lines and type(box).__module__.startswith("ipywidgets."):
        forms["text/plain"] = "\n".join([ONLY_WORDS, *lines])
    return forms


def state_in_words(widget: Any) -> list[str]:
    """The text of each label in a widget, and the value of each control that has a description."""
    import ipywidgets

    if isinstance(widget, ipywidgets.Box):
        return [line for child in widget.children for line in state_in_words(child)]
    is_markup = isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath)
    if is_markup or not isinstance(widget, ipywidgets.ValueWidget):
        return []
    description = getattr(widget, "description", "").rstrip(": ")
    value = getattr(widget, "label", widget.value)  # A choice has a label for its value.
    if description:
        return [f"{description}: {value}"]
    if isinstance(widget, ipywidgets.Label) and value:
        return [value]
    return []
