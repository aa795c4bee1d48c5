"""Writes the spreadsheet as a workbook, with real dates and numbers. It imports openpyxl."""

import io
import re
from contextlib import closing
from datetime import date, datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from dos_storage.exchange.sheet_export.rows import Sheet, Value
from dos_storage.work import Work

# In characters. Any other column is as wide as its heading, or as a name.
_WIDTHS = {"Game": 16, "Started": 17, "Target": 8, "Round": 8, "Points": 8, "Note": 40, "Tied": 8}
_WIDTHS |= {"Edition": 8, "Reason": 24}
_NAME_WIDTH = 14
# A workbook spells what XML cannot hold as _x000B_, so text that reads like that is escaped too.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(gathering: Work[Sheet]) -> Work[bytes]:
    """Compress each row into the file as it is written.

    Left to itself, openpyxl keeps the rows in a temporary file and compresses them in one long
    step. On a phone that file is in memory, and no tap would be answered during the step.
    """
    sheet = yield from gathering
    book, data = Workbook(write_only=True), io.BytesIO()
    book.properties.creator = "DOS Companion"
    tab: Any = book.create_sheet("Rounds")
    _lay_out(tab, sheet.headings)
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        with archive.open("xl/worksheets/sheet1.xml", "w") as stream, closing(tab):
            tab._writer = WorksheetWriter(tab, stream)
            tab._writer.write_top()
            tab.append([_heading(tab, title) for title in sheet.headings])
            for number, row in enumerate(sheet.rows, 1):
                tab.append([_cell(tab, value) for value in row])
                yield number / sheet.length
        _AllButTheRows(book, archive).write_data()
    return data.getvalue()


class _AllButTheRows(ExcelWriter):
    """Writes the rest of a workbook whose one tab is in the archive already."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing, ws._rels = None, ws._writer._rels
        self.manifest.append(ws)


def _lay_out(tab: Any, headings: list[str]) -> None:
    tab.freeze_panes = "A2"
    for number, title in enumerate(headings, 1):
        width = _WIDTHS.get(title) or max(_NAME_WIDTH, len(title) + 1)
        tab.column_dimensions[get_column_letter(number)].width = width


def _heading(tab: Any, title: str) -> object:
    cell = WriteOnlyCell(tab, title)
    cell.font = Font(name="Calibri", size=11, bold=True)
    return cell


def _cell(tab: Any, value: Value) -> object:
    if isinstance(value, date):
        cell = WriteOnlyCell(tab)
        cell.value = value
        cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
        return cell
    if isinstance(value, str) and value:
        cell = WriteOnlyCell(tab, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        # The type keeps "=Eve" from being a formula, and the format keeps "007" when it is edited.
        cell.data_type, cell.number_format = "s", "@"
        return cell
    return None if value == "" else value
