"""Every patch of Flet's or Python's private parts, and every use of one.

Each patch says what earns it its place: a fault that it mends, or a measured saving. Each has a
guard, which raises `FletChanged` if the part is not as the patch expects. After changing Flet's
pin, run tests/app/test_flet_patches.py, and measure the savings again.

This module imports Flet only inside its functions, because the server listens before it imports
Flet, and the offline app patches Python before it does.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import count
from types import SimpleNamespace
from typing import Any

from dos_app.errors import UserError

FLET_VERSION = "1.0.5"


class FletChanged(UserError):
    """Flet, or the Python that comes with it, is not as the pinned version has it."""

    def __init__(self, what: str) -> None:
        super().__init__(f"the installed Flet is not the one this app was made for: {what}")


# The guards


def _private(owner: object, name: str, parameters: str | None = None) -> Any:
    """`owner.name`. Raises if that has gone, or is a function that now takes other `parameters`."""
    try:
        found = getattr(owner, name)
    except AttributeError:
        kind = getattr(owner, "__name__", type(owner).__name__)
        raise FletChanged(f"{kind} has no {name}") from None
    if parameters is not None:
        code = getattr(found, "__code__", None)
        if code is None or " ".join(code.co_varnames[: code.co_argcount]) != parameters:
            raise FletChanged(f"{name} no longer takes {parameters}")
    return found


def _check_version(installed: str, what: str) -> None:
    """For data that we write in Flet's place, which its client would ignore if it were wrong."""
    if installed != FLET_VERSION:
        raise FletChanged(f"{what} is written as Flet {FLET_VERSION} sends it, not {installed}")


# Faults in Flet


def survive_faults(page: Any, fail: Callable[[Exception], None]) -> None:
    """Have a fault in a redraw or a handler call `fail`. Flet would freeze the page or close it."""
    session, page_id = page.session, control_id(page)
    answer = _private(
        session, "handle_invoke_method_results", "self control_id call_id result error"
    )
    patch = _private(session, "patch_control", "self control prev_control parent path frozen")
    _private(session, "error", "self message")

    def answer_for_the_page(_control: int, *reply: object) -> None:
        # Flet raises if the control that made the call has gone. The page never goes.
        answer(page_id, *reply)

    def patch_or_fail(*args: object, **options: object) -> None:
        try:
            patch(*args, **options)
        except Exception as error:
            if not options.get("frozen"):  # not a redraw, so there is a caller to tell
                raise
            fail(error)

    session.handle_invoke_method_results = answer_for_the_page
    session.patch_control = patch_or_fail
    session.error = lambda details: fail(RuntimeError(details))  # from a handler or an effect


def report_lost_taps(page: Any, lost: Callable[[int], None]) -> None:
    """Have a tap on a control that has gone call `lost`. Flet would drop it without a word."""
    session = page.session
    dispatch = _private(session, "dispatch_event", "self control_id event_name event_data")
    find = _private(session, "_Session__resolve_event_control", "self control_id")

    async def dispatch_or_report(control: int, event: str, data: object) -> None:
        if event == "click" and find(control) is None:
            lost(control)
        else:
            await dispatch(control, event, data)

    session.dispatch_event = dispatch_or_report


# What Flet offers no public way to do


def control_id(control: object) -> int:
    """The number by which the client knows a control. It stays the same through redraws."""
    number: int = _private(control, "_i")
    return number


def sender_to_page(connection: object) -> Callable[[str], None]:
    """Sends our own text to the web page through Flet's queue, so that it overtakes no picture."""
    send = _private(connection, "send_data_channel_frame", "self channel_id payload")
    return lambda text: send(0, text.encode())


def queue_behind_taps(page: Any, receive: Callable[[str], object]) -> Callable[[str], None]:
    """Gives a function that passes a text to `receive` after the taps that wait in Flet's queue.

    It is for the offline app, whose connection reads that queue at its own pace.
    """
    connection = _private(page.session, "connection")
    enqueue = _private(connection, "send_from_js", "self message")
    channel = _private(connection, "data_channel_for", "self channel_id")(0)
    channel.on_bytes(lambda data: receive(data.decode()))
    on_channel_0 = b"\1\0\0\0\0"
    return lambda text: enqueue(SimpleNamespace(to_py=lambda: on_channel_0 + text.encode()))


