"""The cells of a CSV, TSV or xlsx file, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import wrong
from dos_storage.work import Work, collect

MAX_UNPACKED_MEGABYTES = 64
MAX_ROWS = 50_000
MAX_COLUMNS = 100

_LAST_ROW = 2**20  # in any spreadsheet program
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also an xlsx with a password
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKED_AS_TEXT = re.compile(r"""^'(?=\s*[-=+@＝＋－＠\d])|^="(.*)"$""")


class Row(NamedTuple):
    """One row of cells, with its number."""

    number: int  # as a spreadsheet program shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def problem(self, column: int | None, problem: DataProblem, **facts: object) -> DataError:
        if column is None:
            return DataError(problem, ("rows", self.number - 1), **facts)
        place = ("rows", self.number - 1, "columns", column)
        return wrong(self.cell(column), problem, **facts).inside(*place)


@dataclass(frozen=True)
class Grid:
    """The rows of a CSV file, or of one tab of a workbook."""

    name: str  # of the workbook's tab
    rows: list[Row]  # without the empty ones


def read_grids(data: bytes) -> Work[list[Grid]]:
    if data.startswith(_OLD_EXCEL):
        raise DataError(DataProblem.OTHER_WORKBOOK)
    if data.startswith(b"PK\x03\x04"):
        return (yield from _workbook(data))
    text = _decoded(data)
    if not text or len(_CONTROL.findall(text, 0, 4096)) > 40:  # a binary file
        raise DataError(DataProblem.OTHER_APP)
    try:
        separator = max(",;\t|", key=lambda mark: _numbers_apart(text, mark))
        rows = _filled(_split(text, separator), MAX_ROWS)
        return [Grid("", (yield from collect(rows, text.count("\n"))))]
    except csv.Error:
        raise DataError(DataProblem.OPEN_QUOTE, most=csv.field_size_limit()) from None


def _decoded(data: bytes) -> str:
    """UTF-8 comes first: the detector turns it down if a name has invisible characters."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return str(from_bytes(data, cp_isolation=["utf_16", "cp1252"]).best() or "")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _numbers_apart(text: str, separator: str) -> int:
    """The separator is the one that sets scores apart: `csv.Sniffer` gives up at a title."""
    rows = (row for row in islice(_split(text[:50_000], separator), 200) if len(row) > 1)
    return sum(bool(re.fullmatch(r"""[\s'"=+]*\d[\d.,]*[\s"]*""", c)) for r in rows for c in r)


def _workbook(data: bytes) -> Work[list[Grid]]:
    from openpyxl import load_workbook

    grids: list[Grid] = []
    try:
        has_results = _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about formatting that it does not keep
            book = load_workbook(
                io.BytesIO(data), read_only=True, data_only=has_results, keep_links=False
            )
        for tab in (tab for tab in book.worksheets if tab.sheet_state == "visible"):
            lines = tab.iter_rows(1, None, 1, MAX_COLUMNS + 1, values_only=True)
            expected = tab.max_row or MAX_ROWS
            tab.reset_dimensions()  # some programs state them wrongly
            room = MAX_ROWS - sum(len(grid.rows) for grid in grids)
            grids.append(Grid(tab.title, (yield from collect(_filled(lines, room), expected))))
    except (DataError, MemoryError):
        raise
    except Exception:  # a damaged workbook can make openpyxl raise almost anything
        raise DataError(DataProblem.BAD_WORKBOOK) from None
    return grids


def _check_archive(data: bytes) -> bool:
    """Check a workbook's size, and say whether its formulas have saved results."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = archive.infolist()
        if not any(re.fullmatch(r"xl/.*\.xml", file.filename) for file in files):
            raise DataError(DataProblem.OTHER_WORKBOOK)
        if sum(file.file_size for file in files) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise DataError(DataProblem.UNPACKS_TOO_BIG, most=MAX_UNPACKED_MEGABYTES)
        tabs = (archive.read(file) for file in files if "/worksheets/" in file.filename)
        return any(re.search(rb"</(?:x:)?f>\s*<(?:x:)?v>[^<]", tab) for tab in tabs)


def _filled(lines: Iterable[Sequence[object]], room: int) -> Iterator[Row]:
    for number, values in enumerate(lines, 1):
        if number > _LAST_ROW:
            raise DataError(DataProblem.TOO_MANY_ROWS, most=MAX_ROWS)
        if not any(values) and 0 not in values:
            continue
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise DataError(DataProblem.TOO_MANY_COLUMNS, ("rows", number - 1), most=MAX_COLUMNS)
        if cells and (room := room - 1) < 0:
            raise DataError(DataProblem.TOO_MANY_ROWS, most=MAX_ROWS)
        if cells:
            yield Row(number, tuple(_MARKED_AS_TEXT.sub(r"\1", cell) for cell in cells))
