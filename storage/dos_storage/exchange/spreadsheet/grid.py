"""The cells of a sheet, as text, and the reading of a CSV or TSV file."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Options
from dos_storage.exchange.spreadsheet.known_words import TELLTALES
from dos_storage.formats.fields import wrong
from dos_storage.work import Work, collect

MAX_ROWS = 50_000
MAX_COLUMNS = 100
_LAST_ROW = 2**20  # in any spreadsheet program
_INSIDE_A_LATIN_WORD = re.compile(r"[a-z][^\x00-\x7f]|[^\x00-\x7f][a-z]")
_KANA = re.compile(r"[\u3041-\u30fa]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKED_AS_TEXT = re.compile(r"""^'(?=\s*[-=+@＝＋－＠\d])|^="(.*)"$""")
_NUMBER = re.compile(r"""[\s'"=+-]*\d[\d.,]*[\s"]*""")


class Row(NamedTuple):
    """One row of cells, with its number."""

    number: int  # as a spreadsheet program shows it
    cells: tuple[str, ...]
    # If the sheet was turned on its side, this is really a column: these are its cells' rows.
    turned_from: tuple[int, ...] = ()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def problem(self, column: int | None, problem: DataProblem, **facts: object) -> DataError:
        """The error for a cell, or with no column for the whole row."""
        if column is None:
            place = ("columns" if self.turned_from else "rows", self.number - 1)
            return DataError(problem, place, **facts)
        down, across = self.number - 1, column
        if self.turned_from:
            down, across = self.turned_from[min(column, len(self.turned_from) - 1)] - 1, down
        return wrong(self.cell(column), problem, **facts).inside("rows", down, "columns", across)


@dataclass(frozen=True)
class Grid:
    """The rows of a CSV file, or of one tab of a workbook."""

    name: str  # of the workbook's tab
    rows: list[Row]  # without the empty ones
    is_hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    encoding: str | None = None  # of a text file, unless its characters leave no doubt


def read_csv(data: bytes, options: Options) -> Work[Grid]:
    encoding = codecs.lookup(options.encoding or _encoding(data, options.code_page)).name
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        if not options.encoding and _is_binary(data[:4096].decode("latin-1")):
            raise DataError(DataProblem.OTHER_APP) from None
        raise DataError(DataProblem.BAD_ENCODING, encoding=encoding) from None
    if _is_binary(text[:4096]):
        raise DataError(DataProblem.OTHER_APP)
    separator = max(",;\t|", key=lambda mark: _numbers_apart(text, mark))
    rows = yield from collect(filled_rows(_split(text, separator), MAX_ROWS), text.count("\n"))
    is_sure = not options.encoding and encoding.startswith(("utf", "ascii"))
    return Grid("", rows, encoding=None if is_sure else encoding)


def filled_rows(lines: Iterable[Sequence[object]], room: int) -> Iterator[Row]:
    """The rows that are not empty. Raises `DataError` as soon as a limit is passed."""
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


def _is_binary(start: str) -> bool:
    return 100 * len(_CONTROL.findall(start)) > len(start) + 100


def _encoding(data: bytes, code_page: str) -> str:
    import chardet

    likely = ["utf-8", "utf-8-sig", "utf-16", "ascii", code_page]
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=likely, no_match_encoding=code_page
    )
    encoding = found["encoding"] or code_page
    if encoding.lower().startswith(("utf", "ascii")):
        return encoding
    starts = {page: data[:4096].decode(page, "replace") for page in TELLTALES}
    for page, start in starts.items():  # a heading such as 日付 gives its code page away
        if any(word in start for word in TELLTALES[page].split() if word[1:]):
            return page
    # Read as Japanese, the ü of Jürgen would be a kanji in a Latin word, but never kana.
    start = starts.get(code_page, "")
    return "cp1252" if _INSIDE_A_LATIN_WORD.search(start) and not _KANA.search(start) else encoding


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """Split the text into cells. A quotation mark that is left open must not swallow any rows."""
    number = 0
    try:
        for cells in _reader(text, separator):
            for column, cell in enumerate(cells):
                for line in cell.splitlines()[1:]:
                    pieces = line.split(separator)
                    if len(pieces) >= column and sum(map(_is_number, pieces)) >= 2:
                        raise DataError(DataProblem.OPEN_QUOTE, ("rows", number, "columns", column))
            yield cells
            number += 1
    except csv.Error:
        most = csv.field_size_limit()
        raise DataError(DataProblem.CELL_TOO_LONG, ("rows", number), most=most) from None


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _numbers_apart(text: str, separator: str) -> tuple[int, int]:
    """The separator is the one that sets scores apart: `csv.Sniffer` gives up at a title."""
    rows = [row for row in islice(_reader(text[:50_000], separator), 200) if len(row) > 1]
    return sum(_is_number(cell) for row in rows for cell in row), sum(map(len, rows))
