"""The game in progress as plain data, which early-scores.js shows while the app starts."""

from dos_app.i18n import speaking
from dos_app.ui.widgets.look import GLYPHS, TROPHY
from dos_app.words.direction import left_to_right
from dos_app.words.games import round_name
from dos_app.words.house_rules import over_the_scores
from dos_app.words.standings import not_saved_yet, standings
from dos_rules import Game
from dos_storage import StoreReader
from dos_storage.model.players import Settings


def early_scores(
    stored: StoreReader, language: str, can_score: bool = True
) -> dict[str, dict[str, object]] | None:
    """The scores under their language, as the web page shows only its own. None with no game."""
    if stored.game is None or stored.game.is_over:
        return None
    with speaking(language):
        return {language: _in_one_language(stored, stored.game, can_score)}


def _in_one_language(stored: StoreReader, game: Game, can_score: bool) -> dict[str, object]:
    subtitle, rules = over_the_scores(game)
    return {
        "title": round_name(len(game.rounds) + 1),
        "goal": subtitle,
        "rules": rules,
        "begun": bool(game.rounds),
        "canScore": can_score,
        "halfEntered": half_entered(stored, game, can_score),
        "teams": [[game.seats.index(seat) for seat in team] for team in game.teams],
        "players": [
            {
                "name": left_to_right(player.short_name),
                "side": left_to_right(player.side_name),
                "color": player.token.color,
                "face": GLYPHS[player.token.face],
                "trophy": TROPHY if player.leads else "",
                "total": player.total,
                "progress": player.progress,
                "distance": player.distance,
                "role": player.role,
                "deals": player.deals,
                "sitsOut": player.sits_out,
            }
            for player in standings(game, stored.roster)
        ],
    }


def half_entered(stored: StoreReader, game: Game, can_score: bool) -> list[str]:
    """The reminders of unsaved rounds, which are all that a card tap changes here."""
    waiting = stored.table.waiting_in(game.id, with_open=not can_score)
    return [left_to_right(not_saved_yet(draft, game, stored.roster)) for draft in waiting]


def page_preferences(settings: Settings) -> dict[str, object]:
    return {"language": settings.language, "textSize": settings.text_size}
