"""The app's own spreadsheet: one set of rows, written as a workbook or as CSV."""
