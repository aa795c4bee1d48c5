"""Importing a file: reading it, the preview, and its questions."""
