"""The game in progress as plain data, which the page shows while the app starts."""

from dos_app.words.games import names_of
from dos_storage import Stored
from dos_storage.model import Settings


def game_preview(stored: Stored, can_score: bool = True) -> dict[str, object] | None:
    """Read by assets/web/preview.js, which puts it in the visitor's language."""
    game = stored.game
    if game is None or game.is_over:
        return None
    names = names_of(game.seats, stored.roster)
    roles = {game.plays_first: "playsFirst", game.dealer: "deals"}
    roles |= dict.fromkeys(game.sitting_out, "sittingOut")
    return {
        "round": len(game.rounds) + 1,
        "target": game.rules.target,
        "canScore": can_score,
        "players": [
            {"name": names[seat], "total": game.totals[seat], "role": roles.get(seat)}
            for seat in game.seats
        ],
        "unsaved": [
            {
                "name": names[draft.round.winner],
                "points": draft.result.points(game.rules),
                "number": None if draft.index is None else draft.index + 1,
            }
            for draft in stored.table.waiting_in(game.id, with_open=not can_score)
        ],
    }


def page_preferences(settings: Settings) -> dict[str, object]:
    return {"language": settings.language, "textSize": settings.text_size}
