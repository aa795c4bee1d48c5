"""Each patch of a private part does its job, and fails loudly if that part has changed."""

import dataclasses
import re
import zipimport
from pathlib import Path
from types import SimpleNamespace

import flet as ft
import msgpack
import pytest
from flet.controls import base_control, object_patch
from flet.controls.base_control import BaseControl
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet_web.fastapi import FletApp

import dos_app
from dos_app import flet_patches as patches
from dos_app.flet_patches import FletChanged
from dos_app.hosting.offline import warm_up
from dos_app.ui.widgets.look import LIGHT


class PyodideConnection:
    """Flet's own class imports only in a browser, where the offline tests run its patch."""

    def send_from_js(self, message): ...

    def data_channel_for(self, channel_id):
        return SimpleNamespace(on_bytes=lambda _receive: None)


def page_of(session):
    return SimpleNamespace(session=session, _i=1)


def faults(session):
    patches.survive_faults(page_of(session), print)


def lost_taps(session):
    patches.report_lost_taps(page_of(session), print)


def queue(connection):
    patches.queue_behind_taps(page_of(SimpleNamespace(connection=connection)), print)


class Differ:
    """Flet's class is patched already if any page has been shown."""

    def _configure_dataclass(self, item, parent, frozen, configure_setattr_only=False): ...


EVENTS = SimpleNamespace(get_event_field_type=lambda control, field_name: None)
PRIVATE_PARTS = [
    (faults, Session, "handle_invoke_method_results"),
    (faults, Session, "patch_control"),
    (faults, Session, "error"),
    (lost_taps, Session, "dispatch_event"),
    (lost_taps, Session, "_Session__resolve_event_control"),
    (queue, PyodideConnection, "send_from_js"),
    (queue, PyodideConnection, "data_channel_for"),
    (patches.sender_to_page, FletApp, "send_data_channel_frame"),
    (patches.skip_log_formatting, FletApp, "send_message"),
    (patches.skip_plain_fields, Differ, "_configure_dataclass"),
    (patches.remember_event_types, EVENTS, "get_event_field_type"),
    (patches.unpack_modules_once, zipimport, "_get_module_code"),
]


def copy_of(owner):
    """An object with the same functions, to patch or to spoil."""
    functions = {name: value for name, value in vars(owner).items() if hasattr(value, "__code__")}
    if owner is PyodideConnection:
        functions = {name: getattr(owner(), name) for name in functions}
    return SimpleNamespace(**functions)


@pytest.mark.parametrize(
    ("patch", "owner", "name"), PRIVATE_PARTS, ids=[p[2] for p in PRIVATE_PARTS]
)
def test_a_part_that_has_gone_or_changed_stops_its_patch(patch, owner, name):
    patch(copy_of(owner))
    changed = copy_of(owner)
    setattr(changed, name, lambda something_else: None)
    with pytest.raises(FletChanged, match=f"{name} no longer takes"):
        patch(changed)
    delattr(changed := copy_of(owner), name)
    with pytest.raises(FletChanged, match=f"has no {name}"):
        patch(changed)


def test_showing_a_page_patches_flet_itself(session, open_phone):
    open_phone(session)
    for patched in (
        object_patch.DiffBuilder._configure_dataclass,
        base_control.get_event_field_type,
    ):
        assert patched.__module__ == patches.__name__


def test_a_control_with_no_id_is_refused():
    assert patches.control_id(ft.Text()) != patches.control_id(ft.Text())
    with pytest.raises(FletChanged, match="has no _i"):
        patches.control_id(object())


def test_a_message_is_sent_whole_but_not_written_out():
    sent = []

    class Connection:
        def send_message(self, message):
            sent.append((message.action, message.body, f"{message}"))

    patches.skip_log_formatting(connection := Connection())
    connection.send_message(SimpleNamespace(action=2, body="many controls"))
    assert sent[0][:2] == (2, "many controls")
    assert "many controls" not in sent[0][2]
    with pytest.raises(FletChanged, match="has no body"):
        connection.send_message(SimpleNamespace(action=2))


def test_the_plain_theme_is_what_flet_would_send():
    plain = LIGHT.as_theme()
    real = ft.Theme(
        color_scheme=ft.ColorScheme(**plain["color_scheme"]),
        focus_color=plain["focus_color"],
        text_theme=ft.TextTheme(body_medium=ft.TextStyle(**plain["text_theme"]["body_medium"])),
    )
    sent = msgpack.packb(real, default=configure_encode_object_for_msgpack(BaseControl))
    assert msgpack.unpackb(sent) == plain | {"page_transitions": {}}  # an empty default


def test_another_flet_is_sent_no_plain_theme(monkeypatch):
    monkeypatch.setattr(ft, "__version__", "1.1.0")
    with pytest.raises(FletChanged, match=r"the theme .* not 1\.1\.0"):
        patches.set_themes(SimpleNamespace(), {}, {})


def test_another_flet_gets_no_warm_up_picture(monkeypatch):
    monkeypatch.setattr(warm_up, "version", lambda _package: "1.1.0")
    with pytest.raises(FletChanged, match="the warm-up picture"):
        warm_up.warm_up_message()


def test_dataclasses_must_run_their_code_through_the_patch(monkeypatch):
    monkeypatch.setattr(dataclasses, "exec", exec, raising=False)  # so that the patch is undone
    sources = []
    patches.run_dataclass_code_with(lambda code, *rest: (sources.append(code), exec(code, *rest)))
    assert dataclasses.make_dataclass("Hand", ["points"])(7).points == 7
    assert any("points" in source for source in sources)
    monkeypatch.setattr(dataclasses, "make_dataclass", lambda *_: None)
    with pytest.raises(FletChanged, match="no longer call exec"):
        patches.run_dataclass_code_with(exec)


def test_no_other_module_reaches_into_flet():
    private = re.compile(r"flet\.(controls|messaging|components)\b|page\.session\b|\._i\b")
    modules = Path(dos_app.__file__).parent.rglob("*.py")
    reaching = [path.name for path in modules if private.search(path.read_text("utf-8"))]
    assert reaching == ["flet_patches.py"]
