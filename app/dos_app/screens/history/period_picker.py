"""What History shows: which period, whose games, and by which measure they are ranked."""

from collections.abc import Iterator
from datetime import date, timedelta

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.tally import Tally
from dos_app.session.games import choose_measure
from dos_app.ui.frame.layout import tabs
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, centered, column, row, spoken, unbroken
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import TOUCH, colors
from dos_app.words.games import games_count
from dos_app.words.periods import period_name, span_names
from dos_rules.periods import Period, Span, evening_of
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Statistics
from dos_rules.statistics.ranking import Measure, Ranked, ranking
from dos_storage.model.players import Group
from dos_storage.reading.periods import evenings_after, last_evening


class PeriodPicker:
    """Holds the choices, with their tally. At first they are everyone and their latest month."""

    def __init__(self, ui: Ui) -> None:
        self.period = Period()
        self.group: Group | None = None  # None is everyone
        self.members: frozenset[PlayerId] | None = None
        self.tally = Tally(ui)
        self.places: list[Ranked] = []
        self._ui = ui
        self._group_id: str | None = None
        self._ever = Tally(ui)  # all of a group's games, between which the arrows step
        self._ranked_from: tuple[Statistics | None, Measure] | None = None
        self._span = Span.MONTH
        self._stepped: list[Period] = []  # the periods visited with the arrows, in order
        self._latest = Period()  # the period from which the arrows began
        self._earlier: date | None = None
        self._has_later = False  # a game is ahead of today if a clock was wrong
        self._seen: object = None

    def update(self) -> None:
        stored, tonight = self._ui.stored, evening_of(self._ui.now())
        self.group = stored.roster.groups.get(self._group_id or "")
        members = frozenset(stored.roster.members(self.group)) if self.group else None
        if members != self.members:  # the periods that were visited may have none of their games
            self.members, self._stepped = members, []
        if self.group:
            self._ever.update(Period(), members)
        ever = self._ever.statistics if self.group else None
        seen = stored.version, tonight, self._span, len(self._stepped), members, ever
        if self._seen != seen:
            self._seen = seen
            self._find_period(tonight)
        self.tally.update(self.period, members)
        statistics, measure = self.tally.statistics, self.measure
        if self._ranked_from != (statistics, measure):
            self._ranked_from = statistics, measure
            players = statistics.players if statistics else {}
            self.places = ranking(players, stored.roster.labels, measure)

    @property
    def measure(self) -> Measure:
        """A guest's is their own, like their settings."""
        device = self._ui.device
        remembered = self._ui.stored.table if self._is_at_home else device.facts
        return Measure.WINS if remembered.by_wins else Measure.SKILL

    @property
    def caption(self) -> str:
        name = period_name(self.period, self._ui.now())
        return f"{name} · {self.group.name}" if self.group else name

    @property
    def has_earlier(self) -> bool:
        return self._earlier is not None

    @property
    def _is_at_home(self) -> bool:
        return self._ui.can_score and self._ui.device.host.keeps_settings

    @property
    def _is_before_latest(self) -> bool:
        return self.period.first < self._latest.first

    def choose(self, span: Span) -> None:
        self._span, self._stepped, self._seen = span, [], None

    def choose_group(self, group_id: str | None) -> None:
        self._group_id = group_id

    def choose_measure(self, measure: Measure) -> None:
        by_wins = measure is Measure.WINS
        if self._is_at_home:
            self._ui.apply(choose_measure, by_wins)
        elif browser := self._ui.device.browser:
            browser.remember_measure(by_wins)

    def tabs(self) -> ft.Control:
        spans = list(Span)
        return tabs(
            span_names(self._ui.now()), spans.index(self._span), lambda n: self.choose(spans[n])
        )

    def stepper(self, stacked: bool = False) -> ft.Control:
        """The period's name between the arrows. If `stacked`, its count of games is under it."""
        name, statistics = period_name(self.period, self._ui.now()), self.tally.statistics
        count = games_count(len(statistics.games)) if statistics and statistics.games else ""
        title = f"{name} · {count}" if count else name
        lines = [centered(name if stacked else unbroken(title), 16, weight=BOLD, max_scale=1.3)]
        lines += [centered(count, 12, colors().muted, max_scale=1.3)] if stacked and count else []
        words = spoken(column(lines, 0), title, header=True, live_region=True, expand=True)
        if self._span is Span.ALL:
            return row([words, light.Container(height=TOUCH)], 0)
        back = self._step_back if self._earlier or self.period.first > self._latest.first else None
        on = self._step_on if self._has_later or self._is_before_latest else None
        return row(
            [
                # Translators: a button that shows the period before.
                icon_button(ft.Icons.CHEVRON_LEFT, _("Earlier"), back),
                words,
                icon_button(ft.Icons.CHEVRON_RIGHT, _("Later period"), on),
            ],
            0,
        )

    def _find_period(self, tonight: date) -> None:
        if self._stepped:
            self.period = self._stepped[-1]
        elif self.group and self._ever.statistics is None and self.period.span is self._span:
            self._latest = self.period  # it stays in view until the group's games are counted
        else:
            is_long = self._span in (Span.MONTH, Span.YEAR)
            latest = self._last_evening(tonight) if is_long else None
            self.period = self._latest = Period.around(self._span, latest or tonight)
        self._earlier, self._has_later = None, False
        if self._span is not Span.ALL:
            self._earlier = self._last_evening(self.period.first - timedelta(days=1))
            if not self._is_before_latest:
                self._has_later = any(self._evenings_after(self.period.last))

    def _last_evening(self, until: date) -> date | None:
        if self.group is None:
            return last_evening(self._ui.stored, until)
        return max((day for day in self._group_evenings() if day <= until), default=None)

    def _evenings_after(self, after: date) -> Iterator[date]:
        if self.group is None:
            return evenings_after(self._ui.stored, after)
        return (day for day in self._group_evenings() if day > after)

    def _group_evenings(self) -> list[date]:
        ever = self._ever.statistics
        return [game.evening for game in ever.games] if ever else []

    def _step_back(self) -> None:
        """Go to the previous period that has games."""
        if self.period.first > self._latest.first:
            self._stepped.pop()
        elif self._earlier:
            self._stepped.append(Period.around(self._span, self._earlier))

    def _step_on(self) -> None:
        if self._is_before_latest:
            self._stepped.pop()
        elif later := min(self._evenings_after(self.period.last), default=None):
            self._stepped.append(Period.around(self._span, later))
