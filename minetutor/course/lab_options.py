"""The options of `minelib start` that are JupyterLab's."""

import re
from argparse import SUPPRESS, ArgumentError, ArgumentParser
from collections.abc import Iterable
from typing import NamedTuple

from minetutor.course.course_file import did_you_mean

FULL_NAME = re.compile(r"--(?P<setting>[A-Z]\w*\.[\w.]+)")  # as in --ServerApp.port=9000
FOLDER_TRAITS = "root_dir", "notebook_dir"
# Jupyter takes the server's settings under any of these names. A kernel's ip is another matter.
SERVER_CLASSES = (
    "ServerApp",
    "NotebookApp",
    "IdentityProvider",
    "PasswordIdentityProvider",
    "FileContentsManager",
)


class LabOptions(NamedTuple):
    flags: list[str]  # the options that take no value, such as --no-browser
    settings: dict[str, list[str]]  # the values of the others, by names such as ServerApp.port

    def value_of(self, trait: str) -> str | None:
        """The value that was given for a trait of the server's, such as "port"."""
        for class_name in SERVER_CLASSES:
            values = self.settings.get(f"{class_name}.{trait}")
            if values:
                return values[-1]
        return None

    def as_arguments(self) -> list[str]:
        """These options, for JupyterLab's command line."""
        arguments = list(self.flags)
        for setting, values in self.settings.items():
            arguments += [f"--{setting}={value}" for value in values]
        return arguments


def with_dashes(name: str) -> str:
    """An option as it is typed."""
    return f"-{name}" if len(name) == 1 else f"--{name}"


def known_flags() -> list[str]:
    """JupyterLab's options that take no value."""
    from jupyterlab.labapp import LabApp

    return [with_dashes(name) for name in LabApp.flags]


def known_aliases() -> dict[str, str]:
    """JupyterLab's short options that take a value, each with the name of its setting."""
    from jupyterlab.labapp import LabApp

    return {with_dashes(name): setting for name, setting in LabApp.aliases.items()}


def take_from(arguments: list[str]) -> tuple[LabOptions, list[str]]:
    """JupyterLab's options among these arguments, and all the other arguments."""
    with_values = known_aliases()
    for argument in arguments:
        full_name = FULL_NAME.match(argument)
        if full_name:
            with_values[full_name[0]] = full_name["setting"]

    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for option, setting in with_values.items():
        parser.add_argument(option, dest=setting, action="append", default=SUPPRESS)
    for flag in known_flags():
        if flag not in with_values:
            parser.add_argument(flag, dest="flags", action="append_const", const=flag, default=[])
    try:
        found, others = parser.parse_known_args(arguments)
    except ArgumentError as error:
        raise ValueError(f"cannot use {error.argument_name}: {error.message}.") from None

    settings = vars(found)
    flags = settings.pop("flags")
    options = LabOptions(flags, settings)
    require_usable(options)
    return options, others


def require_usable(options: LabOptions) -> None:
    """Refuse an option that would serve another folder, or a port that cannot be one."""
    for trait in FOLDER_TRAITS:
        folder = options.value_of(trait)
        if folder is not None:
            raise ValueError(
                f"JupyterLab serves the course folder. To make that {folder}, give it as FOLDER."
            )
    port = options.value_of("port")
    if port is not None and not (port.isdecimal() and int(port) < 2**16):
        raise ValueError(f"the port must be a number up to 65535, such as 9000, and not {port!r}.")


def refusal(argument: str, own_options: Iterable[str]) -> str:
    """The sentence about an argument that neither `minelib start` nor JupyterLab takes."""
    if not argument.startswith("-"):
        return (
            f"start takes one folder, and {argument} would be a second. "
            "Put a name with spaces in quotes."
        )
    option, _, _ = argument.partition("=")
    guess = did_you_mean(option, [*own_options, *known_flags(), *known_aliases()])
    return f"neither start nor JupyterLab has an option {option}.{guess}"
