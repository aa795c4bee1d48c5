"""The link that hands a finished game to the BG Stats app."""

import json
from datetime import UTC
from urllib.parse import quote

from dos_rules import Game
from dos_rules.variants import scoring_of
from dos_storage.model.players import Roster

BGG_ID = 246701  # DOS, on BoardGameGeek
SECOND_EDITION = "DOS Second Edition"
_TITLES: dict[int, dict[str, object]] = {
    1: {"name": "DOS", "sourceGameId": "dos", "bggId": BGG_ID},
    2: {"name": SECOND_EDITION, "sourceGameId": "dos-second-edition"},  # its number is not known
}
_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(game: Game, roster: Roster) -> str:
    """Every boolean is sent, as BG Stats refuses a play that lacks one."""
    opener = game.rounds and game.first_present(
        game.clockwise_from(game.dealers[0])[0], game.rounds[0].absent
    )
    totals = game.known_totals
    play = {
        "sourceName": "DOS Companion",
        "sourcePlayId": game.id,
        "playDate": f"{game.started.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": game.minutes or 0,
        "comments": game.note,
        "game": {
            **_TITLES[game.rules.edition],
            "highestWins": scoring_of(game.rules).highest_wins,
            "noPoints": not totals,
        },
        "players": [
            {
                "name": roster.label(seat),
                "sourcePlayerId": roster.person(seat),
                **({"score": totals[seat]} if seat in totals else {}),
                "winner": seat in (game.leaders if game.named_winners else game.winners),
                **(
                    {"team": f"Team {game.teams.index(game.side_of[seat]) + 1}"}
                    if game.teams
                    else {}
                ),
                "startPlayer": seat == opener,
            }
            for seat in game.taking_part or game.seats
        ],
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
