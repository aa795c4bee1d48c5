"""Every kind of change on two devices, against `plain.py`, with failures and restarts between."""

import os
import sys
from copy import deepcopy
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from dos_app.session import backups, corrections, entry, games, players, seats, undo
from dos_rules import HouseRules, Rank
from dos_storage.model.draft import RoundKey
from dos_storage.model.players import Player
from tests.model import plain
from tests.model.side import Side
from tests.support import MemoryFolder, contents, load_backup, open_session

POINTS = {"1": 1, "7": 7, "DOS": 20, "#": 40}
TARGET = 90
PEOPLE = ["ana", "ben", "cy", "dee", "eli"]

ANY = st.integers(0, 59)
FAULTS = st.tuples(st.sampled_from(["", "", "read", "write", "crash"]), st.integers(0, 9))
anywhere = rule(side=st.integers(0, 1), fault=FAULTS, n=ANY, m=ANY)


def pick(options, number):
    options = list(options)
    return options[number % len(options)] if options else None


def as_plain(game):
    rounds = [
        {"winner": r.winner, "points": r.points(game.rules), "absent": r.absent, "dealer": r.dealer}
        | {"cards": sorted((seat, card) for seat, hand in r.left.items() for card in hand)}
        for r in game.rounds
    ]
    made = plain.new_game(game.seats, game.rules.target, game.first_dealer, game.sitting_out)
    made |= {"rounds": rounds, "raised from": game.raised_from, "ended": game.ended_early}
    return made | {"late": game.latecomers, "next": game.next_dealer, "note": game.note}


