"""The `score`, `check` and `turn` commands, which need only cards and no stored games."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from dos_app.errors import BAD_INPUT, DONE, NOT_A_MATCH, UserError
from dos_app.words import turns
from dos_app.words.cards import too_many_copies
from dos_app.words.terminal import say
from dos_app.words.verdicts import declaration, match_name, verdict
from dos_rules import (
    Card,
    HouseRules,
    Match,
    NoMatch,
    TooBigToSearch,
    TooManyCopies,
    Turn,
    UnreadableCard,
    best_turn,
    judge,
    legal_matches,
    parse_cards,
)
from dos_rules.cards import check_deck


def score(args: Namespace) -> int:
    ranks = [card.rank for card in _cards(args.cards)]
    _check_deck(map(Card, ranks), args.decks)
    say(str(HouseRules(wild_dos=args.wild_dos, wild_number=args.wild_number).points(ranks)))
    return DONE


def check(args: Namespace) -> int:
    if args.cards == ["-"]:
        return _check_lines(args.json)
    ruling = _judge(args.cards)
    say(_ruling(ruling, args.json))
    return DONE if isinstance(ruling, Match) else NOT_A_MATCH


def _check_lines(as_json: bool) -> int:
    status = DONE
    for number, line in enumerate(_input_lines(), 1):
        try:
            answer = _ruling(_judge([line]), as_json)
        except UserError as refusal:
            error = {"error": str(refusal), "line": number}
            answer = json.dumps(error) if as_json else f"Line {number}: {refusal}"
            status = BAD_INPUT
        say(answer)
    return status


def _input_lines() -> Iterator[str]:
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        encoding = json.detect_encoding(stream.buffer.peek())  # PowerShell writes UTF-16
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    yield from stream


def _judge(words: list[str]) -> Match | NoMatch:
    center, *played = _cards(words)
    if not played:
        raise UserError("give the Center Row card, then the one or two cards played on it")
    return judge(center, played)


def _ruling(ruling: Match | NoMatch, as_json: bool) -> str:
    said = verdict(ruling)
    if not as_json:
        return f"{said.title}: {said.reason}"
    kind = ruling.kind if isinstance(ruling, Match) else None
    return json.dumps(
        {
            "legal": kind is not None,
            "match": kind,
            "bonus_cards": kind.bonus_cards if kind else 0,
            "opponents_draw": kind.opponents_draw if kind else 0,
            "reason": said.reason,
        }
    )


def turn(args: Namespace) -> int:
    row, hand = _cards(args.row), _cards(args.hand)
    if plain := next((card for card in (*row, *hand) if card.lacks_color), None):
        raise UserError(f"the best turn depends on colors: give {plain} its color, as in R{plain}")
    _check_deck([*row, *hand], args.decks)
    matches = legal_matches(row, hand, args.decks)
    rules = HouseRules(wild_dos=args.wild_dos, wild_number=args.wild_number)
    try:
        best = best_turn(row, hand, args.decks, rules)
    except TooBigToSearch:
        best = None
    if args.json:
        say(json.dumps(_turn_json(matches, best, rules)))
    else:
        say(*_turn_lines(matches, best, rules))
    return DONE


def _turn_json(matches: list[Match], best: Turn | None, rules: HouseRules) -> dict[str, object]:
    def play(match: Match) -> dict[str, object]:
        cards = [str(card) for card in match.cards]
        return {"center": str(match.center), "cards": cards, "match": match.kind}

    listed = [play(match) for match in matches]
    if best is None:
        return {"matches": listed, "best": None, "reason": turns.too_big()}
    return {
        "matches": listed,
        "best": {
            "plays": [play(match) for match in best.plays],
            "cards_left": best.cards_left,
            "opponents_draw": best.opponents_draw,
            "points_left": best.points_left(rules),
        },
    }


def _turn_lines(matches: list[Match], best: Turn | None, rules: HouseRules) -> list[str]:
    def play(match: Match) -> str:
        cards = " + ".join(map(str, match.cards))
        return f"{cards} on {match.center}: {match_name(match.kind)}. {declaration(match)}"

    lines = [turns.headline(best) if best else turns.too_big()]
    if best:
        steps = (play(step.play) if step.play else step.words for step in turns.steps(best, rules))
        lines += (f"  {number}. {words}" for number, words in enumerate(steps, 1))
        lines += filter(None, [turns.kept(best, rules)])
    if matches:
        lines += ["Every legal match:", *(f"  {play(match)}" for match in matches)]
    return lines


def _cards(words: list[str]) -> list[Card]:
    try:
        cards = parse_cards(" ".join(words))
    except UnreadableCard as error:
        raise UserError(str(error)) from None
    if not cards:
        raise UserError("no cards were given")
    return cards


def _check_deck(cards: Iterable[Card], decks: int) -> None:
    try:
        check_deck(cards, decks)
    except TooManyCopies as error:
        raise UserError(f"{too_many_copies(error.card, decks)} You gave {error.count}.") from None
