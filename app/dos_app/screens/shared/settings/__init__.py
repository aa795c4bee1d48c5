"""Language, text size, installing the app and sharing the table."""