class TwoDevices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sides = [Side(), Side()]
        self.backups = []
        self.last_side = self.sides[0]

    def side(self, number):
        self.last_side = side = self.sides[number]
        return side, side.state.on_table, side.state.games.get(side.state.on_table)

    @initialize()
    def both_have_one_game(self):
        self.start(0, ("", 0), 0, 1)
        self.play_a_round(0, ("", 0), 0, 1)
        self.send_a_backup(0, ("", 0), 0, 0)

    @anywhere
    def start(self, side, fault, n, m):
        side, old, _ = self.side(side)
        seated, had_work = (PEOPLE * 2)[n % 5 :][: 2 + m % 2], side.is_entering(old)
        known = [seat for seat in seated if seat in side.state.players]
        people, allowed = [Player(seat, seat) for seat in seated], not side.state.twice(known)
        setup = people, seated[0], HouseRules(TARGET), {}, side.session.now()
        if side.apply(fault, allowed, games.start, *setup):
            if old or side.model.done or side.model.undone:
                side.model.step()
            for seat in seated:
                side.state.players.setdefault(seat, [seat, False, None])[1] = False
            self.begin(side, plain.new_game(seated, TARGET, seated[0]), had_work)

    def begin(self, side, game, had_work):
        side.state.games[new := side.session.game.id] = game
        side.model.mark(new)
        side.leave_table(new, had_work)

    @anywhere
    def tap_a_card(self, side, fault, n, m):
        side, game_id, game = self.side(side)
        if game is None:
            return
        winner = pick(plain.playing(game), n)
        now = side.session.now()
        if side.apply(fault, not plain.is_over(game), entry.went_out, game_id, winner, now):
            draft, card = side.session.entry[0], pick(POINTS, m)
            hand = pick([seat for seat in plain.playing(game) if seat != winner], m // 4)
            in_deck = draft.round.cards.count(card) < Rank(card).copies
            if side.apply(fault, in_deck, entry.add_card, draft.key, hand, Rank(card)):
                assert side.session.entry[0].round.left[hand] == (
                    *draft.round.left.get(hand, ()),
                    card,
                )

    @anywhere
    def play_a_round(self, side, fault, n, m):
        self.tap_a_card(side, ("", 0), n, m)
        side, game_id, game = self.side(side)
        if game is None or plain.is_over(game):
            return
        draft, dealer = side.session.entry[0], side.session.game.dealer
        side.apply(fault, True, entry.save, draft.key, side.session.now())
        side.model.step(game_id)
        cards = sorted((seat, card) for seat, hand in draft.round.left.items() for card in hand)
        played = {
            "winner": pick(plain.playing(game), n),
            "cards": cards,
            "absent": set(game["out"]),
        }
        played |= {
            "points": sum(POINTS[card] for _, card in cards),
            "dealer": game["next"] and dealer,
        }
        game["rounds"].append(played)
        game["next"] = None

    @anywhere
    def correct_or_delete_a_round(self, side, fault, n, m):
        side, *_ = self.side(side)
        game_id = pick([i for i, game in side.listed().items() if game["rounds"]], n)
        if game_id is None:
            return
        game = side.state.games[game_id]
        index = m % len(game["rounds"])
        played = game["rounds"][index]
        key = RoundKey(game_id, side.session.stored.find(game_id).rounds[index].id)
        side.apply(fault, True, entry.correct, key)
        side.model.step(game_id)
        if n % 3 == 0:
            side.apply(fault, True, entry.delete_round, key)
            del game["rounds"][index]
            return
        old = played["winner"]
        new = pick([s for s in game["seats"] if s != old and s not in played["absent"]], n)
        side.apply(fault, True, entry.set_winner, key, new)
        side.apply(fault, True, entry.save, key, side.session.now())
        played["cards"] = sorted((old if seat == new else seat, c) for seat, c in played["cards"])
        played["winner"] = new

    @anywhere
    def note_a_game_or_trade_two_seats(self, side, fault, n, m):
        side, *_ = self.side(side)
        if (game_id := pick(side.listed(), n)) is None:
            return
        game, seen = side.state.games[game_id], side.session.stored.find(game_id)
        if m % 2:
            side.apply(fault, True, corrections.set_note, game_id, note := f"Note {next(_names)}")
            side.model.step(game_id)
            game["note"] = note
            return
        after = plain.traded(game, *game["seats"][:2])
        for played in after["rounds"]:
            played["cards"].sort()
        owners = zip(after["seats"], game["seats"], strict=True)
        traded = [corrections.Seat(Player(new, new), 0, was) for new, was in owners]
        setup = corrections.Setup(traded, seen.rules, seen.started.date())
        allowed = not side.session.table.waiting_in(game_id, with_open=False)
        if side.apply(fault, allowed, corrections.correct, game_id, setup, side.session.now()):
            side.model.step(game_id)
            side.state.games[game_id] = after

    @anywhere
    def change_the_table(self, side, fault, n, m):
        side, game_id, game = self.side(side)
        if game is None:
            return
        free, seat = not side.is_entering(game_id), pick(PEOPLE, m)
        if n % 5 == 0:
            seats_known = [s for s in [*game["seats"], seat] if s in side.state.players]
            allowed = free and not side.state.twice(seats_known)
            names = {side.state.players[side.state.person(s)][0] for s in game["seats"]}
            join = seats.join, game_id, Player(seat, seat), game["seats"][-1], 0
            if side.apply(fault, allowed and seat not in names, *join):
                side.model.step(game_id)
                side.state.players.setdefault(seat, [seat, False, None])[1] = False
                game["seats"].append(seat)
                game["late"] |= {seat} if game["rounds"] else set()
                for played in game["rounds"]:
                    played["absent"] = played["absent"] | {seat}
        elif n % 5 == 1:
            out = seat not in game["out"]
            allowed = free and seat in game["seats"] and not (out and len(plain.playing(game)) == 2)
            if side.apply(fault, allowed, seats.sit_out, game_id, seat, out):
                side.model.step(game_id)
                game["out"] ^= {seat}
        elif n % 5 == 2 and seat != side.session.game.dealers[-1]:
            if side.apply(fault, seat in plain.playing(game), seats.set_dealer, game_id, seat):
                side.model.step(game_id)
                game |= {"next": seat} if game["rounds"] else {"dealer": seat, "next": None}
        elif n % 5 == 3:
            if side.apply(fault, free and not plain.is_over(game), games.end_early, game_id):
                side.model.step(game_id)
                game["ended"] = True
        elif n % 5 == 4 and not free:
            side.apply(fault, True, entry.discard, side.session.table.next_round(game_id).key)
            side.model.step()

    @anywhere
    def go_back_to_a_game(self, side, fault, n, m):
        side, old, _ = self.side(side)
        if (game_id := pick(side.listed(), n)) is None:
            return
        game, had_work = side.state.games[game_id], side.is_entering(old)
        if m % 3 == 0:
            dealer = side.state.person(side.session.stored.find(game_id).dealers[-1])
            side.apply(fault, True, games.rematch, game_id, side.session.now())
            side.model.step()
            seated, out = (map(side.state.person, game[key]) for key in ("seats", "out"))
            target = game["raised from"] or game["target"]
            self.begin(side, plain.new_game(seated, target, dealer, out), had_work)
        elif m % 3 == 1:
            target = max(game["target"], *plain.totals(game).values()) + 50
            side.apply(fault, True, games.set_target, game_id, target)
            side.model.step(game_id)
            won_at = game["target"] if plain.is_won(game) else None
            game |= {"target": target, "ended": False, "raised from": game["raised from"] or won_at}
            side.leave_table(game_id, had_work)
        elif game_id != old:
            side.apply(fault, True, games.resume, game_id)
            side.model.step()
            side.leave_table(game_id, had_work)

    @anywhere
    def delete_or_bring_back(self, side, fault, n, m):
        side, *_ = self.side(side)
        state = side.state
        if m % 2 and (game_id := pick(state.deleted, n)):
            allowed = not state.twice(state.deleted[game_id]["seats"])
            if side.apply(fault, allowed, games.bring_back, game_id):
                side.model.step()
                state.games[game_id] = state.deleted.pop(game_id)
        elif game_id := pick(side.listed(), n):
            side.apply(fault, True, games.delete, game_id, side.session.now())
            side.model.step()
            state.deleted[game_id] = state.games.pop(game_id)
            state.on_table = None if state.on_table == game_id else state.on_table

    @anywhere
    def change_a_player(self, side, fault, n, m):
        side, *_ = self.side(side)
        state = side.state
        one, other = pick(sorted(state.players), n), pick(sorted(state.players), m // 4)
        if one is None:
            return
        player = state.players[one]
        if player[2]:
            side.apply(fault, True, players.separate, one)
            side.model.step()
            player[2] = None
        elif m % 4 == 0:
            side.apply(fault, True, players.remove, one, not player[1])
            side.model.step()
            player[1] = not player[1]
        elif m % 4 == 1:
            side.apply(fault, True, players.rename, one, name := f"{one} {next(_names)}")
            side.model.step()
            player[0] = name
        elif (into := state.person(other)) != one:
            tables = (
                {state.person(seat) for seat in game["seats"]} for game in state.games.values()
            )
            if side.apply(fault, all({one, into} - t for t in tables), players.merge, one, into):
                side.model.step()
                player[2] = into
                state.players[into][1] &= player[1]

    @anywhere
    def undo(self, side, fault, n, m):
        side, *_ = self.side(side)
        for back in [True] * (1 + n % 3) + [False] * (m % 3):
            if step := side.session.steps.next(back):
                side.apply(fault, True, undo.undo if back else undo.redo, step)
                side.model.go(back)

    @anywhere
    def undo_then_redo_changes_nothing(self, side, fault, n, m):
        side, *_ = self.side(side)
        before = contents(side.session)
        if side.model.done:
            self.undo(self.sides.index(side), fault, 0, 1)
            assert contents(side.session) == before

    @anywhere
    def keep_a_backup(self, side, fault, n, m):
        side, *_ = self.side(side)
        backup = load_backup(side.session.backup())
        held = {game.id: deepcopy(side.state.games[game.id]) for game in backup.games}
        assert held.keys() >= side.listed().keys()
        self.backups.append((backup, held, dict(side.model.known), deepcopy(side.state.players)))

    @anywhere
    def send_a_backup(self, side, fault, n, m):
        self.keep_a_backup(side, fault, n, m)
        self.restore_a_backup(1 - side, fault, -1, m)

    @anywhere
    def restore_a_backup(self, side, fault, n, m):
        side, old, on_table = self.side(side)
        backup, held, known, people = pick(self.backups, n)
        model, steps, had_work = side.model, side.session.steps, side.is_entering(old)
        result = side.attempt(fault, True, lambda: side.session.restore(backup))
        ours = side.state.games | side.state.deleted
        takes = {
            i for i in held if i not in ours or ours[i] == held[i] or known[i] > model.known[i]
        }
        branched = {i for i in held.keys() - takes if not known[i] < model.known[i]}
        assert {game.id for game in result.conflicts} == branched
        changed = {
            i for i in held if i not in side.state.games or (i in takes and ours[i] != held[i])
        }
        if side.session.steps != steps:
            brought = {i: known[i] - model.known[i] for i in takes & ours.keys()}
            model.step(*takes, *changed, from_file=brought, is_import=True)
        else:
            assert not changed
        state = side.state
        state.players = deepcopy(people) | state.players
        for i in held:
            state.games[i] = deepcopy(held[i] if i in takes else ours[i])
            state.deleted.pop(i, None)
            if i in takes:
                model.known[i] = known[i] | (model.known[i] if i in ours else frozenset())
        for game in backup.games:
            self.part_players(side, state.games[game.id] if game.id in changed else None)
        for game in result.conflicts:
            self.part_players(side, held[game.id])
        if (opened := side.session.table.game_id) != old:
            assert on_table is None or plain.is_over(on_table)
            assert opened in changed
            side.leave_table(opened, had_work)

    def part_players(self, side, game):
        for seat in side.state.twice(game["seats"]) if game else ():
            side.state.players[seat][2] = None

    @anywhere
    def settle_a_conflict(self, side, fault, n, m):
        side, *_ = self.side(side)
        if not (pair := pick(self.conflicts(side), n)):
            return
        game_id, model = pair[0].id, side.model
        copies = [
            known[game_id]
            for backup, _held, known, _people in self.backups
            for game in backup.games
            if game == pair[1] and set(game.revisions) <= set(pair[1].revisions)
        ]
        brought = frozenset().union(*copies) - model.known[game_id]
        side.apply(fault, True, backups.choose, [pair], m % 2 == 1)
        model.step(game_id, from_file={game_id: brought})
        model.known[game_id] |= brought
        if m % 2:
            side.state.games[game_id] = deepcopy(as_plain(pair[1]))
            self.part_players(side, side.state.games[game_id])

    def conflicts(self, side):
        stored = side.session.stored
        return [(stored.find(c.id), c) for c in stored.copies().values() if stored.find(c.id)]

    @rule(side=st.integers(0, 1))
    def restart(self, side):
        self.side(side)[0].mend(restart=True)

    @invariant()
    def what_was_confirmed_reads_back(self):
        side = self.last_side
        seen, fresh = contents(side.session), open_session(MemoryFolder(side.folder.files))
        assert contents(fresh) == seen
        assert not fresh.warnings
        assert {i: as_plain(game) for i, game in seen["games"].items()} == side.listed()
        assert (fresh.game and as_plain(fresh.game)) == side.state.games.get(side.state.on_table)
        assert {i: as_plain(gone.game) for i, gone in seen["deleted"].items()} == side.state.deleted
        people = {p.id: [p.name, p.removed, p.merged_into] for p in seen["players"].values()}
        assert people == side.state.players
        steps = fresh.steps
        assert (len(steps.done), len(steps.undone)) == (
            len(side.model.done),
            len(side.model.undone),
        )

    def end_alike(self):
        no_fault = ("", 0)
        for number, side in enumerate(self.sides):
            if side.session.game and side.session.game.is_blank:  # or it would be in no backup
                self.play_a_round(number, no_fault, 0, 0)
        for number in (0, 1, 0):
            self.send_a_backup(number, no_fault, 0, 0)
            while self.conflicts(self.sides[1 - number]):
                self.settle_a_conflict(1 - number, no_fault, 0, number)
        one, other = ({g.id: g for g in side.session.games() if g.rounds} for side in self.sides)
        assert {i: as_plain(g) for i, g in one.items()} == {
            i: as_plain(g) for i, g in other.items()
        }

    def teardown(self):
        if self.backups and sys.exception() is None:
            self.end_alike()


_names = count()
EXAMPLES = int(os.environ.get("DOS_EXAMPLES", "60"))
SETTINGS = settings(max_examples=EXAMPLES, stateful_step_count=40, phases=[Phase.generate])


def test_two_devices_follow_the_model_and_end_alike():
    run_state_machine_as_test(TwoDevices, settings=SETTINGS)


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
    monkeypatch.setattr(place, fault)
    with pytest.raises(AssertionError):
        run_state_machine_as_test(
            TwoDevices, settings=settings(SETTINGS, max_examples=600, report_multiple_bugs=False)
        )
