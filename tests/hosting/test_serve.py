import asyncio
import gzip
import json
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dos_app.cli import main
from dos_app.errors import UserError
from dos_app.hosting.client import flet_file
from dos_app.hosting.server import serve
from tests.browser.harness import Server
from tests.hosting.wire import first_buttons, read_until, tap, visit


@pytest.fixture(scope="module")
def private(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def shared(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("data"), "--lan") as server:
        yield server


def get(server: Server, path: str, **headers: str) -> tuple[int, HTTPMessage, bytes]:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET", path, headers={k.replace("_", "-"): headers[k] for k in headers})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_the_client_is_compressed_and_cached(private: Server) -> None:
    _, headers, page = get(private, "/")
    assert get(private, "/", if_none_match=headers["ETag"])[0] == 304
    version = re.findall(r'"files":"(\w+)/"', page.decode())[0]
    _, headers, body = get(private, f"/{version}/main.dart.wasm", accept_encoding="gzip")
    assert gzip.decompress(body) == flet_file("main.dart.wasm").read_bytes()
    assert headers["Content-Type"] == "application/wasm"
    assert "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/nothing", "/../pyproject.toml", "/assets/", "/%ff"])
def test_only_the_clients_files_are_served(private: Server, path: str) -> None:
    assert get(private, path)[0] == 404


@pytest.mark.parametrize("mode", ["private", "shared"])
def test_another_sites_page_or_name_is_refused(mode: str, request: pytest.FixtureRequest) -> None:
    server = request.getfixturevalue(mode)
    path = urlsplit(server.url).path
    with visit(server.url, origin=f"http://127.0.0.1:{server.port}") as (_, session):
        assert session
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), visit(server.url, origin=origin):
            pass
    foreign = f"other.example:{server.port}"
    assert get(server, path, host=foreign)[0] == 403
    with (
        socket.create_connection(("127.0.0.1", server.port)) as loopback,
        pytest.raises(InvalidStatus, match="403"),
        visit(f"http://{foreign}{path}", sock=loopback, origin=f"http://{foreign}"),
    ):
        pass


@pytest.mark.parametrize("path", ["/", "/wrong/", "/%C3%A9/", "//"])
def test_without_a_secret_there_is_no_page_and_no_socket(shared: Server, path: str) -> None:
    assert get(shared, path)[0] == 403
    assert get(shared, f"{path}main.dart.js")[0] == 403
    with pytest.raises(InvalidStatus, match="403"), visit(f"http://127.0.0.1:{shared.port}{path}"):
        pass


def test_a_link_works_without_its_last_slash(shared: Server) -> None:
    path = urlsplit(shared.link("Watch only")).path
    assert get(shared, path.rstrip("/"))[1]["Location"] == path


def test_a_session_is_resumed_only_with_the_secret_that_began_it(shared: Server) -> None:
    with visit(shared.link("Keep score")) as (connection, scorers):
        read_until(connection, "Referee")
    with visit(shared.link("Watch only"), resume=scorers) as (connection, given):
        assert given != scorers
        heard = read_until(connection, "Referee")
    assert urlsplit(shared.link("Keep score")).path.encode() not in heard
    with visit(shared.link("Keep score"), resume=scorers) as (_, given):
        assert given == scorers


def test_a_watcher_cannot_change_a_score_whatever_it_sends(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    players = [{"id": "p1", "name": "Ana"}, {"id": "p2", "name": "Ben"}]
    game = {
        "id": "g1",
        "started": "2026-03-01T19:30:00+02:00",
        "players": ["p1", "p2"],
        "first_dealer": "p1",
        "rules": {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"},
        "rounds": [{"winner": "p1", "total": 31}],
    }
    backup = {"format": "dos-companion", "version": 1, "players": players, "games": [game]}
    (tmp_path / "backup").write_text(json.dumps(backup))
    data = tmp_path / "data"
    monkeypatch.setenv("DOS_COMPANION_DATA", str(data))
    assert main(["import", str(tmp_path / "backup")]) == 0

    def stored() -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in data.glob("*.json")}

    before = stored()
    with Server(data, "--lan") as server, visit(server.link("Keep score")) as (scorer, _):
        scorers = first_buttons(scorer)
        with visit(server.link("Watch only")) as (watcher, _):
            # The scorer's buttons, the watcher's own, and those of each screen that they open.
            waiting = [*first_buttons(watcher), *scorers]
            for _tap in range(150):
                waiting += tap(watcher, waiting.pop()) if waiting else ()
        assert stored() == before
        (went_out,) = (button for button, words in scorers.items() if "Ana went out" in words)
        tap(scorer, went_out)  # the same tap does count from a scorer
        assert stored() != before


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_ends_it_quietly_whoever_is_connected(tmp_path: Path) -> None:
    with Server(tmp_path) as server:
        greeting = server.output
        with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None), visit(server.url):
            assert server.interrupt() == 0
        assert server.output == greeting


def test_the_server_runs_on_the_selector_loop(monkeypatch: pytest.MonkeyPatch) -> None:
    loops = []

    async def note_the_loop(*_: object) -> None:
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)  # the platform's default
    monkeypatch.setattr(serve.uvicorn.Server, "serve", note_the_loop)
    with serve.listen(0) as listener:
        serve.run(listener, lambda: print)
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_a_busy_port_moves_only_if_it_was_not_asked_for(monkeypatch: pytest.MonkeyPatch) -> None:
    with serve.listen(0) as first:
        busy = first.getsockname()[1]
        monkeypatch.setattr(serve, "DEFAULT_PORT", busy)
        with serve.listen(None) as second:
            assert second.getsockname()[0] == "127.0.0.1"
            assert second.getsockname()[1] != busy
        with pytest.raises(UserError, match=f"port {busy}: it is already in use"):
            serve.listen(busy)
    with pytest.raises(UserError, match="not a port"):
        serve.listen(70_000)
