"""The command. It only ever adds papers to a quiz."""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from minetutor.course.course_file import did_you_mean
from minetutor.course.files import UNSAFE, printable, write_whole
from minetutor.publishing.quiz import pools, printing
from minetutor.publishing.quiz.papers import Dealer, Paper, Quiz
from minetutor.student import catalog
from minetutor.student.asking.generator import Generator
from minetutor.student.folder import folder_with
from minetutor.student.private import COURSEWORK_FILE
from mineview.wording import some

MOST_PAPERS, MOST_QUESTIONS, USUAL_QUESTIONS = 1000, 20, 6
SECRET, STORED = Path(".quiz-secret", "secret"), "quiz.json"
IGNORE_ALL = b"# This must stay out of git.\n*\n"


def secret_in(root: Path) -> bytes:
    if not (path := root / SECRET).exists():
        write_whole(path, secrets.token_hex(32).encode())
    if len(secret := path.read_bytes().strip()) < 32:
        raise ValueError(f"{path} is damaged. Restore it, or delete it to have a new secret.")
    return secret


def keys_for(topics: list[str], known: dict[str, Generator]) -> list[str]:
    names = {key: {key.casefold(), each.name.casefold(), each.topic.casefold()} for key, each in known.items()}
    for topic in (topic for topic in topics if not any(topic in each for each in names.values())):
        listed = ", ".join(sorted({each.topic for each in known.values()}))
        guess = did_you_mean(topic, set().union(*names.values()))
        raise ValueError(f"there is no topic or generator called {topic!r}. The topics are {listed}.{guess}")
    return [key for key in known if not topics or names[key].intersection(topics)]


def stored_quiz(folder: Path, topics: list[str], count: int | None) -> Quiz | None:
    instead = "Papers that have been made are never replaced, so give this quiz another name."
    if not (folder / STORED).exists() and not (folder.exists() and any(folder.glob("[!.]*"))):
        return None
    try:
        quiz = Quiz.read((folder / STORED).read_bytes())
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        raise ValueError(f"{folder} has files in it, but its {STORED} is missing or damaged. {instead}") from None
    if (topics and topics != quiz.topics) or count not in (None, len(quiz.generators)):
        made = f"{some(len(quiz.generators), 'question')} on {', '.join(quiz.topics) or 'all topics'}"
        raise ValueError(f"{quiz.name} has been made with {made}. {instead}")
    return quiz


def require_sensible(name: str, papers: int, count: int | None) -> None:
    if re.search(UNSAFE, name) or name != name.strip(". ") or not 0 < len(name) <= 60:
        raise ValueError(f"a quiz's name is also its folder's, such as week3, so it cannot be {name!r}.")
    if not 1 <= papers <= MOST_PAPERS:
        raise ValueError(f"a quiz has from 1 to {MOST_PAPERS:,} papers, and this one would have {papers:,}.")
    if count is not None and not 1 <= count <= MOST_QUESTIONS:
        raise ValueError(f"a paper has from 1 to {MOST_QUESTIONS} questions, and not {count:,}.")


def make_quiz(
    name: str, sitters: dict[str, str] | int, topics: list[str] | None, count: int | None, lessons: Path | None
) -> None:
    """sitters: each student's name by their id, or how many papers to make with no name."""
    require_sensible(name, sitters if isinstance(sitters, int) else len(sitters), count)
    if not (root := folder_with(COURSEWORK_FILE)):
        raise ValueError("there is no nbgrader_config.py here. Run this in your copy of the coursework's folder.")
    if lessons and not lessons.is_dir():
        raise ValueError(f"--lessons needs a folder, and {lessons} is not one.")
    known, troubles = catalog.generators(lessons)
    for trouble in troubles:
        raise ValueError(trouble)
    topics = sorted({word.casefold() for text in topics or [] for word in re.split(r"\s*,\s*", text) if word})
    keys, folder = keys_for(topics, known), root / "quizzes" / name
    if isinstance(sitters, int):
        wanted = {f"paper {number}": (number, "", "") for number in range(1, sitters + 1)}
    else:
        wanted = {f"student {student.casefold()}": (0, student, full) for student, full in sitters.items()}
    printing.require_fonts([name, *(text for _, *texts in wanted.values() for text in texts)])
    for private in root / SECRET.parent, folder.parent:
        private.mkdir(mode=0o700, exist_ok=True)
        write_whole(private / ".gitignore", IGNORE_ALL)
    try:
        with FileLock(root / SECRET.with_name("lock"), blocking=False):
            quiz = stored_quiz(folder, topics, count)
            dealer = Dealer(secret_in(root), quiz.name if quiz else name, known)
            if not quiz:
                chosen = dealer.choose(keys, count or USUAL_QUESTIONS)
                quiz = Quiz(name, topics, chosen, dealer.pools(chosen))
            add_papers(quiz, wanted, dealer, folder)
    except Timeout:
        raise ValueError("a quiz is being made already, in another terminal.") from None


def add_papers(quiz: Quiz, wanted: dict[str, tuple[int, str, str]], dealer: Dealer, folder: Path) -> None:
    earlier = len(quiz.papers)
    require_sensible(quiz.name, len(quiz.papers.keys() | wanted), None)
    for sitter, (number, student, name) in tqdm(wanted.items(), "Drawing", unit="paper"):
        if sitter not in quiz.papers:
            quiz.papers[sitter] = Paper(number, student, name, *dealer.paper(quiz.generators, sitter))
        quiz.papers[sitter].name = name  # A roster may correct one.
    makers = {"key.pdf": printing.key, "key.csv": printing.key_sheet, "papers.pdf": printing.papers}
    makers |= {"moodle.xml": pools.moodle, "canvas.zip": pools.canvas}
    files = {name: make(quiz) for name, make in tqdm(makers.items(), "Writing", unit="file")}
    # In this order, a run that is stopped leaves no old file beside a new one, and no papers without their key.
    for name in reversed(files):
        (folder / name).unlink(missing_ok=True)
    for name, content in ({STORED: quiz.as_bytes()} | files).items():
        write_whole(folder / name, content)
    titles = "; ".join(pool[0].title for pool in quiz.pools)
    print(printable(f"{os.path.relpath(folder)} has {some(len(quiz.papers), 'paper')}, each with: {titles}."))
    if earlier:
        added = len(quiz.papers) - earlier
        print(f"The {earlier:,} from before are as they were." + f" The new ones, {added:,}, come last." * bool(added))
    print("Print papers.pdf on both sides, and mark from key.pdf. For an LMS, import moodle.xml or canvas.zip.")
