import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty data folder: no test may touch the real one."""
    folder = tmp_path / "data"
    monkeypatch.setenv("DOS_COMPANION_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def www(tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("www")
    subprocess.run([sys.executable, "-m", "dos_app", "site", root / "games/dos/"], check=True)
    return root
