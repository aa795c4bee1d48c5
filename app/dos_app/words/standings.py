"""What the scoreboard says of each player. The early scores say the same."""

from typing import NamedTuple

from dos_app.i18n import _
from dos_app.words.games import total_or_dash
from dos_app.words.names import names_of, short_names
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_rules.variants import is_race
from dos_storage.model.draft import Draft
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token


class Standing(NamedTuple):
    """All that one player's row on the scoreboard shows."""

    seat: PlayerId
    name: str
    short_name: str
    token: Token
    total: int
    shown_total: str  # with no 0 for a score that nobody noted
    progress: float
    leads: bool
    distance: str  # from the target, or from the lead
    role: str
    deals: bool
    sits_out: bool


def standings(game: Game, roster: Roster, letters: int = 18) -> list[Standing]:
    """Each player's standing, in seat order, so that no row moves when a score does."""
    names, short = names_of(game.seats, roster), short_names(game.seats, roster, letters)
    tokens = roster.tokens_at(game.seats)
    leaders = game.leaders if len(game.leaders) < len(game.taking_part) or game.winner else []
    if is_race(game.rules) and any(game.totals.values()):
        leaders = game.leaders
    roles = {game.plays_first: _("Plays first"), game.dealer: _("Deals")}
    roles |= dict.fromkeys(() if game.is_over else game.sitting_out, _("Sitting out"))
    return [
        Standing(
            seat,
            names[seat],
            short[seat],
            tokens[seat],
            game.totals[seat],
            total_or_dash(game, seat),
            game.progress(seat),
            seat in leaders,
            "" if game.is_over else _distance(game, seat, bool(leaders)),
            roles.get(seat, ""),
            seat == game.dealer,
            seat in game.sitting_out,
        )
        for seat in game.seats
    ]


def _distance(game: Game, seat: PlayerId, has_leader: bool) -> str:
    if is_race(game.rules):
        return _("{points} to go").format(points=game.rules.target - game.totals[seat])
    if (behind := game.behind(seat)) is None:
        return _("Yet to play") if game.rounds else _("Level")
    if behind:
        return _("{points} behind").format(points=behind)
    return _("Leads") if has_leader else _("Level")


def not_saved_yet(draft: Draft, game: Game, roster: Roster) -> str:
    if draft.index is not None:
        return _("Not saved yet: a correction to round {number}.").format(number=draft.index + 1)
    said = _("Not saved yet: {name} went out, +{points} so far.").format(
        name=roster.label(draft.round.winner), points=draft.result.points(game.rules)
    )
    if draft.is_after_the_end(game):
        said += " " + _("The game is now over, so this round counts only if you play on.")
    return said
