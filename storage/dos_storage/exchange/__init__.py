"""The files that go in and out: backups, spreadsheets and BG Stats."""
