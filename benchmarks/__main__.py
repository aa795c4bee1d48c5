"""Prints every speed ratio: `python -m benchmarks [browser] [storage] [table] [referee]`."""

import sys

from benchmarks import browser, referee, storage, table
from benchmarks.report import HEADER, Row

PARTS = {
    "browser": browser.measure,
    "storage": storage.measure,
    "table": table.measure,
    "referee": referee.measure,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
print(HEADER)
for part in sys.argv[1:] or PARTS:
    for row in PARTS[part]():
        print(Row(*row), flush=True)
