"""The entry point under Pyodide, in the phone's browser."""

from importlib import import_module
from typing import cast

import flet as ft

from dos_app.hosting.device_folder import Device, DeviceFolder
from dos_app.session import Session
from dos_app.shell.host import Host
from dos_app.shell.start import show_app
from dos_storage import Store


def main() -> None:
    folder = DeviceFolder(cast(Device, import_module("dos_device")))
    session = folder.listener = Session(Store(folder))
    ft.run(lambda page: show_app(page, session, Host(in_browser_storage=True)))
