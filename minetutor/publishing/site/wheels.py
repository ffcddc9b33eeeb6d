"""The packages that a browser needs and Pyodide lacks, as wheels.

They are packed from this installation. So a build needs no network, and each widget's Python
matches its JavaScript.
"""

import io
import zipfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from minetutor.course.files import fingerprint
from minetutor.tasks import NOTEBOOKS, TASKS
from minetutor.version import kit_version

STARTUP = "minetutor_startup.py"  # what a kernel runs first
KIT_PACKAGES = "minelib", "mineview", "minetutor"
DEPENDENCIES = "anywidget", "charset_normalizer", "comm", "ipywidgets", "psygnal"

# Some packages have compiled modules too, but work from their Python ones.
PACKED_SUFFIXES = ".py", ".js", ".css"
UNNEEDED_FOLDERS = {
    "grading",
    "jupyter",
    "labextension",
    "nbextension",
    "notebooks",
    "publishing",
    "tests",
}
WHEEL_FILE = b"Wheel-Version: 1.0\nGenerator: minelib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class Wheel(NamedTuple):
    name: str  # of its distribution
    version: str
    content: bytes

    @property
    def path(self) -> str:
        """Its file in the site. This never changes, so an open tab finds it after a rebuild."""
        return f"wheels/{self.name}.whl"

    @property
    def address(self) -> str:
        """Its path, and a query that changes with its content, so that no browser keeps an old one.

        The query ends in the name that Pyodide expects of a wheel.
        """
        usual_name = f"{self.name}-{self.version}-py3-none-any.whl"
        return f"{self.path}?{fingerprint(self.content)}/{usual_name}"


def packed(hidden_files: dict[str, bytes]) -> list[Wheel]:
    """All the wheels, the kit's first. That one also has the course's hidden files."""
    wheels = [make_wheel("minelib", kit_version(), kit_files(hidden_files))]
    for name in DEPENDENCIES:
        wheels.append(make_wheel(name, distribution(name).version, package_files(name)))
    return wheels


def kit_files(hidden_files: dict[str, bytes]) -> dict[str, bytes]:
    """The files in the kit's wheel."""
    files = {}
    for package in KIT_PACKAGES:
        files.update(package_files(package))
    startup = f"__import__('minetutor.student.browser').student.browser.start({hidden_files!r})\n"
    files[STARTUP] = startup.encode()
    files["minetutor_worker.py"] = Path(__file__).with_name("worker.py").read_bytes()
    for table in NOTEBOOKS.glob("version-*.json"):
        files[f"minetutor/notebooks/{table.name}"] = table.read_bytes()
    files.update(code_in(TASKS, "minetutor/notebooks/tasks"))
    return files


def package_files(package: str) -> dict[str, bytes]:
    """An installed package's code, by its paths in a wheel."""
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations
    folder = Path(spec.submodule_search_locations[0])
    return code_in(folder, package)


def code_in(folder: Path, place: str) -> dict[str, bytes]:
    """A folder's code, by its paths under this place in a wheel."""
    files = {}
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if path.suffix in PACKED_SUFFIXES and UNNEEDED_FOLDERS.isdisjoint(relative.parts):
            files[f"{place}/{relative.as_posix()}"] = path.read_bytes()
    return files


def make_wheel(name: str, version: str, code: dict[str, bytes]) -> Wheel:
    """A wheel of this code, with the licenses of an installed distribution."""
    installed = distribution(name)
    info = f"{name}-{version}.dist-info"
    files = dict(code)
    for path in installed.files or ():
        if "LICENSE" in path.name and path.parts[0].endswith(".dist-info"):
            files[f"{info}/{path.name}"] = path.read_binary()
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files[f"{info}/METADATA"] = metadata.encode()
    files[f"{info}/WHEEL"] = WHEEL_FILE
    record = f"{info}/RECORD"
    listed = sorted([*files, record])
    files[record] = "".join(f"{path},,\n" for path in listed).encode()
    return Wheel(name, version, zipped(files))


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip with no times in it, so that the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
