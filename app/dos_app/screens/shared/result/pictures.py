"""Puts together a game's picture and text, and opens the screen that shares them."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.result.chart import race_chart
from dos_app.screens.shared.result.finish import award_list, final_scores, hero
from dos_app.screens.shared.result.news import GameNews
from dos_app.screens.shared.result.share import SharePicture
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, centered, remark, unbroken
from dos_app.ui.widgets.buttons import menu_row, only_gesture
from dos_app.words.dates import day_of
from dos_app.words.games import as_text, kind_of_game, remarks, result
from dos_app.words.house_rules import goal
from dos_app.words.names import names_of
from dos_rules import Game
from dos_storage.exchange.bg_stats.link import bg_stats_link


def share_game(ui: Ui, game: Game) -> None:
    roster, news = ui.stored.roster, GameNews(ui)
    news.update(game)
    names = names_of(game.seats, roster)

    def picture(width: float) -> list[ft.Control | None]:
        unfinished = centered(result(game, names), 26, weight=BOLD)
        about = ["DOS", day_of(game.started), goal(game.stated_rules), *kind_of_game(game)]
        return [
            centered(unbroken(" · ".join(dict.fromkeys(about))), 14, weight=BOLD),
            hero(game, roster, is_large=True) if game.is_over else unfinished,
            race_chart(game, roster, width) if game.rounds else None,
            final_scores(game, roster),
            award_list(game, roster, news.records),
            *map(remark, remarks(game, names)),
        ]

    def to_bg_stats() -> ft.Control | None:
        link, about = bg_stats_link(game, roster), _("Opens that app, with this game filled in")
        title, gesture = _("Send to BG Stats"), ft.OpenUrl(link)
        return menu_row(ft.Icons.OPEN_IN_NEW, title, only_gesture, about, gesture=gesture)

    more = to_bg_stats if game.is_over else lambda: None
    ui.nav.open(SharePicture(ui, picture, as_text(game, names, ui.now()), more, news.until_counted))
