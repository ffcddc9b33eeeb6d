"""A course of many lessons with many exercises. The answer to each is `abs`."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

LESSON_COUNT = 13


def name_of(lesson, number):
    return f"count_cardinal_{lesson}_{number}"


def write_notebook(path, title, required, optional=()):
    cells = [new_markdown_cell(f"# {title}"), new_code_cell("from minetutor import *")]
    cells += [new_code_cell(f"check({name!r}, abs)") for name in required]
    cells.append(new_markdown_cell("## Side trips (optional)"))
    cells += [new_code_cell(f"check({name!r}, abs)") for name in optional]
    notebook = new_notebook(cells=[*cells, new_code_cell("progress()")])
    notebook.metadata.kernelspec = {"display_name": "Python 3", "name": "python3"}
    nbformat.write(notebook, path)


def write_long_course(folder):
    """Each lesson has five required exercises and four optional ones. There is one project."""
    folder.mkdir()
    every_name = ["project_task"]
    write_notebook(folder / "project.ipynb", "A project", every_name)
    lessons = [f"{lesson:02}" for lesson in range(LESSON_COUNT)]
    for lesson, stem in enumerate(lessons):
        names = [name_of(lesson, number) for number in range(9)]
        title = f"{stem} · Neighborhoods and more"
        write_notebook(folder / f"{stem}.ipynb", title, names[:5], names[5:])
        every_name += names
    declarations = [f'Exercise("{name}", abs, cases=[-1])' for name in every_name]
    (folder / "many.py").write_text("\n".join(["from minetutor import Exercise", *declarations]))
    (folder / "course.toml").write_text(f'lessons = {lessons}\nprojects = ["project"]')
    return folder
