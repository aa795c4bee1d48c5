"""Games as JSON. The data folder and the backup share these records."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from itertools import count
from typing import Any

from dos_rules import Adjustment, ChangeError, Deal, Game, HouseRules, Missed, Rank, Round, Scoring
from dos_rules.checks import MAX_FINAL_SCORE, check_enough_play, check_round, check_teams
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS, Result
from dos_rules.scoring import (
    EDITIONS,
    MAX_DECKS,
    MAX_ROUNDS,
    MAX_TARGET,
    MAX_WILD_POINTS,
    PlayerId,
    Side,
)
from dos_rules.variants import ending_of, scoring_of
from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import (
    Json,
    Reader,
    each,
    flag,
    keyed,
    mapping,
    maybe,
    moment,
    need,
    one_of,
    text,
    unique,
    whole,
    without_blanks,
    wrong,
)
from dos_storage.formats.unknown_fields import pack_unknown, unknown_in, unpack_unknown
from dos_storage.model.draft import default_round_id

_RANKS = {str(rank): rank for rank in Rank}
_NOBODY = frozenset[PlayerId]()  # shared, as an empty set for each round of a big file adds up
# A field that is not listed here is kept as it is, and written back.
_GAME_FIELDS = {
    *("id", "started", "players", "first_dealer", "rules", "rounds", "starting_scores", "note"),
    *("latecomers", "sitting_out", "next_dealer", "ended_early", "raised_from", "extended_from"),
    *("final_scores", "winners", "date_set", "revisions", "earlier_results"),
    *("teams", "head_starts", "adjustments"),
    "names",  # a shelf adds these
}
_RULES_FIELDS = {field.name for field in fields(HouseRules)}
_ROUND_FIELDS = {"winner", "left", "total", "points", "dealer", "absent", "at", "id"}


def dump_game(game: Game, rounds: list[Json] | None = None) -> Json:
    """`rounds` are the records of its rounds, for a caller that has them already."""
    rules, unknown = game.rules, unpack_unknown(game.unknown_fields)
    if rounds is None:
        rounds = [dump_round(played, index) for index, played in enumerate(game.rounds)]
    return {
        "id": game.id,
        "started": game.started.isoformat(),
        "players": list(game.seats),
        "first_dealer": game.first_dealer,
        "rules": {
            "target": rules.target,
            "wild_dos": rules.wild_dos,
            "wild_number": rules.wild_number,
            "deal": str(rules.deal),
            **without_blanks(
                scoring=rules.scoring != HouseRules.scoring and str(rules.scoring),
                rounds=rules.rounds,
                decks=rules.decks > 1 and rules.decks,
                missed=rules.missed != HouseRules.missed and str(rules.missed),
                edition=rules.edition != HouseRules.edition and rules.edition,
            ),
            **unknown.pop("rules", {}),
        },
        "rounds": rounds,
        **without_blanks(
            starting_scores=dict(game.starting_scores),
            teams=[list(team) for team in game.teams],
            head_starts=dict(game.head_starts),
            adjustments=[_dump_adjustment(given) for given in game.adjustments],
            latecomers=sorted(game.latecomers),
            sitting_out=sorted(game.sitting_out),
            next_dealer=game.next_dealer,
            ended_early=game.ended_early,
            raised_from=game.raised_from,
            final_scores=dict(game.final_scores),
            winners=list(game.named_winners),
            note=game.note,
            date_set=game.date_set,
            revisions=list(game.revisions),
            earlier_results=[dump_result(result) for result in game.earlier_results],
        ),
        **({} if game.extended_from is None else {"extended_from": game.extended_from}),
        **unknown,
    }


def load_game(record: Any) -> Game:
    seats = need(record, "players", each(text))
    unique(seats, "players")
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise DataError(DataProblem.PLAYER_COUNT, ("players",), count=len(seats))
    seat = one_of(seats, DataProblem.NOT_AT_TABLE)
    rules = need(record, "rules", load_rules)
    starting_score = whole(-MAX_FINAL_SCORE, ending_of(rules).max_starting_score)
    scores = maybe(record, "starting_scores", keyed(seat, starting_score)) or {}
    head_starts = maybe(record, "head_starts", keyed(seat, starting_score)) or {}
    teams = maybe(record, "teams", lambda teams: _load_teams(teams, seats)) or ()
    final = maybe(record, "final_scores", keyed(seat, _final_score)) or {}
    winners = tuple(dict.fromkeys(maybe(record, "winners", each(seat)) or ()))
    unknown = unknown_in(record, _GAME_FIELDS)
    unknown |= without_blanks(rules=unknown_in(record["rules"], _RULES_FIELDS))
    if final or winners:
        brought = *scores.values(), *head_starts.values()
        if record.get("rounds") or record.get("adjustments") or any(brought):
            raise DataError(DataProblem.ROUNDS_AND_FINAL_SCORES)
        if len(final) < MIN_PLAYERS and not winners:
            raise DataError(DataProblem.PLAYER_COUNT, ("final_scores",), count=len(final))
        record = record | {"rounds": [], "first_dealer": record.get("first_dealer") or seats[0]}
    ids = map(default_round_id, count())
    rounds = need(record, "rounds", each(lambda r: _load_round(r, next(ids), seats, rules, teams)))
    if len({played.id for played in rounds}) < len(rounds):  # a round was copied by hand
        rounds = tuple(replace(r, id=default_round_id(index)) for index, r in enumerate(rounds))
    adjustment = each(lambda given: _load_adjustment(given, seat, len(rounds)))
    return Game(
        id=need(record, "id", text),
        started=need(record, "started", moment),
        seats=seats,
        first_dealer=need(record, "first_dealer", seat),
        rules=rules,
        rounds=rounds,
        starting_scores={player: score for player, score in scores.items() if score},
        latecomers=frozenset(maybe(record, "latecomers", each(seat)) or ()),
        sitting_out=_load_absent(record, "sitting_out", seats, teams),
        next_dealer=maybe(record, "next_dealer", seat),
        ended_early=bool(maybe(record, "ended_early", flag)),
        raised_from=maybe(record, "raised_from", whole(1, MAX_TARGET)),
        revisions=maybe(record, "revisions", each(text)) or (),
        extended_from=maybe(record, "extended_from", whole(0, MAX_ROUNDS)),
        final_scores=final,
        note=maybe(record, "note", _note) or "",
        date_set=record.get("date_set") is True,
        named_winners=winners,
        earlier_results=maybe(record, "earlier_results", each(load_result)) or (),
        unknown_fields=pack_unknown(unknown),
        teams=teams,
        head_starts={player: points for player, points in head_starts.items() if points},
        adjustments=maybe(record, "adjustments", adjustment) or (),
    )


def _load_teams(value: Any, seats: tuple[PlayerId, ...]) -> tuple[Side, ...]:
    teams = each(each(one_of(seats, DataProblem.NOT_AT_TABLE)))(value)
    with _by_the_rules():
        check_teams(teams, seats)
    return teams


def _dump_adjustment(given: Adjustment) -> Json:
    record = {"player": given.player, "points": given.points, "after": given.after}
    return record | without_blanks(reason=given.reason)


def _load_adjustment(record: Any, seat: Reader[str], rounds: int) -> Adjustment:
    return Adjustment(
        player=need(record, "player", seat),
        points=need(record, "points", _final_score),
        after=need(record, "after", whole(0, rounds)),
        reason=maybe(record, "reason", _note) or "",
    )


@contextmanager
def _by_the_rules() -> Iterator[None]:
    """Report a refusal by the game's own checks as a fault of the record."""
    try:
        yield
    except ChangeError as error:
        raise DataError(DataProblem.AGAINST_THE_RULES, cause=error) from None


