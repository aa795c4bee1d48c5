"""Making a backup or a spreadsheet, importing a file, and choosing between two copies."""
