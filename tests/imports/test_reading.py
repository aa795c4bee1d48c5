"""Score sheets, from bytes to games."""

import io
import json
import re
import zipfile
from collections import Counter
from datetime import date, datetime

import pytest

from dos_app.cli import main
from dos_app.words import files, sheets
from dos_rules import Scoring
from dos_storage.errors import DataError
from dos_storage.exchange.incoming import DateOrder, Role, Rows, Spot
from dos_storage.exchange.spreadsheet import grid, workbook
from tests.imports.sheets import SAMPLES, as_csv, as_read, as_xlsx, sheet
from tests.support import EVENING, read

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
CLEAN = as_read(read(sheet("Date,Ana,Ben|2026-01-03,214,150|2026-01-20,171,200")))


TODAY = EVENING.date()


def case(name):
    return (SAMPLES / name).read_bytes()


def wins(data, **options):
    return Counter(game["winner"] for game in as_read(read(data, **options)))


def left_out(incoming):
    found = [(column.name, column.reason) for column in incoming.columns if column.reason]
    found += [(sheets.spot_name(n.spot), n.kind) for n in incoming.import_notes if n.spot]
    return [f"{name}: {sheets.why_left_out(reason)}" for name, reason in found]


def error(data, **options):
    with pytest.raises(DataError) as caught:
        read(data, **options)
    return files.bad_file(caught.value)


def totals(text, **options):
    return [
        list(game["totals"].values()) for game in as_read(read(sheet(text), day=TODAY, **options))
    ]


