"""Says how a game stands, and what a change did to it."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from dos_app.i18n import _, ngettext
from dos_app.words.cards import labelled, listed, with_commas
from dos_app.words.dates import date_and_time, day_of
from dos_app.words.house_rules import goal
from dos_app.words.names import Names, side_name
from dos_rules import Adjustment, Game, HouseRules, Missed, Round
from dos_rules.names import AND
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import advantage, is_race, leaders_by_scoring, scoring_of
from dos_storage.model.ids import SHEET_GAME

if TYPE_CHECKING:
    from dos_rules.statistics.player import PlayerStatistics


def of_side(side: Side, names: Names, alone: str, together: str, **facts: object) -> str:
    """Fill in the sentence for a lone player's `{name}`, or the one for a team's `{names}`."""
    name = side_name(side, names)
    return (alone if len(side) == 1 else together).format(name=name, names=name, **facts)


def result(game: Game, names: Names) -> str:
    if game.winners:
        return of_side(game.winners, names, _("{name} won"), _("{names} won"))
    if 0 < len(game.named_winners) < len(game.seats):  # the scores do not show who tied
        return _("{names} tied").format(names=leading_sides(game, names))
    return _("Ended in a tie") if game.is_over else _("In progress")


def leading_sides(game: Game, names: Names) -> str:
    """Those who are level at the top. Partners are joined by a sign, to tell the teams apart."""
    return listed([joined(side, names) for side in game.sides_among(game.leaders)])


def joined(side: Side, names: Names) -> str:
    """A side's name where it stands in a list or has little room, as in "Mia & Leo"."""
    return AND.join(names[seat] for seat in side)


def kind_of_game(game: Game) -> list[str]:
    """What a reader must be told to understand the scores. The plain game needs nothing."""
    is_plain = is_race(game.agreed_rules) and scoring_of(game.rules).counts_hands
    edition = [] if game.rules.knows_cards else [_("Second Edition")]
    return edition if is_plain else [goal(game.stated_rules), *edition]


def with_minus(points: int | str) -> str:
    return str(points).replace("-", "\N{MINUS SIGN}")


def signed(points: int) -> str:
    return with_minus(points) if points < 0 else f"+{points}"


def score_count(count: int, rules: HouseRules) -> str:
    """So many points, or so many wins where the game counts only those."""
    return points_count(count) if scoring_of(rules).counts_hands else wins_count(count)


def adjustment_name(given: Adjustment, rules: HouseRules) -> str:
    """What it is, with its reason if it has one, as in "Penalty: peeked"."""
    kind = _("Bonus") if advantage(given.points, rules) > 0 else _("Penalty")
    return labelled(kind, given.reason) if given.reason else kind


def adjustment_summary(given: Adjustment, game: Game, names: Names) -> str:
    # Translators: {kind} is "Penalty" or "Bonus".
    words = _("{kind} for {name} after round {number}: {points}")
    said = (words if given.after else _("{kind} for {name} at the start: {points}")).format(
        kind=adjustment_name(replace(given, reason=""), game.rules),
        name=names[given.player],
        number=given.after,
        points=signed(given.points),
    )
    return f"{said} ({given.reason})." if given.reason else f"{said}."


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


def wins_of_games(figures: "PlayerStatistics") -> str:
    if not figures.finished:
        return _("No finished games yet")
    wins, games = wins_count(figures.wins), games_count(figures.finished)
    # Translators: as in "16 wins in 39 games".
    return _("{wins} in {games}").format(wins=wins, games=games)


def scores(game: Game, names: Names) -> list[str]:
    """Each side with its total, best first. One whose total is unknown has only a name."""
    known = game.known_totals
    return [f"{side_name(s, names)} {known.get(s[0], '')}".strip() for s in game.ranked_sides]


def total_or_dash(game: Game, seat: PlayerId) -> str:
    """A total for a column of figures. A game with no scores at all needs no dashes either."""
    return str(game.known_totals.get(seat, "–" if game.known_totals else ""))


def as_text(game: Game, names: Names, now: datetime) -> str:
    lines = [
        f"DOS: {result(game, names)}",
        " · ".join([when_played(game, now), *kind_of_game(game)]),
    ]
    return "\n".join([*lines, *scores(game, names), *remarks(game, names)])


