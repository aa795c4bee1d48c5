"""`dos-companion site`: writes the offline phone app as a static site."""

import base64
import gzip
import hashlib
import json
import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dos_app.errors import UserError
from dos_app.hosting.client import (
    ENGINES,
    FONTS_ON_DEMAND,
    Files,
    client_files,
    content,
    expect,
    flet_file,
)
from dos_app.hosting.offline.bundle import Bundle, make_bundle
from dos_app.hosting.offline.guest import guest_script
from dos_app.hosting.offline.warm_up import warm_up_message
from dos_app.hosting.page import joined, page_files
from dos_app.i18n import LANGUAGES, catalog_file
from dos_app.words.terminal import say
from dos_storage.exchange.link.address import app_address

ENTRY = "from dos_app.hosting.offline.device import main\n\nmain()\n"
# Lists what was written, so that the next build replaces those files and no others.
RECORD = "dos-companion-site.json"

_SCRIPTS = (
    "wasm.js",
    "database.js",
    "unsaved.js",
    "install.js",
    "engines.js",
    "counting.js",
    "progress.js",
    "updates.js",
    "offline.js",
    "arrival.js",
)
_WORKER_SCRIPTS = ("wasm.js", "counting.js", "database.js", "device.js", "python-worker.js")
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_WHEN_NEEDED = (*ENGINES, *FONTS_ON_DEMAND, "assets/fonts/LICENSE", "assets/NOTICES", "locales/")
# The first tap does without these. They are kept for offline use afterwards.
_IN_THE_BACKGROUND = ("sheets.zip", "assets/fonts/scripts.woff2", "guest.js", "service-worker.js")
# The kinds of file that the bar counts. A browser does not tell how a module's download goes.
_COUNTED = (".bin", ".wasm", ".otf", ".woff2", "main.dart.js")
_EMPTY_CATALOG = struct.pack("<7I", 0x950412DE, 0, 0, 28, 28, 0, 28)  # a .mo file's header
# Safari and Firefox load this engine, the largest.
_LARGEST_ENGINE = ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm")


def write_site(folder: Path, typed_address: str | None = None) -> None:
    address = "" if typed_address is None else app_address(typed_address)
    if address is None:
        raise UserError(f"{typed_address!r} is not a web address, such as https://example.org/dos/")
    _earlier_files(folder)  # refuse before the slow part
    bundle = make_bundle(ENTRY)
    files = site_files(bundle, address)
    write_files(folder, files)
    say(f"Wrote the offline app to {folder}. Put that folder on any https host.")
    first, rest = (f"{size / 1e6:.1f} MB" for size in first_visit_bytes(files))
    say(f"A first visit downloads at most {first} before the first tap and {rest} after, gzipped.")
    if bundle.not_compiled:
        say(
            f"{bundle.not_compiled}, so the app's imports were not checked, and it starts more"
            " slowly. With Node.js 20 or newer installed, run this again."
        )


def plain_files(address: str = "", downloads: object = None) -> Files:
    """The web page and a guest's page, which are all that runs before Flutter and Python do."""
    page = page_files(
        *_SCRIPTS, warm_up=warm_up_message(), runs_python=True, address=address, downloads=downloads
    )
    return page | {"guest.js": guest_script()}


def site_files(bundle: Bundle, address: str = "") -> dict[str, bytes]:
    for client in ("main.dart.js", "main.dart.mjs"):
        expect(flet_file(client), "jsConnect", "jsSend", "fontFallbackBaseUrl")
    sources = client_files()
    expect(flet_file("pyodide/pyodide.mjs"), "createPyodideModule", "navigator.maxTouchPoints")
    for name in _PYODIDE:  # not every host has a type for .mjs
        sources[f"pyodide/{name.replace('.mjs', '.js')}"] = flet_file(f"pyodide/{name}")
    sources |= {
        "python-worker.js": joined(*_WORKER_SCRIPTS).encode(),
        "library.bin": bundle.standard_library,
        "app.bin": bundle.app,
        "sheets.zip": bundle.for_sheets,
    }
    sources |= {f"locales/{code}.mo": _catalog(code) for code in LANGUAGES}
    sources |= plain_files(address, _download_sizes(sources))
    files = {name: content(sources[name]) for name in sorted(sources)}
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }
    build = {"hashes": hashes, "core": _core(files), "page": files["index.html"].decode()}
    known = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in build.items())
    # Written last: phones take a changed worker as word that the new version is all there.
    return files | {"service-worker.js": (known + joined("service-worker.js")).encode()}


def first_visit_bytes(files: dict[str, bytes]) -> tuple[int, int]:
    """The most that is downloaded before the first tap, and what follows it, gzipped."""
    sizes = {name: len(gzip.compress(files[name], 6)) for name in (*_core(files), *_LARGEST_ENGINE)}
    rest = sum(sizes.pop(name) for name in _IN_THE_BACKGROUND)
    catalog = max(len(gzip.compress(files[f"locales/{code}.mo"], 6)) for code in LANGUAGES)
    return sum(sizes.values()) + catalog, rest


def _catalog(code: str) -> Path | bytes:
    """English has an empty one, so that the files that a phone keeps always tell its language."""
    return _EMPTY_CATALOG if code == "en" else catalog_file(code)


def _download_sizes(sources: Files) -> dict[str, object]:
    sizes: dict[str, object] = {}
    for name in sorted({*_core(sources), *ENGINES} - {*_IN_THE_BACKGROUND}):
        if name.endswith(_COUNTED) and len(data := content(sources[name])) > 50_000:
            gzipped = len(zlib.compress(data, 1))  # near enough, and quick
            sizes[name] = {"plain": len(data), "gzipped": gzipped, "isEngine": name in ENGINES}
    return sizes


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    earlier = _earlier_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that a build that is cut short can be run again.
    (folder / RECORD).write_text(json.dumps(sorted({*earlier, *files})), encoding="utf-8")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for path in list(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if name in earlier and name not in files:
            path.unlink()
    (folder / RECORD).write_text(json.dumps(sorted(files)), encoding="utf-8")


def _core(files: Iterable[str]) -> list[str]:
    return [name for name in files if not name.startswith(_WHEN_NEEDED)]


def _earlier_files(folder: Path) -> set[str]:
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise UserError(f"{folder} is a file: name a new or empty folder for the site")
    if not any(folder.iterdir()):
        return set()
    with suppress(FileNotFoundError, ValueError, TypeError):
        return set(json.loads((folder / RECORD).read_bytes()))
    raise UserError(f"{folder} holds other files: name a new or empty folder for the site")
