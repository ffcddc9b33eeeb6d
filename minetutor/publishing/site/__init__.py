"""`minelib site`: the course as static files, which JupyterLite runs in a browser."""
