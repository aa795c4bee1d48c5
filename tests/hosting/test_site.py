import dataclasses
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import flet as ft
import msgpack
import pytest
from flet.messaging.protocol import MessageAction, RegisterClientResponseBody

from dos_app.cli import main
from dos_app.errors import UserError
from dos_app.hosting import client
from dos_app.hosting.offline import bundle
from dos_app.hosting.offline.site import write_files, write_site
from dos_app.hosting.offline.warm_up import warm_up_message


def test_without_node_the_site_holds_sources_and_says_so(tmp_path: Path) -> None:
    check = "import sys, dos_app.cli as c; c.main(sys.argv[1:]); assert 'flet' not in sys.modules"
    script = f"import os; os.environ['PATH'] = ''; {check}"
    done = subprocess.run(
        [sys.executable, "-c", script, "site", tmp_path], capture_output=True, text=True, check=True
    )
    assert "Node.js was not found" in done.stdout
    names = zipfile.ZipFile(io.BytesIO((tmp_path / "app.zip").read_bytes())).namelist()
    assert {"main.py", "dos_rules/cards.py", "assets/locales/ro.mo"} <= set(names)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["name"] == "DOS Companion"
    assert [(tmp_path / icon["src"]).is_file() for icon in manifest["icons"]] == [True] * 3


def test_a_folder_of_other_files_is_left_alone(tmp_path: Path) -> None:
    mine = tmp_path / "index.html"
    mine.write_text("mine")
    with pytest.raises(UserError, match="holds other files"):
        write_site(tmp_path)
    with pytest.raises(UserError, match="is a file"):
        write_site(mine)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_second_build_replaces_only_what_the_first_wrote(tmp_path: Path) -> None:
    write_files(tmp_path, {"index.html": b"1", "old/gone.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    write_files(tmp_path, {"index.html": b"2"})
    assert (tmp_path / "index.html").read_text() == "2"
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert not (tmp_path / "old/gone.js").exists()


@pytest.mark.parametrize("moved", ["serviceWorkerSettings: {", "flet.fontFallbackBaseUrl"])
def test_a_flet_that_moved_something_fails_loudly(
    moved: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    real = client.flet_file
    changed = Path(shutil.copy(real("flutter_bootstrap.js"), tmp_path))
    changed.write_text(changed.read_text().replace(moved, "other"))
    monkeypatch.setattr(
        client, "flet_file", lambda name: changed if name == changed.name else real(name)
    )
    with pytest.raises(client.FletChanged, match="flutter_bootstrap"):
        client.client_files()


def test_the_warm_up_picture_is_one_that_this_flet_could_send() -> None:
    kinds = set()

    def check(found):
        if "_c" in found:
            kinds.add(found["_c"])
            known = {field.name for field in dataclasses.fields(getattr(ft, found["_c"]))}
            assert set(found) <= known
        return found

    action, body = msgpack.unpackb(warm_up_message()[1:], object_hook=check)
    assert MessageAction(action) is MessageAction.REGISTER_CLIENT
    assert not RegisterClientResponseBody(**body).error
    assert {"View", "Text", "NavigationBar"} <= kinds


def test_the_site_has_the_icons_that_the_screens_name_and_few_others(www: Path) -> None:
    with zipfile.ZipFile(www / "games/dos/app.zip") as app:
        icons = json.loads(app.read("flet/controls/material/icons.json"))
    assert icons["SPORTS"] == ft.Icons.SPORTS
    assert len(icons) < 200


needs_node = pytest.mark.skipif(
    not (shutil.which("node") or os.environ.get("CI")), reason="needs Node.js"
)


@needs_node
@pytest.mark.slow
def test_a_module_that_a_phone_would_lack_stops_the_build(tmp_path, monkeypatch, capsys) -> None:
    monkeypatch.setattr(bundle, "_UNUSED", (*bundle._UNUSED, "xml/"))
    sources = bundle._assets() | {"dos_app/late.py": b"def draw():\n    import not_shipped\n"}
    monkeypatch.setattr(bundle, "_assets", lambda: sources)
    assert main(["site", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert re.search(r"dos_storage.exchange.spreadsheet.grid: ModuleNotFoundError.*'xml'", said)
    assert "dos_app.late: ModuleNotFoundError: No module named 'not_shipped'" in said
    assert list(tmp_path.iterdir()) == []