@pytest.mark.parametrize("name", ["games.csv", "rounds.csv", "totals.csv", "bgstats.json"])
def test_each_sample_gives_its_result(name):
    assert as_read(read((SAMPLES / name).read_bytes())) == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;|Date;Ana;Ben|03.01.2026;214,0;150|20.01.26;171;200",
        "Our games, 2026|Kept by Mum|,,|DATE, Ana ,Ben|3 Jan 2026,214,150||20-Jan-26,171,200",
        'Ana,Ben,When|214,150,"Saturday, January 3, 2026"|171,200,1/20/2026',
        "Fecha\tAna\tBen|3 de enero de 2026\t214\t150|20/01/2026 21:15\t171\t200",
        "Nr.;Datum;Ana;Ben;Sieger|1;Sa, 3. Januar 2026;214;150;Ana|2;20. Januar 2026;171;200;ben",
        "Date,Ana's score,Ben points,Total|2026/1/3,120+94,150,364|20260120,171,2.00E+02,371",
        ",Date,Ana,Ben|0,46025,214,150|1,46042,171,200|,,385,350",
        "Date,Ana,Ben|January|2026-01-03,214,150|Date,Ana,Ben|2026-01-20,171,200|Wins,1,1|By Ana",
        "Date,Ana,Ben|2026-01-20,171,200|2026-01-03T19:00:00+01:00,214,150|2026-02-01,,",
        "Date,Game,Ana,Ben|2026-01-03,DOS,214,150|2026-01-04,UNO,500,3|2026-01-20,Dos,171,200",
        "Ana,Ben|3 January 2026|214,150|20 January 2026|171,200",
        "Day,Month,Year,Ana,Ben|3,1,2026,214,150|20,Jan,2026,171,200",
        "Our,own,big,book|Date,Ana,Ben|2026-01-03,214,150|Date,Ben,Ana|2026-01-20,200,171|Best,9,9",
        "Date,Time,Ana,Ben,Ana wins|2026-01-03,0:45,214,150,1|2026-01-20,1:10,171,200,1",
        "Date,Ana,Ben|2026-01-03,214,150|2026-01-20,171,200|,385,350|,192.5,175",
        "Date,Ana,Ana total,Ben,Average|2026-01-03,214,214,150,182|2026-01-20,171,385,200,185.5",
        "Date,Player,Score|2026-01-03,Ana,214|,Ben,150|2026-01-20,Ben,200|,Ana,171|Total,,735",
        "Date,Name 1,Pts 1,Name 2,Pts 2|2026-01-03,Ana,214,Ben,150|2026-01-20,Ben,200,Ana,171",
        "Year,Date,Ana,Ben|2026,3 Jan,214,150|2026,20/1,171,200",
        "Name,3 Jan 2026,20 Jan 2026,Total|Ana,214,171,385|Ben,150,200,350",
        "Date,Ana,Ben,Cy|2026-01-03,'214,150,-|2026-01-20,171,200,n/a|Average,192.5,175,",
        "Date,Winner,Loser,Winner score,Loser score|2026-01-03,Ana,Ben,214,150"
        "|2026-01-20,Ben,Ana,200,171",
        "Date,P1,P2,P2 score,P1 score|2026-01-03,Ana,Ben,150,214|2026-01-20,Ben,Ana,171,200",
        "Date,Home,Away,Home DOS,Away DOS|2026-01-03,Ana,Ben,214,150|2026-01-20,Ana,Ben,171,200",
        "Date,Player,Rival,Rival score,Score|2026-01-03,Ana,Ben,150,214|2026-01-20,Ben,Ana,171,200",
        "Date,Player 1,Score 1,Player 2,Score 2|2026-01-03,Ana,214,Ben,150"
        "|2026-01-20,Ana,171,Ben,200",
        "Date,Player,Spare player,Score|2026-01-03,Ana,,214|,Ben,Cy,150|2026-01-20,Ana,Di,171"
        "|,Ben,,200",
        "Date,Game,Player,Game score|2026-01-03,DOS,Ana,214|,DOS,Ben,150|2026-01-20,DOS,Ana,171"
        "|,DOS,Ben,200",
        ",Date,Player,Score|0,2026-01-03,Ana,214|1,,Ben,150|2,2026-01-20,Ana,171|3,,Ben,200",
        "Date,Player,|2026-01-03,Ana,214|,Ben,150|2026-01-20,Ana,171|,Ben,200",
        "Date,Player,Score|2026-01-03,Cy,n/a|,Ana,214|,Ben,150|2026-01-20,Ana,171|,Ben,200",
        "Date,Player,Score,Note|2026-01-03,Cy,,ill|2026-01-03,Ana,214|,Ben,150|2026-01-20,Ana,171"
        "|,Ben,200",
        "Date,First player,Ana,Ben|2026-01-03,Ben,214,150|2026-01-20,Ana,171,200",
        "Date,Ana,Ben,,Target,200|2026-01-03,214,150|2026-01-20,171,200",
        "Family,2026-01-03,2026-01-20|Ana,214,171|Ben,150,200",
        "Date,Ana,Ben,Ends|2026-01-03,214,150,22:15:00|2026-01-20,171,200,21:00",
        "Played,Ana,Ben|46025,214,150|46042,171,200",
        "Date,Ana,Ben|Sat Jan 03 2026 00:00:00 GMT+0100 (Central European Standard Time),214,150"
        "|2026-01-20,171,200",
    ],
)
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(text):
    assert as_read(read(sheet(text))) == CLEAN


