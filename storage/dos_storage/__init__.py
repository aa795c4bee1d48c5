"""Keeps games in TinyDB, and backs them up. The formats are stable; this Python API is not."""

from dos_storage.disk.folder import DiskFolder, Folder
from dos_storage.reading.reader import StoreReader

__all__ = ["DiskFolder", "Folder", "StoreReader"]
