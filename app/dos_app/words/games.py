"""Says how a game stands, and what a change did to it."""

from datetime import datetime
from typing import TYPE_CHECKING

from dos_app.i18n import _, ngettext
from dos_app.words.cards import listed
from dos_app.words.dates import date_and_time, day_of
from dos_app.words.names import Names
from dos_rules import Game, HouseRules, Round
from dos_rules.scoring import PlayerId
from dos_rules.variants import is_race, leaders_by_scoring, scoring_of
from dos_storage.model.ids import SHEET_GAME

if TYPE_CHECKING:
    from dos_rules.records import Record


def result(game: Game, names: Names) -> str:
    if game.winner:
        return _("{name} won").format(name=names[game.winner])
    if 0 < len(game.named_winners) < len(game.seats):  # the scores do not show who tied
        return _("{names} tied").format(names=listed([names[seat] for seat in game.leaders]))
    return _("Ended in a tie") if game.is_over else _("Unfinished")


def rounds_count(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def points_count(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def games_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def wins_count(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=count)


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def date_and_length(game: Game, now: datetime) -> str:
    if game.is_result_only:  # its time of day is not known
        known = _("Final scores only") if game.known_totals else _("No scores")
        return f"{day_of(game.started, now)} · {known}"
    when = day_of if game.id.startswith(SHEET_GAME) else date_and_time
    return f"{when(game.started, now)} · {rounds_count(len(game.rounds))}"


def when_played(game: Game, now: datetime) -> str:
    parts = [date_and_length(game, now)]
    if game.minutes:
        parts.append(_("{minutes} min").format(minutes=game.minutes))
    return " · ".join(parts)


def other_game(game: Game, on_table: str | None, now: datetime) -> str:
    """Name a game that is not the one on the table by its date. The one on the table needs none."""
    return "" if game.id == on_table else date_and_time(game.started, now)


def last_backup(when: datetime | None, now: datetime) -> str:
    if when is None:
        return _("No backup yet")
    return _("Last backup: {when}").format(when=date_and_time(when, now))


def wins_of_games(record: "Record") -> str:
    if not record.finished:
        return _("No finished games yet")
    wins, games = wins_count(record.wins), games_count(record.finished)
    return _("{wins} in {games}").format(wins=wins, games=games)


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def scores(game: Game, names: Names) -> list[str]:
    """Each player with their total, best first. One whose total is unknown has only a name."""
    known = game.known_totals
    return [f"{names[s]} {known[s]}" if s in known else names[s] for s in game.ranking]


def total_or_dash(game: Game, seat: PlayerId) -> str:
    """A total for a column of figures. A game with no scores at all needs no dashes either."""
    return str(game.known_totals.get(seat, "–" if game.known_totals else ""))


def as_text(game: Game, names: Names, now: datetime) -> str:
    lines = [f"DOS: {result(game, names)}", when_played(game, now), *scores(game, names)]
    return "\n".join([*lines, *remarks(game, names)])


def remarks(game: Game, names: Names) -> list[str]:
    """What was out of the ordinary in a game."""
    said = []
    for seat in game.seats:
        facts = {"name": names[seat], "score": game.starting_scores.get(seat, 0)}
        if game.is_over and seat not in game.ranking:
            said.append(_("{name} had no part in this game.").format(**facts))
        elif game.joined_after(seat):
            joined = _("{name} joined in round {number}, on {score}.")
            said.append(joined.format(number=game.joined_after(seat) + 1, **facts))
        elif facts["score"]:
            said.append(_("{name} started on {score}.").format(**facts))
    if game.named_winners and not game.lacks_scores:
        said += _beyond_the_scores(game, names)
    tied = game.without_tie_break
    if (tied or game).decided_in is None and (tied or game).ended_early:
        said.append(_("The game was ended early."))
    if tied and (number := tied.decided_in or len(tied.rounds)):
        said.append(_("Round {number} left a tie, so play went on.").format(number=number))
    if game.decided_in is not None and game.decided_in < len(game.rounds):
        said.append(_decided_earlier(game, names))
    return said


def _beyond_the_scores(game: Game, names: Names) -> list[str]:
    """Say why the winner is not simply the player with the best score."""
    best = leaders_by_scoring(game.totals)[game.rules.scoring]
    if best == set(game.leaders):
        return []
    if game.winner in best:
        return [_("{name} won the tie-break.").format(name=names[game.leaders[0]])]
    return [_("The scores did not decide this game.")]


def round_summary(index: int, played: Round, rules: HouseRules, names: Names) -> str:
    facts = {"number": index + 1, "name": names[played.winner]}
    gains = scoring_of(rules).gains(played, rules)
    if played.winner in gains:
        points = points_count(gains[played.winner])
        return _("Round {number}: {name}, {points}.").format(points=points, **facts)
    added = ", ".join(f"{name} +{gains[seat]}" for seat, name in names.items() if seat in gains)
    return _("Round {number}: {name} went out.").format(**facts) + (f" {added}." if added else "")


def leftovers(played: Round, names: Names) -> list[str]:
    if played.total is not None:
        return [_("Typed total")]
    held = {seat: " ".join(hand) for seat, hand in played.left.items()}
    held |= {seat: points_count(points) for seat, points in played.typed.items()}
    hands = [f"{name}: {held[seat]}" for seat, name in names.items() if seat in held]
    return hands or [_("No cards")]


def round_news(game: Game, names: Names) -> str:
    """The last round, and what follows from it."""
    gains = scoring_of(game.rules).gains(game.rounds[-1], game.rules)
    words = _("{name} scores {points} and has {total}.")
    said = [words.format(name=names[s], points=n, total=game.totals[s]) for s, n in gains.items()]
    if game.dealer:
        said.append(_("{name} deals.").format(name=names[game.dealer]))
    return " ".join(said)


def consequence(before: Game, after: Game, names: Names) -> str:
    """What a correction did to the win, if anything."""
    if before.decided_in and not after.is_over:
        if after.rules.rounds:
            return _("Round {number} is still to come, so the game is open again.").format(
                number=after.rules.rounds
            )
        return _("Nobody has reached {target} now, so the game is open again.").format(
            target=after.rules.target
        )
    if (before.winner, before.decided_in) == (after.winner, after.decided_in):
        return ""
    if after.decided_in is not None and after.decided_in < len(after.rounds):
        return _decided_earlier(after, names)
    if after.winner and after.winner != before.winner:
        return _("{name} now wins the game.").format(name=names[after.winner])
    if after.is_over and not after.winner and (before.winner or not before.is_over):
        return _("The game is now a tie.")
    return ""


def _decided_earlier(game: Game, names: Names) -> str:
    if game.winner is None:
        words = _("The game was tied in round {number}. The later rounds are kept.")
    elif is_race(game.rules):
        words = _("{name} reached {target} in round {number}. The later rounds are kept.")
    else:
        words = _("{name} won in round {number}. The later rounds are kept.")
    name = names.get(game.winner or "")
    return words.format(name=name, target=game.rules.target, number=game.decided_in)
