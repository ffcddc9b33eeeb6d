"""A tiny second course, with no Minesweeper in it."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

FILES = {
    "course.toml": """
title = "Words & letters"
lessons = ["vowels", "mirrors"]
projects = ["poem"]
decks = ["welcome"]

[hints]
backward = ["Walk from the far end."]
""",
    "spelling.py": """
from minetutor import Exercise, Question
from answers import backward, count_vowels

WORDS = ["", "a", "sky", "queue", "banana"]
Exercise("count_vowels", count_vowels, cases=WORDS, hints=["Look at each letter."])
Exercise("backward", backward, cases=WORDS, hints=["A slice can step by -1."])
Exercise("rhymes", lambda a, b: a[-2:] == b[-2:], cases=[("cat", "hat"), ("cat", "dog")])
Question("how-many", "How many vowels has queue?", 4)
""",
    "answers.py": """
def count_vowels(word):
    return sum(letter in "aeiou" for letter in word)

def backward(word):
    return word[::-1]
""",
    "shouting.py": '"""For Exercise 1."""\ndef shout(word):\n    return word.upper()\n',
}
NOTEBOOKS = {
    "vowels.ipynb": [
        "# Vowels\n\nLater come [mirrors](mirrors.ipynb#Backward).",
        "from minetutor import *\nfrom shouting import shout",
        "ask('how-many')",
        "def count_vowels(word):\n    ...\n\ncheck('count_vowels', count_vowels)",
    ],
    "mirrors.ipynb": [
        "# Mirrors\n\n## Backward",
        "from minetutor import *",
        "def backward(word):\n    ...\n\ncheck('backward', backward)",
    ],
    "projects/poem.ipynb": [
        "# A poem",
        "from minetutor import *",
        "check('rhymes', lambda a, b: None)",
    ],
    "lectures/welcome.ipynb": ["# Welcome", "from minetutor import ask\nask('how-many')"],
}


def write_notebook(path, cells):
    """A cell that starts with a heading is prose, and starts a slide."""
    slide = {"slideshow": {"slide_type": "slide"}}
    made = [
        new_markdown_cell(text, metadata=slide) if text[0] == "#" else new_code_cell(text)
        for text in cells
    ]
    for number, cell in enumerate(made):
        cell.id = f"cell-{number}"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=made), path)


def write_course(folder):
    for name, cells in NOTEBOOKS.items():
        write_notebook(folder / name, cells)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
