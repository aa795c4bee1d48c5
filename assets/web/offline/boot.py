"""Runs under Pyodide, by way of python-worker.js: starts the app straight from its archive."""

import functools
import gc
import importlib.util
import marshal
import zipimport

from dos_app.flet_patches import run_dataclass_code_with, unpack_modules_once

archive = zipimport.zipimporter("/app/app.zip")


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


gc.disable()  # imports make many objects and little garbage
unpack_modules_once(zipimport)
run_dataclass_code_with(run_recorded)
importlib.import_module("main")
gc.freeze()
gc.enable()
