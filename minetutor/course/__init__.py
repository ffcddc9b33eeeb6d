"""A course file, and the course folders that are made from it.

Start with `install`, which is `minelib start` and `minelib update`. `course_file` reads what the
instructor has set, `material` works out what students get, `course_folder` writes it, and `work/`
keeps a student's work with its exercise, there and on the site. `verify` runs a whole course.

kit            this project, with the lessons that come with it.
source         an instructor's folder. Its files are the instructor's "own".
course file    course.toml in the source: the title, and the notebooks in order.
material       the files that a course hands out, and its outline.
held back      in the source but not listed in the course file, and so not handed out.
hidden module  a module with model answers, handed out with a dot before its name.
course folder  a student's copy of the material, with their record and a manifest.
manifest       the file that lists what a course folder has been given.
name           a file's path from the top of a source or a course folder, with forward slashes.
fingerprint    a short hash of a file or a cell.
stamp          the id and the fingerprint of each cell of a notebook, as it was handed out.
"""
