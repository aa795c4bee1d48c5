"""Teams, penalties, head starts, round wins and editions, in the files and links that go out."""

import csv
import io
import json
import random
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from dos_app.session import backups
from dos_app.words import sheets
from dos_rules import Adjustment, ChangeError, Deal, HouseRules, Round, Scoring, changes
from dos_rules.corrections import give_seats
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.bg_stats.link import bg_stats_link
from dos_storage.model.players import Player, Roster
from tests.imports.sheets import SAMPLES, as_csv, as_read
from tests.rules.plain_count import count, random_game
from tests.rules.test_house_rules import MIXES, as_backup
from tests.support import (
    EVENING,
    MemoryFolder,
    enter,
    game_of,
    load_backup,
    open_session,
    ranks,
    read,
)

NAMES = {"ana": "Ana & Ben", "ben": "Ana", "cy": "Cy", "dee": "=Dee"}
ROSTER = Roster().with_players(Player(*named) for named in NAMES.items())
TEAMS = (("ana", "cy"), ("ben", "dee"))
PARTNERS = replace(
    game_of("ana ben cy dee", ("dee", 60), ("cy", 200), teams=TEAMS, head_starts={"ben": 50}),
    adjustments=(Adjustment("ana", -10, 1, "=peeked"), Adjustment("dee", 5, 2)),
)


def holding(*games):
    session = open_session(MemoryFolder())
    session.restore(Backup(ROSTER, games))
    return session


def rows_of(session):
    text = session.read(backups.sheet_file).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def results(session):
    label = session.roster.label
    return {
        game.id: (
            {label(seat): total for seat, total in game.known_totals.items()},
            {*map(label, game.winners)},
            game.decided_in,
            {*map(label, game.taking_part)},
        )
        for game in session.games()
    }


@pytest.mark.parametrize(("make", "each"), [(backups.sheet_file, 3), (backups.workbook_file, 1)])
def test_every_mix_comes_back_from_the_spreadsheet_as_the_plain_count(make, each):
    rng = random.Random(each)
    tables = [(rules, size) for rules in MIXES for size in rng.sample(range(2, 11), each)]
    records = [random_game(rng, *table, f"g{n}") for n, table in enumerate(tables)]
    here, there = open_session(MemoryFolder()), open_session(MemoryFolder())
    here.restore(load_backup(as_backup(records)))
    there.take(spreadsheet := read(here.read(make)))
    found = results(there)
    for record in records:
        totals, winners, decided, had_part = count(record)
        name = {seat: f"Player {seat[1:]}" for seat in totals}
        wanted = {name[seat]: total for seat, total in totals.items()}, {*map(name.get, winners)}
        assert found[record["id"]] == (*wanted, decided, {*map(name.get, had_part)}), record
    steps = here.steps
    assert (here.take(spreadsheet).skipped, here.steps) == (len(records), steps)


def played_with(rng, game):
    """The game after a few of the changes that a table makes between rounds."""
    game = replace(game, rules=replace(game.rules, deal=rng.choice(list(Deal))))
    moves = [
        lambda g: changes.sit_out(g, rng.choice(g.seats), True),
        lambda g: changes.set_dealer(g, rng.choice(g.seats)),
        lambda g: changes.set_target(g, g.top_score + rng.randint(1, 50)),
        lambda g: changes.set_rounds(g, len(g.rounds) + rng.randint(1, 3)),
        lambda g: changes.add_adjustment(g, rng.choice(g.seats), -5, "peeked"),
        changes.end_early,
    ]
    for move in rng.choices(moves, k=rng.randint(1, 4)):
        with suppress(ChangeError):
            game = move(game)
    return game


def how_it_goes_on(game, roster):
    game = give_seats(game, {seat: roster.name(seat) for seat in game.seats})
    # A game of fixed rounds has a target too, which is never shown.
    rules = [replace(r, target=1) if r.rounds else r for r in (game.rules, game.agreed_rules)]
    ending = game.ended_early, game.raised_from, game.extended_from, game.winners
    return rules, ending, game.sitting_out, game.dealer, game.adjustments, game.totals


