"""What the scoreboard says of each player and their side. The early scores say the same."""

from typing import NamedTuple

from dos_app.i18n import _
from dos_app.words.games import of_side, total_or_dash, wins_count, with_minus
from dos_app.words.names import Names, names_of, short_names, side_name
from dos_rules import Game
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import is_race, scoring_of
from dos_storage.model.draft import Draft
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token


class Standing(NamedTuple):
    """All that the scoreboard shows of one player. The total and its facts are their side's."""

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
    side: Side
    side_name: str


def standings(game: Game, roster: Roster, letters: int = 18) -> list[Standing]:
    """Each player's standing, in seat order, so that no row moves when a score does."""
    names, short = names_of(game.seats, roster), short_names(game.seats, roster, letters)
    tokens = roster.tokens_at(game.seats)
    leading = _leading_sides(game)
    roles = {game.plays_first: _("Plays first"), game.dealer: _("Deals")}
    roles |= dict.fromkeys(() if game.is_over else game.sitting_out, _("Sitting out"))
    # What someone gathers by sitting out from the start counts only if they come to play.
    idle = (side for side in game.sides if {*side}.isdisjoint(game.taking_part))
    away = {s for side in idle for s in side if s in game.sitting_out and game.totals[s]}
    away = away if game.rounds else set()
    return [
        Standing(
            seat,
            names[seat],
            short[seat],
            tokens[seat],
            game.totals[seat],
            "–" if seat in away else _shown_total(game, seat),
            0 if seat in away else game.progress(seat),
            game.side_of[seat] in leading,
            "" if game.is_over else _distance(game, game.side_of[seat], bool(leading)),
            roles.get(seat, ""),
            seat == game.dealer,
            seat in game.sitting_out,
            game.side_of[seat],
            side_name(game.side_of[seat], names),
        )
        for seat in game.seats
    ]


def side_standings(game: Game, roster: Roster, letters: int = 18) -> list[tuple[Standing, ...]]:
    """The standings of each side's players. A side is drawn in the color of its first."""
    players = {standing.seat: standing for standing in standings(game, roster, letters)}
    return [tuple(players[seat] for seat in side) for side in game.sides]


def _leading_sides(game: Game) -> set[Side]:
    """Who wears the trophy. Nobody does before the first round, whatever they start on."""
    if not (game.rounds or game.is_over):
        return set()
    leading = {game.side_of[seat] for seat in game.leaders}
    is_level = leading == {game.side_of[seat] for seat in game.taking_part}
    is_racing = is_race(game.rules) and any(game.totals.values())
    return leading if game.winners or is_racing or not is_level else set()


def _distance(game: Game, side: Side, has_leader: bool) -> str:
    def amount(count: int) -> object:
        return count if scoring_of(game.rules).counts_hands else wins_count(count)

    if is_race(game.rules):
        left = game.rules.target - game.totals[side[0]]  # a bonus ends no game before a round does
        return _("{points} to go").format(points=amount(left)) if left > 0 else _("Target reached")
    if not game.rounds:
        return _("Yet to play") if len(set(game.totals.values())) > 1 else _("Level")
    if not (gaps := {game.behind(seat) for seat in side} - {None}):
        return _("Yet to play")
    if behind := gaps.pop():
        return _("{points} behind").format(points=amount(behind))
    return _("Leads") if has_leader else _("Level")


def spoken_facts(standing: Standing) -> str:
    """What a screen reader says after the total."""
    leads = _("Leads") if standing.leads else ""
    return ", ".join(dict.fromkeys(filter(None, (standing.distance, standing.role, leads))))


def changed_totals(before: Game, after: Game, names: Names) -> str:
    """What a penalty or a bonus does to the totals."""
    alone = _("{name} goes from {before} to {after}.")
    together = _("{names} go from {before} to {after}.")
    said = []
    for side in before.sides:
        old, new = (_shown_total(game, side[0]) for game in (before, after))
        if old != new:
            said.append(of_side(side, names, alone, together, before=old, after=new))
    return " ".join(said)


def _shown_total(game: Game, seat: PlayerId) -> str:
    return with_minus(total_or_dash(game, seat))


def not_saved_yet(draft: Draft, game: Game, roster: Roster) -> str:
    if draft.index is not None:
        return _("Not saved yet: a correction to round {number}.").format(number=draft.index + 1)
    gains = game.with_round(draft.result).gains(len(game.rounds))
    said = _("Not saved yet: {name} went out, +{points} so far.").format(
        name=roster.label(draft.round.winner), points=sum(gains.values())
    )
    if draft.is_after_the_end(game):
        said += " " + _("The game is now over, so this round counts only if you play on.")
    return said
