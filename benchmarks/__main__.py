"""Prints every speed ratio: `python -m benchmarks [PART]...`."""

import os
import sys
from functools import partial
from itertools import chain

from benchmarks import (
    browser,
    card_tap,
    files,
    imports,
    links,
    ranking,
    referee,
    storage,
    table,
    targets,
)
from benchmarks.report import HEADER
from tests.built_site import built_site

PARTS = {
    "targets": targets.measure,
    "start": partial(browser.measure, browser.starts, ["app", "bare", "first"]),
    "taps": lambda: chain(
        browser.measure(browser.taps, ["app", "bare"]),
        browser.measure(browser.team_taps, ["app", "app"]),
    ),
    "card": card_tap.measure,
    "storage": storage.measure,
    "ranking": ranking.measure,
    "imports": imports.measure,
    "links": links.measure,
    "files": files.measure,
    "table": table.measure,
    "referee": referee.measure,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
# An installed app has its bytecode, so a server here must be allowed to keep its own.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
chosen = sys.argv[1:] or list(PARTS)
if {"targets", "start", "taps", "ranking", "links", "files", "table"}.intersection(chosen):
    built_site()  # now, so that its report stays out of the table
print(HEADER)
for part in chosen:
    for row in PARTS[part]():
        print(row, flush=True)
