import json
from dataclasses import replace
from datetime import datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from dos_app.words import sheets
from dos_rules import Scoring
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.bg_stats.link import bg_stats_link
from dos_storage.model.players import Player, Roster
from tests.imports.sheets import SAMPLES, as_read
from tests.support import MemoryFolder, game_of, open_session, read

SAMPLE = (SAMPLES / "bgstats.json").read_bytes()


def with_play(*scores, **fields):
    """Each score is a player's reference, their score, and whether they won."""
    export = json.loads(SAMPLE)
    entries = [dict(zip(("playerRefId", "score", "winner"), s, strict=True)) for s in scores]
    export["plays"] = [export["plays"][0] | {"playerScores": entries} | fields]
    return read(json.dumps(export).encode())


def test_the_plays_that_were_left_out_are_named_and_a_second_import_adds_nothing():
    assert sheets.remarks((incoming := read(SAMPLE)).import_notes) == [
        "Plays left out, as they are marked ignored: 2025-11-16 18:00.",
    ]
    session = open_session(MemoryFolder())
    assert (len(session.take(incoming).added), session.take(read(SAMPLE)).skipped) == (2, 2)


@pytest.mark.parametrize("title", [{"name": "Dos!", "bggId": 0}, {"name": "Mein DOS"}])
def test_dos_is_known_by_its_name_or_by_its_number(title):
    export = json.loads(SAMPLE)
    export["games"][0] |= title
    assert as_read(read(json.dumps(export).encode())) == as_read(read(SAMPLE))


def test_a_play_s_own_number_does_not_make_it_dos():
    with pytest.raises(DataError) as caught:
        with_play((1, "200", True), (2, "0", False), gameRefId=8, bggId=246701)
    assert caught.value.problem is DataProblem.NO_PLAYS


def test_sums_anonymous_players_comments_and_a_lowest_winner():
    incoming = with_play((1, "210 - 5", 0), (2, 30, 0), (2, "4+5", 1), comments="Rain")
    (game,) = incoming.backup.games
    assert as_read(incoming)[0]["totals"] == {"Ana": 205, "Ben": 30, "Ben 2": 9}
    assert (game.rules.scoring, game.note) == (Scoring.LOWEST, "Rain")


def test_two_plays_of_one_evening_are_two_games_however_alike():
    session = open_session(MemoryFolder())
    for n, scores in enumerate([("214", "150"), ("214", "90"), (None, None), (None, None)]):
        fields = {"uuid": f"u{n}", "playDate": f"2025-11-02 2{n}:00:00"}
        assert session.take(with_play((1, scores[0], True), (2, scores[1], False), **fields)).added


def test_its_own_winner_stands_and_a_blank_score_stays_unknown():
    incoming = with_play((1, "2*20+170", False), (2, "-5", False), (2, "", True))
    assert as_read(incoming) == [
        {"date": "2025-11-02", "totals": {"Ana": 210, "Ben": -5}, "winner": "Ben 2"}
    ]


@pytest.mark.parametrize(
    ("scores", "fields", "cause"),
    [
        ([(1, "200", True), (2, "2**9", False)], {}, "not a whole number"),
        ([(1, "200", True)], {}, "two to ten"),
        ([(1, "200", False), (2, "", False)], {}, "do not say who won"),
        ([(1, "200", True), (9, "1", False)], {}, "cannot be read"),
        ([(1, "200", True), (2, "1", False)], {"playDate": "soon"}, "cannot be read"),
    ],
)
def test_a_play_that_cannot_be_taken_says_why(scores, fields, cause):
    incoming = with_play(*scores, **fields)
    assert not incoming.backup.games
    assert cause in sheets.remarks(incoming.import_notes)[0]


def test_the_link_holds_the_play_with_every_boolean_and_names_as_text():
    name, started = 'A&data=x#"<b>+%', datetime.fromisoformat("2026-03-01T00:30:00+02:00")
    game = game_of("ana ben", ("ben", 30), ("ana", 214), started=started, note="one\ntwo")
    last = replace(game.rounds[-1], at=datetime.fromisoformat("2026-03-01T01:05:00+02:00"))
    roster = Roster().with_players([Player("ana", name), Player("ben", "Ben")])
    link = urlsplit(bg_stats_link(game.with_correction(1, last), roster))
    assert (link[:3], link.fragment) == (("https", "app.bgstatsapp.com", "/createPlay.html"), "")
    (data,) = parse_qs(link.query)["data"]
    flags = {"highestWins": True, "noPoints": False}
    assert json.loads(data) == {
        "sourceName": "DOS Companion",
        "sourcePlayId": "g",
        "playDate": "2026-02-28 22:30:00",
        "durationMin": 35,
        "comments": "one\ntwo",
        "game": {"name": "DOS", "sourceGameId": "dos", "bggId": 246701, **flags},
        "players": [
            {
                "name": name,
                "sourcePlayerId": "ana",
                "score": 214,
                "winner": True,
                "startPlayer": False,
            },
            {
                "name": "Ben",
                "sourcePlayerId": "ben",
                "score": 30,
                "winner": False,
                "startPlayer": True,
            },
        ],
    }
