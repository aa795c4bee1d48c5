"""`link`, and `import` with a link in place of a file."""

import json

from tests.support import EVENING, load_backup, open_session
from tests.years import year_of_games


def test_a_link_takes_games_to_another_folder_once(cli, data, tmp_path, monkeypatch):
    open_session(data).restore(load_backup(json.dumps(year_of_games(EVENING, 80)).encode()))
    sent = json.loads(cli("history --json"))[:2]
    link = cli("link example.org/dos y79 y78")
    assert link.startswith("https://example.org/dos/#DOS1-")
    assert "no game 'y80'" in cli("link example.org y80", 2)
    assert "not the address" in cli("link y1 y2", 2)
    assert "under 8,000" in cli("link example.org " + " ".join(f"y{n}" for n in range(80)), 2)

    monkeypatch.setenv("DOS_COMPANION_DATA", str(tmp_path / "other"))
    assert "the link: The link is cut short" in cli(f"import {link[:-9]}", 2)
    assert "not a link to a game" in cli("import https://example.org/dos/", 2)
    assert "Add 2 games" in cli(f"import --dry-run {link}")
    assert cli("history") == "No games yet."
    for _time in range(2):
        cli(f"import {link}")
        assert json.loads(cli("history --json")) == sent