# Savings on a tap, in processor time on a computer


@cache  # once for all pages
def speed_up_taps() -> None:
    from flet.controls import base_control, object_patch

    skip_plain_fields(object_patch.DiffBuilder)
    remember_event_types(base_control)


def skip_plain_fields(differ: Any) -> None:
    """Saves 8 of the 52 ms of Save round, and 3 ms on opening the keypad.

    Flet looks for controls inside each of a new control's 60 fields, and most of them are None.
    """
    parameters = "self item parent frozen configure_setattr_only"
    configure = _private(differ, "_configure_dataclass", parameters)
    plain = frozenset({type(None), bool, int, float, str})

    def configure_unless_plain(self: object, value: object, *rest: object) -> Iterable[object]:
        return () if type(value) in plain else configure(self, value, *rest)

    differ._configure_dataclass = configure_unless_plain


def remember_event_types(module: Any) -> None:
    """Saves 0.3 of the 5.6 ms of a card tap.

    For every event, Flet reads all the annotations of its control's classes.
    """
    find = _private(module, "get_event_field_type", "control field_name")
    known: dict[tuple[type, str], object] = {}

    def find_once(control: object, field: str) -> object:
        if (type(control), field) not in known:
            known[type(control), field] = find(control, field)
        return known[type(control), field]

    module.get_event_field_type = find_once


def skip_log_formatting(connection: Any) -> None:
    """Saves 70 of the 114 ms of Save round on a server.

    Flet writes out each message, with all its controls, for a log that is switched off.
    """
    send = _private(connection, "send_message", "self message")
    connection.send_message = lambda message: send(_Unlogged(message))


class _Unlogged:
    """One of Flet's messages, with nothing to write out."""

    def __init__(self, message: object) -> None:
        self.action, self.body = _private(message, "action"), _private(message, "body")


# Savings on a start, in processor time under Pyodide


def set_themes(page: Any, light: Mapping[str, object], dark: Mapping[str, object]) -> None:
    """Saves 55 ms, by sending what an `ft.Theme` would without importing that class."""
    import flet

    _check_version(flet.__version__, "the theme")
    page.theme, page.dark_theme = light, dark


def forge_first_answer(page: Mapping[str, Any], installed: str) -> bytes:
    """Flet's first answer to its client, which shows this page of `control_as_sent` controls.

    The offline app gives it to the client while Python is still starting. On a busy machine, the
    start took 0.84 times as long with it (95% interval: 0.57 to 1.08).
    """
    import msgpack

    _check_version(installed, "the warm-up picture")
    ids = count(10**9)  # far from those of the real controls
    register_client, answer = 1, {"session_id": "", "page_patch": page, "error": ""}
    packed: bytes = msgpack.packb(
        [register_client, answer], default=lambda control: {"_i": next(ids), **vars(control)}
    )
    return b"\0" + packed


def control_as_sent(kind: str, **properties: object) -> object:
    return SimpleNamespace(_c=kind, **properties)


def run_dataclass_code_with(run: Callable[..., None]) -> None:
    """Saves 190 ms, as `run` can then take the place of `exec` with code that was compiled earlier.

    Every Flet control is a dataclass, and Python compiles a dataclass's methods at each start.
    """
    sources = []

    def note_and_run(source: str, *namespaces: object) -> None:
        sources.append(source)
        run(source, *namespaces)

    vars(dataclasses)["exec"] = note_and_run
    dataclasses.make_dataclass("Probe", [])
    vars(dataclasses)["exec"] = run
    if not sources:
        raise FletChanged("its Python's dataclasses no longer call exec")


def unpack_modules_once(zipimport: Any) -> None:
    """Saves 50 ms. Python unpacks a module of an archive once to name it, and again to run it."""
    unpack = _private(zipimport, "_get_module_code", "self fullname")
    zipimport._get_module_code = lru_cache(1)(unpack)
