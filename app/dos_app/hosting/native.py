"""The app in Flet's own shell: a desktop window, or a packaged Android, iOS or desktop app."""

import os
import tarfile
import zipfile
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import flet as ft
from flet.utils import is_linux_server

from dos_app.errors import UserError
from dos_app.hosting import keep_fresh
from dos_app.paths import ASSETS, data_folder
from dos_app.session import Session
from dos_app.shell.start import show_app
from dos_app.ui.page.host import Host
from dos_storage.disk.folder import DiskFolder

_INSTEAD = "Without --window, the same app opens in the browser."


def app_storage() -> Path:
    """The folder that the platform gives a packaged app, unless the user names another."""
    given = os.environ.get("FLET_APP_STORAGE_DATA")
    if given and not os.environ.get("DOS_COMPANION_DATA"):
        return Path(given, "dos-companion")
    return data_folder()


def run_native(folder: Path) -> bool:
    """Run until the window closes. Returns whether it ever showed the app."""
    session = Session(DiskFolder(folder))
    shown = False

    def draw(page: ft.Page) -> None:
        nonlocal shown
        if not shown:
            page.run_task(keep_fresh, session.refresh)
        shown = True
        show_app(page, session, Host())

    ft.run(draw, assets_dir=str(ASSETS), route_url_strategy=ft.RouteUrlStrategy.HASH, no_cdn=True)
    return shown


def open_window(folder: Path) -> None:
    """`dos-companion --window`: open Flet's desktop window, or say why it cannot open."""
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
