"""Moves a data folder to another place, so that a kill at any moment loses nothing."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from dos_storage.disk.folder import DiskFolder
from dos_storage.formats.shelf_names import SHELF_NAME


def move_games(old: Path, new: Path) -> None:
    """Copy `old` to `new`, and only then rename `old` out of the way. Raises `OSError`.

    If `new` is in use already, it gets the shelves that it lacks as stray copies, which the app
    offers to restore.
    """
    if not any(old.glob("*.json")):
        return
    with DiskFolder(old).lock():
        if new.exists():
            _add_as_strays(old, new)
        else:
            _copy_whole(old, new)
    with suppress(OSError):  # Windows refuses while a file is open; the next start tries again
        old.rename(old.with_name(f"{old.name}-moved-{os.urandom(2).hex()}"))


def _copy_whole(old: Path, new: Path) -> None:
    """Copy a folder so that `new` appears in one step, with every file in it."""
    scratch = new.with_name(f"{new.name}-moving")
    if scratch.exists():  # left by a kill
        shutil.rmtree(scratch)
    scratch.mkdir(parents=True)
    for file in old.glob("*.json*"):
        DiskFolder(scratch).write(file.name, file.read_bytes())
    scratch.rename(new)


def _add_as_strays(old: Path, new: Path) -> None:
    folder = DiskFolder(new)
    with folder.lock():
        for file in old.iterdir():
            is_shelf = SHELF_NAME.fullmatch(file.name)
            if is_shelf and (data := file.read_bytes()) != folder.read(file.name):
                # Named by its contents, so that a copy which was dismissed is not offered again.
                tag = hashlib.sha256(data).hexdigest()[:4]
                folder.write(f"{file.stem} (moved {tag}).json", data)
