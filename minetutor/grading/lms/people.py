"""A person on a roster or in a zip, and the forms of their name."""

import re
import unicodedata
from dataclasses import dataclass, field

from minetutor.course.files import UNSAFE_IN_FILE_NAME

LONGEST_NAME = 60  # characters in the name of a file or folder
KEPT_AT_START = 40  # of a name that is longer
KEPT_AT_END = LONGEST_NAME - KEPT_AT_START - 1


@dataclass
class Person:
    """Someone as a roster or a zip describes them."""

    ids: list[str]  # what they may be known by here. If they are new, the first is their id.
    last_name: str = ""
    first_name: str = ""
    email: str = ""
    system: str = ""
    number: str = ""  # in that system
    lms_user_id: str = ""  # their number, if it is the same in every assignment, as Canvas's is
    late: str = ""
    status: str = ""  # These three are from Moodle.
    time: str = ""
    group: str = ""
    row: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return key_of(self.system, self.number)

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


def key_of(system: str, number: str) -> str:
    """What the ledger knows a person of an LMS by, such as "Moodle 17"."""
    return f"{system} {number}"


def number_in(key: str) -> str:
    """The 17 of "Moodle 17"."""
    return key.split()[1]


def split_name(full: str) -> tuple[str, str]:
    """Last name and first, from "Li, Ada" or "Ada Li"."""
    if "," in full:
        last, _, first = full.partition(",")
    else:
        first, _, last = full.rpartition(" ")
    return last.strip(), first.strip()


def letters(*names: str | None) -> str:
    """A name without its punctuation or case. "Participant 17" is no name, and gives ""."""
    joined = "".join(name or "" for name in names)
    text = unicodedata.normalize("NFKC", joined).casefold()
    kept = "".join(filter(is_part_of_word, text))
    return "" if re.fullmatch(r"participant\d*", kept) else kept


def is_part_of_word(character: str) -> bool:
    """Whether a character is a letter, an accent or a digit, in any script."""
    return unicodedata.category(character).startswith(("L", "M", "N"))


def group_key(name: str) -> str:
    """A group's name, without what Moodle drops from the name of a file."""
    return re.sub(r"""[\s_&<>"`|':\\/]""", "", name).casefold()


def safe_name(text: str) -> str:
    """Text as the name of a file or folder that is not hidden, and leads nowhere else."""
    encodable = text.encode(errors="replace").decode()
    name = re.sub(UNSAFE_IN_FILE_NAME, "_", encodable).strip(" .") or "_"
    if len(name) > LONGEST_NAME:
        return f"{name[:KEPT_AT_START]}~{name[-KEPT_AT_END:]}"
    return name
