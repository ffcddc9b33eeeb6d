"""`minelib site`: the course as static files. There are pages to read, and JupyterLite to write code in."""
