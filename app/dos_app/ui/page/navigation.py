"""Where one page is in the app: a tab, and a stack of screens on each."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dos_app.ui.page.screen import Screen


class Tab(IntEnum):
    """The four tabs, in the order of the navigation bar."""

    SCORE = 0
    REFEREE = 1
    RULES = 2
    HISTORY = 3


class Navigation:
    """Holds the open tab and each tab's stack of screens, and moves between them."""

    def __init__(self, home: Callable[[Tab], Screen]) -> None:
        self.tab = Tab.SCORE
        self.screen_changes = 0  # how often another screen has come to the top
        self._last_top: Screen | None = None
        self._home = home
        self._stacks: dict[Tab, list[Screen]] = {}
        self._came_from: Tab | None = None  # the tab from which this one is being visited

    @property
    def stack(self) -> list[Screen]:
        return self._stacks[self.tab]

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def depth(self) -> int:
        """How many times Back can be pressed before it leaves the app."""
        if self.tab is Tab.SCORE:
            return len(self.stack) - 1
        visited_from = self._stacks[self._came_from] if self._came_from else []
        return len(self.stack) + len(visited_from)

    @property
    def is_visiting(self) -> bool:
        return self._came_from is not None

    def start_again(self) -> None:
        self._stacks.clear()
        self._show(Tab.SCORE)

    def drop_gone(self) -> Screen | None:
        """Close the screens whose subject no longer exists. Gives the one that was on top."""
        top = self.top
        while len(self.stack) > 1 and self.top.gone:
            self.stack.pop()
        return None if top is self.top else top

    def note_top(self) -> None:
        self.screen_changes += self.top is not self._last_top
        self._last_top = self.top

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)

    def back(self) -> None:
        if len(self.stack) > 1:
            self.top.finish()
            self.stack.pop().leave()
        else:
            self._show(self._came_from or Tab.SCORE)

    def close(self, screen: Screen) -> None:
        """Close a screen and those above it, on whichever tab it is."""
        for stack in self._stacks.values():
            if screen in stack:
                del stack[stack.index(screen) :]

    def switch(self, tab: Tab) -> None:
        """Open a tab where it was left. Tapping the open tab returns to its first screen."""
        while tab is self.tab and len(self.stack) > 1:
            self.back()  # so that a form can save or ask first
        self._show(tab)

    def visit(self, tab: Tab) -> None:
        """Switch to another tab, from which Back returns to this one."""
        here = self.tab
        self._show(tab)
        self._came_from = here

    def go_to_scoreboard(self) -> None:
        del self.stack[1:]
        self._show(Tab.SCORE)
        del self.stack[1:]

    def _show(self, tab: Tab) -> None:
        left = self._stacks.get(self.tab)
        if left and tab is not self.tab and left[0].starts_afresh:
            for screen in reversed(self._stacks.pop(self.tab)):
                screen.leave()
        if tab not in self._stacks:
            self._stacks[tab] = [self._home(tab)]
        self.tab, self._came_from = tab, None
        self.drop_gone()
