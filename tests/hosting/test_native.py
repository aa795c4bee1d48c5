import os
import socket
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from dos_app.errors import UserError
from dos_app.hosting.native import app_storage, open_window
from tests.browser.harness import StaticHost
from tests.hosting.wire import read_until, visit
from tools.stage_native import stage

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="sets up a Linux desktop client")


@pytest.fixture
def staged(tmp_path: Path) -> Path:
    stage(tmp_path / "native")
    return tmp_path / "native" / "app"


def test_the_staged_app_needs_neither_the_checkout_nor_the_server(staged: Path) -> None:
    script = """
import sys
sys.modules.update(dict.fromkeys(["flet_web", "uvicorn", "starlette", "ifaddr"]))
import main, dos_app.paths, dos_rules, dos_storage
print(dos_app.paths.ASSETS / "locales" / "de.mo", dos_rules.__file__, dos_storage.__file__, sep="|")
"""
    found = subprocess.check_output([sys.executable, "-c", script], cwd=staged, text=True)
    for path in map(Path, found.strip().split("|")):
        assert path.is_relative_to(staged.resolve())
        assert path.is_file()
    settings = tomllib.loads((staged.parent / "pyproject.toml").read_text())
    assert settings["tool"]["flet"]["product"] == "DOS Companion"
    assert settings["tool"]["flet"]["app"]["path"] == staged.name
    assert "tinydb" in str(settings["project"]["dependencies"])
    assert (staged / "assets" / "icon.png").is_file()


def test_the_staged_app_serves_its_first_screen(staged: Path, tmp_path: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "FLET_FORCE_WEB_SERVER": "1",
        "FLET_SERVER_IP": "127.0.0.1",
        "FLET_SERVER_PORT": str(port),
        "DOS_COMPANION_DATA": str(tmp_path / "data"),
    }
    with subprocess.Popen(
        [sys.executable, "main.py"], cwd=staged, env=os.environ | settings
    ) as app:
        try:
            while app.poll() is None and not _listening(port):
                time.sleep(0.1)
            with visit(f"http://127.0.0.1:{port}/") as (connection, _):
                assert b"History" in read_until(connection, "Referee")
        finally:
            app.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_data_goes_in_the_platforms_app_storage(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.delenv("DOS_COMPANION_DATA", raising=False)
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))
    assert app_storage().parent == tmp_path
    monkeypatch.setenv("DOS_COMPANION_DATA", str(tmp_path / "mine"))
    assert app_storage() == tmp_path / "mine"


def test_the_window_names_its_missing_extra(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(sys.modules, "flet_desktop", None)
    with pytest.raises(UserError, match=r"\[window\]"):
        open_window(tmp_path)


@on_linux
@pytest.mark.parametrize(
    ("display", "download", "message"),
    [
        (None, "missing", "no display"),
        (":99", "missing", "404"),
        (":99", "not-an-archive", "could not get"),
    ],
)
def test_a_window_that_cannot_open_says_why(
    display: str | None, download: str, message: str, tmp_path: Path
) -> None:
    (tmp_path / "not-an-archive").write_text("<html>")
    with StaticHost(tmp_path) as releases:
        settings = {
            "HOME": str(tmp_path),
            "TMPDIR": str(tmp_path),
            "DOS_COMPANION_DATA": str(tmp_path / "data"),
            "FLET_CLIENT_URL": releases.url + download,
        } | ({"DISPLAY": display} if display else {})
        command = [sys.executable, "-m", "dos_app", "--window"]
        done = subprocess.run(
            command, cwd=tmp_path, env=settings, capture_output=True, text=True, timeout=60
        )
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
