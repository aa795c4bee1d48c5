"""What a backup of version 1 can hold. The first release reads only that."""

from dataclasses import replace
from typing import Any

from dos_rules import Game, Round, Scoring
from dos_rules.game import USUAL_PLAYERS
from dos_storage.fields import Json


def fits(game: Game) -> bool:
    """Whether version 1 gives the same scores and result."""
    rules = game.rules
    plain = (rules.scoring, rules.rounds, rules.decks) == (Scoring.WINNER, None, 1)
    return plain and len(game.seats) <= USUAL_PLAYERS and not game.final_scores


def as_kept(game: Game) -> Game:
    """The game as it comes back from the first release."""

    def kept(played: Round) -> Round:
        return replace(played, left={}, typed={}, total=played.points(game.rules))

    return replace(game, note="", rounds=tuple(kept(r) if r.typed else r for r in game.rounds))


def to_version_1(record: Json, game: Game) -> Json:
    """A round with a typed hand gives its total, and keeps its hands in an optional field."""
    for written, played in zip(record["rounds"], game.rounds, strict=True):
        if played.typed:
            written["by_hand"] = {key: written.pop(key) for key in ("left", "points")}
            written["total"] = played.points(game.rules)
    return record


def from_version_1(record: Any) -> None:
    """Version 1 ignored unknown fields, so version 2's names may mean anything in such a file."""
    if not isinstance(record, dict):
        return
    record.pop("final_scores", None)
    if isinstance(rules := record.get("rules"), dict):
        for key in ("scoring", "rounds", "decks"):
            rules.pop(key, None)
    if not isinstance(record.get("note"), str):
        record.pop("note", None)
    for played in record["rounds"] if isinstance(record.get("rounds"), list) else ():
        if isinstance(played, dict):
            played.pop("points", None)
            if isinstance(hands := played.get("by_hand"), dict):
                played |= {key: hands.get(key) for key in ("left", "points")}
