"""The Python that the phone's browser runs: two archives, precompiled where Node is present."""

import io
import shutil
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from dos_app.errors import Refusal
from dos_app.hosting.client import expect, flet_file, package_folder
from dos_app.paths import ASSETS

_LIBRARIES = ("flet", "flet_charts", "tinydb", "msgpack", "repath", "six")
_OWN = ("dos_app", "dos_rules", "dos_storage")
_NOT_FOR_A_BROWSER = (
    *("flet/testing/", "flet/__pyinstaller/"),
    *("dos_app/assets/", "dos_app/cli/", "dos_app/__main__.py", "dos_app/hosting/"),
)
_BROWSER_HOST = ("dos_app/hosting/__init__.py", "dos_app/hosting/device")
# Left out of the standard library, which keeps the first visit well under 16 MB.
_UNUSED = (
    *("_pyrepl/", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("doctest.", "imaplib.", "mailbox.", "pdb.", "pickletools.", "pydoc."),
)


@dataclass(frozen=True)
class Bundle:
    app: bytes
    standard_library: bytes
    not_compiled: str | None  # the reason, if the archives hold sources


def make_bundle(entry: str) -> Bundle:
    """`entry` is the source of the module that starts the app."""
    bridge = package_folder("flet") / "messaging" / "pyodide_connection.py"
    expect(bridge, "flet_js.start_connection", "flet_js.send ", "flet_js.documentUrl")
    app = _zipped(_sources() | _assets() | _licences() | {"main.py": entry.encode()})
    whole = _unzipped(flet_file("pyodide/python_stdlib.zip"))
    library = _zipped({name: data for name, data in whole.items() if not name.startswith(_UNUSED)})
    node = shutil.which("node")
    if node is None:
        return Bundle(app, library, "Node.js was not found")
    try:
        compiled_app, compiled_library = _compiled(node, app, library)
    except subprocess.CalledProcessError as error:
        return Bundle(app, library, f"Node.js failed with status {error.returncode}")
    return Bundle(compiled_app, compiled_library, None)


def _sources() -> dict[str, bytes]:
    found = {}
    for name in (*_OWN, *_LIBRARIES):
        place = package_folder(name)
        # Compiled extensions are left behind: msgpack falls back on its pure Python.
        paths = [place] if place.is_file() else [*place.rglob("*.py"), *place.rglob("*.json")]
        for path in paths:
            inside = path.relative_to(place.parent).as_posix()
            if inside.startswith(_BROWSER_HOST) or not inside.startswith(_NOT_FOR_A_BROWSER):
                found[inside] = path.read_bytes()
    return found


def _assets() -> dict[str, bytes]:
    catalogs = sorted((ASSETS / "locales").glob("*.mo"))
    found = {f"assets/locales/{path.name}": path.read_bytes() for path in catalogs}
    return found | {"assets.txt": "\n".join(found).encode()}


def _licences() -> dict[str, bytes]:
    return {
        f"licenses/{name}/{file.name}": file.read_binary()
        for name in _LIBRARIES
        for file in distribution(name).files or ()
        if file.name.startswith(("LICENSE", "COPYING"))
    }


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates and a fixed order, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def _compiled(node: str, app: bytes, library: bytes) -> tuple[bytes, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        app_path, library_path = Path(scratch, "app.zip"), Path(scratch, "library.zip")
        app_path.write_bytes(app)
        library_path.write_bytes(library)
        pyodide = flet_file("pyodide/pyodide.mjs").parent
        script = ASSETS / "web" / "compile.mjs"
        subprocess.run([node, script, pyodide, scratch], check=True, capture_output=True)
        _check_imports(node, pyodide, scratch)
        return _zipped(_unzipped(app_path)), _zipped(_unzipped(library_path))


def _check_imports(node: str, pyodide: Path, scratch: str) -> None:
    """A screen's code is loaded when it is first opened, so a gap would show only on a phone."""
    script = ASSETS / "web" / "check-imports.mjs"
    done = subprocess.run([node, script, pyodide, scratch], capture_output=True, encoding="utf-8")
    if done.returncode:
        cause = done.stdout.strip() or f"Node.js failed with status {done.returncode}"
        raise Refusal(f"the site was not written, as the app would not run in a browser:\n{cause}")


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
