"""Finds a game's awards, including the personal record, which needs the earlier games."""

from collections.abc import Iterator
from itertools import islice

from dos_rules import Game
from dos_rules.awards import Award, Feat, awards, biggest_round_of, is_personal_record
from dos_rules.variants import sets_records
from dos_storage import StoreReader

LOOKS_BACK = 150  # games; past that a record is not claimed, so a win never waits for a long count


def awards_of(stored: StoreReader, game: Game) -> list[Award]:
    return [
        award._replace(feat=Feat.PERSONAL_RECORD)
        if award.feat is Feat.BIGGEST_ROUND
        and sets_records(game.rules)
        and is_personal_record(award.figure, _earlier_bests(stored, game, award))
        else award
        for award in awards(game)
    ]


def _earlier_bests(stored: StoreReader, game: Game, award: Award) -> Iterator[int]:
    person = stored.roster.person
    listing = stored.listing(until=game.started.date())
    earlier = (listed for listed in listing if listed.started <= game.started)
    for listed in islice(earlier, LOOKS_BACK):
        for seat in listed.seats:
            if listed.id == game.id or person(seat) != person(award.player):
                continue
            if listed.game is None:
                yield award.figure
            elif sets_records(listed.game.rules):
                best = biggest_round_of(listed.game, seat)
                yield from [] if best is None else [best]
    if next(earlier, None) or stored.warnings:
        yield award.figure  # a game that was not read may have matched it
