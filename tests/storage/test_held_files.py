"""Windows refuses a file while another program has it open. These stand in for that refusal."""

import errno
from pathlib import Path

import pytest

from dos_app.words.files import save_failure
from dos_storage import DiskFolder


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("time.sleep", taken.append)
    return taken


def hold(monkeypatch, method, times):
    real, refusals = getattr(Path, method), iter(range(times))

    def held(*arguments, **options):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, held)


@pytest.mark.parametrize("method", ["open", "replace", "read_bytes"])
def test_a_file_held_for_a_moment_is_waited_for(tmp_path, monkeypatch, pauses, method):
    hold(monkeypatch, method, 3)
    folder = DiskFolder(tmp_path)
    folder.write("table.json", b"new")
    assert (folder.read("table.json"), len(pauses)) == (b"new", 3)


def test_a_file_held_for_long_is_named_as_the_cause(tmp_path, monkeypatch, pauses):
    folder = DiskFolder(tmp_path)
    folder.write("table.json", b"old")
    hold(monkeypatch, "replace", 99)
    with pytest.raises(OSError, match=r"table\.json") as refused:
        folder.write("table.json", b"new")
    assert "another program is using it" in save_failure(refused.value)
    assert (folder.names(), folder.read("table.json")) == (["table.json"], b"old")
    assert sum(pauses) < 1.5


def test_a_file_that_stays_unreadable_is_waited_for_only_once(tmp_path, monkeypatch, pauses):
    hold(monkeypatch, "read_bytes", 99)
    folder, waited = DiskFolder(tmp_path), []
    for _ in range(2):
        with pytest.raises(PermissionError):
            folder.read("table.json")
        waited.append(len(pauses))
    assert 0 < waited[0] == waited[1]
