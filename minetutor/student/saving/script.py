"""The code of a file of answers.

An answer passed with the helpers that it had on that day. So where one of those is a version of an
earlier answer in the file, the file's own version takes its place.
"""

import ast
import builtins
import inspect
import re
import sys
from collections import ChainMap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from minetutor.checking.definitions import CannotKeep, Source
from minetutor.checking.global_names import all_names_used
from minetutor.checking.program import Program
from minetutor.checking.trials import Function
from minetutor.student.saving.copies import KIT, can_be_copied, copy_of, package_of

OURS = "# Ours, until your {} passes its check."
OUR_HELPER = "# Ours: a helper of {}."
COPIED = "# Ours: copied from the course."
RENAMED = "# It was called {}, but that name is taken."
STUB_COMMENT = re.compile(r"^ +# Your code goes here\.\n", re.MULTILINE)
START = 'if __name__ == "__main__":\n    main()'


class Answer(NamedTuple):
    """What the file has for one exercise."""

    name: str
    function: Function
    is_yours: bool
    versions: Sequence[Function]  # every function that is known to answer the exercise


class Script(Program):
    """These answers, and then these functions of the notebook, each followed by its helpers."""

    def __init__(self, answers: Sequence[Answer], functions: Sequence[Function]) -> None:
        super().__init__(with_comments=True)
        self.answers = {answer.name: answer.function for answer in answers}
        self.ours = {answer.name: answer.function for answer in answers if not answer.is_yours}
        self.functions = functions
        self.answer_for: dict[str, str] = {}  # the name of each version's answer, by fingerprint
        self.pickled_from: set[str] = set()  # the package of each object in a table

        # One answer may have a helper called `sum`, while another means Python's own.
        self.values |= vars(builtins)
        self.begun |= vars(builtins).keys()
        wanted = self.answers | {function.__name__: function for function in functions}
        self.values |= wanted
        self.begun -= wanted.keys()

        for answer in answers:
            self.add(answer.name, answer.function)
            self.answer_for |= dict.fromkeys(self.fingerprints(answer.versions), answer.name)
        for function in functions:
            self.add(function.__name__, function)

    def file_text(self, file_name: str) -> str:
        """The imports, the tables and the definitions, and last of all a call of any `main`."""
        tables = [text for text in self.statements.values() if is_literal_table(text)]
        others = [text for text in self.statements.values() if text not in tables]
        opening = "\n\n".join(["\n".join(sorted(self.imports)), *tables]).strip()
        blocks = [opening, *others] if opening else others
        heading = ""
        if any(function.__name__ == "main" for function in self.functions):
            heading = f"# To start it, type this in a terminal: python {file_name}\n"
            blocks.append(START)
        return heading + "\n" + "\n\n\n".join(blocks) + "\n"

    def needs(self) -> list[str]:
        """The packages that the file uses, and that do not come with Python."""
        packages = packages_imported_by(self.text()) | self.pickled_from
        return sorted(packages - sys.stdlib_module_names)

    def fingerprints(self, functions: Iterable[Function]) -> set[str]:
        """The fingerprint of each function that can be written down."""
        found = set()
        for function in functions:
            with suppress(CannotKeep):
                found.add(self.fingerprint(function))
        return found

    def name_for(self, wanted: str, value: Any) -> str:
        if callable(value) and self.values.get(wanted) is not value:
            with suppress(CannotKeep):
                answer = self.answer_for.get(self.fingerprint(value))
                if answer:
                    return answer
        return super().name_for(wanted, value)

    def import_for(self, name: str, value: Any) -> str:
        line = super().import_for(name, value)
        is_the_kits = not packages_imported_by(line).isdisjoint(KIT)
        if is_the_kits and can_be_copied(value):
            return ""
        return line

    def object_expression(self, value: Any, table: str) -> str:
        if not callable(value) and package_of(value) != "__main__":
            self.pickled_from.add(package_of(value))
        return super().object_expression(value, table)

    def definition(self, name: str, value: Any) -> str:
        code = STUB_COMMENT.sub("", super().definition(name, value))
        own_name = getattr(value, "__name__", "")
        if own_name and re.fullmatch(rf"{re.escape(own_name)}_\d+", name):
            code = f"{RENAMED.format(own_name)}\n{code}"
        return f"{self.credit_for(name, value)}\n{code}".lstrip()

    def credit_for(self, name: str, value: Any) -> str:
        """The comment above a function that the student did not write, or else ""."""
        if name in self.ours:
            return OURS.format(name)
        for answer, function in self.ours.items():
            if share_globals(value, function):
                return OUR_HELPER.format(answer)
        if package_of(value) in KIT:
            return COPIED
        return ""

    def source_of(self, value: Any) -> Source | None:
        if inspect.isfunction(value) and package_of(value) in KIT and can_be_copied(value):
            return copy_of(value)
        source = super().source_of(value)
        if source and any(share_globals(value, function) for function in self.functions):
            return self.with_answers(source, value.__name__)
        return source

    def with_answers(self, source: Source, name: str) -> Source:
        """A function of the notebook. An answer's name means that answer, not what its cell has."""
        scope = ChainMap(self.answers, dict(source.scope))
        for used in all_names_used(source.text):
            if used not in scope and not hasattr(builtins, used):
                raise CannotKeep(
                    f"`{name}` uses `{used}`, which is not defined. Run the cells above this one"
                )
        return Source(source.text, scope)


def packages_imported_by(code: str) -> set[str]:
    """The first word of each module that some code imports, even inside a function."""
    modules = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


def share_globals(value: Any, function: Function) -> bool:
    """Whether a value is a function from the same notebook or program as this one."""
    return inspect.isfunction(value) and value.__globals__ is getattr(function, "__globals__", None)


def is_literal_table(code: str) -> bool:
    """Whether a statement sets a variable without using any name, so that it can come first."""
    [statement] = ast.parse(code).body
    if not isinstance(statement, ast.Assign):
        return False
    return not any(isinstance(node, ast.Name | ast.Lambda) for node in ast.walk(statement.value))
