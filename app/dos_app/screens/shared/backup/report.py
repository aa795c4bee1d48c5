"""The panel that says how a backup or a restore stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import flet as ft

from dos_app.ui.widgets.basics import BOLD, column, flow, panel, progress, spoken, text
from dos_app.ui.widgets.look import colors

DRAWING_SECONDS = 0.05  # for a report to appear before work that holds up the page


class Mood(Enum):
    """Whether a report is still open, good or bad. This sets its color."""

    OPEN = auto()  # under way, or waiting for the user
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class Report:
    """One state of a backup or an import, with any buttons for the next step."""

    title: str
    lines: Sequence[str] = ()
    mood: Mood = Mood.OPEN
    buttons: Callable[[], list[ft.Control]] = list
    progress: float | None = None  # of work that is under way, from 0 to 1

    def draw(self) -> ft.Control:
        palette = colors()
        fill, ink = {
            Mood.OPEN: (palette.gold, palette.on_gold),
            Mood.GOOD: (palette.good, palette.on_good),
            Mood.BAD: (palette.bad, palette.on_bad),
        }[self.mood]
        lines = (text(line, 16, ink, max_scale=1.4) for line in self.lines)
        words = column([text(self.title, 18, ink, BOLD, max_scale=1.4), *lines], 4)
        label = f"{self.title}. {' '.join(self.lines)}" if self.lines else self.title
        said = spoken(words, label, live_region=True)
        buttons = self.buttons()
        bar = None if self.progress is None else progress(self.progress, ink)
        return panel(column([said, bar, flow(buttons) if buttons else None]), fill)
