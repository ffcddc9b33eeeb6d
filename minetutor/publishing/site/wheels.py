"""The packages that a browser needs and Pyodide lacks, as wheels.

They are packed from this installation. So a build needs no network, and each widget's Python matches its JavaScript.
"""

import io
import zipfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from minetutor.course.files import fingerprint
from minetutor.tasks import NOTEBOOKS, TASKS

STARTUP = "minetutor_startup.py"
PACKAGES = {"minelib": ["minelib", "mineview", "minetutor"]}
PACKAGES |= {name: [name] for name in ("anywidget", "charset_normalizer", "comm", "ipywidgets", "psygnal")}
ENDINGS = ".py", ".js", ".css"  # Some have compiled modules too, but work from their Python ones.
NOT_NEEDED = {"tests", "nbextension", "labextension", "jupyter", "publishing", "grading", "notebooks"}
WHEEL = "Wheel-Version: 1.0\nGenerator: minelib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def files_of(package: str) -> dict[str, bytes]:
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations
    return files_in(Path(spec.submodule_search_locations[0]), package)


def files_in(folder: Path, place: str) -> dict[str, bytes]:
    """A folder's code, by its paths under this place in a wheel."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.suffix in ENDINGS)
    return {f"{place}/{p.as_posix()}": (folder / p).read_bytes() for p in paths if NOT_NEEDED.isdisjoint(p.parts)}


def wheel(name: str, extra: dict[str, bytes]) -> tuple[str, bytes]:
    """A wheel's file name and its bytes, which are the same for the same contents."""
    installed = distribution(name)
    info = f"{name}-{installed.version}.dist-info"
    files = {path: content for package in PACKAGES[name] for path, content in files_of(package).items()} | extra
    for path in installed.files or ():
        if "LICENSE" in path.name and path.parts[0].endswith(".dist-info"):
            files[f"{info}/{path.name}"] = path.read_binary()
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n".encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in sorted([*files, f"{info}/RECORD"])).encode()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for member in sorted(files):
            archive.writestr(zipfile.ZipInfo(member), files[member], zipfile.ZIP_DEFLATED)
    return f"{name}-{installed.version}-py3-none-any.whl", data.getvalue()


def packed(hidden_files: dict[str, bytes]) -> dict[str, bytes]:
    """Each wheel by its address in the site, the kit's first.

    The file's name never changes, so a tab that is open finds it after a rebuild. What follows the question mark does
    change, so no browser keeps an old one; it ends in the name that Pyodide expects of a wheel.
    """
    startup = f"__import__('minetutor.student.browser').student.browser.start({hidden_files!r})\n".encode()
    extra = {STARTUP: startup, "minetutor_worker.py": Path(__file__).with_name("worker.py").read_bytes()}
    for name in "version-1.json", "replaced-lines.json":  # for `migrations`
        extra[f"minetutor/notebooks/{name}"] = (NOTEBOOKS / name).read_bytes()
    extra |= files_in(TASKS, "minetutor/notebooks/tasks")
    made = {package: wheel(package, extra if package == "minelib" else {}) for package in PACKAGES}
    return {f"wheels/{package}.whl?{fingerprint(content)}/{name}": content for package, (name, content) in made.items()}
