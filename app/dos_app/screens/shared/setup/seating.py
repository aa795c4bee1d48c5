"""Who sits where, and with what score, in a form that has not been saved yet."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.player_picker import PlayerPicker, label_of
from dos_app.screens.shared.setup.score_field import ScoreField
from dos_app.session.corrections import Seat, check_can_leave
from dos_app.session.games import tokens_for
from dos_app.session.players import player_named
from dos_app.session.typed import same_name
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import column, panel, row
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import colors, look, sized
from dos_rules import Game, HouseRules
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Player, Roster
from dos_storage.model.tokens import Token


@dataclass(eq=False)
class Place:
    """One seat in a form: its player, and the field for their score."""

    player: Player
    score: ScoreField = field(default_factory=ScoreField)
    was: PlayerId | None = None  # whose seat it is in the stored game
    won: bool = False  # is chosen as a winner, in a game with no rounds


def _place_in(game: Game, seat: PlayerId, roster: Roster) -> Place:
    score = (game.final_scores or game.starting_scores).get(seat, "")
    player = Player(seat, roster.name(seat))
    return Place(player, ScoreField(score), seat, seat in game.named_winners)


class Seating:
    """A form's seats, which can be added, moved, removed and given to someone else."""

    def __init__(self, ui: Ui, game: Game | None = None) -> None:
        """`game` is one that is being corrected."""
        self.places = (
            [_place_in(game, seat, ui.stored.roster) for seat in game.seats] if game else []
        )
        self._game = game
        self.picker = PlayerPicker(ui, lambda: self.players, self._add, takes_several=True)
        self._ui = ui
        self._removed: list[Place] = []

    @property
    def players(self) -> list[Player]:
        return [place.player for place in self.places]

    @property
    def entries(self) -> object:
        """All that the form holds, to tell whether it has been edited."""
        places = [(p.player.id, p.was, p.score.value, p.won) for p in self.places]
        return places, self.picker.field.value

    def label(self, place: Place) -> str:
        return label_of(place.player, self._ui.stored.roster)

    def tokens(self) -> dict[PlayerId, Token]:
        return tokens_for(self._ui.stored.roster, self.players)

    def rows(self, who: Callable[[Place, Token], list[ft.Control]]) -> ft.Control | None:
        """`who` draws what stands before a seat's arrows."""
        tokens = self.tokens()
        rows = [self._row(place, who(place, tokens[place.player.id])) for place in self.places]
        return column(rows, 6, key="seats") if rows else None

    def score_fields(self) -> ft.Control:
        fields = [place.score.draw_for(self.label(place), key=id(place)) for place in self.places]
        return column([ft.Container(), *fields], 10)

    def add_typed_name(self) -> None:
        """Seat a name that was typed but not added, since the user surely meant it."""
        if self.picker.field.value.strip():
            self.picker.add_typed()

    def read(self, rules: HouseRules | None) -> list[Seat]:
        """Read the seats with their starting scores, or with no `rules` their final scores."""
        roster, seats = self._ui.stored.roster, []
        for place in self.places:
            player = place.player
            if player.id not in roster.players and player.id != place.was:
                # Another phone may have added this name meanwhile.
                player = replace(player_named(roster, player.name), token=player.token)
            seats.append(Seat(player, place.score.score(rules), place.was, place.won))
        return seats

    def remove(self, place: Place) -> None:
        if self._game and place.was:
            check_can_leave(self._ui.stored, self._game, place.was)
        if place in self.places:
            self.places.remove(place)
            self._removed.append(place)

    def give(self, place: Place, player: Player) -> None:
        """Give a seat to a player. If they have one already, the two players trade."""
        roster = self._ui.stored.roster
        others = [other for other in self.places if other is not place]
        is_new = player.id not in roster.players
        if is_new and any(same_name(player.name, self.label(other)) for other in others):
            raise ChangeError(ChangeProblem.SEATED_TWICE, name=player.name)
        for other in others:
            if roster.person(other.player.id) == player.id:
                player, other.player = other.player, place.player
        place.player = player

    def _add(self, player: Player) -> None:
        if len(self.places) >= MAX_PLAYERS:
            raise ChangeError(ChangeProblem.TABLE_FULL)
        # Someone who was removed by mistake gets their own seat back, with its rounds.
        back = next((place for place in self._removed if place.player.id == player.id), None)
        self._removed = [place for place in self._removed if place is not back]
        self.places.append(back or Place(player))

    def _row(self, place: Place, who: list[ft.Control]) -> ft.Control:
        name, number = self.label(place), self.places.index(place)
        up = partial(self._move, place, -1) if number else None
        down = partial(self._move, place, 1) if place is not self.places[-1] else None
        tools = [
            icon_button(
                symbol,
                label.format(name=name),
                action,
                colors().muted,
            )
            for symbol, label, action in (
                (ft.Icons.ARROW_UPWARD, _("Move {name} up"), up),
                (ft.Icons.ARROW_DOWNWARD, _("Move {name} down"), down),
                (ft.Icons.CLOSE, _("Remove {name}"), partial(self.remove, place)),
            )
        ]
        longest_word = max(map(len, name.split()))
        if look().large or longest_word * sized(9) > look().pane_width - 220:
            ends = row(tools, alignment=ft.MainAxisAlignment.END)
            both: ft.Control = column([row(who, 0), ends], 0)
        else:
            both = row([*who, *tools], 0)
        return panel(both, padding=ft.Padding.symmetric(horizontal=4), key=id(place))

    def _move(self, place: Place, step: int) -> None:
        if place in self.places:
            number = self.places.index(place)
            self.places.insert(max(0, number + step), self.places.pop(number))
