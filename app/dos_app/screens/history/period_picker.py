"""The tabs and arrows that choose which period History shows."""

from datetime import date, timedelta

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.tally import Tally
from dos_app.ui.frame.layout import tabs
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, centered, row, spoken, unbroken
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import TOUCH
from dos_app.words.games import games_count
from dos_app.words.periods import period_name, span_names
from dos_rules.periods import Period, Span, evening_of
from dos_rules.scoring import PlayerId
from dos_rules.statistics.ranking import Measure
from dos_storage.model.players import Group
from dos_storage.reading.periods import evenings_after, last_evening


class PeriodPicker:
    """Holds the chosen period and its tally. At first it is the latest month with games."""

    def __init__(self, ui: Ui) -> None:
        self.period = Period()
        self.group: Group | None = None  # None is everyone
        self.members: frozenset[PlayerId] | None = None
        self.tally = Tally(ui)
        self._ui = ui
        self._span = Span.MONTH
        self._stepped: list[Period] = []  # the periods visited with the arrows, in order
        self._latest = Period()  # the period from which the arrows began
        self._earlier: date | None = None
        self._has_later = False  # a game is ahead of today if a clock was wrong
        self._seen: object = None

    def update(self) -> None:
        stored, tonight = self._ui.stored, evening_of(self._ui.now())
        if self._seen != (seen := (stored.version, tonight, self._span, len(self._stepped))):
            self._seen, self._earlier, self._has_later = seen, None, False
            if self._stepped:
                self.period = self._stepped[-1]
            else:
                is_long = self._span in (Span.MONTH, Span.YEAR)
                latest = last_evening(stored, tonight) if is_long else None
                self.period = self._latest = Period.around(self._span, latest or tonight)
            if self._span is not Span.ALL:
                self._earlier = last_evening(stored, self.period.first - timedelta(days=1))
                if not self._is_before_latest:
                    self._has_later = any(evenings_after(stored, self.period.last))
        self.tally.update(self.period, self.members)

    @property
    def measure(self) -> Measure:
        return Measure.SKILL

    @property
    def caption(self) -> str:
        name = period_name(self.period, self._ui.now())
        return f"{name} · {self.group.name}" if self.group else name

    @property
    def has_earlier(self) -> bool:
        return self._earlier is not None

    @property
    def _is_before_latest(self) -> bool:
        return self.period.first < self._latest.first

    def choose(self, span: Span) -> None:
        self._span, self._stepped, self._seen = span, [], None

    def tabs(self) -> ft.Control:
        spans = list(Span)
        return tabs(span_names(), spans.index(self._span), lambda n: self.choose(spans[n]))

    def stepper(self, counted: bool = True) -> ft.Control:
        name, records = period_name(self.period, self._ui.now()), self.tally.statistics
        title = (
            f"{name} · {games_count(len(records.games))}"
            if counted and records and records.games
            else name
        )
        words = spoken(
            centered(unbroken(title), 16, weight=BOLD, max_scale=1.3),
            title,
            header=True,
            live_region=True,
            expand=True,
        )
        if self._span is Span.ALL:
            return row([words, ft.Container(height=TOUCH)], 0)
        back = self._step_back if self._earlier or self.period.first > self._latest.first else None
        on = self._step_on if self._has_later or self._is_before_latest else None
        return row(
            [
                icon_button(ft.Icons.CHEVRON_LEFT, _("Earlier"), back),
                words,
                icon_button(ft.Icons.CHEVRON_RIGHT, _("Later period"), on),
            ],
            0,
        )

    def _step_back(self) -> None:
        """Go to the previous period that has games."""
        if self.period.first > self._latest.first:
            self._stepped.pop()
        elif self._earlier:
            self._stepped.append(Period.around(self._span, self._earlier))

    def _step_on(self) -> None:
        if self._is_before_latest:
            self._stepped.pop()
        elif later := min(evenings_after(self._ui.stored, self.period.last), default=None):
            self._stepped.append(Period.around(self._span, later))