def test_a_workbook_has_a_tab_for_each_year_and_a_summary():
    data = as_xlsx(
        Summary=[["", "Ana", "Ben"], ["Best", 214, 200]],
        Old=[["Family DOS"], [], ["Date", "Ana", "Ben"], [date(2026, 1, 3), 214.0, 150]],
        New=[["Date", "Ben", "Ana"], [datetime(2026, 1, 20, 20, 30), 200, 171]],
    )
    assert as_read(incoming := read(data)) == CLEAN
    assert left_out(incoming) == ["Tab Summary: It sums up the scores"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Ana,Ben|45,|,72|160,|,30", {}, [[205, 72], [0, 30]]),
        ("Ana,Ben|45,0|0,72|10,0|55,72", {}, [[55, 72]]),
        ("Ana,Ben|45,0|45,72|90,72", {}, [[90, 72]]),
        ("Ana,Ben|45,0|72,0", {"rows": Rows.ROUNDS}, [[117, 0]]),
        ("Ana,Ben|45,0|72,0", {"rows": Rows.TOTALS}, [[72, 0]]),
        ("Ana,Ben|45,0|0,72|60,0|0,5", {"target": 100}, [[105, 72], [0, 5]]),
        ("Ana,Ben|45,0|45,72|245,72|245,90", {"target": 300}, [[245, 90]]),
        (
            "Round,Ana,Ben|1,210,0|1,0,20|2,30,0|1,0,205|1,7,0",
            {},
            [[210, 0], [30, 20], [0, 205], [7, 0]],
        ),
        ("Ana,Ben|50,|,80|160,", {}, [[210, 80]]),
        ("S,M,N|210,50,3|80,20,220", {}, [[210, 50, 3], [80, 20, 220]]),
        (
            "Game,Ana,Ben|1,210,50|2,80,220|Gesamtpunkte,290,270|Best,210,220",
            {},
            [[210, 50], [80, 220]],
        ),
        ("Round,Ana,Ben|1,210,0|Final,210,0|1,0,20|2,30,0", {}, [[210, 0], [30, 20]]),
        ("Ana,Ben,Cy|150,0,|60,0,x|,0,100", {}, [[210, 0], [0, 100]]),
        ("Max,Dia,Ora|214,150,0|90,205,33", {}, [[214, 150, 0], [90, 205, 33]]),
        ("Player,R1,R2|Ana,45,0|Ben,0,72", {}, [[45, 72]]),
        ("Ana,Ben|Game 1|210,0|Game 2|0,20|30,0|Game 3|0,205", {}, [[210, 0], [30, 20], [0, 205]]),
        ("Ana,Ben|120,0|-10,37|95,0", {}, [[205, 37]]),
        ("Ana,Ben|214,−5|(10),220", {}, [[214, -5], [-10, 220]]),
        ("Ana,Ben,Winner|0,50,Ana|30,0,B", {}, [[30, 50]]),
        ("Player 1,Player 2|214,150|214,150", {}, [[214, 150], [214, 150]]),
    ],
)
def test_layouts(text, options, expected):
    assert totals(text, **options) == expected


def test_the_dates_are_asked_for_only_when_the_column_leaves_them_open():
    data = (SAMPLES / "ambiguous-dates.csv").read_bytes()
    assert 'row 2, column A: "03/04/2026" could have the day or the month' in error(data)
    days = [as_read(read(data, dates=order))[0]["date"] for order in DateOrder]
    assert days == ["2026-04-03", "2026-03-04"]
    assert (
        as_read(read(data + b"1/13/2026,1,200\n", dates=DateOrder.DMY))[1]["date"] == "2026-03-04"
    )


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("names-like-headings.csv", {}, {"Memo": 1, "Ronda": 1, "Mean Jean": 1}),
        ("session-column.csv", {}, {"Ana": 3, "Ben": 2}),
        ("note-like-total.csv", {}, {"Ana": 2, "Max": 1}),
        ("places.csv", {"rows": Rows.PLACES}, {"Ben": 3, "Ana": 1}),
        ("win-marks.csv", {"rows": Rows.WINS}, {"Ana": 3, "Ben": 1, "Cy": 1}),
        ("wins-per-evening.csv", {"rows": Rows.WINS}, {"Ana": 5, "Ben": 4, "Cy": 4}),
        ("negative-final.csv", {}, {"Ana": 1, "Ben": 1}),
        ("row-per-player.csv", {}, {"Ana": 1, "Ben": 1}),
        ("undated.csv", {"day": TODAY}, {"Ana": 2, "Ben": 1}),
        ("no-year.csv", {"year": 2025}, {"Ana": 1, "Ben": 1}),
        ("undated-tab.xlsx", {"day": TODAY}, {"Ana": 3, "Ben": 1}),
        ("undated-tab.xlsx", {"taken": {Spot("older games"): False}}, {"Ana": 1}),
        ("utf8-read-as-1252.csv", {}, {"Jürgen": 1}),
        ("ro-cp1250.csv", {"code_page": "cp1250"}, {"Ştefan": 1}),
        ("ro-cp1250.csv", {"encoding": "windows-1250"}, {"Ştefan": 1}),
        ("dimension-short.xlsx", {}, {"Ana": 10}),
        ("hidden.xlsx", {}, {"Ana": 1, "Ben": 1}),
        ("formula-one-cached.xlsx", {}, {"Ana": 2}),
        ("bgstats-tiebreak.json", {}, {"Ana": 1, "Ben": 2}),
        ("bgstats-blank-zero.json", {}, {"Ana": 3}),
    ],
)
def test_each_case_gives_its_wins(name, options, expected):
    assert wins(case(name), **options) == expected


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("places.csv", {}, "more than one way"),
        ("win-marks.csv", {}, "more than one way"),
        ("wins-per-evening.csv", {}, "more than one way"),
        ("running-wins.csv", {}, "running count of wins, which cannot be read"),
        ("running-wins.csv", {"rows": Rows.WINS}, "running count of wins"),
        ("undated.csv", {}, "row 2: This game has no date"),
        ("no-year.csv", {}, '"5 Jan" has no year'),
        ("undated-tab.xlsx", {}, "At Older games, row 2: This game has no date"),
        ("open-quote.csv", {}, "row 2, column D: A quotation mark is not closed"),
        ("strict.xlsx", {}, "Strict Open XML"),
        ("ro-cp1250.csv", {"encoding": "utf-8"}, "cannot be read as utf-8"),
    ],
)
def test_each_unclear_case_names_its_cause(name, options, message):
    assert message in error(case(name), **options)


