from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.built_site import built_site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

BROWSER_TESTS = Path(__file__).parent / "browser"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests, and not the quick")
    parser.addoption("--all", action="store_true", help="run both the quick and the slow tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Keep the quick tests, or with `--slow` the others. A test that is asked for by name runs."""
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS) and not item.get_closest_marker("quick"):
            item.add_marker(pytest.mark.slow)
    # The quick browser test takes longest, so it starts first and the rest run beside it.
    items.sort(key=lambda item: not item.get_closest_marker("quick"))
    option = config.option
    is_named = option.file_or_dir or option.keyword or option.markexpr
    if option.all or (is_named and not option.slow):
        return
    is_wanted = {item: bool(item.get_closest_marker("slow")) == option.slow for item in items}
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted[item]])
    items[:] = filter(is_wanted.get, items)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty data folder: no test may touch the real one."""
    folder = tmp_path / "data"
    monkeypatch.setenv("DOS_COMPANION_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def www() -> Path:
    """A web root with the offline app in it. Every test shares it, so copy it to change it."""
    return built_site()
