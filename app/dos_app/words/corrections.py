"""What a correction of a game's set-up will do, said before it is made."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

from dos_app.i18n import _, ngettext
from dos_app.words.cards import listed, with_commas
from dos_app.words.dates import date_and_time, day_of
from dos_app.words.games import consequence, leading_sides, of_side
from dos_app.words.house_rules import house_rules, teams_in_brief
from dos_app.words.names import Names
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_rules.variants import advantage, scoring_of

Owners = Mapping[PlayerId, PlayerId]  # of each seat that stays, by who had it


def effect_on_result(before: Game, after: Game, names: Names) -> str:
    if said := consequence(before, after, names):
        return said
    if after.winners:
        return of_side(after.winners, names, _("{name} still wins."), _("{names} still win."))
    return _("It is still a tie.") if after.is_over else _("The game goes on.")


def changes(before: Game, after: Game, owners: Owners, names: Names, now: datetime) -> list[str]:
    said = []
    for seat in before.seats:
        if seat not in owners:
            said.append(_("{name} is taken out of the game.").format(name=names[seat]))
        elif owners[seat] != seat:
            words = _("{name} gets {other}'s seat, with its rounds and points.")
            said.append(words.format(name=names[owners[seat]], other=names[seat]))
    added = [seat for seat in after.seats if seat not in owners.values()]
    said += [_("{name} is added.").format(name=names[seat]) for seat in added]
    if [*(owners[seat] for seat in before.seats if seat in owners), *added] != list(after.seats):
        order = with_commas(names[seat] for seat in after.seats)
        said.append(_("Seats: {names}.").format(names=order))
    earlier = {seat: was for was, seat in owners.items()}
    teams = {frozenset(owners[s] for s in team if s in owners) for team in before.teams}
    if {team for team in teams if len(team) > 1} != {frozenset(t) for t in after.teams if t[1:]}:
        sides = teams_in_brief([[names[seat] for seat in team] for team in after.teams])
        said.append(
            _("Teams: {names}.").format(names=sides) if sides else _("Everyone plays alone.")
        )
    said += _missing_hands(before, after, earlier, names)
    for seat in after.seats:
        said += _start(before, after, earlier.get(seat, ""), seat, names[seat])
    if after.named_winners and not after.winners and set(after.leaders) != set(before.leaders):
        said.append(_("{names} tied").format(names=leading_sides(after, names)) + ".")
    if before.stated_rules != after.stated_rules:
        said.append(_("House rules") + f": {house_rules(after.stated_rules).replace(' · ', '; ')}.")
    if before.started != after.started:
        when = day_of if before.started.time() == after.started.time() else date_and_time
        said.append(_("Date") + f": {when(after.started, now)}.")
    if after.dealer and after.dealer != owners.get(before.dealer or ""):
        said.append(_("{name} deals.").format(name=names[after.dealer]))
    return said


def _missing_hands(before: Game, after: Game, earlier: Owners, names: Names) -> list[str]:
    """Name the hands that were skipped as a partner's, and that count under the new teams."""
    missing = defaultdict[PlayerId, list[str]](list)
    for number, (old, new) in enumerate(zip(before.rounds, after.rounds, strict=True), 1):
        for seat in after.opponents(new.winner, new.absent):
            if earlier.get(seat) in before.side_of[old.winner] and seat not in new.hands:
                missing[seat].append(str(number))
    if not scoring_of(after.rules).counts_hands:
        return []
    words = _("{name}'s hand now counts, but was not entered. It is 0 until you correct {rounds}.")
    return [
        words.format(
            name=names[seat],
            rounds=ngettext("round {numbers}", "rounds {numbers}", len(numbers)).format(
                numbers=listed(numbers)
            ),
        )
        for seat, numbers in missing.items()
    ]


def _start(before: Game, after: Game, was: PlayerId, seat: PlayerId, name: str) -> list[str]:
    """What changes in the points that a seat begins with."""
    said = []
    old, score = before.starting_scores.get(was, 0), after.starting_scores.get(seat, 0)
    if old != score:
        words = _("{name} starts on {score}, not {old}.") if was else _("{name} starts on {score}.")
        said.append(words.format(name=name, score=score, old=old))
    points = advantage(after.head_starts.get(seat, 0), after.rules)
    if points != advantage(before.head_starts.get(was, 0), before.rules):
        words = (
            _("{name} has a head start of {points}.") if points else _("{name} has no head start.")
        )
        said.append(words.format(name=name, points=points))
    return said