@pytest.mark.parametrize("name", ["lowest-rounds.csv", "lowest-totals.csv"])
def test_a_sheet_on_which_the_lowest_wins_needs_no_option(name):
    (game,) = as_read(read(case(name), day=TODAY))
    assert (game["totals"], game["winner"]) == ({"Ana": 103, "Ben": 215, "Cy": 105}, "Ana")


def test_places_that_look_like_round_numbers_are_a_player_s():
    data = sheet("Ronda,Ben,Cy|1,2,3|1,3,2|2,1,3|1,2,3")
    assert wins(data, rows=Rows.PLACES, day=TODAY) == {"Ronda": 3, "Ben": 1}


def test_ticks_are_wins_and_a_shared_first_place_is_a_tie():
    marks = sheet("Date,Ana,Ben,Cy|2026-01-03,x,,|2026-01-04,,✓,|2026-01-05,x,,")
    games = read(marks, rows=Rows.WINS).backup.games
    assert [(len(game.seats), game.known_totals) for game in games] == [(3, {})] * 3
    assert wins(marks, rows=Rows.WINS) == {"Ana": 2, "Ben": 1}
    assert wins(sheet("Ana,Ben,Cy|1st,1st,3rd"), rows=Rows.PLACES, day=TODAY) == {None: 1}


def test_times_keep_their_zone_and_a_spanish_tuesday_is_not_march():
    starts = [read(case(name)).backup.games[0].started for name in ("forms.csv", "forms-es.csv")]
    assert [when.isoformat() for when in starts] == [
        "2025-03-14T19:30:00+02:00",
        "2025-03-14T19:30:00-06:00",
    ]
    assert as_read(read(case("weekday-es.csv")))[0]["date"] == "2025-01-14"


def test_all_that_holds_a_number_is_taken_or_listed_and_can_be_overruled():
    data = sheet(
        "DOS 2026|Date,Session,Game,Ana,Ben,Total|2026-01-03,1,DOS,214,150,364"
        "|2026-01-04,1,UNO,500,3,503|2026-01-20,2,DOS,171,200,371|2026-01-21,2,DOS,,|Total,,,885,353"
    )
    assert left_out(read(data)) == [
        "Session: It only numbers the rows",
        "Total: It sums up the scores",
        "Row 1: It is above the headings",
        "Row 4: It is another game",
        "Row 6: It has no scores",
        "Row 7: It sums up the scores",
    ]
    assert wins(data, taken={Spot("", 4): True, Spot("", 5): False}) == {"Ana": 2}
    assert wins(data, roles={"total": Role.PLAYER}, scoring=Scoring.WINNER) == {"Total": 2}


