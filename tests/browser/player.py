"""Plays the app in any engine: finds a control by its spoken name, and clicks where it is drawn."""

import io
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from tests.browser.engines import Window
from tests.browser.waiting import APP_DELAYS, SETTLE, until

Name = str | re.Pattern[str]

_STORE = """(files) => new Promise((resolve, reject) => {
  const opening = indexedDB.open("dos-companion", 1);
  opening.onerror = () => reject(opening.error);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => {
    const writing = opening.result.transaction("files", "readwrite");
    for (const [name, bytes] of Object.entries(files))
      writing.objectStore("files").put(new Uint8Array(bytes), name);
    writing.onabort = () => reject(writing.error);
    writing.oncomplete = () => resolve(opening.result.close());
  };
})"""

# Flutter builds its accessibility tree only on request.
_STARTED = """() => {
  if (document.getElementById("loading")) return false;
  document.querySelector("flt-semantics-placeholder")?.click();
  return document.querySelector("flt-semantics[role=button]") !== null;
}"""

_NODES = """() => [...document.querySelectorAll("flt-semantics")].map((node) => {
  const own = [...node.childNodes].filter((child) => !child.localName?.startsWith("flt-"));
  const box = node.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  const name = node.getAttribute("aria-label") ?? own.map((child) => child.textContent).join("");
  return {
    name: name.trim(),
    box: [box.left, box.top, box.right, box.bottom],
    control: ["button", "tab"].includes(node.getAttribute("role")),
    spot: node.contains(document.elementFromPoint(x, y)) ? [x, y] : null,
  };
}).filter((node) => node.name)"""


class Player:
    def __init__(self, window: Window) -> None:
        self.window = window

    def store(self, folder: Path) -> None:
        """Give the app a data folder's files, from another page of its host."""
        self.window.run(_STORE, {file.name: list(file.read_bytes()) for file in folder.iterdir()})

    def wait_for_app(self) -> None:
        self.until("the app to start", lambda: self.window.run(_STARTED))

    def hears(self, words: str) -> None:
        """From the page around the app."""
        notice = "() => document.getElementById('notice').textContent"
        self.until(repr(words), lambda: words == self.window.run(notice))

    def names(self) -> list[str]:
        """All that a screen reader would find."""
        return [node["name"] for node in self.window.run(_NODES)]

    def sees(self, *names: Name) -> None:
        """A string is a whole name, so "Ana: 20" does not pass for "Ana: 203"."""
        for name in names:
            self.until(repr(name), partial(self._nodes, name))

    def picture_of(self, name: Name) -> Image.Image:
        box = self.until(repr(name), lambda: self._nodes(name))[0]["box"]
        return Image.open(io.BytesIO(self.window.screenshot())).convert("RGB").crop(box)

    def tap(self, *names: Name) -> None:
        for name in names:
            self.window.click(*self.until(f"{name!r} in reach", partial(self._steady_spot, name)))

    def until(self, wanted: str, look: Callable[[], Any]) -> Any:
        def complaint() -> str:
            page = self.names() or self.window.run("() => document.body.innerText")
            return f"{wanted}; the page has {page}"

        return until(look, complaint)

    def _steady_spot(self, name: Name) -> list[int] | None:
        if spot := self._spot(name):
            self.window.run(SETTLE, APP_DELAYS)
        return spot if spot == self._spot(name) else None

    def _spot(self, name: Name) -> list[int] | None:
        return next((node["spot"] for node in self._nodes(name) if node["control"]), None)

    def _nodes(self, name: Name) -> list[dict[str, Any]]:
        matches = name.search if isinstance(name, re.Pattern) else name.__eq__
        return [node for node in self.window.run(_NODES) if matches(node["name"])]
