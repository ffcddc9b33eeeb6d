"""Building JupyterLite, where students write code."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from minetutor.course.files import fingerprint, write_files
from minetutor.course.launching import JUPYTER_FILES
from minetutor.publishing.site.wheels import STARTUP

WEB = Path(__file__).with_name("web")

KERNEL = "@jupyterlite/pyodide-kernel-extension"
INSTALLED_EXTENSIONS = KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"
SAVING_EXTENSION = JUPYTER_FILES / "labextensions" / "minetutor"
OWN_EXTENSION = "minetutor-site"
OWN_SCRIPTS = (
    "store.js",
    "loading.js",
    "python.js",
    "progress.js",
    "backups.js",
    "uploads.js",
    "replacing.js",
    "notice.js",
    "kernel.js",
    "exercise_link.js",
    "work.js",
    "opening.js",
    "lab.js",
)

PYODIDE_PACKAGES = "ipython", "jedi", "typing-extensions"  # those of Pyodide's that a kernel needs
# A kernel's worker runs from extensions/KERNEL/static/, so this is the site's root on any host.
ROOT_FROM_WORKER = "../../../../"
# Where a browser has no service worker, Python's files cannot be kept. The front page says why.
LEAVE_IF_NO_SERVICE_WORKER = (
    b'<script>navigator.serviceWorker || location.replace("../index.html")</script>'
)

ERROR_LINE = re.compile(r"(?m)^[\w.]+Error: .*")  # the last line of a traceback
MOST_QUOTED = 300  # characters from the output of a build that has failed


def extension_folder(name: str) -> str:
    """The folder of an installed JupyterLab extension."""
    from jupyter_core.paths import jupyter_path

    this_environment = str(Path(sys.prefix, "share", "jupyter", "labextensions"))
    for place in [this_environment, *jupyter_path("labextensions")]:
        folder = Path(place, name)
        if (folder / "package.json").is_file():
            return str(folder)
    raise ValueError(f"the JupyterLab extension {name} is not installed.")


def link(name: str, **more: str) -> str:
    """The address, from the site's root, that opens a notebook in JupyterLite.

    Each lesson has its own workspace of tabs. Otherwise every lesson ever opened would return, each
    with a Python.
    """
    workspace = re.sub(r"[^A-Za-z0-9]", "-", name)
    query = urlencode({"workspace": workspace, "path": name, **more}, quote_via=quote)
    return f"lab/index.html?{query}"


def write_own_extension(folder: Path, site: dict[str, Any]) -> None:
    """Write web/lab.js as an extension, with the scripts that it needs."""
    scripts = [(WEB / name).read_text(encoding="utf-8") for name in OWN_SCRIPTS]
    root = 'new URL("../../../", document.currentScript.src)'
    constants = f"const ROOT = {root}, SITE = {json.dumps(site)};"
    code = "\n".join(["(() => {", constants, *scripts, "})();"]).encode()
    script_path = f"static/lab.{fingerprint(code)}.js"
    package = {
        "name": OWN_EXTENSION,
        "version": "1.0.0",
        "jupyterlab": {
            "extension": True,
            "_build": {"load": script_path, "extension": "./extension"},
        },
    }
    write_files(folder, {script_path: code, "package.json": json.dumps(package).encode()})


def write_saving_extension(folder: Path) -> None:
    """Copy the kit's extension, at an address that changes with it, since browsers cache it."""
    paths = sorted(SAVING_EXTENSION.glob("static/*.js"))
    scripts = {f"static/{path.name}": path.read_bytes() for path in paths}
    version = fingerprint(b"".join(scripts.values()))
    package = json.loads((SAVING_EXTENSION / "package.json").read_bytes())
    package["jupyterlab"]["_build"]["load"] += f"?v={version}"
    write_files(folder, {**scripts, "package.json": json.dumps(package).encode()})


def renew_earlier_scripts(earlier: Path, output: Path) -> None:
    """Copy this build's script to the name of each earlier build's.

    A browser may still ask for an earlier script, which lists that build's notebooks.
    """
    static = Path("extensions", OWN_EXTENSION, "static")
    [script] = (output / static).glob("lab.*.js")
    earlier_names = [path.name for path in (earlier / static).glob("lab.*.js")]
    write_files(output / static, dict.fromkeys(earlier_names, script.read_bytes()))


def build_settings(saving_extension: Path, own_extension: Path) -> dict[str, Any]:
    """What jupyter_lite_config.json says.

    The site has only our extensions, since any others that are installed here might need a server.
    """
    installed = [extension_folder(name) for name in INSTALLED_EXTENSIONS]
    return {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": ["federated_extensions"],
            "federated_extensions": [*installed, str(saving_extension), str(own_extension)],
        }
    }


def browser_settings(title: str, wheel_addresses: list[str], has_pyodide: bool) -> dict[str, Any]:
    """What jupyter-lite.json says. A site with its own Pyodide asks nothing of PyPI."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    wheels = [ROOT_FROM_WORKER + address for address in wheel_addresses]
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}"
    kernel_settings = {
        "loadPyodideOptions": {
            "packages": [*PYODIDE_PACKAGES, *wheels],  # fetched side by side while Python starts
            "env": {"PYTHONSTARTUP": startup},
        },
        "disablePyPIFallback": has_pyodide,
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": title,
            "litePluginSettings": {f"{KERNEL}:kernel": kernel_settings},
        },
    }


def build(
    source: Path,
    output: Path,
    site: dict[str, Any],
    wheel_addresses: list[str],
    pyodide: Path | None,
) -> None:
    """Build JupyterLite into the output folder, from a source folder with the course's files."""
    saving_extension = source.with_name("saving")
    write_saving_extension(saving_extension)
    own_extension = source.with_name("extension")
    write_own_extension(own_extension, site)
    title = site["course"]["title"]
    settings = {
        "jupyter_lite_config.json": build_settings(saving_extension, own_extension),
        "jupyter-lite.json": browser_settings(title, wheel_addresses, has_pyodide=bool(pyodide)),
    }
    write_files(source, {name: json.dumps(data).encode() for name, data in settings.items()})

    arguments = ["--output-dir", str(output)]
    if pyodide and pyodide.is_dir():
        shutil.copytree(pyodide, source / "static" / "pyodide")
    elif pyodide:
        arguments += ["--pyodide", str(pyodide)]
    run_builder(source, arguments)

    page = output / "lab" / "index.html"
    title_end = b"</title>"
    content = page.read_bytes().replace(title_end, title_end + LEAVE_IF_NO_SERVICE_WORKER, 1)
    page.write_bytes(content)


def run_builder(source: Path, arguments: list[str]) -> None:
    """Run JupyterLite's own builder. If that fails, the ValueError quotes its last error."""
    command = [sys.executable, "-m", "jupyterlite_core", "build", *arguments]
    result = subprocess.run(
        command, cwd=source, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode == 0:
        return
    errors = ERROR_LINE.findall(result.stdout + result.stderr)
    end_of_output = result.stderr.strip()[-MOST_QUOTED:]
    reason = errors[-1] if errors else end_of_output
    raise ValueError(f"JupyterLite could not build the site: {reason.rstrip('.')}.")
