"""Games, players and drafts as JSON. The data folder and the backup share these records."""

from collections import Counter
from dataclasses import replace
from itertools import count
from typing import Any

from dos_rules import Deal, Game, HouseRules, Rank, Round
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import MAX_TARGET, MAX_WILD_POINTS, PlayerId
from dos_storage.draft import Draft, default_round_id
from dos_storage.fields import (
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
from dos_storage.model import Player, Roster, Settings
from dos_storage.problems import BadData, Fault

_RANKS = {str(rank): rank for rank in Rank}


def dump_game(game: Game, rounds: list[Json] | None = None) -> Json:
    """`rounds` are the records of its rounds, for a caller that has them already."""
    rules = game.rules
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
        },
        "rounds": rounds,
        **without_blanks(
            starting_scores=dict(game.starting_scores),
            latecomers=sorted(game.latecomers),
            sitting_out=sorted(game.sitting_out),
            next_dealer=game.next_dealer,
            ended_early=game.ended_early,
            raised_from=game.raised_from,
            revisions=list(game.revisions),
        ),
    }


def load_game(record: Any) -> Game:
    seats = need(record, "players", each(text))
    unique(seats, "players")
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise BadData(Fault.PLAYER_COUNT, ("players",), count=len(seats))
    seat = one_of(seats, Fault.NOT_AT_TABLE)
    rules = need(record, "rules", _load_rules)
    scores = maybe(record, "starting_scores", keyed(seat, whole(0, rules.target - 1))) or {}
    ids = map(default_round_id, count())
    rounds = need(record, "rounds", each(lambda r: _load_round(r, next(ids), seats, rules)))
    if len({played.id for played in rounds}) < len(rounds):  # a round was copied by hand
        rounds = tuple(replace(r, id=default_round_id(index)) for index, r in enumerate(rounds))
    return Game(
        id=need(record, "id", text),
        started=need(record, "started", moment),
        seats=seats,
        first_dealer=need(record, "first_dealer", seat),
        rules=rules,
        rounds=rounds,
        starting_scores={player: score for player, score in scores.items() if score},
        latecomers=frozenset(maybe(record, "latecomers", each(seat)) or ()),
        sitting_out=_load_absent(record, "sitting_out", seats),
        next_dealer=maybe(record, "next_dealer", seat),
        ended_early=bool(maybe(record, "ended_early", flag)),
        raised_from=maybe(record, "raised_from", whole(1, MAX_TARGET)),
        revisions=maybe(record, "revisions", each(text)) or (),
    )


def _load_rules(record: Any) -> HouseRules:
    return HouseRules(
        target=need(record, "target", whole(1, MAX_TARGET)),
        wild_dos=need(record, "wild_dos", whole(0, MAX_WILD_POINTS)),
        wild_number=need(record, "wild_number", whole(0, MAX_WILD_POINTS)),
        deal=Deal(need(record, "deal", one_of(list(Deal)))),
    )


def _load_absent(record: Any, key: str, seats: tuple[PlayerId, ...]) -> frozenset[PlayerId]:
    if key not in mapping(record):  # as in nearly every round
        return frozenset()
    absent = frozenset(maybe(record, key, each(one_of(seats, Fault.NOT_AT_TABLE))) or ())
    if len(seats) - len(absent) < MIN_PLAYERS:
        raise BadData(Fault.PLAYER_COUNT, (key,), count=len(seats) - len(absent))
    return absent


def dump_round(played: Round, index: int | None = None) -> Json:
    record: Json = {"winner": played.winner}
    if played.left or played.total is None:
        record["left"] = {seat: [str(rank) for rank in hand] for seat, hand in played.left.items()}
    if played.total is not None:
        record["total"] = played.total
    return record | without_blanks(
        dealer=played.dealer,
        absent=sorted(played.absent),
        at=played.at and played.at.isoformat(),
        id=played.id if index is None or played.id != default_round_id(index) else None,
    )


def _load_round(
    record: Any, default_id: str, seats: tuple[PlayerId, ...], rules: HouseRules
) -> Round:
    absent = _load_absent(record, "absent", seats)
    present = one_of([seat for seat in seats if seat not in absent], Fault.NOT_AT_TABLE)
    played = _round_fields(record, default_id, present, absent, rules.deck_points)
    if played.total is None and record.get("left") is None:
        raise BadData(Fault.MISSING, ("left",))
    if played.total is None or not played.left:
        return played
    if (points := rules.points(played.cards)) != played.total:
        raise BadData(Fault.TOTAL_DISAGREES, total=played.total, points=points)
    return replace(played, total=None)


