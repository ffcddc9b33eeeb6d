"""`minelib quiz`, which makes a quiz or adds papers to one. It never replaces a paper."""

import os
import re
import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout
from tqdm import tqdm

from minetutor.course.course_file import did_you_mean
from minetutor.course.files import UNSAFE_IN_FILE_NAME, printable
from minetutor.publishing.quiz import pools, printing
from minetutor.publishing.quiz.candidates import Candidate, match, numbered_candidates
from minetutor.publishing.quiz.drawing import QuestionDrawer
from minetutor.publishing.quiz.papers import Paper, Quiz, packed
from minetutor.student import catalog
from minetutor.student.asking.generator import Generator
from minetutor.student.folder import folder_with
from minetutor.student.private import COURSEWORK_FILE
from mineview.safe_files import write_whole, writing_whole
from mineview.wording import some

MOST_PAPERS = 1000
MOST_QUESTIONS = 20
USUAL_QUESTIONS = 6
LONGEST_NAME = 60  # characters

SECRET_FOLDER = ".quiz-secret"
SECRET_LENGTH = 32
QUIZZES_FOLDER = "quizzes"
QUIZ_FILE = "quiz.json"
IGNORE_ALL = b"# This must stay out of git.\n*\n"

# The files that are made from a quiz, with the key before the papers.
OUTPUTS = {
    "key.pdf": printing.key,
    "key.csv": printing.key_sheet,
    "papers.pdf": printing.papers,
    "moodle.xml": pools.moodle,
    "canvas.zip": pools.canvas,
}


def make_quiz(
    name: str,
    students: list[Candidate] | int,
    topics: list[str] | None,
    question_count: int | None,
    lessons: Path | None,
) -> None:
    """Make a quiz, or add the papers that it lacks.

    `students` is those on a roster, or how many papers to make with no name.
    """
    require_name(name)
    require_paper_count(students if isinstance(students, int) else len(students))
    require_question_count(question_count)
    root = coursework_folder()
    generators = generators_in(lessons)
    topics = topic_words(topics or [])
    keys = keys_for(topics, generators)
    candidates = numbered_candidates(students) if isinstance(students, int) else students
    require_printable(name, candidates)

    make_private_folder(root / SECRET_FOLDER)
    make_private_folder(root / QUIZZES_FOLDER)
    folder = root / QUIZZES_FOLDER / name
    try:
        with FileLock(root / SECRET_FOLDER / "lock", blocking=False):
            quiz = stored_quiz(folder, topics, question_count)
            drawer = QuestionDrawer(secret_in(root), quiz.name if quiz else name, generators)
            if not quiz:
                chosen = drawer.choose_generators(keys, question_count or USUAL_QUESTIONS)
                quiz = Quiz(name, topics, chosen, drawer.pools(chosen))
            add_papers(quiz, candidates, drawer, folder)
    except Timeout:
        raise ValueError("a quiz is being made already, in another terminal.") from None


# What has been asked for


def require_name(name: str) -> None:
    is_safe = not re.search(UNSAFE_IN_FILE_NAME, name) and name == name.strip(". ")
    if not is_safe or not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(
            f"a quiz's name is also its folder's, such as week3, so it cannot be {name!r}."
        )


def require_paper_count(count: int) -> None:
    if not 1 <= count <= MOST_PAPERS:
        raise ValueError(
            f"a quiz has from 1 to {MOST_PAPERS:,} papers, and this one would have {count:,}."
        )


def require_question_count(count: int | None) -> None:
    if count is not None and not 1 <= count <= MOST_QUESTIONS:
        raise ValueError(f"a paper has from 1 to {MOST_QUESTIONS} questions, and not {count:,}.")


def require_printable(quiz_name: str, candidates: list[Candidate]) -> None:
    """Refuse a quiz with a name or an id that no font here can print."""
    texts = [quiz_name]
    for candidate in candidates:
        texts += [candidate.student, candidate.name]
    printing.require_fonts(texts)


def generators_in(lessons: Path | None) -> dict[str, Generator]:
    """The kit's generators and the instructor's, by their keys."""
    if lessons and not lessons.is_dir():
        raise ValueError(f"--lessons needs a folder, and {lessons} is not one.")
    generators, troubles = catalog.generators(lessons)
    if troubles:
        raise ValueError(troubles[0])
    return generators


def topic_words(arguments: list[str]) -> list[str]:
    """The topics in these arguments, in lower case and in order. Commas may separate them too."""
    words: set[str] = set()
    for argument in arguments:
        words.update(re.split(r"\s*,\s*", argument))
    return sorted({word.casefold() for word in words if word})


def keys_for(topics: list[str], generators: dict[str, Generator]) -> list[str]:
    """The keys of the generators that have one of these topics, names or keys, or else of all."""
    if not topics:
        return list(generators)
    names = {}  # all that each generator can be asked for by
    for key, generator in generators.items():
        names[key] = {key.casefold(), generator.name.casefold(), generator.topic.casefold()}
    all_names = set().union(*names.values())
    for topic in topics:
        if topic not in all_names:
            known_topics = sorted({generator.topic for generator in generators.values()})
            raise ValueError(
                f"there is no topic or generator called {topic!r}. "
                f"The topics are {', '.join(known_topics)}.{did_you_mean(topic, all_names)}"
            )
    return [key for key in generators if names[key].intersection(topics)]


