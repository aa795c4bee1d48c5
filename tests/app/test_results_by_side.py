"""What is shown of a result with teams, penalties, head starts, round wins or another edition."""

import json
import random
import re
from argparse import Namespace
from dataclasses import replace

import flet as ft
import pytest

from dos_app.cli import games as commands
from dos_app.screens.shared.result.chart import course
from dos_app.session import games
from dos_app.words.copies import differences
from dos_rules import Adjustment, HouseRules, Round, Scoring
from dos_storage.exchange.backup import Backup
from dos_storage.model.players import Player, Roster
from tests.rules.plain_count import count, random_game
from tests.rules.test_house_rules import MIXES, as_backup
from tests.support import EVENING, game_of, load_backup

NAMES = {"ana": "Ana", "ben": "Ben", "cy": "Cy", "dee": "Dee"}
PARTNERS = game_of(
    "ana ben cy dee",
    *(("dee", 60), ("ana", 30), ("cy", 185)),
    teams=(("ana", "cy"), ("ben", "dee")),
    head_starts={"ben": 50},
    adjustments=(Adjustment("cy", -10, 1, "peeked"),),
)
SECOND_EDITION = replace(
    game_of("ana ben", id="second", rules=HouseRules(2, scoring=Scoring.WINS, edition=2)),
    rounds=tuple(Round(seat, id=f"r{n}") for n, seat in enumerate(["ben", "ana", "ben"])),
)


def keep(session, *kept):
    session.restore(Backup(Roster().with_players(Player(*named) for named in NAMES.items()), kept))
    return session


def test_a_team_wins_together_on_screen_and_in_what_is_shared(session, open_phone):
    tonight = replace(PARTNERS, started=session.now())
    keep(session, tonight, replace(tonight, id="again")).apply(games.resume, "g")
    phone = open_phone(session)
    for words in (
        "Ana and Cy win!",
        "205 points · 3 rounds · 2 wins tonight",
        "Best comeback. Ana and Cy: 110 points behind after round 1",
        "Biggest round. Cy: 185 points in round 3",
        "Chart of the race to 200: Ana and Cy 205, Ben and Dee 110",
        "Ana & Cy 205",
    ):
        assert phone.shows(words), words
    phone.tap("Share")
    assert phone.shows(
        "Ana and Cy 205\nBen and Dee 110\nBen had a head start of 50.\n"
        "Penalty for Cy after round 1: −10 (peeked)."
    )


def test_history_names_the_side_and_the_kind_of_game_and_finds_a_reason(session, open_phone):
    (phone := open_phone(keep(session, PARTNERS, SECOND_EDITION))).go_to(3)
    for words in ("Ana and Cy won, 205", "Round wins, to 2 · Second Edition", "Place 1: Cy, skill"):
        assert phone.shows(words), words
    phone.tap(re.compile("Find"))
    phone.type("A name, date or word", "peek", submit=True)
    phone.wait_for("Ana and Cy won")
    assert not phone.shows("Ben won")


def test_a_head_start_and_a_penalty_are_steps_that_take_no_round():
    assert course(PARTNERS, ("ana", "cy")) == [(0, 0), (1, 0), (1, -10), (2, 20), (3, 205)]
    assert course(PARTNERS, ("ben", "dee")) == [(0, 0), (0, 50), (1, 110), (2, 110), (3, 110)]


@pytest.mark.parametrize("seed", range(8))
def test_every_column_of_the_score_sheet_adds_up_to_the_plain_count(session, open_phone, seed):
    rng, record = random.Random(seed), {}
    while not (record.get("rounds") and record["adjustments"]):
        record = random_game(rng, MIXES[seed * 10], rng.randint(3, 5), "g")
    session.restore(load_backup(as_backup([record])))
    (phone := open_phone(session)).go_to(3)
    phone.tap(re.compile(".* rounds?"))
    lines = [row.controls for row in phone.controls(ft.Row)]
    *body, last = (
        [cell.value.replace("−", "-") for cell in cells[1:]]
        for cells in lines
        if cells and all(isinstance(cell, ft.Text) for cell in cells) and cells[0].width
    )
    columns = zip(*body, strict=True)
    sums = [sum(int(cell) for cell in cells if cell[-1:].isdigit()) for cells in columns]
    sides = record.get("teams") or [[seat] for seat in record["players"]]
    assert sums == [*map(int, last)] == [count(record)[0][side[0]] for side in sides]


def test_two_copies_show_their_teams_and_penalties():
    alone, twice = (
        replace(PARTNERS, teams=()),
        replace(PARTNERS, adjustments=PARTNERS.adjustments * 2),
    )
    assert "Teams: Ana & Cy, Ben & Dee." in differences(PARTNERS, alone, NAMES, EVENING)
    assert "No teams." in differences(alone, PARTNERS, NAMES, EVENING)
    more = differences(twice, PARTNERS, NAMES, EVENING)
    assert "Penalty for Cy after round 1: −10 (peeked)." in more


def test_the_history_command_goes_by_side(session, monkeypatch, capsys):
    monkeypatch.setattr(commands, "open_session", lambda: keep(session, PARTNERS, SECOND_EDITION))
    commands.history(Namespace(json=True))
    listed = {game["id"]: game for game in json.loads(capsys.readouterr().out)}
    assert [listed["g"][field] for field in ("winner", "winners", "teams", "totals")] == [
        "ana",
        ["ana", "cy"],
        [["ana", "cy"], ["ben", "dee"]],
        {"ana": 205, "ben": 110, "cy": 205, "dee": 110},
    ]
    assert (listed["second"]["winners"], listed["second"]["teams"]) == (["ben"], None)
    commands.history(Namespace(json=False))
    said = capsys.readouterr().out
    assert "Ana and Cy won: Ana and Cy 205, Ben and Dee 110\n" in said
    assert "Ben won: Ben 2, Ana 1 (Round wins, to 2; Second Edition)\n" in said
