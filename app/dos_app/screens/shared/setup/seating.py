"""Who sits where, in which team and with what score, in a form that has not been saved yet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.form import Folds, Setting
from dos_app.screens.shared.setup.player_picker import PlayerPicker, label_of
from dos_app.screens.shared.setup.score_field import HeadStartField, ScoreField
from dos_app.session.corrections import Seat, check_can_leave
from dos_app.session.games import tokens_for
from dos_app.session.players import player_named
from dos_app.session.seats import level_score
from dos_app.session.typed import same_name
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import badge, column, note, panel, row, spoken
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import TOUCH, colors, look, sized
from dos_app.words.cards import with_commas
from dos_app.words.house_rules import team_letter
from dos_rules import Game, HouseRules
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS
from dos_rules.scoring import PlayerId
from dos_rules.variants import advantage
from dos_storage.model.players import Player, Roster
from dos_storage.model.tokens import Token


@dataclass(eq=False)
class Place:
    """One seat in a form: its player, their team, and the fields for their points."""

    player: Player
    score: ScoreField = field(default_factory=ScoreField)
    was: PlayerId | None = None  # whose seat it is in the stored game
    won: bool = False  # is chosen as a winner, in a game with no rounds
    team: int | None = None
    head_start: HeadStartField = field(default_factory=HeadStartField)


def _place_in(game: Game, seat: PlayerId, roster: Roster) -> Place:
    score = (game.final_scores or game.starting_scores).get(seat, "")
    player = Player(seat, roster.name(seat))
    won, team = seat in game.named_winners, _teams_in(game).get(seat)
    return Place(player, ScoreField(score), seat, won, team, _head_start_in(game, seat))


def _teams_in(game: Game) -> dict[PlayerId, int]:
    teams = (team for team in game.teams if len(team) > 1)
    return {seat: number for number, team in enumerate(teams) for seat in team}


def _head_start_in(game: Game, seat: PlayerId) -> HeadStartField:
    return HeadStartField(advantage(game.head_starts.get(seat, 0), game.rules))


class Seating:
    """A form's seats, which can be added, moved, removed and given to someone else."""

    def __init__(self, ui: Ui, game: Game | None = None) -> None:
        """`game` is one that is being corrected."""
        self.places = (
            [_place_in(game, seat, ui.stored.roster) for seat in game.seats] if game else []
        )
        self._game = game
        self.last: Game | None = None  # a new game takes its teams and head starts from this one
        self._level = str((game and level_score(game)) or "")  # a latecomer's score
        self._has_chosen_teams = False
        self.picker = PlayerPicker(ui, lambda: self.players, self._add, takes_several=True)
        self._ui = ui
        self._removed: list[Place] = []
        self._opened: Place | None = None  # the seat whose tools are out, in a new game

    @property
    def players(self) -> list[Player]:
        return [place.player for place in self.places]

    @property
    def sides(self) -> list[list[Place]]:
        sides: dict[object, list[Place]] = {}
        for place in self.places:
            sides.setdefault(place if place.team is None else place.team, []).append(place)
        return list(sides.values())

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < len(self.places)

    @property
    def entries(self) -> object:
        """All that the form holds, to tell whether it has been edited."""
        places = [
            (p.player.id, p.was, p.score.value, p.won, p.team, p.head_start.value)
            for p in self.places
        ]
        return places, self.picker.field.value

    def label(self, place: Place) -> str:
        return label_of(place.player, self._ui.stored.roster)

    def tokens(self) -> dict[PlayerId, Token]:
        return tokens_for(self._ui.stored.roster, self.players)

    def rows(self, who: Callable[[Place, Token], list[ft.Control]]) -> ft.Control | None:
        """`who` draws what stands before a seat's arrows."""
        tokens = self.tokens()
        rows = [self._row(place, who(place, tokens[place.player.id])) for place in self.places]
        return panel(column(rows, 0), padding=0, key="seats") if rows else None

    def score_fields(self) -> ft.Control:
        fields = [place.score.draw_for(self.label(place), key=id(place)) for place in self.places]
        return column([ft.Container(), *fields, self.team_scores_note()], 10)

    def team_scores_note(self) -> ft.Control | None:
        words = _("Partners' scores are added up, so type a team's total only once.")
        return spoken(note(words, max_scale=1.6)) if self.has_teams else None

    def head_starts(self) -> Setting:
        given = {place: place.head_start.so_far for place in self.places}
        return Setting(
            "head starts", _("Head starts"), self._by_name(given), self._head_start_fields
        )

    def scores(self, title: str) -> Setting:
        typed = {place: place.score.value.strip() for place in self.places}
        return Setting("scores", title, self._by_name(typed), self.score_fields)

    def _by_name(self, figures: Mapping[Place, object]) -> str:
        said = [f"{self.label(place)} {figure}" for place, figure in figures.items() if figure]
        # Translators: nobody has a head start, or a score.
        return with_commas(said) or _("None")

    def badges(self, place: Place) -> dict[str, ft.Control]:
        """What marks a seat out, by its words: its team and its head start."""
        said = []
        if place.team is not None:
            said.append(_("Team {letter}").format(letter=team_letter(place.team)))
        if points := place.head_start.so_far:
            said.append(_("Head start {points}").format(points=points))
        return {
            words: badge(words, colors().soft, colors().on_soft, max_scale=1.6) for words in said
        }

    def set_team(self, place: Place, team: int | None) -> None:
        """A latecomer who gets a partner shares that score, in place of starting level."""
        before = {other: self._usual_score(other) for other in self.places if not other.was}
        place.team, self._has_chosen_teams = team, True
        for other, usual in before.items():
            if other.score.value == usual:
                other.score.set(self._usual_score(other))

    def add_typed_name(self) -> None:
        """Seat a name that was typed but not added, since the user surely meant it."""
        if self.picker.field.value.strip():
            # One player makes no game, so at an empty table a list cannot be one name.
            self.picker.add_typed(asks=bool(self.places))

    def read(self, rules: HouseRules, folds: Folds, *, final: bool = False) -> list[Seat]:
        """Read the seats with their starting scores, or else with their `final` ones."""
        roster, seats = self._ui.stored.roster, []
        for place in self.places:
            player = place.player
            if player.id not in roster.players and player.id != place.was:
                # Another phone may have added this name meanwhile.
                player = replace(player_named(roster, player.name), token=player.token)
            with folds.reading("scores"):
                score = place.score.score(None if final else rules)
            with folds.reading("head starts"):
                head_start = place.head_start.points(rules)
            seats.append(Seat(player, score, place.was, place.won, place.team, head_start))
        return seats

    def remove(self, place: Place) -> None:
        if self._game and place.was:
            check_can_leave(self._ui.stored, self._game, place.was)
        if place in self.places:
            self.places.remove(place)
            self._removed.append(place)
            self._opened = None
            self._take_last_teams()

    def seat_only(self, players: Sequence[Player]) -> None:
        """Seat these players in place of the others. The teams start afresh."""
        self._removed += self.places
        for place in self._removed:
            place.team = None
        self.places, self._has_chosen_teams = [], False
        for player in players:
            self._add(player)

    def put_back(self, places: list[Place]) -> None:
        """Take the seats of a form that was kept over a reload."""
        self.places = places
        self._has_chosen_teams = self.has_teams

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
        place = back or Place(player, ScoreField(self._level))
        if self.last and not back:
            place.head_start = _head_start_in(self.last, self._last_seats.get(player.id, ""))
        self.places.append(place)
        self._take_last_teams()

    @property
    def _last_seats(self) -> dict[PlayerId, PlayerId]:
        """The last game's seats, by the person whose seat each now is."""
        person = self._ui.stored.roster.person
        return {person(seat): seat for seat in self.last.seats} if self.last else {}

    def _take_last_teams(self) -> None:
        """Give the last game's teams to the very same players, unless others were chosen."""
        if self.last and not self._has_chosen_teams:
            seats = self._last_seats
            teams = _teams_in(self.last) if {p.id for p in self.players} == seats.keys() else {}
            for place in self.places:
                place.team = teams.get(seats.get(place.player.id, ""))

    def _usual_score(self, place: Place) -> str:
        partners = next(side for side in self.sides if place in side)
        return self._level if place is partners[0] and not any(p.was for p in partners) else ""

    def _head_start_fields(self) -> ft.Control:
        label = _("{name}'s head start")
        fields = [
            # Enter redraws the form, which brings the seat's badge up to date.
            p.head_start.draw(label.format(name=self.label(p)), lambda: None, key=id(p))
            for p in self.places
        ]
        about = _("A head start helps a younger player, in every rematch too.")
        return column([ft.Container(), *fields, spoken(note(about, max_scale=1.6))], 10)

    def _row(self, place: Place, who: list[ft.Control]) -> ft.Control:
        """A seat's tools are always shown in a correction, and in a new game after a tap."""
        name, is_open = self.label(place), place is self._opened
        tools = self._tools(place) if is_open or self._game else []
        more = None
        if self._game is None:
            opener = icon_button(
                ft.Icons.CHECK if is_open else ft.Icons.MORE_HORIZ,
                _("Move or remove {name}").format(name=name),
                partial(self._open, None if is_open else place),
                colors().ink if is_open else colors().muted,
            )
            more = ft.Container(opener, key="more")
        room = look().pane_width - 220 - (TOUCH if more else 0)
        if tools and (look().large or max(map(len, name.split())) * sized(9) > room):
            lines = [row([*who, more], 0), row(tools, alignment=ft.MainAxisAlignment.END)]
        else:
            lines = [row([*who, *tools, more], 0)]
        is_first = place is self.places[0]
        line = None if is_first else ft.Border.only(top=ft.BorderSide(1, colors().line))
        margin = ft.Margin(4, 0, 4, 0)
        return ft.Container(column(lines, 0), border=line, margin=margin, key=id(place))

    def _tools(self, place: Place) -> list[ft.Control]:
        up = partial(self._move, place, -1) if place is not self.places[0] else None
        down = partial(self._move, place, 1) if place is not self.places[-1] else None
        return [
            icon_button(symbol, label.format(name=self.label(place)), action, colors().muted)
            for symbol, label, action in (
                (ft.Icons.ARROW_UPWARD, _("Move {name} up"), up),
                (ft.Icons.ARROW_DOWNWARD, _("Move {name} down"), down),
                (ft.Icons.PERSON_REMOVE_OUTLINED, _("Remove {name}"), partial(self.remove, place)),
            )
        ]

    def _open(self, place: Place | None) -> None:
        self._opened = place

    def _move(self, place: Place, step: int) -> None:
        if place in self.places:
            number = self.places.index(place)
            self.places.insert(max(0, number + step), self.places.pop(number))
