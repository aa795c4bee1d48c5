"""The cells of an xlsx workbook's tabs, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.spreadsheet.grid import MAX_COLUMNS, MAX_ROWS, Grid, filled_rows
from dos_storage.exchange.spreadsheet.scores import read_score
from dos_storage.work import Work, collect

MAX_UNPACKED_MEGABYTES = 64
_STRICT = b"purl.oclc.org/ooxml"  # openpyxl finds no cells in such a workbook
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
# A program that cannot calculate saves no results, or 0 for each.
_SAVED_RESULT = re.compile(rb"</(?:\w+:)?f>\s*<(?:\w+:)?v>(?!0?<)")
_HIDDEN_COLUMNS = re.compile(rb"<(?:\w+:)?col\s[^>]*hidden=.(?:1|true)[^>]*>")


def read_workbook(data: bytes) -> Work[list[Grid]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return (yield from _grids(data, archive))
    except (DataError, MemoryError):
        raise
    except Exception:  # a damaged workbook can make openpyxl raise almost anything
        raise DataError(DataProblem.BAD_WORKBOOK) from None


def _grids(data: bytes, archive: zipfile.ZipFile) -> Work[list[Grid]]:
    files = archive.infolist()
    if not any(re.fullmatch(r"xl/.*\.xml", file.filename) for file in files):
        raise DataError(DataProblem.OTHER_WORKBOOK)
    if sum(file.file_size for file in files) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise DataError(DataProblem.UNPACKS_TOO_BIG, most=MAX_UNPACKED_MEGABYTES)
    hidden, has_results = {}, False
    for name in (name for name in archive.namelist() if "/worksheets/" in name):
        if _STRICT in (xml := archive.read(name))[:2000]:
            raise DataError(DataProblem.STRICT_WORKBOOK)
        hidden[name] = _hidden_columns(xml)
        has_results = has_results or bool(_FORMULA.search(xml) and _SAVED_RESULT.search(xml))
    book = _open(data, results=False)
    results = _open(data, results=True) if has_results else None
    grids: list[Grid] = []
    for tab in book.worksheets:
        expected, room = tab.max_row or MAX_ROWS, MAX_ROWS - sum(len(g.rows) for g in grids)
        lines = _with_results(tab, results[tab.title]) if results else _rows(tab, values_only=True)
        rows = yield from collect(filled_rows(map(_unescaped, lines), room), expected)
        # A tab that is opened read-only does not give its columns' settings, so we read its file.
        columns = hidden.get(tab._worksheet_path, frozenset())
        grids.append(Grid(tab.title, rows, tab.sheet_state != "visible", columns))
    return grids


def _open(data: bytes, results: bool) -> Any:
    """Open the workbook with either its formulas or their saved results."""
    with warnings.catch_warnings(action="ignore"):  # about formatting that it does not keep
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _rows(tab: Any, values_only: bool) -> Iterator[Any]:
    tab.reset_dimensions()  # some programs state them wrongly
    yield from tab.iter_rows(1, None, 1, MAX_COLUMNS + 1, values_only=values_only)


def _unescaped(values: Sequence[object]) -> list[object]:
    """A workbook spells a character that XML cannot hold as _x000D_, and openpyxl leaves it so."""
    return [unescape(value) if isinstance(value, str) else value for value in values]


def _with_results(formulas: Any, results: Any) -> Iterator[list[object]]:
    """Give each formula's saved result. One that has none stays a formula, and is never blank."""

    def value(written: object, saved: Any) -> object:
        has_result = saved.value is not None or saved.data_type == "str"  # the result "" is None
        is_plain_sum = isinstance(written, str) and read_score(written) is not None
        return saved.value if has_result and not is_plain_sum else written

    for written, saved in zip(_rows(formulas, True), _rows(results, False), strict=True):
        yield [
            None if formula is None else value(formula, cell)
            for formula, cell in zip(written, saved, strict=True)
        ]


def _hidden_columns(xml: bytes) -> frozenset[int]:
    hidden: set[int] = set()
    for tag in _HIDDEN_COLUMNS.findall(xml.partition(b"sheetData")[0]):
        ends = dict(re.findall(rb"\b(min|max)=.(\d+)", tag))
        hidden.update(range(int(ends[b"min"]) - 1, min(int(ends[b"max"]), MAX_COLUMNS)))
    return frozenset(hidden)
