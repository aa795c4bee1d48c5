"""Corrections to how a game was set up. Each returns a valid game, or raises `ChangeError`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from dos_rules.changes import past_game, with_start
from dos_rules.checks import check_enough_play, check_round, check_rules, check_seats, check_teams
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import Game, as_teams
from dos_rules.scoring import HouseRules, PlayerId, Round, Side
from dos_rules.variants import for_new_game, scoring_of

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
        teams=tuple(tuple(map(new, team)) for team in game.teams),
        head_starts={new(seat): points for seat, points in game.head_starts.items()},
        adjustments=tuple(replace(one, player=new(one.player)) for one in game.adjustments),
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
    for absent in absences:
        check_enough_play(game.present(absent | {player}), game.teams)
    without = replace(
        game,
        seats=game.present(frozenset({player})),
        first_dealer=game.first_present(game.first_dealer, frozenset({player})),
        next_dealer=None if game.next_dealer == player else game.next_dealer,
        rounds=tuple(replace(r, dealer=None, absent=r.absent - {player}) for r in game.rounds),
        starting_scores={seat: n for seat, n in game.starting_scores.items() if seat != player},
        teams=as_teams([seat for seat in team if seat != player] for team in game.teams),
        head_starts={seat: n for seat, n in game.head_starts.items() if seat != player},
        adjustments=tuple(one for one in game.adjustments if one.player != player),
        latecomers=game.latecomers - {player},
        sitting_out=game.sitting_out - {player},
    )
    return with_dealers(without, game.dealers[:-1])


def set_rules(
    game: Game,
    rules: HouseRules,
    scores: Mapping[PlayerId, int],
    teams: Sequence[Side] = (),
    head_starts: Mapping[PlayerId, int] | None = None,
) -> Game:
    """Replace the rules, teams and starting points together, as they limit each other."""
    old, before = game, game.rules
    is_rescored = rules.scoring != before.scoring
    rules = for_new_game(rules) if is_rescored else replace(rules, missed=before.missed)
    game = replace(game, rules=check_rules(rules), teams=check_teams(teams, game.seats))
    check_enough_play(game.playing, game.teams)
    _check_rounds_allow(old, game)
    if (rules.target, rules.rounds) != (before.target, before.rounds):
        game = replace(game, raised_from=None, extended_from=None)
    if game.adjustments and scoring_of(rules).counts_hands != scoring_of(before).counts_hands:
        raise ChangeError(ChangeProblem.POINTS_OR_WINS)
    # A bonus stays a bonus, and a penalty a penalty, whichever way the game is now won.
    sign = 1 if scoring_of(rules).highest_wins == scoring_of(before).highest_wins else -1
    adjustments = (replace(one, points=sign * one.points) for one in game.adjustments)
    return with_start(replace(game, adjustments=tuple(adjustments)), scores, head_starts or {})


def _check_rounds_allow(before: Game, after: Game) -> None:
    """Refuse new rules or teams under which a round could not have been played, or is unknown."""
    is_rescored = after.rules.scoring != before.rules.scoring
    splits_hands = is_rescored and scoring_of(after.rules).needs_each_hand
    for index, played in enumerate(after.rounds):
        try:
            check_round(played, after.present(played.absent), after.rules, after.teams)
        except ChangeError as error:
            raise ChangeError(error.problem, **error.facts, in_round=index + 1) from None
        if len(played.hands) == 1 < len(before.opponents(played.winner, played.absent)):
            was_counted = scoring_of(after.rules).counts_hands and before.counted(index).hands
            if splits_hands or (was_counted and not after.counted(index).hands):
                raise ChangeError(ChangeProblem.POOLED, in_round=index + 1)


def set_result(
    game: Game,
    rules: HouseRules,
    scores: Mapping[PlayerId, int | None],
    winners: Collection[PlayerId] = (),
    teams: Sequence[Side] = (),
) -> Game:
    """Replace the seats, rules, scores and winners of a game of which only the end is known."""
    fresh = past_game(game.id, game.started, rules, scores, winners, teams)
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
