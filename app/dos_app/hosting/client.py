"""The files of Flet's web client that the app needs, with our own fonts and icons."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from dos_app.errors import UserError
from dos_app.flet_patches import FletChanged
from dos_app.paths import ASSETS
from dos_app.ui.widgets.look import FACE_FONT

Files = dict[str, Path | bytes]

# A browser loads one engine and one of the two builds of the client.
ENGINES = (
    "main.dart.js",
    "main.dart.wasm",
    *(
        f"canvaskit/{engine}.{kind}"
        for engine in ("skwasm", "skwasm_heavy", "canvaskit", "chromium/canvaskit")
        for kind in ("js", "wasm")
    ),
)
# A browser runs a module only if the host calls it JavaScript, and many hosts know no type for
# .mjs. So each such file is published under a name that ends in .js.
WASM_GLUE = "main.dart.glue.js"
# Fetched when a name first needs them.
FONTS_ON_DEMAND = tuple(
    f"assets/fonts/{name}.woff2" for name in ("chinese", "japanese", "korean", "more-scripts")
)
_ICON_FAMILY = "MaterialIcons"
_ICON_FONT = "fonts/MaterialIcons-Regular.otf"
_SUPPORT = (
    "version.json",
    "assets/AssetManifest.bin",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    f"assets/{_ICON_FONT}",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
)
_ROBOTO = {"regular": 400, "medium": 500, "bold": 700}


def package_folder(name: str) -> Path:
    """Where a package or single module is installed, found without importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise UserError(f"the package {name} is missing: install dos-companion again")
    origin = Path(spec.origin)
    return origin.parent if spec.submodule_search_locations else origin


def flet_file(name: str) -> Path:
    path = package_folder("flet_web") / "web" / name
    if not path.is_file():
        raise FletChanged(f"its web client has no {name}")
    return path


def expect(path: Path, *marks: str) -> None:
    """Fail loudly if something that our web page relies on has left one of Flet's files."""
    content = path.read_bytes()
    for mark in marks:
        if mark.encode() not in content:
            raise FletChanged(f"{path.name} no longer has {mark}")


def content(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def client_files() -> Files:
    files: Files = {name: flet_file(name) for name in (*ENGINES, *_SUPPORT)}
    files[WASM_GLUE] = flet_file("main.dart.mjs")
    files["flutter_bootstrap.js"] = _bootstrap()
    files["assets/FontManifest.json"] = _font_manifest()
    files |= {f"assets/fonts/{font.name}": font for font in (ASSETS / "fonts").iterdir()}
    files |= {f"icons/{icon.name}": icon for icon in (ASSETS / "icons").iterdir()}
    del files["icons/native.png"]
    return files


def _bootstrap() -> bytes:
    path = flet_file("flutter_bootstrap.js")
    expect(path, "flet.fontFallbackBaseUrl", "flet.canvasKitBaseUrl", "flet.flutterAppResolve")
    script = path.read_text(encoding="utf-8")
    for pattern, replacement in (
        (r"serviceWorkerSettings: \{[^}]*\},", ""),  # Flutter's worker would replace ours
        # Our loading screen stays until Python answers.
        (r"document\.getElementById\('loading'\)\?\.remove\(\);", ""),
        (r"main\.dart\.mjs", WASM_GLUE),
    ):
        script, found = re.subn(pattern, replacement, script)
        if found != 1:
            raise FletChanged(f"{path.name} no longer matches {pattern}")
    return script.encode()


def _font_manifest() -> bytes:
    """List only the fonts that the app uses, since all are loaded before the first frame."""
    path = flet_file("assets/FontManifest.json")
    expect(path, f'"{_ICON_FAMILY}"', _ICON_FONT)
    kept = [font for font in json.loads(path.read_bytes()) if font["family"] == _ICON_FAMILY]
    roboto = [
        {"asset": f"fonts/roboto-{name}.woff2", "weight": weight}
        for name, weight in _ROBOTO.items()
    ]
    faces = {"family": FACE_FONT, "fonts": [{"asset": "fonts/faces.woff2"}]}
    return json.dumps([*kept, {"family": "Roboto", "fonts": roboto}, faces]).encode()