def _round_fields(
    record: Any, default_id: str, present: Reader[str], absent: frozenset[PlayerId], max_total: int
) -> Round:
    hands = maybe(record, "left", keyed(present, _hand)) or {}
    played = Round(
        winner=need(record, "winner", present),
        left={seat: hand for seat, hand in hands.items() if hand},
        total=maybe(record, "total", whole(0, max_total)),
        dealer=maybe(record, "dealer", present),
        absent=absent,
        at=maybe(record, "at", moment),
        id=record["id"] if _is_id(record.get("id")) else default_id,
    )
    if played.winner in played.left:
        raise BadData(Fault.WINNER_HOLDS_CARDS)
    if len(cards := played.cards) > Rank.TEN.copies:
        for rank, held in Counter(cards).items():
            if held > rank.copies:
                raise BadData(Fault.TOO_MANY_COPIES, rank=rank, count=held, most=rank.copies)
    return played


def _is_id(value: Any) -> bool:
    """Format 1 ignored a round's `id`, so a file may hold anything there."""
    return isinstance(value, str) and value.isascii() and 0 < len(value) <= 40


def _rank(value: Any) -> Rank:
    if not isinstance(value, str) or value not in _RANKS:
        raise wrong(value, Fault.NOT_A_RANK)
    return _RANKS[value]


_hand = each(_rank)


def dump_draft(draft: Draft) -> Json:
    record = {"game": draft.game_id, "round": dump_round(draft.round), "hand": draft.hand}
    correction = (
        {"index": draft.index, "original": dump_round(draft.original)} if draft.original else {}
    )
    return record | correction | without_blanks(typing=draft.typing)


def load_draft(record: Any) -> Draft:
    def loose_round(played: Any) -> Round:
        absent = frozenset(maybe(played, "absent", each(text)) or ())
        return _round_fields(played, "", text, absent, MAX_TARGET)

    original = maybe(record, "original", loose_round)
    return Draft(
        game_id=need(record, "game", text),
        round=need(record, "round", loose_round),
        hand=need(record, "hand", text),
        typing=bool(maybe(record, "typing", flag)),
        index=need(record, "index", whole(0, 10**9)) if original else None,
        original=original,
    )


def dump_players(roster: Roster) -> list[Json]:
    """Format 1 reads only merges that are one step long, so a longer one is in `merged_via`."""
    records = []
    for player in roster.players.values():
        person = player.merged_into and roster.person(player.id)
        via = player.merged_into if player.merged_into != person else None
        optional = without_blanks(removed=player.removed, merged_into=person, merged_via=via)
        records.append({"id": player.id, "name": player.name, **optional})
    return records


def load_players(records: Any) -> dict[PlayerId, Player]:
    listed = each(load_player)(records)
    unique([player.id for player in listed])
    players = {player.id: player for player in listed}
    for index, player in enumerate(listed):
        target = players.get(player.merged_into or "")
        if player.merged_into and (target is None or target.merged_into):
            raise wrong(player.merged_into, Fault.UNKNOWN_PLAYER).inside(index, "merged_into")
    for player, record in zip(listed, records, strict=True):
        via = maybe(record, "merged_via", text)
        if via and player.merged_into and _leads_to(players, via, player.merged_into, player.id):
            players[player.id] = replace(player, merged_into=via)
    return players


def _leads_to(players: dict[PlayerId, Player], start: str, end: str, avoiding: str) -> bool:
    """Whether the merges from `start` end at `end`, and make no circle through `avoiding`."""
    while start != avoiding and (known := players.get(start)) and known.merged_into:
        start = known.merged_into
    return start == end


def load_player(record: Any) -> Player:
    return Player(
        id=need(record, "id", text),
        name=need(record, "name", text),
        removed=bool(maybe(record, "removed", flag)),
        merged_into=maybe(record, "merged_into", text),
    )


def dump_settings(settings: Settings) -> Json:
    return {"language": settings.language, "text_size": settings.text_size}


def load_settings(record: Any) -> Settings:
    return Settings(
        maybe(record, "language", text), maybe(record, "text_size", whole(100, 200)) or 100
    )
