"""`dos-companion --window`: Flet's desktop window, or the reason why it cannot open."""

import tarfile
import zipfile
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

from flet.utils import is_linux_server

from dos_app.errors import UserError
from dos_app.hosting.native import run_native

_INSTEAD = "Without --window, the same app opens in the browser."


def open_window(folder: Path) -> None:
    # Left to itself, Flet would run pip in the first case and an unguarded server in the second.
    if find_spec("flet_desktop") is None:
        raise UserError(
            'the window is an optional extra: run pip install ".[window]" in the project\'s'
            f" folder. {_INSTEAD}"
        )
    if is_linux_server():  # type: ignore[no-untyped-call]
        raise UserError(f"there is no display for a window (DISPLAY is not set). {_INSTEAD}")
    try:
        shown = run_native(folder)
    except (OSError, EOFError, HTTPException, tarfile.TarError, zipfile.BadZipFile) as error:
        raise UserError(
            "could not get or start Flet's desktop client, which is downloaded on first use"
            f" ({error}). {_INSTEAD}"
        ) from error
    if not shown:
        raise UserError(f"Flet's desktop client closed before it showed the app. {_INSTEAD}")