_final_score = whole(-MAX_FINAL_SCORE, MAX_FINAL_SCORE)
load_edition = whole(min(EDITIONS), max(EDITIONS))


def dump_result(result: Result) -> Json:
    day, totals, winners = result
    return {"day": day.isoformat(), "totals": dict(totals), "winners": list(winners)}


def load_result(record: Any) -> Result:
    def total(value: Any) -> int | None:
        return None if value is None else whole(-(10**9), 10**9)(value)

    return Result(
        need(record, "day", moment).date(),
        tuple(need(record, "totals", keyed(text, total)).items()),
        need(record, "winners", each(text)),
    )


def _note(value: Any) -> str:
    if not isinstance(value, str):
        raise wrong(value)
    return value.encode(errors="replace").decode()  # half of a surrogate pair cannot be written


def load_rules(record: Any) -> HouseRules:
    rounds = maybe(record, "rounds", whole(1, MAX_ROUNDS))
    if rounds and record.get("target") is None:
        record = record | {"target": HouseRules.target}
    return HouseRules(
        target=need(record, "target", whole(1, MAX_TARGET)),
        wild_dos=need(record, "wild_dos", whole(0, MAX_WILD_POINTS)),
        wild_number=need(record, "wild_number", whole(0, MAX_WILD_POINTS)),
        deal=Deal(need(record, "deal", one_of(list(Deal)))),
        scoring=Scoring(maybe(record, "scoring", one_of(list(Scoring))) or HouseRules.scoring),
        rounds=rounds,
        decks=maybe(record, "decks", whole(1, MAX_DECKS)) or 1,
        missed=Missed(maybe(record, "missed", one_of(list(Missed))) or HouseRules.missed),
        edition=maybe(record, "edition", load_edition) or HouseRules.edition,
    )


