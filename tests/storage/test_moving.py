"""Games leave the private folder of the Microsoft Store's Python. Windows is a stand-in here."""

import os
import shutil
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pytest

from dos_app import paths
from dos_storage.disk.moving import move_games
from dos_storage.errors import FileProblem
from tests.support import contents, enter, load_backup, many_games, open_session, start

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5"
PYTHON_ORG = r"C:\Users\ana\AppData\Local\Programs\Python\Python312"
KILLED_AT_A_STEP = """
import itertools, os, pathlib, sys
from dos_storage.disk.moving import move_games
old, new, last = sys.argv[1:]
steps = itertools.count()
changes = ("os.rename", "os.mkdir", "os.remove", "os.rmdir")
sys.addaudithook(lambda event, _: event in changes and next(steps) == int(last) and os._exit(9))
move_games(pathlib.Path(old), pathlib.Path(new))
"""


@pytest.fixture
def windows(tmp_path, monkeypatch):
    local = tmp_path / "AppData/Local"
    monkeypatch.delenv("DOS_COMPANION_DATA")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: local / name)

    def data_folder(python):
        monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32", base_prefix=python))
        return paths.data_folder()

    def private(version):
        package = local / f"Packages/PythonSoftwareFoundation.Python.{version}_qbz5"
        return package / "LocalCache/Local/dos-companion"

    return SimpleNamespace(data_folder=data_folder, private=private, local=local)


def fill(folder, prefix="m"):
    session = open_session(folder)
    session.restore(load_backup(many_games(3, prefix)))
    enter(start(session, "Eve Fay"), "eve", fay="3 4")
    return contents(session)


def test_another_python_keeps_the_usual_folder(windows):
    before = fill(usual := windows.local / "dos-companion")
    assert windows.data_folder(PYTHON_ORG) == usual
    assert contents(open_session(usual)) == before


def test_new_games_are_kept_outside_appdata(windows):
    assert not windows.data_folder(STORE).is_relative_to(windows.local.parent)


@pytest.mark.parametrize("python", [STORE, PYTHON_ORG])
def test_the_games_are_moved_and_outlast_the_store_s_python(windows, python):
    before = fill(windows.private("3.12"))
    windows.data_folder(python)
    assert not windows.private("3.12").exists()
    shutil.rmtree(windows.local / "Packages")
    session = open_session(windows.data_folder(PYTHON_ORG))
    assert (contents(session), session.warnings) == (before, [])


def test_the_games_of_an_earlier_store_python_are_offered(windows):
    earlier, latest = fill(windows.private("3.11"), "a"), fill(windows.private("3.12"), "b")
    os.utime(windows.private("3.11"), (0, 0))
    session = open_session(windows.data_folder(STORE))
    assert contents(session) == latest
    for warning in session.warnings:
        assert warning.problem is FileProblem.STRAY
        session.restore(load_backup(session.stored.stray_shelf(warning)))
    assert {game.id for game in session.games()} >= {*earlier["games"], *latest["games"]}


def test_with_a_full_disk_the_games_are_used_where_they_are(windows, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = fill(windows.private("3.12"))
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert windows.data_folder(STORE) == windows.private("3.12")
    assert contents(open_session(moved := windows.data_folder(STORE))) == before
    assert not moved.is_relative_to(windows.local)


def test_a_kill_at_any_step_of_the_move_loses_nothing(tmp_path):
    before = fill(tmp_path / "games")
    for step in count():
        old, new = tmp_path / f"old-{step}", tmp_path / f"new-{step}"
        shutil.copytree(tmp_path / "games", old)
        status = subprocess.call([sys.executable, "-c", KILLED_AT_A_STEP, old, new, str(step)])
        move_games(old, new)
        session = open_session(new)
        assert (contents(session), session.warnings, old.exists()) == (before, [], False)
        if status != 9:
            break
    assert (status, step > 8) == (0, True)
