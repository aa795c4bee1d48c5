"""Keeps games in TinyDB, and backs them up. The formats are stable; this Python API is not."""

from dos_storage.folder import DiskFolder, Folder
from dos_storage.stored import Stored

__all__ = ["DiskFolder", "Folder", "Stored"]
