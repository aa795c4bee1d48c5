"""Where the app's own files and the user's data are."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a checkout has them at its top.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"


def data_folder() -> Path:
    if named := os.environ.get("DOS_COMPANION_DATA"):
        return Path(named).expanduser().absolute()
    import platformdirs  # not shipped to the phone's browser

    usual = platformdirs.user_data_path("dos-companion", appauthor=False)
    return _outside_store_python(usual) if sys.platform == "win32" else usual


def _outside_store_python(usual: Path) -> Path:
    """The data folder on Windows, where `usual` is in AppData.

    What the Microsoft Store's Python writes to AppData goes to a private folder, which is deleted
    with that Python. Its games therefore go in the home folder, where every Python then looks.
    """
    from dos_storage.disk.moving import move_games

    safe = Path.home() / ".dos-companion"
    pattern = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}"
    private = sorted(usual.parent.glob(pattern), key=os.path.getmtime, reverse=True)
    if not (safe.exists() or private or "windowsapps" in sys.base_prefix.lower()):
        return usual
    for old in (usual, *private):  # first the games that this Python has been showing
        try:
            move_games(old, safe)
        except OSError:  # such as a full disk: the next start tries again
            if not safe.exists():
                return old
    return safe
