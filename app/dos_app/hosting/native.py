"""The app in Flet's own shell: a desktop window, or a packaged Android, iOS or desktop app."""

import os
from pathlib import Path

import flet as ft

from dos_app.hosting import keep_fresh
from dos_app.paths import ASSETS, data_folder
from dos_app.session import Session
from dos_app.shell.start import show_app
from dos_app.ui.page.host import Host
from dos_storage.disk.folder import DiskFolder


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
