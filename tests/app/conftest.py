import pytest

from dos_app.cli import main
from tests.app.phone import Phone
from tests.support import SIMULATED, MemoryFolder, load_backup, open_session


@pytest.fixture
def folder():
    return MemoryFolder()


@pytest.fixture
def session(folder):
    return open_session(folder)


@pytest.fixture
def seasoned(session):
    """A session with the 24 simulated games."""
    session.restore(load_backup(SIMULATED.read_bytes()))
    return session


@pytest.fixture
def open_phone():
    phones = []

    def opener(session, **options):
        phones.append(Phone(session, loop=phones[0].loop if phones else None, **options))
        return phones[-1]

    yield opener
    if phones:
        phones[0].close()


@pytest.fixture
def cli(capsys):
    def call(line, status=0):
        assert main(line.split()) == status
        out, err = capsys.readouterr()
        assert err.count("\n") == (status >= 2)
        return (err if status >= 2 else out).strip()

    return call
