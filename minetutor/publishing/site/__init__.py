"""`minelib site`: the course as static files, with pages to read and JupyterLite to write code in.

Start with `build`. It has `lite` build JupyterLite, `wheels` pack the Python that a browser needs,
and `pages` run each notebook. `capturing` and `our_versions` run in that notebook's kernel, and
`reading` turns the result into HTML, with no empty `stubs`. `worker` and the scripts in web/ run in
the browser.

front page    index.html, with the list of lessons and the buttons that carry a student's work.
reading page  a notebook that has been run, as HTML whose widgets work with no kernel.
widget data   all that a reading page needs to show one widget, as JSON.
facts         what the site's scripts know about the course and the build, as SITE.
worker        the Python that a page starts in the background, to play a board or to merge work.
Pyodide       the build of Python that runs in a browser.
"""