def remarks(game: Game, names: Names) -> list[str]:
    """What was out of the ordinary in a game."""
    said = []
    for seat in game.seats:
        facts = {"name": names[seat], "score": game.starting_scores.get(seat, 0)}
        if game.is_over and seat not in game.ranking:
            said.append(_("{name} did not take part in this game.").format(**facts))
        elif game.joined_after(seat) and len(game.side_of[seat]) > 1:
            late = _("{name} joined in round {number}.")
            said.append(late.format(number=game.joined_after(seat) + 1, **facts))
        elif game.joined_after(seat):
            late = _("{name} joined in round {number}, on {score}.")
            said.append(late.format(number=game.joined_after(seat) + 1, **facts))
        elif facts["score"]:
            said.append(_("{name} started on {score}.").format(**facts))
        if points := game.head_starts.get(seat):
            head_start = _("{name} had a head start of {points}.")
            said.append(head_start.format(points=advantage(points, game.rules), **facts))
    said += [adjustment_summary(given, game, names) for given in game.adjustments]
    said += _rounds_missed(game, names)
    if game.named_winners and not game.lacks_scores:
        said += _beyond_the_scores(game, names)
    tied = game.without_tie_break
    if (tied or game).decided_in is None and (tied or game).ended_early:
        said.append(_("The game was ended early."))
    if tied and (number := tied.decided_in or len(tied.rounds)):
        said.append(_("It was a tie after round {number}, so play went on.").format(number=number))
    if game.decided_in is not None and game.decided_in < len(game.rounds):
        said.append(_decided_earlier(game, names))
    return said


def _rounds_missed(game: Game, names: Names) -> list[str]:
    """Say who sat out where that helps or hurts them, which is when the lowest wins."""
    if scoring_of(game.rules).highest_wins:
        return []
    if game.rules.missed is Missed.WORST:
        # Translators: {rounds} is as in "2 rounds".
        words = _("{name} sat out {rounds}, which counted as the worst hand.")
    else:
        words = _("{name} sat out {rounds}, which added no points.")
    missed = Counter(seat for n in range(len(game.rounds)) for seat in game.counted(n).absent)
    sat_out = (seat for seat in game.taking_part if missed[seat])
    return [words.format(name=names[s], rounds=rounds_count(missed[s])) for s in sat_out]


def _beyond_the_scores(game: Game, names: Names) -> list[str]:
    """Say why the winner is not simply the player with the best score."""
    best = leaders_by_scoring(game.totals)[game.rules.scoring]
    if best == set(game.leaders):
        return []
    if game.winner in best:
        alone, together = _("{name} won the tie-break."), _("{names} won the tie-break.")
        return [of_side(game.winners, names, alone, together)]
    return [_("The scores did not decide this game.")]


def round_summary(game: Game, index: int, names: Names) -> str:
    played = game.rounds[index]
    facts = {"number": index + 1, "name": names[played.winner]}
    gains = game.gains(index) if scoring_of(game.rules).counts_hands else {}
    if played.winner in gains:
        points = points_count(gains[played.winner])
        return _("Round {number}: {name}, {points}.").format(points=points, **facts)
    added = with_commas(f"{name} +{gains[seat]}" for seat, name in names.items() if seat in gains)
    return _("Round {number}: {name} went out.").format(**facts) + (f" {added}." if added else "")


def leftovers(played: Round, names: Names) -> list[str]:
    if played.total is not None:
        return []
    held = {seat: " ".join(hand) for seat, hand in played.left.items()}
    held |= {seat: points_count(points) for seat, points in played.typed.items()}
    hands = [labelled(name, held[seat]) for seat, name in names.items() if seat in held]
    return hands or [_("No cards")]


def round_news(game: Game, names: Names) -> str:
    """The last round, and what follows from it."""
    gains = game.gains(len(game.rounds) - 1)
    alone = _("{name} scores {points} and has {total}.")
    together = _("{names} score {points} and have {total}.")
    said = []
    for side in (game.side_of[scorers[0]] for scorers in game.sides_among(gains)):
        points, total = sum(gains.get(seat, 0) for seat in side), game.totals[side[0]]
        said.append(of_side(side, names, alone, together, points=points, total=total))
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
    if ({*before.winners}, before.decided_in) == ({*after.winners}, after.decided_in):
        return ""
    if after.decided_in is not None and after.decided_in < len(after.rounds):
        return _decided_earlier(after, names)
    if after.winners and {*after.winners} != {*before.winners}:
        alone, together = _("{name} now wins the game."), _("{names} now win the game.")
        return of_side(after.winners, names, alone, together)
    if after.is_over and not after.winner and (before.winner or not before.is_over):
        return _("The game is now a tie.")
    return ""


def _decided_earlier(game: Game, names: Names) -> str:
    if game.winner is None:
        alone = together = _("The game was tied in round {number}. The later rounds are kept.")
    else:
        alone = _("{name} won in round {number}. The later rounds are kept.")
        together = _("{names} won in round {number}. The later rounds are kept.")
        if is_race(game.rules):
            alone = _("{name} reached {target} in round {number}. The later rounds are kept.")
    facts = {"target": game.rules.target, "number": game.decided_in}
    return of_side(game.winners, names, alone, together, **facts)
