"""Words what stood out in a game: first the records that it holds, and then its awards."""

from collections.abc import Sequence
from typing import NamedTuple

from dos_app.i18n import _, ngettext
from dos_app.words.games import points_count
from dos_app.words.records import beating, record_figure, record_kind, record_title
from dos_rules import Game
from dos_rules.awards import MOST_AWARDS, SIDES_FEATS, Award, Feat, awards
from dos_rules.scoring import Side
from dos_rules.statistics.records import Category, NewRecord
from dos_storage.model.players import Roster

# The award that says the same as a record, if it has the same figure.
_SAME_FEAT = {
    Category.BIGGEST_ROUND: Feat.BIGGEST_ROUND,
    Category.COMEBACK: Feat.COMEBACK,
    Category.WIDEST_WIN: Feat.MARGIN,
    Category.NARROWEST_WIN: Feat.MARGIN,
}


class Highlight(NamedTuple):
    """A record or an award, in words."""

    seats: Side
    title: str
    about: str
    mark: str = ""  # which sort of record it is; an award has none


def highlights(game: Game, records: Sequence[NewRecord], roster: Roster) -> list[Highlight]:
    """Every record, and as many awards as still have room. Nothing is said twice."""
    alike: dict[object, list[NewRecord]] = {}  # partners can each set their own with one win
    for new in records:
        alike.setdefault((new.is_personal, new.record.category, new.record.figure), []).append(new)
    shown = [_record(same, game, roster) for same in alike.values()]
    said = {(_SAME_FEAT.get(new.record.category), new.record.figure) for new in records}
    has_round_record = any(new.record.category is Category.BIGGEST_ROUND for new in records)
    unsaid = (one for one in awards(game) if (one.feat, one.figure) not in said)
    rest = [_award(one, game, has_round_record) for one in unsaid]
    return shown + rest[: max(0, MOST_AWARDS - len(shown))]


def _record(same: list[NewRecord], game: Game, roster: Roster) -> Highlight:
    record, beaten, is_personal = same[0]
    holders, about = (
        {player for new in same for player in new.record.players},
        record_figure(record),
    )
    if len(same) == 1 and beaten.number < record.number:  # or it is only the next best
        about = beating(record, beaten.figure)
    # Translators: a noun, on a small badge: the best ever.
    best_ever = _("Record")
    return Highlight(
        tuple(seat for seat in game.seats if roster.person(seat) in holders),
        record_title(record),
        " · ".join(filter(None, [about, record_kind(record)])),
        _("Personal best") if is_personal else best_ever,
    )


def _award(award: Award, game: Game, has_round_record: bool) -> Highlight:
    figure, detail = award.figure, award.detail
    # Someone's personal best may be smaller, and two rounds cannot both be called the biggest.
    biggest = _("Biggest round of the game") if has_round_record else _("Biggest round")
    title, about = {
        Feat.COMEBACK: (_("Best comeback"), _("{points} behind after round {number}")),
        Feat.BIGGEST_ROUND: (biggest, _("{points} in round {number}")),
        Feat.MOST_WILDS: (
            _("Caught with the most wilds"),
            # Translators: {worth} is as in "60 points".
            ngettext("{count} wild, {worth}", "{count} wilds, {worth}", figure),
        ),
        Feat.STREAK: (
            _("On a roll"),
            # Translators: the player went out in so many rounds running.
            _("out {count} times in a row"),
        ),
        Feat.MOST_ROUNDS: (_("Out most often"), _("in {count} of {number} rounds")),
        Feat.MARGIN: (_("Winning margin"), "{points}"),
    }[award.feat]
    figures = {"points": points_count(figure), "worth": points_count(detail)}
    side = game.winners if award.feat in SIDES_FEATS else (award.player,)
    return Highlight(side, title, about.format(count=figure, number=detail, **figures))
