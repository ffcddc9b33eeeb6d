import pytest

from minetutor.cli import main


@pytest.fixture
def minelib(capsys):
    """Runs a command, and returns what it prints."""

    def command(*arguments):
        capsys.readouterr()
        main([*map(str, arguments), *(["--no-launch"] if arguments[0] == "start" else [])])
        return capsys.readouterr().out

    return command
