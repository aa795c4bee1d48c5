"""The Python that the phone's browser runs: three archives, precompiled where Node is present."""

import gzip
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from dos_app.errors import UserError
from dos_app.hosting.client import expect, flet_file, package_folder
from dos_app.paths import ASSETS

_LIBRARIES = ("flet", "tinydb", "msgpack", "segno")
# Fetched when a sheet is first imported. The key is the package, and the value its distribution.
_FOR_SHEETS = {name: name for name in ("chardet", "openpyxl", "et_xmlfile")}
_FOR_SHEETS |= {"dateutil": "python-dateutil"}
_OWN = ("dos_app", "dos_rules", "dos_storage")
_NOT_FOR_A_BROWSER = (
    *("flet/testing/", "flet/__pyinstaller/", "flet/pytest_plugin", "flet/utils/griffe_"),
    *("flet/messaging/flet_socket_server", "flet/messaging/flet_dart_bridge_server"),
    *("flet/controls/cupertino/", "flet/controls/core/pagelet", "flet/security/"),
    *("flet/components/router", "flet/controls/template_route"),  # they need repath and six
    *("chardet/cli", "chardet/__main__", "chardet/evaluation", "chardet/equivalences"),
    *("chardet/models/rowmax", "chardet/models/langnorm"),
    *("segno/cli", "segno/helpers"),
    *("dateutil/rrule", "dateutil/zoneinfo/", "dateutil/tz/win"),
    *("dos_app/assets/", "dos_app/cli/", "dos_app/__main__.py", "dos_app/hosting/"),
)
_NEEDED = (".py", ".json", ".bin")  # the last are chardet's tables
# chardet's tables of languages add 650 KB to the first visit. They only tell one code page from
# another, and we offer it a single one. It takes an empty file to mean that there are none.
_NO_LANGUAGES = {"chardet/models/models.bin": b""}
# The app takes only a code's modules from segno, which imports these whether it needs them or not.
_NO_QR_WRITERS = {"segno/writers.py": b"", "segno/utils.py": b""}
_ICONS = "flet/controls/material/icons"
# Left out of the standard library, to keep the first visit small.
_UNUSED = (
    *("_pyrepl/", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("doctest.", "imaplib.", "mailbox.", "pdb.", "pickletools.", "pydoc."),
    *("argparse.", "optparse.", "configparser.", "tomllib/", "tarfile.", "plistlib.", "wave."),
    *("bdb.", "cmd.", "profile.", "cProfile.", "pstats.", "trace.", "timeit.", "modulefinder."),
    *("compileall.", "zipapp.", "ftplib.", "smtplib.", "poplib.", "statistics.", "socketserver."),
    *("_pyio.", "_pydatetime.", "logging/config.", "dbm/"),
    *("logging/handlers.", "concurrent/futures/process.", "asyncio/windows_", "xml/dom/"),
    *(
        "encodings/mac_",
        "encodings/iso8859",
        "encodings/iso2022",
        "encodings/koi8",
        "encodings/cp0",
    ),
    *("encodings/cp7", "encodings/cp8", "encodings/cp10", "encodings/cp11", "pyclbr.", "tabnanny."),
    *("email/", "http/", "urllib/request.", "urllib/robotparser.", "netrc.", "getpass.", "pty."),
    *("ctypes/", "sqlite3/", "xml/sax/", "pickle.", "_compat_pickle.", "shelve.", "tracemalloc."),
    *("asyncio/__main__.", "asyncio/tools.", "asyncio/proactor_events.", "sysconfig/__main__."),
    *("concurrent/interpreters/", "concurrent/futures/interpreter.", "pyodide/console."),
    *("code.", "runpy.", "symtable.", "py_compile.", "filecmp.", "fileinput.", "json/tool."),
    *("html/", "_markupbase.", "rlcompleter.", "getopt.", "sched.", "graphlib."),
)
# Kept, though the lists above leave out the folders that they are in.
_KEPT = (
    "dos_app/hosting/__init__.py",
    "dos_app/hosting/offline/__init__.py",
    "dos_app/hosting/offline/device",
    "flet/controls/cupertino/__init__.py",
    "flet/controls/cupertino/cupertino_colors.py",  # Flet's type for any colour names it
    "email/__init__.py",  # `importlib.invalidate_caches` imports it, and Pyodide calls that
)


@dataclass(frozen=True)
class Bundle:
    """The three archives of Python that the offline app is built from.

    The first two are gzipped as a whole, which is smaller than file by file, and spares Python the
    unpacking at each start. The worker unpacks them, as not every host compresses.
    """

    app: bytes
    standard_library: bytes
    for_sheets: bytes
    not_compiled: str | None  # the reason, if the archives hold sources


def make_bundle(entry: str) -> Bundle:
    """`entry` is the source of the module that starts the app."""
    bridge = package_folder("flet") / "messaging" / "pyodide_connection.py"
    expect(bridge, "flet_js.start_connection", "flet_js.send ", "flet_js.documentUrl")
    own = _sources(*_OWN, *_LIBRARIES) | _NO_QR_WRITERS | {"main.py": entry.encode()}
    own |= {
        "boot.py": (ASSETS / "web" / "offline" / "boot.py").read_bytes(),
        f"{_ICONS}.py": _named_icons(json.loads(own.pop(f"{_ICONS}.json")), own),
    }
    whole = _unzipped(flet_file("pyodide/python_stdlib.zip"))
    archives = {
        "app.zip": own | _licences(*_LIBRARIES),
        "library.zip": {name: data for name, data in whole.items() if _is_shipped(name, _UNUSED)},
        "sheets.zip": _sources(*_FOR_SHEETS) | _NO_LANGUAGES | _licences(*_FOR_SHEETS.values()),
    }
    not_compiled: str | None = "Node.js was not found"
    if node := shutil.which("node"):
        try:
            archives, not_compiled = _compiled(node, archives), None
        except subprocess.CalledProcessError as error:
            if b"PythonError" in error.stderr:  # Node.js itself works
                raise _would_not_run(error.stderr[-2000:].decode(errors="replace")) from None
            not_compiled = f"Node.js failed with status {error.returncode}"
    app, library, for_sheets = archives.values()
    return Bundle(_solid(app), _solid(library), _zipped(for_sheets), not_compiled)


def _is_shipped(name: str, left_out: tuple[str, ...]) -> bool:
    return name.startswith(_KEPT) or not name.startswith(left_out)


def _sources(*packages: str) -> dict[str, bytes]:
    found = {}
    for name in packages:
        place = package_folder(name)
        # Compiled extensions are left behind: msgpack falls back on its pure Python.
        paths = [place] if place.is_file() else [p for p in place.rglob("*") if p.suffix in _NEEDED]
        for path in paths:
            inside = path.relative_to(place.parent).as_posix()
            if _is_shipped(inside, _NOT_FOR_A_BROWSER):
                found[inside] = path.read_bytes()
    return found


def _named_icons(icons: dict[str, int], sources: dict[str, bytes]) -> bytes:
    """An icon set of only those in use. Flet's own reads a table of 9,000 at each start."""
    named = set(re.findall(rb"\bIcons\.(\w+)", b"".join(sources.values())))
    lines = [
        "from flet import IconData",
        'class Icons(IconData, package_name="flet", class_name="Icons"):',
        *(f"    {name} = {number}" for name, number in icons.items() if name.encode() in named),
    ]
    return "\n".join(lines).encode()


def _licences(*distributions: str) -> dict[str, bytes]:
    return {
        f"licenses/{name}/{file.name}": file.read_binary()
        for name in distributions
        for file in distribution(name).files or ()
        if file.name.startswith(("LICENSE", "LICENCE", "COPYING"))
    }


def _zipped(files: dict[str, bytes], packing: int = zipfile.ZIP_DEFLATED) -> bytes:
    """With no dates and a fixed order, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], packing, 9)
    return buffer.getvalue()


def _solid(files: dict[str, bytes]) -> bytes:
    return gzip.compress(_zipped(files, zipfile.ZIP_STORED), mtime=0)


def _compiled(node: str, archives: dict[str, dict[str, bytes]]) -> dict[str, dict[str, bytes]]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, files in archives.items():
            Path(scratch, name).write_bytes(_zipped(files, zipfile.ZIP_STORED))
        pyodide = flet_file("pyodide/pyodide.mjs").parent
        script = ASSETS / "web" / "build" / "compile.mjs"
        subprocess.run([node, script, pyodide, scratch], check=True, capture_output=True)
        _check_imports(node, pyodide, scratch)
        return {name: _unzipped(Path(scratch, name)) for name in archives}


def _check_imports(node: str, pyodide: Path, scratch: str) -> None:
    """Most screens' code is loaded only when needed, so a gap would show only on a phone."""
    script = ASSETS / "web" / "build" / "check-imports.mjs"
    done = subprocess.run([node, script, pyodide, scratch], capture_output=True, encoding="utf-8")
    if done.returncode:
        cause = done.stdout.strip() or f"Node.js failed with status {done.returncode}"
        raise _would_not_run(cause)


def _would_not_run(cause: str) -> UserError:
    return UserError(f"the site was not written, as the app would not run in a browser:\n{cause}")


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
