"""Prints every speed ratio: `python -m benchmarks [start] [taps] [storage] [table] [referee]`."""

import os
import sys
from functools import partial

from benchmarks import browser, referee, storage, table
from benchmarks.report import HEADER, Row

PARTS = {
    "start": partial(browser.measure, browser.starts),
    "taps": partial(browser.measure, browser.single_taps),
    "storage": storage.measure,
    "table": table.measure,
    "referee": referee.measure,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
# An installed app has its bytecode, so a server here must be allowed to keep its own.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(HEADER)
for part in sys.argv[1:] or PARTS:
    for row in PARTS[part]():
        print(Row(*row), flush=True)
