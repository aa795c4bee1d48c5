"""Corrections to how a game was set up. Each returns a valid game, or raises `ChangeError`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from dos_rules.changes import check_round, check_rules, check_scores, check_seats, past_game
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MIN_PLAYERS, Game
from dos_rules.scoring import HouseRules, PlayerId, Round
from dos_rules.variants import scoring_of

MAX_NOTE = 2_000


def reorder(game: Game, seats: Sequence[PlayerId]) -> Game:
    if sorted(seats) != sorted(game.seats):
        raise ChangeError(ChangeProblem.NOT_SEATED)
    return with_dealers(replace(game, seats=tuple(seats)), game.dealers[:-1])


def give_seats(game: Game, owners: Mapping[PlayerId, PlayerId]) -> Game:
    """Give each seat's rounds and points to its new owner. Two players may trade."""
    if not owners.keys() <= set(game.seats):
        raise ChangeError(ChangeProblem.NOT_SEATED)

    def new(seat: PlayerId) -> PlayerId:
        return owners.get(seat, seat)

    def new_round(played: Round) -> Round:
        return replace(
            played,
            winner=new(played.winner),
            left={new(seat): hand for seat, hand in played.left.items()},
            typed={new(seat): points for seat, points in played.typed.items()},
            dealer=played.dealer and new(played.dealer),
            absent=frozenset(map(new, played.absent)),
        )

    return replace(
        game,
        seats=check_seats([new(seat) for seat in game.seats]),
        first_dealer=new(game.first_dealer),
        next_dealer=game.next_dealer and new(game.next_dealer),
        rounds=tuple(map(new_round, game.rounds)),
        starting_scores={new(seat): score for seat, score in game.starting_scores.items()},
        final_scores={new(seat): score for seat, score in game.final_scores.items()},
        named_winners=tuple(map(new, game.named_winners)),
        latecomers=frozenset(map(new, game.latecomers)),
        sitting_out=frozenset(map(new, game.sitting_out)),
    )


def add_player(game: Game, player: PlayerId) -> Game:
    """Add a player in the last seat. They are in no round until one is corrected."""
    check_seats([*game.seats, player])
    return with_dealers(game.with_latecomer(player, game.seats[-1]), game.dealers[:-1])


def check_removable(game: Game, player: PlayerId) -> None:
    """Refuse to remove a player who won a round or held cards in one."""
    if player not in game.seats:
        raise ChangeError(ChangeProblem.NOT_SEATED)
    for number, played in enumerate(game.rounds, 1):
        if player in (played.winner, *played.hands):
            raise ChangeError(ChangeProblem.PLAYED_A_ROUND, number=number)


def remove_player(game: Game, player: PlayerId) -> Game:
    check_removable(game, player)
    absences = [game.sitting_out, *(played.absent for played in game.rounds)]
    if any(len(game.present(absent | {player})) < MIN_PLAYERS for absent in absences):
        raise ChangeError(ChangeProblem.TOO_FEW_LEFT)
    without = replace(
        game,
        seats=game.present(frozenset({player})),
        first_dealer=game.first_present(game.first_dealer, frozenset({player})),
        next_dealer=None if game.next_dealer == player else game.next_dealer,
        rounds=tuple(replace(r, dealer=None, absent=r.absent - {player}) for r in game.rounds),
        starting_scores={seat: n for seat, n in game.starting_scores.items() if seat != player},
        latecomers=game.latecomers - {player},
        sitting_out=game.sitting_out - {player},
    )
    return with_dealers(without, game.dealers[:-1])


def set_rules(game: Game, rules: HouseRules, scores: Mapping[PlayerId, int]) -> Game:
    """Replace the rules and the starting scores together, since the target limits the scores."""
    check_rules(rules)
    splits_hands = scoring_of(rules).needs_each_hand and rules.scoring != game.rules.scoring
    for number, played in enumerate(game.rounds, 1):
        present = game.present(played.absent)
        if splits_hands and len(played.hands) == 1 < len(present) - 1:
            raise ChangeError(ChangeProblem.POOLED, in_round=number)
        try:
            check_round(played, present, rules)
        except ChangeError as error:
            raise ChangeError(error.problem, **error.facts, in_round=number) from None
    if (rules.target, rules.rounds) != (game.rules.target, game.rules.rounds):
        game = replace(game, raised_from=None, extended_from=None)
    return replace(game, rules=rules, starting_scores=check_scores(scores, game.seats, rules))


def set_result(
    game: Game,
    rules: HouseRules,
    scores: Mapping[PlayerId, int | None],
    winners: Collection[PlayerId] = (),
) -> Game:
    """Replace the seats, rules, scores and winners of a game of which only the end is known."""
    fresh = past_game(game.id, game.started, rules, scores, winners)
    return replace(
        fresh,
        first_dealer=game.first_dealer if game.first_dealer in scores else fresh.first_dealer,
        note=game.note,
        revisions=game.revisions,
        earlier_results=game.earlier_results,
        unknown_fields=game.unknown_fields,
    )


def set_start(game: Game, started: datetime) -> Game:
    """Move the game to another time. Its rounds move too, so that it keeps its length."""
    shift = started - game.started
    rounds = (replace(played, at=played.at and played.at + shift) for played in game.rounds)
    return replace(game, started=started, rounds=tuple(rounds), date_set=True)


def set_note(game: Game, note: str) -> Game:
    if len(note) > MAX_NOTE:
        raise ChangeError(ChangeProblem.NOTE_TOO_LONG, most=MAX_NOTE)
    return replace(game, note=note)


def with_dealers(game: Game, dealers: Sequence[PlayerId]) -> Game:
    """Keep who dealt each round, by noting it wherever the rule would now name another."""
    due, rounds = game.first_dealer, []
    for played, dealt in zip(game.rounds, dealers, strict=True):
        dealer = game.first_present(played.dealer or due, played.absent)
        if dealt != dealer and dealt in game.seats:
            played, dealer = replace(played, dealer=dealt), dealt
        rounds.append(played)
        due = game.due_after(played, dealer)
    return replace(game, rounds=tuple(rounds))