def test_a_column_that_could_be_either_is_asked_about():
    data = sheet("Date,Ana,Ben,Minutes|2026-01-03,214,150,35|2026-01-20,171,200,42")
    assert '"Minutes" could be a player, or something else: 35, 42' in error(data)
    assert as_read(read(data, roles={"minutes": Role.LEFT_OUT})) == CLEAN
    assert '"Stake" could be' in error(sheet("Ana,Ben,Stake|214,50,5|90,203,2|201,77,5|30,222,10"))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Opponent,My score,Their score|Ben,214,150|Cy,90,203", "My score"),
        ("Ana,Ben,Ana bonus,Ben bonus|214,150,20,30|90,203,40,15", "Ana bonus"),
        ("A-bonus,B-bonus,Ana,Ben|20,30,214,150|40,15,90,203", "A-bonus"),
        ("Ana,Ana score,Ben,Ben score|W,214,L,150|L,171,W,200", "Ana score"),
        ("Ana,Ben,Ana total,Ben total|214,150,230,250|90,203,95,240", "Ana total"),
        ("Wins,Ben,Wins bonus|214,150,20|90,203,40", "Wins"),
        ("Player 1 id,Player 2 id|201,17|34,205", "Player 1 id"),
        ("Red team,Blue team,Red score,Blue score|Ana,Ben,214,150|Cy,Di,90,203", "Red score"),
        ("Player,Team,Score,Team score|Ana,Red,214,300|Ben,Blue,150,280", "Score"),
        ("Game,Player,Game type,|1,Ana,0,214|1,Ben,0,150|2,Ana,0,90|2,Ben,0,203", "Game type"),
        ("Player,Bonus,|Ana,200,214|Ben,210,150", "Bonus"),
        ("Ana,Ben,2026|214,150,31|90,203,77", "2026"),
    ],
)
def test_a_column_that_may_be_about_something_else_is_asked_about(text, column):
    assert f'"{column}" could be a player' in error(sheet(text), day=TODAY)


def test_a_column_is_still_doubted_once_the_one_that_it_is_about_is_left_out():
    data = sheet("Ana,Ben,Cy,Ana bonus|214,150,31,20|90,203,77,40")
    assert '"Ana bonus" could be' in error(data, roles={"ana": Role.LEFT_OUT})


def test_names_that_only_look_alike_need_no_question():
    assert totals("Ana Ruiz,Ben Ruiz,Sam,Sam (2),🦊|214,150,30,41,77") == [[214, 150, 30, 41, 77]]
    assert totals("Ana,Ben,Meta data|214,150,v2 beta") == [[214, 150]]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Player,Bonus,|Ana,200,214|Ben,210,150", {"bonus": Role.LEFT_OUT}),
        ("Player,Bonus,|Ana,200,214|Ben,210,150", {"c": Role.PLAYER}),
        ("Player,Stake,Pile|Ana,2,214|Ben,1,150", {"stake": Role.LEFT_OUT, "pile": Role.PLAYER}),
        ("Joueur,Stake,Pile|Ana,2,214|Ben,1,150", {"joueur": Role.PLAYER, "pile": Role.PLAYER}),
        (
            "Ana,Ana score,Ben,Ben score|red,214,blue,150",
            dict.fromkeys(["ana", "ben"], Role.LEFT_OUT),
        ),
    ],
)
def test_an_answer_says_where_the_names_and_their_scores_are(text, roles):
    (game,) = as_read(read(sheet(text), day=TODAY, roles=roles))
    assert game["totals"] == {"Ana": 214, "Ben": 150}


@pytest.mark.parametrize(
    "words", [("good", "bad", "so-so", "lucky"), ("red", "blue", "blue", "red")]
)
def test_words_under_headings_that_could_be_people_are_asked_about(words):
    rows = "|2026-01-03,{},214,{},150|2026-01-20,{},171,{},200"
    data = sheet("Date,Ana,Ana score,Ben,Ben score" + rows.format(*words))
    assert 'The words under "Ana" could be the names of the players' in error(data)
    assert as_read(read(data, roles={"ana": Role.LEFT_OUT, "ben score": Role.PLAYER})) == CLEAN
    data = sheet("Date,Sofa,Sofa score,Stool,Stool score" + rows.format(*["Ana", "Ben"] * 2))
    for role in (Role.NAMES, Role.PLAYER):  # as the app and the command answer
        assert as_read(read(data, roles={"sofa": role})) == CLEAN


def who_won(data, **options):
    """Each game's sides and those who came first, none of whom has a score."""
    backup = read(data, **options).backup
    assert not any(game.known_totals for game in backup.games)

    def named(seats):
        return "+".join(map(backup.roster.name, seats))

    return [(" ".join(map(named, game.sides)), named(game.leaders)) for game in backup.games]


