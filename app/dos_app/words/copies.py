"""Says what one copy of a game has that another lacks."""

from collections import Counter
from datetime import datetime
from difflib import SequenceMatcher

from dos_app.i18n import _, ngettext
from dos_app.words.cards import labelled, with_commas
from dos_app.words.dates import date_and_time
from dos_app.words.games import joined, leftovers, remarks, round_summary
from dos_app.words.house_rules import house_rules
from dos_app.words.names import Names
from dos_rules import Game, Round
from dos_rules.variants import scoring_of

LISTED_ROUNDS = 3


def differences(game: Game, other: Game, names: Names, now: datetime) -> list[str]:
    # Rounds are lined up first, so that one deleted round does not make all later ones differ.
    runs = SequenceMatcher(None, _rounds(game), _rounds(other), autojunk=False).get_opcodes()
    own = [n for kind, start, end, *_theirs in runs if kind != "equal" for n in range(start, end)]
    lines = [
        line
        for n in own[:LISTED_ROUNDS]
        for line in (
            round_summary(game, n, names),
            *(leftovers(game.rounds[n], names) if scoring_of(game.rules).counts_hands else ()),
        )
    ]
    if (more := len(own) - LISTED_ROUNDS) > 0:
        lines.append(ngettext("{count} more round", "{count} more rounds", more).format(count=more))
    if game.rules != other.rules:
        lines.append(house_rules(game.rules))
    if game.started != other.started:
        lines.append(date_and_time(game.started, now))
    if game.seats != other.seats:
        lines.append(_("Seats: {names}.").format(names=with_commas(names.values())))
    if {*map(frozenset, game.teams)} != {*map(frozenset, other.teams)}:
        teams = with_commas(joined(team, names) for team in game.teams)
        lines.append(_("Teams: {names}.").format(names=teams) if teams else _("No teams."))
    if game.note and game.note != other.note:
        lines.append(labelled(_("Note"), game.note))
    if game.dealer and (game.dealer != other.dealer and not own):
        lines.append(_("{name} deals.").format(name=names[game.dealer]))
    lines += [
        labelled(names[s], _("Sitting out")) for s in sorted(game.sitting_out - other.sitting_out)
    ]
    both = {seat: names.get(seat, "") for seat in (*game.seats, *other.seats)}
    only_here = Counter(remarks(game, both)) - Counter(remarks(other, both))
    return [*lines, *only_here.elements()]


def _rounds(game: Game) -> list[object]:
    def hands(played: Round) -> object:
        cards = ((seat, *sorted(hand)) for seat, hand in played.left.items())
        return frozenset([*cards, *played.typed.items()])

    return [(played.winner, played.total, hands(played)) for played in game.rounds]
