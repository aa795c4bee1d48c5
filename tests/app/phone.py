"""The real screens on a page with no client: quick to drive, by the same spoken names."""

import asyncio
import dataclasses
import json
import re
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import flet as ft
import msgpack
from flet.components.utils import _CURRENT_RENDERER
from flet.controls.base_control import BaseControl
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import Message, MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session as FletSession
from flet.pubsub.pubsub_hub import PubSubHub

from dos_app.shell.back import switch
from dos_app.shell.start import show_app
from dos_app.ui.page import device
from dos_app.ui.page.browser import Browser, current_browser
from dos_app.ui.page.host import Host
from dos_app.ui.page.navigation import Tab
from dos_app.ui.widgets.double_tap import DOUBLE_TAP_SECONDS
from dos_storage.disk.files import Files
from tests.app.page_files import PageFiles

FOLLOW_SECONDS = 0.05  # for a change made elsewhere to be drawn
device.NATIVE_DRAWING_SECONDS = 0.01  # so that what follows the totals is drawn in that time too
CHILDREN = ("controls", "content", "suffix_icon", "_b")


class _Client(Connection):
    def __init__(self, loop):
        super().__init__()
        self.loop, self.pubsubhub = loop, PubSubHub()
        self.calls, self.crashes = [], []

    def send_message(self, message):
        msgpack.packb(
            [message.action, message.body], default=configure_encode_object_for_msgpack(BaseControl)
        )
        if message.action is MessageAction.INVOKE_METHOD:
            self.calls.append(message.body.name)
        elif message.action is MessageAction.SESSION_CRASHED:
            self.crashes.append(message.body.message)


class _Loop(asyncio.SelectorEventLoop):
    """Its time passes only when a test waits, so the app's timers act alike on any machine."""

    now = 0.0

    def time(self):
        return self.now


def _not_while_drawing(read):
    """Drawing does no I/O. A read in a screen's `draw`, or in a part, fails that screen."""

    def checked(*args):
        assert _CURRENT_RENDERER.get() is None, f"the folder was read during a draw: {args[1:]}"
        return read(*args)

    return checked


# Every read of the data folder passes through one of these two.
Files.read, Files.names = _not_while_drawing(Files.read), _not_while_drawing(Files.names)