@pytest.mark.parametrize(
    "text",
    [
        'Date,Players,Winner|2026-01-03,"Ana, Ben, Cy",Ben|2026-01-03,Ana & Ben,Ana',
        "Our DOS|Date;Winner;Who played;Notes|3.1.2026;ben!;Ana, Ben, and Cy;rain|;A;Ana vs. Ben",
        "Nr.;Datum;Spieler;Sieger;Dauer|1;3.1.26;Ana, Ben und Cy;Ben;35|2;4.1.26;Ana/Ben;Ana;9",
        "Date,Names,Winner,Score|2026-01-03,Ana+Ben+Cy,Ben,214|2026-01-04,Ana y Ben,Ana,203"
        "|2026-01-05,Ana & Cy,|Total,,,417",
    ],
)
def test_a_list_of_winners_gives_games_with_no_scores(text):
    assert who_won(sheet(text)) == [("Ana Ben Cy", "Ben"), ("Ana Ben", "Ana")]


def test_a_list_of_winners_has_ties_and_teams():
    rows = "Ana, Ben & Cy;Ana & Cy|Ana & Cy v Ben;Cy|Ana & Cy, Ben & Di;Ben and Di"
    assert who_won(sheet("Players;Winner|" + rows), day=TODAY) == [
        ("Ana Ben Cy", "Ana+Cy"),
        ("Ana+Cy Ben", "Ana+Cy"),
        ("Ana+Cy Ben+Di", "Ben+Di"),
    ]


def test_a_list_of_players_does_not_hide_the_scores():
    rows = "|2026-01-03,Ana & Ben,Ana,214,150|2026-01-20,Ana & Ben,Ben,171,200"
    assert as_read(read(sheet("Date,Players,Winner,Ana,Ben" + rows))) == CLEAN
    old = [["Date", "Players", "Winner"], ["2025-01-03", "Ana & Ben", "Ben"]]
    data = as_xlsx(Old=old, New=[["Date", "Ana", "Ben"], ["2026-01-03", 214, 150]])
    assert wins(data) == wins(data, rows=Rows.GAMES) == {"Ana": 1, "Ben": 1}


def test_large_scores_are_not_a_spreadsheet_s_dates():
    text = "Ana,Ben,Cy|35596,26202,12000|43643,16000,14000"
    assert totals(text, rows=Rows.GAMES) == [[35596, 26202, 12000], [43643, 16000, 14000]]


@pytest.mark.parametrize("heading", ["", "Played"])
@pytest.mark.parametrize("days", [("01/03", "01/20"), ("01-03", "01-20"), ("3.1.", "20.1.")])
def test_dates_with_no_year_need_no_heading(heading, days):
    data = sheet(f"{heading},Ana,Ben|{days[0]},214,150|{days[1]},171,200")
    assert "has no year" in error(data, day=TODAY)
    assert as_read(read(data, day=TODAY, year=2026)) == CLEAN


def test_an_answer_about_one_tab_leaves_a_clear_tab_as_it_is():
    points = [["Date", "Ana", "Ben"], ["2026-01-03", 214, 150]]
    data = as_xlsx(Points=points, Marks=[points[0], ["2025-01-03", 0, 2]])
    assert wins(data, rows=Rows.WINS) == {"Ana": 1, "Ben": 2}


def test_games_on_two_tabs_are_one_only_if_all_their_rounds_agree():
    def tab(*rounds):
        return [["Date", "Ana", "Ben"], *(["2026-01-03", *cells] for cells in rounds)]

    data = as_xlsx(A=tab((20, 0), (190, 0)), B=tab((20, 0), (0, 205)), C=tab((20, 0), (0, 205)))
    assert wins(data, rows=Rows.ROUNDS) == {"Ana": 1, "Ben": 1}
    assert "on two tabs" in sheets.remarks(read(data, rows=Rows.ROUNDS).import_notes)[0]


