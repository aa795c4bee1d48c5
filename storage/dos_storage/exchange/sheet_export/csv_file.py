"""Writes the spreadsheet as CSV."""

import csv
import io
from datetime import date, datetime

from dos_storage.exchange.sheet_export.rows import Sheet, Value
from dos_storage.work import Work

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write_csv(gathering: Work[Sheet]) -> Work[bytes]:
    """Write UTF-8 with a byte-order mark, without which Excel misreads accents."""
    sheet = yield from gathering
    data = io.BytesIO()
    with io.TextIOWrapper(data, "utf-8-sig", "backslashreplace", newline="") as text:
        csv.writer(text).writerow(sheet.headings)
        # Text is always quoted: LibreOffice also splits at a bare semicolon or tab.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for number, row in enumerate(sheet.rows, 1):
            writer.writerow(map(_cell, row))
            yield number / sheet.length
        text.flush()
        return data.getvalue()


def _cell(value: Value) -> str | int:
    if isinstance(value, str):
        return value and _as_text(value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return value.isoformat() if isinstance(value, date) else value


def _as_text(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    is_risky = value.lstrip().startswith(_FORMULA_STARTS) or value[0] in "\t\r\n"
    return f"'{value}" if is_risky else value