def _load_absent(
    record: Any, key: str, seats: tuple[PlayerId, ...], teams: tuple[Side, ...]
) -> frozenset[PlayerId]:
    if key not in mapping(record):  # as in nearly every round
        return _NOBODY
    absent = frozenset(maybe(record, key, each(one_of(seats, DataProblem.NOT_AT_TABLE))) or ())
    if len(seats) - len(absent) < MIN_PLAYERS:
        raise DataError(DataProblem.PLAYER_COUNT, (key,), count=len(seats) - len(absent))
    with _by_the_rules():
        check_enough_play([seat for seat in seats if seat not in absent], teams)
    return absent


def dump_round(played: Round, index: int | None = None) -> Json:
    record: Json = {"winner": played.winner}
    if played.left or played.total is None:
        record["left"] = {seat: [str(rank) for rank in hand] for seat, hand in played.left.items()}
    if played.total is not None:
        record["total"] = played.total
    record |= unpack_unknown(played.unknown_fields)
    return record | without_blanks(
        points=dict(played.typed),
        dealer=played.dealer,
        absent=sorted(played.absent),
        at=played.at and played.at.isoformat(),
        id=played.id if index is None or played.id != default_round_id(index) else None,
    )


def _load_round(
    record: Any,
    default_id: str,
    seats: tuple[PlayerId, ...],
    rules: HouseRules,
    teams: tuple[Side, ...],
) -> Round:
    absent = _load_absent(record, "absent", seats, teams)
    playing = [seat for seat in seats if seat not in absent] if absent else seats
    present = one_of(playing, DataProblem.NOT_AT_TABLE)
    played = round_fields(record, default_id, present, absent, rules.most_in_a_round)
    is_bare = played.total is None and record.get("left") is None and record.get("points") is None
    if is_bare and scoring_of(rules).counts_hands:
        raise DataError(DataProblem.MISSING, ("left",))
    if 0 in played.typed.values():  # an empty hand is not stored
        typed = {seat: n for seat, n in played.typed.items() if n or seat in played.left}
        played = replace(played, typed=typed)
    with _by_the_rules():
        check_round(played, playing, rules)
    return replace(played, total=None) if played.total is not None and played.hands else played


def round_fields(
    record: Any, default_id: str, present: Reader[str], absent: frozenset[PlayerId], max_points: int
) -> Round:
    """Read each field by itself. `check_round` says whether they make a round together."""
    hands = maybe(record, "left", keyed(present, _hand)) or {}
    points = whole(0, max_points)
    return Round(
        winner=need(record, "winner", present),
        left={seat: hand for seat, hand in hands.items() if hand},
        total=maybe(record, "total", points),
        dealer=maybe(record, "dealer", present),
        absent=absent,
        at=maybe(record, "at", moment),
        id=record["id"] if _is_id(record.get("id")) else default_id,
        typed=maybe(record, "points", keyed(present, points)) or {},
        unknown_fields=pack_unknown(unknown_in(record, _ROUND_FIELDS)),
    )


def _is_id(value: Any) -> bool:
    """A round's `id` is optional, so one that will not do is passed over, not refused."""
    return isinstance(value, str) and value.isascii() and 0 < len(value) <= 40


def _rank(value: Any) -> Rank:
    if not isinstance(value, str) or value not in _RANKS:
        raise wrong(value, DataProblem.NOT_A_RANK)
    return _RANKS[value]


_hand = each(_rank)
