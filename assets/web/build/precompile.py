"""Runs under Pyodide, by way of compile.mjs: turns the site's archives into bytecode."""

import ast
import importlib.util
import marshal
import re
import sys
import zipimport
from zipfile import ZipFile


def shorten_docstrings(node):
    """They are much of the size. With none at all, `dataclass` would spend time writing one."""
    if ast.get_docstring(node, clean=False):
        node.body[0].value.value = "-"
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            shorten_docstrings(child)
    return node


def drop_type_hints(tree):
    """Each function's hints are compiled as one more function. Only a class's are ever read."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def bytecode(name, source, archive):
    if archive != "library.zip":
        code = compile(drop_type_hints(shorten_docstrings(ast.parse(source))), name, "exec")
    else:
        code = compile(source, name, "exec", optimize=2)
    unchecked = (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked + marshal.dumps(code)


def compile_archive(name):
    with ZipFile(f"/in/{name}") as sources, ZipFile(f"/out/{name}", "w") as compiled:
        for member in sources.namelist():
            if member.endswith(".py"):
                compiled.writestr(member + "c", bytecode(member, sources.read(member), name))
            else:
                compiled.writestr(member, sources.read(member))


def dataclass_methods():
    """Every Flet control is a dataclass, whose methods Python compiles anew at each start.

    Those that the first screen needs are kept apart, so that a start reads no others.
    """
    methods = {}

    def record(source, *namespaces):
        code = compile(source, "<string>", "exec")
        methods[importlib.util.source_hash(source.encode())] = marshal.dumps(code)
        exec(code, *namespaces)

    def load_controls(files):
        screens = b"".join(app.read(name) for name in files if name.startswith("dos_app/"))
        for name in sorted(set(re.findall(rb"\bft\.(\w+)", screens))):
            getattr(flet, name.decode(), None)  # Flet imports a control when it is first named

    sys.path.insert(0, "/out/app.zip")
    patches = importlib.import_module("dos_app.flet_patches")
    patches.unpack_modules_once(zipimport)  # here too, so that its guard can stop the build
    patches.run_dataclass_code_with(record)
    flet = importlib.import_module("flet")
    for name in ("flet.messaging.session", "dos_app.shell.start"):
        importlib.import_module(name)
    loaded = [name.replace(".", "/") + ".py" for name in sys.modules]
    with ZipFile("/in/app.zip") as app:
        load_controls(set(loaded) & set(app.namelist()))
        start, methods = methods, {}
        load_controls(app.namelist())
    return {"start": start, "later": methods}


compile_archive("library.zip")
compile_archive("sheets.zip")
compile_archive("app.zip")
recorded = dataclass_methods()
with ZipFile("/out/app.zip", "a") as app:
    for group, methods in recorded.items():
        app.writestr(f"dataclasses-{group}.marshal", marshal.dumps(methods))