class Phone:
    """With `facts` it is in a web page, which reports them and keeps what it has `received`."""

    def __init__(
        self, session, host=None, size=(360, 740), loop=None, facts=None, expects_fault=False
    ):
        self.loop = loop or _Loop()
        self.client = _Client(self.loop)
        self.expects_fault = expects_fault
        self.received = []
        self.files = PageFiles()
        self.stalled = False
        self.browser = None
        if facts is not None:
            self.browser = Browser(self._receive)
            self.browser.receive(json.dumps({"facts": {"scale": 1} | facts, "preferences": {}}))
        self._run(self._open(session, host or Host(), size))

    def _receive(self, text):
        self.received.append(message := json.loads(text))
        if "ask" in message:
            self.loop.call_soon(
                self.browser.receive, json.dumps(self.files.answer(**message["ask"]))
            )
        if not self.stalled:
            self.catch_up()

    def catch_up(self):
        """Answer as the page does once it shows what other phones have changed."""
        self.stalled = False
        if changes := [message["change"] for message in self.received if "change" in message]:
            self.browser.receive(json.dumps({"seen": changes[-1]}))

    async def _open(self, session, host, size):
        self._flet = FletSession(self.client)
        self.page = self._flet.page
        self._flet.apply_page_patch({"width": size[0], "height": size[1], "web": True})
        self.client.send_message(
            Message(MessageAction.REGISTER_CLIENT, self._flet.get_page_patch())
        )
        _context_page.set(self.page)
        current_browser.set(self.browser)
        show_app(self.page, session, host)
        self.ui = self.page.views.args[0]

    def _run(self, work=None):
        async def and_redraw():
            if work:
                await work
            for _ in range(4):
                await asyncio.sleep(0)

        self.loop.run_until_complete(and_redraw())
        assert not self.client.crashes, self.client.crashes[0]
        assert self.expects_fault or self.ui.display.fault is None, self.ui.display.fault
        if (drawing := self._flet._Session__updates_task).done():
            drawing.result()

    def wait(self, seconds):
        """Timers that other timers set also fire, as the clock passes their time."""
        end = self.loop.now + seconds
        while due := [
            t.when() for t in self.loop._scheduled if t.when() <= end and not t.cancelled()
        ]:
            self.loop.now = max(self.loop.now, min(due))
            self._run()
        self.loop.now = end
        self._run()

    def wait_for(self, words):
        for _ in range(5000):
            if self.shows(words):
                return
            self.wait(0.002)
        raise AssertionError(f"never shown: {words}")

    @contextmanager
    def disconnected(self):
        """Afterwards the page resumes its session, as a served one does after a reload."""
        self._run(self._flet.disconnect(60))
        yield
        self._run(self._reconnect())

    async def _reconnect(self):
        current_browser.set(self.browser)
        await self._flet.connect(self.client)

    def close(self):
        for task in (tasks := asyncio.all_tasks(self.loop)):
            task.cancel()
        if tasks:
            self.loop.run_until_complete(asyncio.wait(tasks))
        self.loop.close()

    def event(self, control, name, data=None):
        self._run(self._flet.dispatch_event(control._i, name, data))

    def controls(self, kind, under=None):
        return [control for control in _walk(under or self.page.views) if isinstance(control, kind)]

    def buttons(self):
        """(name, the container to tap) for everything that can be tapped."""
        self.wait(FOLLOW_SECONDS)
        return [(self._name(box), box) for box in self.controls(ft.Container) if box.on_click]

    def _name(self, box):
        if isinstance(box.content, ft.Semantics) and box.content.label:
            return box.content.label
        return " ".join(text.value for text in self.controls(ft.Text, box))

    def tap(self, *names):
        for name in names:
            pattern = re.compile(re.escape(name) + "$") if isinstance(name, str) else name
            buttons = self.buttons()
            found = [box for label, box in buttons if pattern.match(label)]
            assert found, f"no button {name} among {[label for label, _ in buttons]}"
            self.press_on(found[0])

    def press_on(self, box):
        """Always on one spot, and then a pause as long as a user must leave."""
        self.touch(box)
        self.wait(DOUBLE_TAP_SECONDS + 0.01)

    def touch(self, box, spot=(100, 100), time=None):
        """One press, reported as the web page or a native build does. A script's has no spot."""
        place = dict(zip("xy", spot or (), strict=False))
        if self.browser:
            time = self.loop.now if time is None else time
            self.browser.receive(json.dumps({"touch": {"time": time, **place}}))
        elif spot:
            self.event(box, "tap_down", {"g": place})
        self.event(box, "click")

    def double_tap(self, name, then=None):
        """The second tap lands on the button `then`, or else on the first one again."""
        self.touch(first := dict(self.buttons())[name])
        self.wait(0.07)
        self.touch(dict(self.buttons())[then] if then else first)
        self.wait(DOUBLE_TAP_SECONDS)

    def choose(self, bar, index):
        self._flet.apply_patch(bar._i, {"selected_index": index})
        self.event(bar, "change")

    def go_to(self, tab):
        """0 to 3, as on the navigation bar."""
        self._run(self._act(lambda: switch(self.ui, Tab(tab))))

    async def _act(self, action):
        _context_page.set(self.page)
        self.ui.taps.act(action)

    def type(self, label, value, submit=False):
        (field,) = (field for field in self.controls(ft.TextField) if field.label == label)
        self._flet.apply_patch(field._i, {"value": value})
        self.event(field, "submit" if submit else "change")

    def press(self, *keys):
        for key in keys:
            flags = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
            self.event(self.page, "keyboard_event", {"key": key, **flags})
        self.wait(DOUBLE_TAP_SECONDS + 0.01)

    def pick_file(self, data, size=None):
        """With a `size`, the file goes on after `data` with zeros."""
        with (file := Path(self._picked.name, "scores")).open("wb") as stream:
            stream.write(data)
            stream.truncate(size or len(data))
        if self.browser:
            self.files.picked = file
            self.page_says(job="pickFile", outcome="done")
            return
        pickers = (c for c in self._flet.index.values() if isinstance(c, ft.FilePicker))
        (picker,) = (picker for picker in pickers if picker.on_result)
        about = {"id": 0, "name": file.name, "size": file.stat().st_size, "path": str(file)}
        self.event(picker, "result", {"files": [about]})

    @cached_property
    def _picked(self):
        return TemporaryDirectory()

    def page_says(self, **message):
        self._run(self._page_says(**message))

    async def _page_says(self, **message):
        self.browser.receive(json.dumps(message))

    def resize(self, width, height):
        self._flet.apply_page_patch({"width": width, "height": height})
        self.event(self.page, "resize", {"width": width, "height": height})

    @property
    def words(self):
        """Everything shown or spoken."""
        self.wait(FOLLOW_SECONDS)
        said = [text.value for text in self.controls(ft.Text)]
        said += [node.label for node in self.controls(ft.Semantics) if node.label]
        said += [field.error for field in self.controls(ft.TextField) if field.error]
        return [words.replace("\xa0", " ") for words in said]

    def shows(self, words):
        return any(words in said for said in self.words)


def choose_day(phone, day):
    """Turn the calendar back to an earlier day, and tap it."""
    phone.tap("Choose a day")
    while not phone.shows(f"{day:%B %Y}"):
        phone.tap("A month earlier")
    phone.tap(f"{day:%a} {day.day} {day:%b %Y}")


def _walk(value):
    if isinstance(value, list):
        for item in value:
            yield from _walk(item)
    elif dataclasses.is_dataclass(value) and getattr(value, "visible", True):
        yield value
        for name in CHILDREN:
            yield from _walk(getattr(value, name, None))
