import pytest

from minetutor import check
from minetutor.student.helping.widget import Help


@pytest.fixture
def help_for(monkeypatch):
    """Each call checks a function, and returns the buttons under its verdict."""

    def shown(name, function):
        found = []
        monkeypatch.setattr(Help, "show", lambda self: found.append(self))
        check(name, function)._ipython_display_()
        return found[0]

    return shown
