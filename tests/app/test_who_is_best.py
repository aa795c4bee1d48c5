"""Who is best: its switch, its groups, what it claims, and its pictures."""

import json
import re
from datetime import datetime

import flet as ft
import pytest

from dos_app.session import groups
from dos_app.ui.page.host import Host
from dos_storage.model.players import Group
from tests.imports.sheets import sheet
from tests.support import load_backup, many_games, open_session, play_total, read, start

HISTORY = 3
# Dad wins 11 of 30 and Mum 10, where chance gives 13.3. Priya wins 9 of 10, where it gives 3.3.
KEEN_DAD = sheet(
    "Date,Dad,Mum,Priya|"
    + "|".join(
        ["2025-03-01,200,1,"] * 10
        + ["2025-04-01,1,200,"] * 10
        + ["2025-05-01,1,2,200"] * 8
        + ["2025-05-02,200,2,3", "2025-05-03,1,2,200"]
    )
)
TWO_CIRCLES = sheet(
    "Date,Ana,Ben,Cy,Dee|2025-10-01,200,1,,|2025-11-01,,,200,1|2025-12-01,1,200,2,"
    "|2025-12-02,3,,1,200|2026-02-01,,,1,200"
)


def in_history(session, open_phone, **options):
    (phone := open_phone(session, **options)).go_to(HISTORY)
    return phone


def ranked(phone):
    return [name.split(":")[0] for name, _box in phone.buttons() if ". Place " in name]


def winners(phone):
    return [name.split()[0] for name, _box in phone.buttons() if " won. " in name]


def bold_figures(phone):
    bold = (text for text in phone.controls(ft.Text) if text.weight is ft.FontWeight.W_700)
    return [text.value for text in bold if text.value.isdigit()]


def save_group(session, name, *members):
    ids = {label: player for player, label in session.roster.labels.items()}
    session.apply(groups.save, Group(name.lower(), name, tuple(ids[m] for m in members)))


@pytest.fixture
def circles(session, open_phone):
    session.take(read(TWO_CIRCLES))
    save_group(session, "Family", "Ana", "Ben")
    phone = in_history(session, open_phone)
    phone.tap("History: Everyone", "Family")
    return phone


def test_skill_comes_first_and_the_bold_figure_is_the_one_that_sorts(session, open_phone):
    session.take(read(KEEN_DAD))
    phone = in_history(session, open_phone)
    phone.tap("All")
    assert phone.shows("Place 1: Priya, skill 189")
    assert "By skill · too early to say" in phone.words
    phone.tap("Who is best")
    assert (ranked(phone), bold_figures(phone)) == (["Priya", "Dad", "Mum"], ["189", "86", "80"])
    assert phone.shows("9 wins in 10; chance gives 3.3")
    assert phone.shows("Last games, oldest first: won, won, won, not won, won")
    assert phone.shows("Longest streak: 10 wins")
    assert phone.shows("Too early to say: Priya has played only 10 games.")
    phone.tap("Wins")
    assert not phone.shows("Too early")
    assert (ranked(phone), bold_figures(phone)) == (["Dad", "Mum", "Priya"], ["11", "10", "9"])
    phone.tap("Back")
    assert phone.shows("Place 1: Dad, 11 wins")
    phone.tap("Share")
    assert phone.shows("DOS: All time\nBy wins · 30 games\n1. Dad: 11 wins in 30 games")


def test_the_switch_outlasts_a_restart_and_undo_leaves_it(session, folder, open_phone):
    play_total(start(session), "ana", 200)
    play_total(start(session), "ben", 200)
    phone = in_history(session, open_phone)
    phone.tap("Who is best", "Wins", "Back", "Undo")
    assert not session.game.is_over
    assert in_history(open_session(folder), open_phone).shows("By wins")


def test_a_watcher_s_switch_is_kept_on_their_own_phone(session, open_phone):
    session.take(read(KEEN_DAD))
    watching = Host(can_score=False, keeps_settings=False)
    phone = in_history(session, open_phone, host=watching, facts={})
    phone.tap("All", "Who is best", "Wins")
    assert (ranked(phone)[0], session.stored.table.by_wins) == ("Dad", False)
    assert {"prefer": {"byWins": True}} in phone.received
    assert not phone.shows("New group")
    again = in_history(session, open_phone, host=watching, facts={})
    again.page_says(facts={"scale": 1}, preferences={"byWins": True})
    assert again.shows("By wins")


