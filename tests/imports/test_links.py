"""Every kind of game comes through a link unchanged, and a damaged link names its cause."""

import json
import random
import zlib
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given

from dos_app.session import groups
from dos_app.words.files import what_is_wrong
from dos_rules.periods import Period, Span
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.link import wrapping
from dos_storage.exchange.link.address import app_address
from dos_storage.exchange.link.receiving import read_link
from dos_storage.exchange.link.sending import as_file, as_link, parcel_of, parcel_of_period
from dos_storage.exchange.link.wrapping import MAX_LINK, unwrap, wrap
from dos_storage.merge.comparing import Status
from dos_storage.model.players import Group, Player, Roster
from dos_storage.work import finish
from tests import strategies
from tests.rules.plain_count import count, random_game
from tests.rules.test_house_rules import MIXES, as_backup
from tests.support import (
    CASES,
    EVENING,
    MemoryFolder,
    enter,
    game_of,
    load_backup,
    open_session,
    play,
    read,
    start,
)
from tests.years import OFFICE, year_of_games

ADDRESS = "https://example.org/dos/"


def link_to(session, *game_ids):
    return as_link(finish(parcel_of(session.stored, game_ids)), ADDRESS, EVENING)


def phone_with(backup):
    (session := open_session(MemoryFolder())).restore(backup)
    return session


def problem_of(text):
    with pytest.raises(DataError) as caught:
        finish(read_link(text))
    assert what_is_wrong(caught.value)
    return caught.value.problem


@pytest.fixture(scope="module")
def link():
    session = start(open_session(MemoryFolder()))
    play(session, "ana", ben="3 4 DOS", cy="#")
    return link_to(session, session.game.id)


def test_every_mix_of_house_rules_comes_through_with_its_true_scores():
    rng = random.Random(24)
    records = [
        random_game(rng, rules, rng.randint(2, 10), f"g{n}") for n, rules in enumerate(MIXES)
    ]
    session = phone_with(load_backup(as_backup(records)))
    for record in records:
        link, game = link_to(session, record["id"]), session.stored.find(record["id"])
        (came,) = finish(read_link(link)).backup.games
        assert (came, came.revisions) == (game, game.revisions)
        (shown,) = json.loads(unwrap(link))["scores"]
        totals, winners, decided, _had_part = count(record)
        sides = [({game.seats[n] for n in seats}, total) for seats, total in shown["sides"]]
        assert all(totals[seat] == total for seats, total in sides for seat in seats)
        assert shown["result"] == ("won" if winners else "tied" if decided else "playing")
        assert not winners or sides[0][0] == winners


@given(strategies.games(), strategies.WORDS, strategies.WORDS)
def test_any_id_name_and_note_comes_through(game, name, note):
    note = f'"p1"\n\x0b{note}'.encode(errors="replace").decode()
    roster = Roster().with_players(Player(seat, f'"p2"{name}') for seat in game.seats)
    session = phone_with(Backup(roster, (replace(game, note=note),)))
    came = finish(read_link(link_to(session, game.id))).backup
    assert came.games == (session.stored.find(game.id),)
    assert came.roster.players == session.roster.players


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_each_game_of_an_earlier_release_comes_through(name):
    backups = sorted((CASES / name).glob("*.json"))
    assert backups
    for path in backups:
        session = phone_with(load_backup(path.read_bytes()))
        for game in list(session.games())[:30]:
            assert finish(read_link(link_to(session, game.id))).backup.games == (game,)


def test_games_with_no_rounds_or_no_scores_come_through():
    games = (
        game_of(final_scores={"ana": 210, "ben": -5, "cy": 0}, id="scores"),
        game_of(named_winners=("ben",), id="winner"),
    )
    roster = Roster().with_players(Player(seat, seat) for seat in games[0].seats)
    link = link_to(phone_with(Backup(roster, games)), "scores", "winner")
    assert finish(read_link(link)).backup.games == games
    assert json.loads(unwrap(link))["scores"][1]["sides"][0] == [[1], None]


def test_a_link_holds_its_own_players_and_half_entered_round_and_nothing_else():
    session = start(open_session(MemoryFolder()), "Annie Secret")
    enter(session, "annie", secret="7")
    play(start(session, "Ana Ben"), "ana", ben="3")
    session.merge("ana", "annie")
    session.save_settings("de")
    enter(session, "ben", ana="5 DOS")
    came = finish(read_link(link := link_to(session, session.game.id))).backup
    assert (set(came.roster.players), came.roster.name("ana")) == ({"ana", "annie", "ben"}, "Annie")
    assert came.drafts == (session.table.open_draft,)
    assert (b"ecret" in unwrap(link), b'"Ana"' in unwrap(link)) == (False, False)
    assert came.roster.settings.language is None


def test_a_round_begun_in_the_same_second_as_the_last_comes_through():
    play(session := start(open_session(MemoryFolder(), lambda: EVENING)), "ana", ben="3")
    enter(session, "ben", ana="5")
    assert (
        finish(read_link(link_to(session, session.game.id))).backup.drafts == session.table.drafts
    )