def test_results_that_were_all_saved_as_0_are_not_believed():
    def with_zeros(*formulas):
        data = as_xlsx(Games=[["Date", "Ana", "Ben"], *(["2026-01-03", f, 150] for f in formulas)])
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            parts = {name: book.read(name) for name in book.namelist()}
        return zipped(
            **{n: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml) for n, xml in parts.items()}
        )

    assert wins(with_zeros("=130+99", "=100+105")) == {"Ana": 2}
    assert 'row 3, column B: The formula "=B2" has no saved' in error(with_zeros("=130+99", "=B2"))


def test_formulas_with_no_saved_result_are_read_or_named_and_a_game_on_two_tabs_is_one():
    rows = [["Date", "Ana", "Ben"], ["2026-01-03", "=120+94", 150], ["2026-01-20", 171, 200]]
    assert as_read(read(as_xlsx(Jan=rows[:2], All=[*rows, ["", "=SUM(B2:B3)"]]))) == CLEAN
    assert 'row 4, column B: The formula "=B2"' in error(
        as_xlsx(All=[*rows, ["2026-01-21", "=B2", 1]])
    )


def test_rounds_that_may_be_other_games_are_pointed_out():
    text = (
        "Date,Round,Ana,Ben|2026-01-03,1,150,0|2026-02-03,2,0,80|2026-02-03,3,60,0|2026-02-03,4,0,9"
    )
    days, numbers = sheets.remarks(read(sheet(text)).import_notes)
    assert ("several days from row 2" in days, "begins at row 5" in numbers) == (True, True)