@pytest.mark.parametrize(("make", "each"), [(backups.sheet_file, 6), (backups.workbook_file, 1)])
def test_a_game_goes_on_from_the_spreadsheet_as_it_would_have(make, each):
    rng = random.Random(each)
    records = [
        random_game(rng, rules, rng.randint(2, 6), f"g{n}") for n, rules in enumerate(MIXES * each)
    ]
    backup = load_backup(as_backup(records))
    games = {game.id: played_with(rng, game) for game in backup.games}
    (here := open_session(MemoryFolder())).restore(Backup(backup.roster, (*games.values(),)))
    back = read(here.read(make)).backup
    assert {game.id: how_it_goes_on(game, back.roster) for game in back.games} == {
        game.id: how_it_goes_on(game, backup.roster) for game in games.values()
    }


def test_a_game_that_ended_before_its_first_round_keeps_its_penalty():
    game = changes.end_early(changes.add_adjustment(game_of("ana ben"), "ben", -10, "peeked"))
    (back,) = read(holding(game).read(backups.sheet_file)).backup.games
    assert back.adjustments == (Adjustment(back.seats[1], -10, 0, "peeked"),)
    assert (back.is_over, [*back.totals.values()]) == (True, [0, -10])
    headings, row = rows_of(holding(game))
    row[headings.index("Ended early")] = "No"
    assert not read(as_csv([headings, row])).backup.games[0].is_over


def test_a_penalty_has_a_row_that_is_no_round_and_the_last_totals_are_true():
    headings, *rows = rows_of(holding(PARTNERS))
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    columns = "Round", "Given to", "Penalty or bonus", "Reason", "Player 3 total", "Player 4 total"
    assert [[row[column] for column in columns] for row in rows] == [
        ["1", "", "", "", "0", "110"],
        ["", "Ana & Ben", "-10", "'=peeked", "-10", "110"],
        ["2", "", "", "", "190", "110"],
        ["", "'=Dee", "5", "", "190", "115"],
    ]
    assert (rows[0]["Teams"], rows[0]["Head starts"]) == ("1+3 v 2+4", "Player 2: 50")
    (game,) = load_backup(as_csv([headings, *(row.values() for row in rows[::-1])])).games
    assert [(one.points, one.reason) for one in game.adjustments] == [(5, ""), (-10, "=peeked")]


def test_past_games_in_teams_a_tie_break_and_other_wilds_come_back():
    lowest = HouseRules(target=7, wild_dos=7, scoring=Scoring.LOWEST)
    tied = game_of(rules=lowest, id="tied").with_round(Round("ana", {"ben": ranks("DOS")}, id="a"))
    settled = changes.add_round(changes.set_rounds(tied, 2), Round("cy", {"ana": ranks("1")}))
    scores = {"ana": 150, "ben": 90, "cy": 60, "dee": None}
    games = [
        tied,
        replace(settled, id="settled"),
        changes.end_early(PARTNERS),
        changes.past_game("scores", EVENING, HouseRules(), scores, (), TEAMS),
        changes.past_game("named", EVENING, HouseRules(), dict.fromkeys(scores), ["cy"], TEAMS),
    ]
    here = holding(*(replace(g, started=EVENING - timedelta(n)) for n, g in enumerate(games)))
    (there := open_session(MemoryFolder())).take(spreadsheet := read(here.read(backups.sheet_file)))
    assert results(there) == results(here)
    assert results(there)["named"][:2] == ({}, {"Ana & Ben", "Cy"})
    assert here.take(spreadsheet).skipped == len(games)


def test_a_sheet_without_the_later_columns_still_gives_its_house_rules():
    rules = HouseRules(wild_dos=40, wild_number=20, scoring=Scoring.LOWEST)
    game = game_of(rules=rules).with_round(Round("ana", {"ben": ranks("DOS")}, id="a"))
    (again,) = load_backup(as_csv([row[:20] for row in rows_of(holding(game))])).games
    assert again.rules == rules


