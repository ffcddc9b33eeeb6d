"""Saying, in a plain sentence, why Python cannot read the lines that a student has placed."""

from minetutor.student.building.lines import Line, code_of

# Where a line may stand, by its first word.
PLACES = {
    "return": "A `return` must be indented inside a function.",
    "break": "A `break` must be indented inside a loop.",
    "continue": "A `continue` must be indented inside a loop.",
    "elif": "An `elif` comes straight after the block of an `if`, and lines up with that `if`.",
    "else": "An `else` comes straight after the block of an `if`, and lines up with that `if`.",
    "except": "An `except` comes straight after the block of a `try`, and lines up with it.",
}


def complaint_about(lines: list[Line]) -> str:
    """A sentence that says why Python cannot read these lines, or "" if it can."""
    return indentation_complaint(lines) or syntax_complaint(lines)


def indentation_complaint(lines: list[Line]) -> str:
    """A sentence about the first line that is indented as Python does not allow, or ""."""
    above = Line("", 0)
    above_number = 0
    for line in [*lines, Line("", 0)]:
        number = above_number + above.rows
        if above.opens_block and line.depth <= above.depth:
            return (
                f"Line {above_number} ends with a colon, "
                "so it needs a line below it that is indented one step more."
            )
        if above.opens_block and line.depth > above.depth + 1:
            return f"Line {number} is indented too far. One step more than the line above will do."
        if not above.opens_block and line.depth > above.depth:
            return f"Line {number} is indented too far. Indent more only after a colon."
        above = line
        above_number = number
    return ""


def syntax_complaint(lines: list[Line]) -> str:
    """A sentence about the first line that cannot stand where it is, or ""."""
    code = code_of(lines)
    try:
        compile(code, "<lines>", "exec")
    except SyntaxError as error:
        number = error.lineno or 1
        row = code.splitlines()[number - 1]
        first_word = row.split()[0].rstrip(":")
        reason = PLACES.get(first_word, f"Python says: {error.msg}.")
        return f"Line {number} cannot go there. {reason}"
    return ""