# What is stored


def coursework_folder() -> Path:
    root = folder_with(COURSEWORK_FILE)
    if not root:
        raise ValueError(
            "there is no nbgrader_config.py here. Run this in your copy of the coursework's folder."
        )
    return root


def make_private_folder(folder: Path) -> None:
    """Make a folder that only its owner can read, and that git ignores."""
    folder.mkdir(mode=0o700, exist_ok=True)
    write_whole(folder / ".gitignore", IGNORE_ALL)


def secret_in(root: Path) -> bytes:
    """The secret of a coursework folder. The first quiz makes it."""
    path = root / SECRET_FOLDER / "secret"
    if not path.exists():
        write_whole(path, secrets.token_hex(SECRET_LENGTH).encode())
    secret = path.read_bytes().strip()
    if len(secret) < SECRET_LENGTH:
        raise ValueError(f"{path} is damaged. Restore it, or delete it to have a new secret.")
    return secret


def stored_quiz(folder: Path, topics: list[str], question_count: int | None) -> Quiz | None:
    """The quiz in a folder, if there is one. Refuses one that differs from what is asked for."""
    advice = "Papers that have been made are never replaced, so give this quiz another name."
    file = folder / QUIZ_FILE
    has_visible_files = folder.exists() and any(folder.glob("[!.]*"))
    if not file.exists() and not has_visible_files:
        return None
    try:
        quiz = Quiz.read(file.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        raise ValueError(
            f"{folder} has files in it, but its {QUIZ_FILE} is missing or damaged. {advice}"
        ) from None

    has_other_topics = bool(topics) and topics != quiz.topics
    has_other_length = question_count is not None and question_count != len(quiz.generators)
    if has_other_topics or has_other_length:
        questions = some(len(quiz.generators), "question")
        its_topics = ", ".join(quiz.topics) or "all topics"
        raise ValueError(f"{quiz.name} has been made with {questions} on {its_topics}. {advice}")
    return quiz


def add_papers(
    quiz: Quiz, candidates: list[Candidate], drawer: QuestionDrawer, folder: Path
) -> None:
    """Draw a paper for each candidate who has none, and write all of the quiz's files."""
    earlier_count = len(quiz.papers)
    require_name(quiz.name)
    matches = match(candidates, quiz.papers)
    require_paper_count(earlier_count + len(matches.newcomers))
    for candidate, paper in matches.by_id.items():
        if candidate.name and candidate.student.casefold() == paper.student.casefold():
            paper.name = candidate.name  # A roster may correct a name.
    for candidate in tqdm(matches.newcomers, "Drawing", unit="paper"):
        add_paper(quiz, candidate, drawer)
    write_quiz(quiz, folder)
    print_summary(quiz, folder, earlier_count, matches.by_name)


def add_paper(quiz: Quiz, candidate: Candidate, drawer: QuestionDrawer) -> None:
    label = candidate.label
    while label in quiz.papers:  # Moodle gave someone else this number, in another assignment.
        label += " again"
    quiz.papers[label] = Paper(
        number=candidate.number,
        student=candidate.student,
        name=candidate.name,
        code=drawer.paper_code(label),
        packed_items=packed(drawer.paper_items(quiz.generators, label)),
        ids=list(candidate.ids),
        source=candidate.source,
    )


def write_quiz(quiz: Quiz, folder: Path) -> None:
    """Store a quiz, and write its outputs.

    A run that is stopped leaves no old file beside a new one, and no papers without their key.
    """
    with ExitStack() as stack:
        drafts = {}
        for name, write in tqdm(OUTPUTS.items(), "Writing", unit="file"):
            drafts[name] = stack.enter_context(TemporaryFile(dir=folder.parent))
            write(quiz, drafts[name])
        for name in reversed(drafts):
            (folder / name).unlink(missing_ok=True)
        with writing_whole(folder / QUIZ_FILE) as file:
            quiz.write(file)
        for name, draft in drafts.items():
            draft.seek(0)
            with writing_whole(folder / name) as file:
                shutil.copyfileobj(draft, file)


def print_summary(quiz: Quiz, folder: Path, earlier_count: int, by_name: list[Candidate]) -> None:
    papers = some(len(quiz.papers), "paper")
    titles = "; ".join(quiz.titles)
    print(printable(f"{os.path.relpath(folder)} has {papers}, each with: {titles}."))
    if earlier_count:
        news = f"The {earlier_count:,} from before are as they were."
        added = len(quiz.papers) - earlier_count
        if added:
            news += f" The new ones, {added:,}, come last."
        print(news)
    if by_name:
        names = ", ".join(candidate.name for candidate in by_name)
        print(printable(f"These were found by name, and keep the id on their paper: {names}."))
    print(
        "Print papers.pdf on both sides, and mark from key.pdf. "
        "For an LMS, import moodle.xml or canvas.zip."
    )
