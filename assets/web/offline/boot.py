"""Runs under Pyodide, by way of python-worker.js: starts the app straight from its archive."""

import dataclasses
import functools
import gc
import importlib.util
import json
import marshal
import zipimport
from pathlib import Path

archive = zipimport.zipimporter("/app/app.zip")


def unpack_assets():
    """Only they must be real files."""
    for name in archive.get_data("assets.txt").decode().splitlines():
        path = Path("/app", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(archive.get_data(name))


@functools.cache
def recorded(group):
    try:
        return marshal.loads(archive.get_data(f"dataclasses-{group}.marshal"))
    except OSError:  # the site was built without Node.js
        return {}


def run_recorded(source, *namespaces):
    """Runs a dataclass's methods as precompile.py compiled them, if it did."""
    key = importlib.util.source_hash(source.encode())
    code = recorded("start").get(key) or recorded("later").get(key)
    exec(marshal.loads(code) if code else source, *namespaces)


def load_icons():
    """Flet itself would read the archive's whole directory again to find them."""
    icons = json.loads(archive.get_data("flet/controls/material/icons.json"))
    importlib.import_module("flet.controls.material.icons").Icons._map = icons


gc.disable()  # imports make many objects and little garbage
# Python unpacks a module once to name its file, and again to run it.
zipimport._get_module_code = functools.lru_cache(1)(zipimport._get_module_code)
dataclasses.exec = run_recorded
unpack_assets()
load_icons()
importlib.import_module("main")
gc.freeze()
gc.enable()