def test_a_winner_with_the_lowest_score_means_that_lowest_wins():
    (game,) = (incoming := read(sheet("Ana,Ben,Winner|214,150,Ben"), day=TODAY)).backup.games
    assert (game.rules.scoring, as_read(incoming)[0]["winner"]) == (Scoring.LOWEST, "Ben")
    assert wins(sheet("Winner,Loser,Winner score,Loser score|Ben,Ana,150,214"), day=TODAY) == {
        "Ben": 1
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Title||Date,Ana,Ben|2026-01-03,214,150|2026-01-04,2l4,9",
            'row 5, column B: "2l4" is not',
        ),
        ("Date,Ana,Ben,Cy|2026-01-03,214,lots,88", 'row 2, column C: "lots" is not a score'),
        ("Date,Ana,Ben|2026-01-03,214,abc", 'row 2, column C: "abc" is not a score'),
        ("Player,Score|Ana,214|Ben,150|Cy,203|Dee,90", "where one game ends"),
        ("Game,Started,Round,Went out,Points,Player 1,Player 1 total|g,2026-01-03", "not 0"),
        ("Date,Ana,Ben", "has headings, but no scores"),
        ("Ana,Ben|214,205|230,201", "the lowest score may win"),
        ("Ana,Ben|87,92|66,71", "not DOS points to 200"),
        ("Ana;Ben|214;1.000", 'column B: "1.000" is not a score'),
        ("Date,Ana,Ben|31.02.2026,214,150", 'row 2, column A: "31.02.2026" is not a date'),
        (
            "Date,Ana,Ben|Jan 2026,214,150",
            '"Jan 2026" is not a date with a day, a month and a year',
        ),
        (
            "Date,Ana,Ben|13/1/2026,214,1|1/13/2026,214,1",
            'row 3, column A: "1/13/2026" has the day',
        ),
        ("Ana,ANA|214,150", 'row 1, column B: "ANA" appears twice'),
        ("Ana,Ben,|214,150,7", "column C: The numbers in this column (7) have no name"),
        ("Ana,Ben,Cy|214,150,7|201,,", "row 3: DOS takes two to ten players, not 1"),
        ("Ana,Ben,Cy,Winner|214,150,7,Ben", "row 2: The scores do not fit the winner"),
        ("Ana,Ben|45,0|72,0", "could be read in more than one way"),
        ("Ana,Ben|45,0|0,9|30,12|0,8|70,0", "row 4: The rows are read as rounds"),
        (
            "Ana,Ben|45,0|45,72|245,72|245,90",
            "row 5: The game goes on after someone has reached 200",
        ),
        ("Ana,Ben|45,0|45,72|105,72|0,9|20,9", "row 5: A new game begins before anyone has"),
        ("Ana,Ben|45,0|0,5000|9,0", "row 3: All the cards together are worth only 1036"),
        ("Player,Score|Ana,214|Ben,9|Cy,220|Ana,3|Ben,4", "where one game ends"),
        ("Player 1,Player 2,Score|Ana,Ben,214", "column B: Each column of names needs one column"),
        ("Date,Ana,Ben|" + "some day " * 5 + "1,214,150|2026-01-03,9,200", '…" is not a date'),
        ("Players,Winner|Ana & Ben,Ana|Ana & Ben,Cy", 'row 3, column B: "Cy" was not at the table'),
        ("Players,Winner|Ana & Ben,Ana|Ana & ana,Ana", "row 3: Ana appears twice"),
        ("Players,Winner|Ana & Ben,Ana|Ana,Ana", "row 3: DOS takes two to ten players, not 1"),
        ("Date,Players,Winner|2026-01-03,Ana & Ben,Ana|2026-01-04,,Ana", "column B: It is missing"),
        ("Date,Winner|2026-01-03,Ana|2026-01-04,Ben", "No scores were found"),
        ("Dear diary|nothing happened", "No scores were found"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    assert message in error(sheet(text), day=TODAY)


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        ("Ana,Ben,Ends|214,150,22:15", "--skip C", "go by these names: Ana, Ben, Ends."),
        ("Ana,Ben,Total|214,150,9", "--player Totl", "--player 'Totl' matches no column"),
        ("Ana,Ben,Cy|214,150,7|201,,", "", "give --skip-row 3."),
        (
            "A,B,C,D,E,F,G,H,I,J,K|214,31,42,53,64,75,86,97,18,29,30",
            "",
            "--skip NAME for each column",
        ),
        ("Player,Stake,Pile|Ana,2,214|Ben,1,150", "", "players' scores, give --player 'Stake'"),
        ("Ana,Ana score,Ben,Ben score|good,214,bad,150", "", "are names, give --player 'Ana'"),
    ],
)
def test_the_command_names_the_option_that_helps(text, options, advice, tmp_path, capsys):
    (file := tmp_path / "sheet.csv").write_bytes(sheet(text))
    assert main(["import", str(file), "--dry-run", "--date", "2026-01-03", *options.split()]) == 2
    assert advice in capsys.readouterr().err


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def test_files_past_a_limit_and_other_workbooks_are_refused(monkeypatch):
    rows = [["Ana", "Ben"], *[[200, 1]] * grid.MAX_ROWS]
    assert "up to 50000 rows" in error(as_csv(rows))
    assert "up to 100 columns" in error(as_csv([range(101)]))
    assert "up to 100 columns" in error(as_xlsx(Wide=[range(150)]))
    assert "up to 20 MB" in error(b"a,b\n" * 5_500_000)
    assert "unpacked" in error(zipped(**{"xl/workbook.xml": b" " * 65 * 2**20}))
    assert "Save the sheet as xlsx or CSV" in error(zipped(mimetype="opendocument"))
    assert "Save the sheet as xlsx or CSV" in error(b"\xd0\xcf\x11\xe0" + bytes(500))
    assert "damaged or cut short" in error(as_xlsx(Games=rows[:3])[:-40])
    assert "quotation mark" in error(b'Ana,Ben\n"' + b"200,1\n" * 30_000)
    for module in (grid, workbook):
        monkeypatch.setattr(module, "MAX_ROWS", 3)
    assert "up to 3 rows" in error(as_xlsx(One=rows[:2], Two=rows[:2]))


@pytest.mark.parametrize(
    ("written", "days"),
    [
        ("20 Dec|27 Dec|2 Jan", "2024-12-20 2024-12-27 2025-01-02"),
        ("2 Jan|27 Dec|20 Dec", "2023-12-20 2023-12-27 2024-01-02"),
        ("2 Jan|9 Jan|20 Dec", "2024-01-02 2024-01-09 2024-12-20"),
        ("20 Dec|2 Jan", "2024-01-02 2024-12-20"),
    ],
)
def test_dates_with_no_year_run_on_across_new_year(written, days):
    rows = "".join(f"|{day},{230 - 9 * n},{50 + 7 * n}" for n, day in enumerate(written.split("|")))
    found = as_read(read(sheet("Date,Mum,Dad" + rows), year=2024))
    assert [game["date"] for game in found] == days.split()
