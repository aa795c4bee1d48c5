"""Every kind of change on two devices, against a plain model, with failures and restarts between.

Each run is drawn from a seed alone, so a change to the source does not change which are played.
"""

import os
import random
from dataclasses import asdict

import pytest

from dos_rules import HouseRules, Scoring
from dos_storage.model.change import StepKind
from tests.model import plain
from tests.model.moves import adjustments, backups, corrections, games, players, rounds, undo
from tests.model.side import NO_FAULT, plain_game, two_sides

RUNS = int(os.environ.get("DOS_EXAMPLES", "60"))
MOVES_IN_A_RUN = 40
FAULTS = ["", "", "read", "write", "crash"]
WEIGHTS = {
    rounds.enter_a_hand: 2,
    rounds.play_a_round: 6,
    rounds.discard_a_round: 1,
    rounds.correct_or_delete_a_round: 3,
    adjustments.give_a_penalty_or_bonus: 2,
    adjustments.correct_or_delete_a_penalty: 1,
    games.start: 1,
    games.add_a_past_game: 0.5,
    games.rematch: 0.5,
    games.play_on: 2,
    games.end_early: 1,
    games.resume_or_reopen: 1,
    games.delete_or_bring_back: 2,
    games.join: 1,
    games.sit_out_or_come_back: 2,
    games.choose_the_dealer: 1,
    corrections.write_a_note: 1,
    corrections.correct_a_game: 3,
    players.rename_a_player: 0.5,
    players.choose_a_token: 0.5,
    players.remove_or_put_back: 1,
    players.merge_or_separate: 3,
    players.change_the_settings: 0.5,
    undo.undo_and_redo: 3,
    undo.undo_then_redo_changes_nothing: 1,
    undo.restart: 1,
    backups.keep_a_backup: 1,
    backups.take_the_other_s_backup: 3,
    backups.restore_an_older_backup: 1,
    backups.settle_a_conflict: 2,
}
# These are kept apart, as a run that is named by its seed must go on playing the same moves.
WITH_GROUPS = WEIGHTS | {players.make_or_change_a_group: 5, players.delete_a_group: 2}


def play(seed, weights=WEIGHTS):
    """Play one run, and return both sides."""
    rng, sides, moves = random.Random(seed), two_sides(), []
    try:
        games.start(sides[0], rng)
        rounds.play_a_round(sides[0], rng)
        backups.take_the_other_s_backup(sides[1], rng)
        for move in rng.choices(list(weights), weights.values(), k=MOVES_IN_A_RUN):
            side = rng.choice(sides)
            side.fault = rng.choice(FAULTS), rng.randrange(8)
            moves.append(f"{move.__name__} on device {sides.index(side)}, fault {side.fault}")
            move(side, rng)
            side.check()
        end_alike(sides, rng)
    except Exception as error:
        error.add_note("\n".join([f"In run {seed}, after:", *moves]))
        raise
    return sides


def end_alike(sides, rng):
    """Once backups have gone both ways and each conflict is settled, both have the same games."""
    for side in sides:
        side.fault = NO_FAULT
        if side.game and plain.is_blank(side.game):  # or it would be in no backup
            rounds.play_a_round(side, rng)
    for side in (sides[1], sides[0], sides[1]):
        backups.take_the_other_s_backup(side, rng)
        while backups.conflicts(side):
            backups.settle_a_conflict(side, rng)
    deleted = {game_id for side in sides for game_id in side.state.deleted}  # perhaps on one only
    one, other = (
        {g.id: plain_game(g) for g in s.session.games() if g.rounds and g.id not in deleted}
        for s in sides
    )
    assert one == other


def test_two_devices_follow_the_model_and_end_alike():
    kinds_of_step, games_played = set(), []
    runs = [(seed, WEIGHTS) for seed in range(RUNS)]
    runs += [(seed, WITH_GROUPS) for seed in range(RUNS // 4)]
    for seed, weights in runs:
        for side in play(seed, weights):
            kinds_of_step |= side.kinds_of_step
            games_played += [game for game in side.state.games.values() if game["rounds"]]
    rules_played = {rule for game in games_played for rule in game["rules"].items()}
    rounds_played = [played for game in games_played for played in game["rounds"]]

    # A new house rule or kind of change fails here, until the moves play it.
    assert kinds_of_step == set(StepKind)
    usual = asdict(HouseRules())
    assert {rule for rule, value in rules_played if value != usual[rule]} == usual.keys()
    for part in ("cards", "typed", "total", "absent", "dealer"):
        assert any(played[part] for played in rounds_played), part
    in_teams = [game for game in games_played if game["teams"]]
    assert {game["rules"]["scoring"] for game in in_teams} == set(Scoring)
    for part in ("late", "out", "ahead", "given"):
        assert any(game[part] for game in in_teams), part


def test_redo_after_a_failed_read_leaves_no_second_copy_of_a_game():
    """This run imports a game that moves to another shelf, and undoes and redoes both imports."""
    for side in play(130):
        side.check()


def test_two_games_that_once_had_the_same_result_stay_two():
    """In this run a game and its rematch each end 2 to 0, and both are then changed."""
    for side in play(72, WITH_GROUPS):
        side.check()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "fault"),
    [
        ("dos_storage.disk.files.Files.check_reads", lambda _files: None),
        ("dos_storage.disk.journal.Journal.write", lambda journal, new: journal._put(new)),
        ("dos_storage.writing.outcome.new_revision", lambda: "same"),
        ("dos_storage.writing.outcome.check_different_people", lambda _game, _roster: None),
    ],
    ids=["writes after a failed read", "no journal", "no ancestry", "one person seated twice"],
)
def test_the_model_finds_a_fault_that_is_put_back(monkeypatch, place, fault):
    """The search stops at the first run that fails. About one in 20 shows the rarest fault."""
    monkeypatch.setattr(place, fault)
    with pytest.raises(AssertionError):
        list(map(play, range(600)))
