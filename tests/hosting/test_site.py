import dataclasses
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import flet as ft
import msgpack
import pytest
from flet.messaging.protocol import MessageAction, RegisterClientResponseBody

from dos_app.cli import main
from dos_app.errors import UserError
from dos_app.hosting import client
from dos_app.hosting.offline import bundle, site
from dos_app.hosting.offline.site import write_files, write_site
from dos_app.hosting.offline.warm_up import warm_up_message
from dos_app.i18n import LANGUAGES
from tests.built_site import PATH, read_site


def app_archive(folder: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(gzip.decompress((folder / "app.bin").read_bytes())))


def test_without_node_the_site_holds_sources_and_says_so(tmp_path: Path) -> None:
    check = "import sys, dos_app.cli as c; c.main(sys.argv[1:]); assert 'flet' not in sys.modules"
    script = f"import os; os.environ['PATH'] = ''; {check}"
    done = subprocess.run(
        [sys.executable, "-c", script, "site", tmp_path], capture_output=True, text=True, check=True
    )
    assert "Node.js was not found" in done.stdout
    names = app_archive(tmp_path).namelist()
    assert {"main.py", "dos_rules/cards.py"} <= set(names)
    assert not any(name.endswith(".mo") for name in names)
    assert {path.stem for path in tmp_path.glob("locales/*.mo")} == set(LANGUAGES)
    guest_page = ("index.html", "guest.js", "icons/icon-192.png", "icons/favicon.png")
    assert sum((tmp_path / name).stat().st_size for name in guest_page) < 200_000
    icons: dict[str, Any] = {}
    exec(app_archive(tmp_path).read("flet/controls/material/icons.py"), icons)
    assert icons["Icons"].SPORTS == ft.Icons.SPORTS
    assert len(icons["Icons"]) < 200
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


def test_an_address_that_is_none_is_refused(tmp_path: Path) -> None:
    with pytest.raises(UserError, match="not a web address"):
        write_site(tmp_path, "dos")


def test_a_second_build_replaces_only_what_the_first_wrote(tmp_path: Path) -> None:
    write_files(tmp_path, {"index.html": b"1", "old/gone.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    write_files(tmp_path, {"index.html": b"2"})
    assert (tmp_path / "index.html").read_text() == "2"
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert not (tmp_path / "old/gone.js").exists()


@pytest.mark.parametrize(
    ("name", "moved"),
    [
        ("flutter_bootstrap.js", "serviceWorkerSettings: {"),
        ("flutter_bootstrap.js", "flet.fontFallbackBaseUrl"),
        ("flutter_bootstrap.js", "getElementById('loading')"),
        ("assets/FontManifest.json", "MaterialIcons-Regular"),
        ("main.dart.js", "jsConnect"),
        ("main.dart.mjs", "jsSend"),
        ("pyodide/pyodide.mjs", "navigator.maxTouchPoints"),
    ],
)
def test_a_web_client_that_moved_something_fails_loudly(name, moved, tmp_path, monkeypatch):
    real = client.flet_file
    changed = tmp_path / real(name).name
    changed.write_bytes(real(name).read_bytes().replace(moved.encode(), b"other"))
    for module in (client, site):
        monkeypatch.setattr(module, "flet_file", lambda n: changed if n == name else real(n))
    with pytest.raises(client.FletChanged, match=changed.name):
        site.site_files(bundle.Bundle(b"", b"", b"", None))


def test_a_flet_whose_bridge_to_pyodide_moved_fails_loudly(tmp_path, monkeypatch):
    bridge = Path("messaging/pyodide_connection.py")
    source = (client.package_folder("flet") / bridge).read_text("utf-8")
    (tmp_path / bridge.parent).mkdir()
    (tmp_path / bridge).write_text(source.replace("flet_js.start_connection", "other"), "utf-8")
    monkeypatch.setattr(bundle, "package_folder", lambda _name: tmp_path)
    with pytest.raises(client.FletChanged, match=bridge.name):
        bundle.make_bundle("")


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


def test_the_first_tap_waits_for_at_most_13_megabytes_with_the_largest_engine(www: Path) -> None:
    assert site.first_visit_bytes(read_site(www / PATH))[0] <= 13_000_000


needs_node = pytest.mark.skipif(
    not (shutil.which("node") or os.environ.get("CI")), reason="needs Node.js"
)


@needs_node
@pytest.mark.slow
def test_a_module_that_a_phone_would_lack_stops_the_build(tmp_path, monkeypatch, capsys) -> None:
    monkeypatch.setattr(bundle, "_UNUSED", (*bundle._UNUSED, "xml/"))
    sources = bundle._NO_QR_WRITERS | {"dos_app/late.py": b"def draw():\n    import not_shipped\n"}
    sources["dos_app/part.py"] = b"def fetch():\n    from urllib import request\n"
    monkeypatch.setattr(bundle, "_NO_QR_WRITERS", sources)
    assert main(["site", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert re.search(r"dos_storage.exchange.spreadsheet.sheets: ModuleNotFoundError.*'xml'", said)
    assert "dos_app.late: ModuleNotFoundError: No module named 'not_shipped'" in said
    assert re.search(r"dos_app.part: AttributeError.*'urllib'.*'request'", said)
    assert list(tmp_path.iterdir()) == []
