"""How a game stands, and what a change did to it."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from dos_app.i18n import _, ngettext
from dos_app.words.dates import date_and_time
from dos_rules import Deal, Game, HouseRules, Round
from dos_rules.records import Record
from dos_rules.scoring import PlayerId
from dos_storage.model import Roster

Names = dict[PlayerId, str]


def names_of(players: Iterable[PlayerId], roster: Roster) -> Names:
    """Two players may share a name; side by side, the later ones are numbered."""
    seen: Counter[str] = Counter()
    names = {}
    for player in players:
        name = roster.name(player)
        seen[name] += 1
        names[player] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def result(game: Game, names: Names) -> str:
    if game.winner:
        return _("{name} won").format(name=names[game.winner])
    return _("Ended in a tie") if game.is_over else _("Unfinished")


def rounds_count(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def points_count(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def shortened(name: str, length: int = 16) -> str:
    """For a line on which what follows the name must stay in view."""
    return name if len(name) <= length else f"{name[:length].rsplit(' ', 1)[0]}…"


def games_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def first_to(rules: HouseRules) -> str:
    return _("First to {target}").format(target=rules.target)


def wild_points(rules: HouseRules) -> str:
    return _("Wild DOS {dos}, Wild # {number}").format(dos=rules.wild_dos, number=rules.wild_number)


def house_rules(rules: HouseRules) -> str:
    deal = _("Winner deals") if rules.deal is Deal.WINNER else _("Deal passes left")
    return " · ".join((first_to(rules), wild_points(rules), deal))


def when_played(game: Game, now: datetime) -> str:
    parts = [date_and_time(game.started, now), rounds_count(len(game.rounds))]
    last = game.rounds[-1].at if game.rounds else None
    minutes = round((last - game.started).total_seconds() / 60) if last else 0
    if 0 < minutes <= 300:  # longer means that the game was put away and resumed
        parts.append(_("{minutes} min").format(minutes=minutes))
    return " · ".join(parts)


def last_backup(when: datetime | None, now: datetime) -> str:
    if when is None:
        return _("No backup yet")
    return _("Last backup: {when}").format(when=date_and_time(when, now))


def wins_of_games(record: Record) -> str:
    if not record.finished:
        return _("No finished games yet")
    wins = ngettext("{count} win", "{count} wins", record.wins).format(count=record.wins)
    return _("{wins} in {games}").format(wins=wins, games=games_count(record.finished))


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def ranking(game: Game) -> list[PlayerId]:
    return sorted(game.seats, key=lambda seat: (seat != game.winner, -game.totals[seat]))


def scores(game: Game, names: Names) -> list[str]:
    return [f"{names[seat]} {game.totals[seat]}" for seat in ranking(game)]


def as_text(game: Game, names: Names, now: datetime) -> str:
    lines = [f"DOS: {result(game, names)}", when_played(game, now), *scores(game, names)]
    return "\n".join([*lines, *remarks(game, names)])


def remarks(game: Game, names: Names) -> list[str]:
    """What was out of the ordinary in a game."""
    said = []
    for seat in game.seats:
        facts = {"name": names[seat], "score": game.starting_scores.get(seat, 0)}
        if seat in game.latecomers:
            joined = _("{name} joined in round {number}, on {score}.")
            said.append(joined.format(number=game.joined_after(seat) + 1, **facts))
        elif facts["score"]:
            said.append(_("{name} started on {score}.").format(**facts))
    if game.won_in is None and game.ended_early:
        said.append(_("The game was ended early."))
    if game.won_in is not None and game.won_in < len(game.rounds):
        said.append(_won_earlier(game, names))
    return said


def round_summary(index: int, played: Round, rules: HouseRules, names: Names) -> str:
    return _("Round {number}: {name}, {points}.").format(
        number=index + 1, name=names[played.winner], points=points_count(played.points(rules))
    )


def leftovers(played: Round, names: Names) -> str:
    if played.total is not None:
        return _("Typed total")
    hands = (f"{names[seat]}: {' '.join(hand)}" for seat, hand in played.left.items())
    return " · ".join(hands) or _("No cards")


def round_news(game: Game, names: Names) -> str:
    """The last round, and what follows from it."""
    played = game.rounds[-1]
    said = _("{name} scores {points} and has {total}.").format(
        name=names[played.winner],
        points=played.points(game.rules),
        total=game.totals[played.winner],
    )
    if game.dealer is None:
        return said
    return said + " " + _("{name} deals.").format(name=names[game.dealer])


def consequence(before: Game, after: Game, names: Names) -> str:
    """What a correction did to the win, if anything."""
    if before.won_in and not after.is_over:
        return _("Nobody has reached {target} now, so the game is open again.").format(
            target=after.rules.target
        )
    if (before.winner, before.won_in) == (after.winner, after.won_in):
        return ""
    if after.won_in is not None and after.won_in < len(after.rounds):
        return _won_earlier(after, names)
    if after.winner and after.winner != before.winner:
        return _("{name} now wins the game.").format(name=names[after.winner])
    if after.is_over and before.winner and not after.winner:
        return _("The game is now a tie.")
    return ""


def _won_earlier(game: Game, names: Names) -> str:
    return _("{name} reached {target} in round {number}. The later rounds are kept.").format(
        name=names[game.winner or ""], target=game.rules.target, number=game.won_in
    )