@pytest.mark.parametrize(
    ("column", "row", "cell", "problem"),
    [
        ("Teams", 1, "1+3 v 2", DataProblem.AGAINST_THE_RULES),
        ("Edition", 1, "new", DataProblem.NOT_A_SCORE),
        ("Given to", 2, "Zed", DataProblem.NOT_AT_TABLE),
        ("Penalty or bonus", 4, "6", DataProblem.TOTALS_DISAGREE),
        ("After round", 4, "9", DataProblem.TOTALS_DISAGREE),
        ("Sits out next", 1, "1+2+3", DataProblem.PLAYER_COUNT),
        ("Target before Play on", 1, "0", DataProblem.OUT_OF_RANGE),
        ("Deals next", 1, "Zed", DataProblem.NOT_AT_TABLE),
        ("Sat out", 1, "1+2+3+4", DataProblem.PLAYER_COUNT),
    ],
)
def test_a_cell_that_cannot_be_true_is_refused(column, row, cell, problem):
    rows = rows_of(holding(PARTNERS))
    rows[row][rows[0].index(column)] = cell
    with pytest.raises(DataError) as caught:
        read(as_csv(rows))
    assert caught.value.problem is problem


def test_the_link_gives_teams_and_names_the_second_edition():
    game = replace(PARTNERS, rules=HouseRules(target=190, edition=2))
    play = json.loads(parse_qs(urlsplit(bg_stats_link(game, ROSTER)).query)["data"][0])
    sent = [(player["team"], player["score"], player["winner"]) for player in play["players"]]
    assert sent == [("Team 1", 190, True), ("Team 2", 115, False)] * 2
    assert (play["game"]["name"], "bggId" in play["game"]) == ("DOS Second Edition", False)


def in_teams(*entries, **title):
    export = json.loads((SAMPLES / "bgstats.json").read_bytes())
    fields = "playerRefId", "team", "score", "winner"
    scores = [dict(zip(fields, entry, strict=True)) for entry in entries]
    export["plays"] = [export["plays"][0] | {"playerScores": scores, "usesTeams": True}]
    export["games"][0] |= title
    return read(json.dumps(export).encode())


@pytest.mark.parametrize("scores", [("210", "210"), ("", "210"), ("200", "10")])
def test_a_play_in_teams_is_taken(scores):
    entries = (1, 0, scores[0], True), (2, "1", "90", False), (2, "0", scores[1], False)
    incoming = in_teams(*entries, name="DOS: Second Edition", bggId=0)
    (game,) = incoming.backup.games
    assert as_read(incoming)[0]["totals"] == {"Ana": 210, "Ben": 90, "Ben 2": 210}
    assert (game.winners, game.rules.edition) == (game.seats[::2], 2)


def test_a_play_with_one_team_says_why_it_is_left_out():
    incoming = in_teams((1, "a", "5", True), (2, "a", "5", True))
    assert "in one team" in sheets.remarks(incoming.import_notes)[0]


def test_a_sheet_with_one_more_penalty_is_not_taken_for_a_shorter_copy():
    here = holding(replace(PARTNERS, adjustments=PARTNERS.adjustments[:1]))
    assert not here.take(read(holding(PARTNERS).read(backups.sheet_file))).skipped


def test_a_backup_with_a_late_penalty_and_a_half_entered_round_can_be_read():
    enter(here := holding(PARTNERS), "ana", ben="7")
    backup = load_backup(here.backup())
    assert (backup.games[0].adjustments, len(backup.drafts)) == (PARTNERS.adjustments, 1)


def test_a_round_that_only_two_decks_could_hold_comes_back_from_the_spreadsheet():
    game = game_of("ana ben", ("ana", 1500), rules=HouseRules(decks=2))
    (back,) = read(holding(game).read(backups.sheet_file)).backup.games
    assert (back.rules, max(back.totals.values())) == (game.rules, 1500)
