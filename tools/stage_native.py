"""Gathers the app into build/native, since `flet build` bundles a single folder.

python tools/stage_native.py && flet build apk build/native
"""

import json
import shutil
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("app/dos_app", "app/dos_rules", "storage/dos_storage")
# The server's dependencies stay behind: some have no build for phones.
NEEDED = ("flet", "tinydb", "filelock", "platformdirs")
NEEDED += ("chardet", "openpyxl", "python-dateutil", "segno")


def stage(target: Path) -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    app = target / settings["tool"]["flet"]["app"]["path"]
    if app.exists():
        shutil.rmtree(app)  # only this: the build's own cache is beside it
    for package in PACKAGES:
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, app / Path(package).name, ignore=skipped)
    shutil.copyfile(ROOT / "app" / "main.py", app / "main.py")
    sources = shutil.ignore_patterns("*.po", "*.pot")
    shutil.copytree(ROOT / "assets/locales", app / "dos_app/assets/locales", ignore=sources)
    (app / "assets").mkdir()
    shutil.copyfile(ROOT / "assets/icons/native.png", app / "assets/icon.png")

    project = settings["project"]
    kept = {key: project[key] for key in ("name", "version", "description", "requires-python")}
    kept["dependencies"] = [pin for pin in project["dependencies"] if pin.split("==")[0] in NEEDED]
    lines = ["[project]", *_toml(kept), "", "[tool.flet]", *_toml(settings["tool"]["flet"]), ""]
    (target / "pyproject.toml").write_text("\n".join(lines), encoding="utf-8")


def _toml(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml(value, f"{prefix}{json.dumps(key)}.")
        else:
            yield f"{prefix}{json.dumps(key)} = {json.dumps(value, ensure_ascii=False)}"


if __name__ == "__main__":
    stage(ROOT / "build" / "native")
    print("Staged the app in build/native. Next: flet build apk build/native")
