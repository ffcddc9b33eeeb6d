"""The packages that a browser needs and Pyodide lacks, as wheels.

They are packed from this installation. So a build needs no network, and each widget's Python matches its JavaScript.
"""

import io
import zipfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

PACKAGES = {"minelib": ["minelib", "minetutor"]}
PACKAGES |= {name: [name] for name in ("anywidget", "charset_normalizer", "comm", "ipywidgets", "psygnal")}
ENDINGS = ".py", ".js", ".css"  # Some have compiled modules too, but work from their Python ones.
NOT_NEEDED = {"tests", "nbextension", "labextension", "course", "publishing", "grading", "notebooks"}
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
