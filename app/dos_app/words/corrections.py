"""What a correction of a game's set-up will do, said before it is made."""

from collections.abc import Mapping
from datetime import datetime

from dos_app.i18n import _
from dos_app.words.cards import listed
from dos_app.words.dates import date_and_time, day_of
from dos_app.words.games import consequence
from dos_app.words.house_rules import house_rules
from dos_app.words.names import Names
from dos_rules import Game
from dos_rules.scoring import PlayerId

Owners = Mapping[PlayerId, PlayerId]  # of each seat that stays, by who had it


def effect_on_result(before: Game, after: Game, names: Names) -> str:
    if said := consequence(before, after, names):
        return said
    if after.winner:
        return _("{name} still wins.").format(name=names[after.winner])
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
        order = ", ".join(names[seat] for seat in after.seats)
        said.append(_("Seats: {names}.").format(names=order))
    for was, seat in owners.items():
        old, score = before.starting_scores.get(was, 0), after.starting_scores.get(seat, 0)
        if old != score:
            words = _("{name} starts on {score}, not {old}.")
            said.append(words.format(name=names[seat], score=score, old=old))
    if len(after.named_winners) > 1 and set(after.leaders) != set(before.leaders):
        said.append(_("{names} tied").format(names=listed([names[s] for s in after.leaders])) + ".")
    if before.stated_rules != after.stated_rules:
        said.append(_("House rules") + f": {house_rules(after.stated_rules).replace(' · ', '; ')}.")
    if before.started != after.started:
        when = day_of if before.started.time() == after.started.time() else date_and_time
        said.append(_("Date") + f": {when(after.started, now)}.")
    if after.dealer and after.dealer != owners.get(before.dealer or ""):
        said.append(_("{name} deals.").format(name=names[after.dealer]))
    return said
