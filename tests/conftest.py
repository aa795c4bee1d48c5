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