def test_one_game_crowns_nobody(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = in_history(session, open_phone)
    assert phone.shows("By skill · too early to say")
    steps = [box for box in phone.controls(ft.Container) if box.height and box.bgcolor]
    steps = [box for box in steps if phone.controls(ft.Text, box)[-1:] and box.padding]
    heights = {
        box.height for box in steps if phone.controls(ft.Text, box)[-1].value in ("1st", "2nd")
    }
    assert len(heights) == 1
    phone.tap("Year", "Who is best")
    assert phone.shows("Too early to say: only 1 finished game.")
    phone.tap("Share")
    assert (phone.shows("Ahead by skill"), phone.shows("Champion")) == (True, False)


def test_a_lucky_guest_is_no_champion_either(session, open_phone):
    games = ["2025-03-01,200,1,", "2025-03-01,1,200,"] * 10 + ["2025-03-02,1,2,200"]
    session.take(read(sheet("|".join(["Date,Ana,Ben,Zed", *games]))))
    phone = in_history(session, open_phone)
    phone.tap("Year", "Share")
    assert phone.shows("Too early to say: Zed has played only 1 game.")
    assert not phone.shows("Champion")


def test_a_leader_whose_page_says_too_few_games_is_no_champion(session, open_phone):
    games = ["2025-03-01,200,1,", "2025-03-01,1,200,"] * 10 + ["2025-03-02,1,2,200"] * 14
    session.take(read(sheet("|".join(["Date,Ana,Ben,Zed", *games]))))
    (phone := in_history(session, open_phone)).tap("Year", "Share")
    assert phone.shows("Too early to say: Zed has played only 14 games.")
    assert not phone.shows("Champion")


def test_a_year_s_picture_has_its_champion_records_rivalry_and_games(session, open_phone):
    session.take(read(KEEN_DAD))
    save_group(session, "Family", "Dad", "Mum")
    phone = in_history(session, open_phone)
    phone.tap("Year", "History: Everyone", "Family", "Share")
    (picture,) = phone.controls(ft.Screenshot)
    drawn = {text.value for text in phone.controls(ft.Text, picture)}
    assert drawn >= {"2025 · Family", "Champion by skill", "Dad", "Longest streak", "30 games"}
    assert drawn >= {"Best rivalry", "11–10", "Dad and Mum"}
    assert "Priya" not in drawn
    assert phone.shows("Best rivalry: Dad leads Mum 11–10")


def test_a_group_narrows_the_games_and_the_arrows_keep_to_them(circles):
    assert (circles.shows("December 2025 · 1 game"), winners(circles)) == (True, ["Ben"])
    assert "Later period" not in dict(circles.buttons())
    circles.tap("Earlier")
    assert (circles.shows("October 2025"), winners(circles)) == (True, ["Ana"])
    assert "Earlier" not in dict(circles.buttons())
    circles.tap("Later period")
    assert winners(circles) == ["Ben"]
    circles.tap("All")
    assert winners(circles) == ["Ben", "Ana"]
    assert "Show older games" not in dict(circles.buttons())
    circles.tap("Who is best")
    assert sorted(ranked(circles)) == ["Ana", "Ben"]
    assert not circles.shows("Dee")


def test_a_group_s_list_follows_a_deleted_game(circles):
    circles.tap(re.compile("Ben won"), "Delete game")
    assert (circles.shows("October 2025"), winners(circles)) == (True, ["Ana"])


def test_a_deleted_group_falls_back_to_everyone(session, circles):
    circles.tap("Earlier")
    session.apply(groups.delete, "family")
    assert (circles.shows("February · 1 game"), winners(circles)) == (True, ["Dee"])
    assert not circles.shows("Everyone")


def test_a_group_s_few_games_are_found_behind_many_others(session, open_phone):
    session.restore(load_backup(many_games(400)))
    session.take(read(sheet("Date,Yan,Zed|2020-01-01,200,1")))
    save_group(session, "Old", "Yan", "Zed")
    phone = in_history(session, open_phone)
    phone.tap("History: Everyone", "Old")
    phone.wait_for("January 2020 · 1 game")
    phone.tap("All")
    phone.wait_for("Yan won")
    assert winners(phone) == ["Yan"]


def test_without_groups_only_the_end_of_the_ranking_mentions_them(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = in_history(session, open_phone)
    assert not phone.shows("Everyone")
    phone.tap("Who is best")
    assert [words for words in phone.words if "group" in words.lower()] == ["New group"]
    phone.tap("New group", "Family", "Ana", "Ben", "Save group")
    assert "Who is best: Family" in dict(phone.buttons())


def test_another_group_is_made_where_groups_are_chosen_and_shown_at_once(circles):
    circles.tap("Who is best")
    assert "New group" in dict(circles.buttons())
    circles.tap("Who is best: Family", "New group", "Work", "Cy", "Dee", "Save group")
    assert "Who is best: Work" in dict(circles.buttons())
    assert ranked(circles) == ["Dee", "Cy"]


def test_no_games_are_claimed_only_of_the_period_and_group_in_view(session, circles):
    save_group(session, "Odd", "Ben", "Dee")
    circles.tap("All", "Who is best", "Who is best: Family", "Odd")
    assert circles.shows("more than half of those who played are members")
    circles.tap("Ben: No finished games with this group")
    assert circles.shows("No finished games with this group")
    circles.tap("Back", "Who is best: Odd", "Everyone", "Month")
    circles.tap("Ben: No finished games in this period")
    assert circles.shows("No finished games in this period")
    assert not circles.shows("yet")


def test_a_tie_break_is_explained_only_where_it_decided_a_place(session, open_phone):
    game = start(session)
    play_total(game, "ana", 200)
    phone = in_history(session, open_phone)
    phone.tap("Who is best")
    assert not phone.shows("break a tie")
    game = start(session)
    play_total(game, "cy", 10)
    play_total(game, "ana", 200)
    assert ranked(phone) == ["Ana", "Cy", "Ben"]
    assert phone.shows("Rounds won break a tie.")


def test_an_only_win_is_not_both_the_widest_and_the_narrowest(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = in_history(session, open_phone)
    phone.tap("Year", "Who is best")
    assert (phone.shows("Widest win"), phone.shows("Narrowest win")) == (True, False)
    play_total(start(session), "ben", 210)
    assert phone.shows("Narrowest win: by 200")


def test_a_game_after_midnight_has_its_evening_s_date_in_records_and_charts(folder, open_phone):
    session = open_session(folder, lambda: datetime.fromisoformat("2026-03-03T01:00+01:00"))
    for _game in range(3):
        play_total(start(session), "ana", 200)
    phone = in_history(session, open_phone)
    phone.tap("Who is best", re.compile("Ana:"))
    assert phone.shows("Biggest round: 200 points. Mon 2 Mar")
    assert phone.shows("from Mon 2 Mar to Mon 2 Mar")


def test_those_with_no_finished_game_are_still_reached(session, open_phone):
    people = [{"id": "a", "name": "Ana"}, {"id": "b", "name": "Ben", "removed": True}]
    backup = {"format": "dos-companion", "version": 3, "players": people, "games": []}
    session.restore(load_backup(json.dumps(backup).encode()))
    phone = in_history(session, open_phone)
    phone.tap("Who is best")
    assert phone.shows("Removed from the list")
    for name in ("Ana", "Ben"):
        phone.tap(f"{name}: No finished games in this period")
        assert type(phone.ui.nav.top).__name__ == "PlayerPage"
        phone.tap("Back")


def test_no_reminder_stands_before_the_first_game(session, open_phone):
    session.take(read(KEEN_DAD))
    names = [name for name, _box in in_history(session, open_phone).buttons()]
    first_game = next(n for n, name in enumerate(names) if " won. " in name)
    assert names.index("No backup yet. Make one?") > first_game


@pytest.mark.parametrize(
    ("hour", "word", "other"),
    [(11, "Today", "Tonight"), (17, "Tonight", "Today"), (2, "Tonight", "Today")],
)
def test_tonight_is_not_said_by_day(folder, open_phone, hour, word, other):
    now = datetime.fromisoformat(f"2026-03-02T{hour:02}:00+01:00")
    session = open_session(folder, lambda: now)
    play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.tap("Rematch")
    assert phone.shows(f"{word}: Ana 1")
    phone.go_to(HISTORY)
    phone.tap(word)
    assert (phone.shows(f"{word} · 1 game"), phone.shows(other)) == (True, False)
