"""Where the app's own files and the user's data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a checkout has them at its top.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"


def data_folder() -> Path:
    if named := os.environ.get("DOS_COMPANION_DATA"):
        return Path(named).expanduser().absolute()
    import platformdirs  # not shipped to the phone's browser

    return platformdirs.user_data_path("dos-companion", appauthor=False)
