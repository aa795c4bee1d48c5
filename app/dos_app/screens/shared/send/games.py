"""What can be sent: one game, or the games of a period."""

from dos_app.i18n import _
from dos_app.screens.shared.send.screen import SendScreen
from dos_app.session import games
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import unbroken
from dos_app.words.games import games_count, result
from dos_app.words.names import short_names
from dos_app.words.periods import period_name
from dos_rules import Game
from dos_rules.periods import Period
from dos_storage.exchange.link.sending import Parcel, parcel_of, parcel_of_period
from dos_storage.model.players import Group
from dos_storage.work import Work


class SendGame(SendScreen):
    """Sends one game as it stands, with any half-entered round."""

    def __init__(self, ui: Ui, game: Game) -> None:
        super().__init__(ui)
        self._game = game

    @property
    def gone(self) -> bool:
        return self.stored.find(self._game.id) is None

    def update(self) -> None:
        self._game = games.find(self.stored, self._game.id)
        super().update()

    def gather(self) -> Work[Parcel]:
        return parcel_of(self.stored, [self._game.id])

    def titles(self) -> tuple[str, str]:
        game = self._game
        if game.is_over:
            return _("Send this game"), result(game, short_names(game.seats, self.stored.roster))
        stands = _("Round {number}, in progress")
        if (draft := self.stored.table.next_round(game.id)) and draft.has_work:
            stands = _("Round {number}, half entered")
        return _("Send this game"), stands.format(number=len(game.rounds) + 1)


class SendPeriod(SendScreen):
    """Sends everyone's games of a period, or a group's."""

    def __init__(self, ui: Ui, period: Period, group: Group | None) -> None:
        super().__init__(ui)
        self._period, self._group = period, group

    def gather(self) -> Work[Parcel]:
        return parcel_of_period(self.stored, self._period, self._group)

    def titles(self) -> tuple[str, str]:
        facts = [
            period_name(self._period, self.ui.now()),
            self._group and self._group.name,
            self.parcel and games_count(len(self.parcel.games)),
        ]
        return _("Send these games"), unbroken(" · ".join(fact for fact in facts if fact))
