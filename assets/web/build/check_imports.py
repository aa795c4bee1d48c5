"""Runs under Pyodide, by way of check-imports.mjs: imports all that the app can come to import."""

import dis
import importlib
import sys
from itertools import pairwise
from types import CodeType
from zipfile import ZipFile

ARCHIVE = "/app/app.zip"
# Imported inside functions that only a computer calls.
FOR_A_DISK = {"filelock", "platformdirs"}


def load_needs(code):
    """Loads the imports inside functions, and the controls that Flet imports on first use."""
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "IMPORT_NAME" and step.argval not in FOR_A_DISK:
            names = before.argval or ()  # those after `import`, which may be modules too
            module = __import__(step.argval, fromlist=names)
            for name in names:
                getattr(module, name)
        elif step.opname == "LOAD_ATTR" and before.argval == "ft":
            getattr(importlib.import_module("flet"), step.argval)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            load_needs(inner)


def faults():
    sys.path[:0] = [ARCHIVE, "/app/sheets.zip"]
    with ZipFile(ARCHIVE) as archive:
        files = [name for name in archive.namelist() if name.startswith("dos_")]
    found = []
    importlib.invalidate_caches()  # Pyodide calls it, and it has imports of its own
    for file in files:
        name = file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        try:
            load_needs(importlib.import_module(name).__loader__.get_code(name))
        except Exception as error:
            found.append(f"{name}: {type(error).__name__}: {str(error).splitlines()[0]}")
    return found
