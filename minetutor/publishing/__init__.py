"""What an instructor makes from a course, to show or to print.

Each subpackage is one subcommand of `minelib`, and its own docstring says where to start.

site     the course as a static web site.
lecture  a deck as slides.
quiz     printed papers with a key, and pools of questions for an LMS.
report   how a class is doing, from its records.

`formulas` turns the formulas in Markdown into MathML, for the site and for the grader's pages.
"""
