"""Giving functions the code that reports their work, and then giving their own code back.

A function keeps its identity, so it reports however it is reached: as a helper, a method, a `key`
or an item of a list. A notebook or a module is switched whole, when any part of it is first met.
"""

import gc
import os
from functools import cache
from types import CodeType, FunctionType, MethodType
from typing import Any

import minelib
from minelib import require
from minetutor.measure.rewriting import Rewriter
from minetutor.tasks import TASKS
from mineview.guard import is_students
from mineview.recompiling import recompiled

KIT_FOLDERS = os.path.dirname(minelib.__file__) + os.sep, str(TASKS) + os.sep
CACHED = type(cache(abs))  # the type of a function that remembers its results


def is_counted(function: FunctionType) -> bool:
    """Whether a function's own lines are counted: a student's, the game's or a lesson's."""
    filename = function.__code__.co_filename
    return is_students(filename) or filename.startswith(KIT_FOLDERS)


class Switchboard:
    """The functions that are reporting to a counter, during one measurement."""

    def __init__(self, counter: object) -> None:
        self.counter = counter
        self.own_codes: dict[FunctionType, CodeType] = {}
        self.met: dict[int, Any] = {}  # the namespaces and classes that are done, by their ids
        self.unread = ""  # the name of a function that was called, and cannot report

    def include(self, thing: Any) -> None:
        """Switch a function that is about to be called, or the methods of a class or an object."""
        kind = type(thing)
        if kind is FunctionType:
            self.include_function(thing)
        elif kind is MethodType:
            self.include(thing.__func__)
        elif kind is CACHED:
            self.include(thing.__wrapped__)
        else:
            self.include_class(thing if issubclass(kind, type) else kind)

    def include_function(self, function: FunctionType) -> None:
        """Switch a function and those around it, and note if it cannot be done."""
        # The game's checks of arguments would drown out the work of a helper like `neighbors`.
        if not is_counted(function) or function.__globals__ is vars(require):
            return
        self.include_namespace(function.__globals__)
        is_special = function.__name__.startswith("__")  # A dataclass's methods never had a text.
        if not self.switch(function) and not is_special:
            self.unread = function.__name__

    def include_class(self, kind: type) -> None:
        """Switch the notebooks and modules that a class has its methods from."""
        if id(kind) in self.met:
            return
        self.met[id(kind)] = kind
        for base in kind.__mro__:
            for member in vars(base).values():
                if type(member) is FunctionType and is_counted(member):
                    self.include_namespace(member.__globals__)

    def include_namespace(self, namespace: dict[str, Any]) -> None:
        """Switch every function of a notebook or a module, wherever it is kept."""
        if id(namespace) in self.met:
            return
        self.met[id(namespace)] = namespace
        for function in gc.get_referrers(namespace):
            if type(function) is FunctionType and function.__globals__ is namespace:
                self.switch(function)

    def switch(self, function: FunctionType) -> bool:
        """Make one function report, and return whether it now does."""
        if self.counter in function.__code__.co_consts:
            return True
        code = recompiled(function.__code__, Rewriter, self.counter)
        if code is None:
            return False
        self.own_codes[function] = function.__code__
        function.__code__ = code
        return True

    def restore(self) -> None:
        """Give each function its own code back."""
        for function, code in self.own_codes.items():
            function.__code__ = code
