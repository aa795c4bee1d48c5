"""Giving, correcting and taking back penalties and bonuses.

`helps` is above 0 for a bonus and below 0 for a penalty, whichever way the game is won.
"""

from dataclasses import replace

from dos_app.session.games import edit, find, on_table
from dos_rules import Adjustment, changes
from dos_rules.names import clean_name
from dos_rules.scoring import PlayerId
from dos_rules.variants import advantage
from dos_storage import StoreReader
from dos_storage.model.change import Edit, StepKind


def give(stored: StoreReader, game_id: str, player: PlayerId, helps: int, reason: str) -> Edit:
    game = on_table(stored, game_id)
    after = changes.add_adjustment(game, player, advantage(helps, game.rules), clean_name(reason))
    kind = StepKind.BONUS if helps > 0 else StepKind.PENALTY
    return edit(kind, after, name=stored.roster.label(player))


def correct(
    stored: StoreReader, game_id: str, old: Adjustment, player: PlayerId, helps: int, reason: str
) -> Edit:
    game = find(stored, game_id)
    points = advantage(helps, game.rules)
    new = replace(old, player=player, points=points, reason=clean_name(reason))
    after = changes.correct_adjustment(game, old, new)
    return Edit() if after == game else edit(StepKind.GAME_CORRECTED, after)


def delete(stored: StoreReader, game_id: str, old: Adjustment) -> Edit:
    after = changes.correct_adjustment(find(stored, game_id), old, None)
    return edit(StepKind.GAME_CORRECTED, after)