def test_a_group_s_month_brings_the_group_and_offers_only_its_own_deletions():
    session = phone_with(year := load_backup(json.dumps(year_of_games(EVENING, 30)).encode()))
    other = phone_with(year)
    session.apply(groups.save, group := Group("o", "Office", tuple(map(str.lower, OFFICE))))
    for game_id in ("y2", "y25", "y26"):  # the office's in January, the family's, the office's
        session.delete_game(game_id)
    february = Period.around(Span.MONTH, (EVENING - timedelta(days=9)).date())
    parcel = finish(parcel_of_period(session.stored, february, group))
    for incoming in (finish(read_link(as_link(parcel, ADDRESS, EVENING))), read(as_file(parcel))):
        assert [game.id for game in incoming.backup.games] == ["y17", "y20", "y23"]
        result = other.take(incoming)
        assert [game.id for game in result.games(Status.DELETED_THERE)] == ["y26"]
        assert (len(list(other.games())), list(other.roster.groups)) == (30, ["o"])


def test_too_many_games_make_no_link():
    session = phone_with(load_backup(json.dumps(year_of_games(EVENING)).encode()))
    links = [link_to(session, *(f"y{n}" for n in range(number))) for number in (10, 60, 150)]
    assert len(links[0]) < MAX_LINK
    assert links[1:] == [None, None]


@pytest.mark.parametrize(
    "dress",
    [
        "Look: {}. Fun!".format,
        "<{}>\n".format,
        "#DOS night, #doscompanion! {}".format,
        str.lower,
        lambda link: link.replace("#", "%23"),
        lambda link: "\r\n".join(link[n : n + 76] for n in range(0, len(link), 76)),
    ],
)
def test_a_link_is_read_as_chats_and_mail_pass_it_on(link, dress):
    assert finish(read_link(dress(link))) == finish(read_link(link))


def test_a_file_that_holds_a_link_is_read_as_the_link(link):
    assert read(f"{link}\n".encode("utf-16")) == finish(read_link(link))


def test_a_link_that_is_cut_anywhere_says_so(link):
    cuts = range(link.index("#DOS") + 4, len(link))
    assert {problem_of(link[:end]) for end in cuts} == {DataProblem.LINK_CUT_SHORT}
    assert problem_of(ADDRESS) is problem_of("") is DataProblem.NOT_A_LINK


def test_a_link_with_any_letter_changed_is_refused(link):
    rng, first = random.Random(1), link.index("-") + 1
    for place in range(first, len(link) - 1):  # the last letter has bits to spare
        letter = rng.choice([letter for letter in "AZ27019_%é" if letter != link[place]])
        found = problem_of(link[:place] + letter + link[place + 1 :])
        is_of_length = place < first + 4
        assert found is DataProblem.LINK_ALTERED or (is_of_length and "CUT" in found.name)


def test_a_later_version_is_named(link):
    assert problem_of(link.replace("#DOS1-", "#DOS2-")) is DataProblem.LINK_NEWER
    later = unwrap(link).replace(b'"version":3', b'"version":4')
    assert problem_of(wrap(ADDRESS, later, [])) is DataProblem.LINK_NEWER


@pytest.mark.parametrize("unpacked", [b" " * 3_000_000, b'"%s"\n' % (b"x" * 999) + b"\x0b" * 999])
def test_a_link_that_unpacks_too_big_is_refused(unpacked):
    packed = zlib.compress(unpacked, 9, wbits=-15)
    letters = wrapping._spelled(wrapping._HEAD.pack(len(packed), zlib.crc32(packed)) + packed)
    assert problem_of(f"#DOS1-{letters}") is DataProblem.LINK_TOO_BIG


def test_a_whole_link_with_nonsense_inside_never_raises_anything_else(link):
    rng, document, refused = random.Random(2), unwrap(link), 0
    junk = [b"", b"null", b"[", b"[]", b'"', b"-1", b"1e999", b"{}", b"\xff", b"[" * 99]
    for _ in range(500):
        place = rng.randrange(len(document))
        spoiled = document[:place] + rng.choice(junk) + document[place + rng.randint(0, 9) :]
        try:
            finish(read_link(wrap(ADDRESS, spoiled, [])))
        except DataError as error:
            refused += bool(what_is_wrong(error))
    assert refused > 300


def test_a_link_stores_nothing_that_its_preview_does_not_show(link):
    document = json.loads(unwrap(link))
    hidden = {"id": "h", "game": document["games"][0] | {"id": "h"}, "when": EVENING.isoformat()}
    forged = wrap(ADDRESS, json.dumps(document | {"deleted": [hidden]}).encode(), [])
    (session := open_session(MemoryFolder())).take(finish(read_link(forged)))
    assert (len(list(session.games())), session.stored.ever_deleted()) == (1, {})
    document["games"][0]["note"] = "x" * 2001
    assert problem_of(wrap(ADDRESS, json.dumps(document).encode(), [])) is DataProblem.NOTE_TOO_LONG


def test_the_scores_in_a_link_are_not_trusted(link):
    lying = unwrap(link).replace(b"[[0],67]", b"[[0],999]")
    assert lying != unwrap(link)
    assert finish(read_link(wrap(ADDRESS, lying, []))).backup.games[0].totals["ana"] == 67


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" example.org/dos ", ADDRESS),
        ("https://example.org/dos/index.html?a=1#/x", ADDRESS),
        ("http://127.0.0.1:8000", "http://127.0.0.1:8000/"),
        ("https://bücher.example/mein spiel/", "https://xn--bcher-kva.example/mein%20spiel/"),
        *[(bad, None) for bad in ("", "dos", "ftp://example.org", "javascript:alert(1)", "//[")],
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, address):
    assert app_address(typed) == address
