"""The changes between rounds: who deals, who joins, and who sits out."""

from dos_app.session.games import (
    between_rounds,
    check_seated_once,
    edit,
    on_table,
    with_players_seated,
)
from dos_app.session.typed import same_name
from dos_rules import Game, changes
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId
from dos_rules.variants import advantage
from dos_storage import StoreReader
from dos_storage.model.change import Edit, StepKind
from dos_storage.model.players import Player


def set_dealer(stored: StoreReader, game_id: str, player: PlayerId) -> Edit:
    game = on_table(stored, game_id)
    changed = changes.set_dealer(game, player)
    name = stored.roster.label(player)
    return Edit() if changed == game else edit(StepKind.DEALER, changed, name=name)


def level_score(game: Game) -> int:
    """What a latecomer starts on: 0, unless that would put them ahead of whoever is last."""
    last = 0 if game.is_over else changes.latecomer_score(game)
    return last if advantage(last, game.rules) < 0 else 0


def join(
    stored: StoreReader,
    game_id: str,
    player: Player,
    after: PlayerId,
    score: int,
    partner: PlayerId | None = None,
) -> Edit:
    game = between_rounds(stored, game_id)
    check_seated_once(stored, [*game.seats, player.id])
    roster = stored.roster
    is_new = player.id not in roster.players
    if is_new and any(same_name(player.name, roster.name(seat)) for seat in game.seats):
        raise ChangeError(ChangeProblem.SEATED_TWICE, name=player.name)
    joined = changes.join(game, player.id, after, score, partner)
    change = edit(StepKind.JOIN, joined, name=player.name if is_new else roster.label(player.id))
    return with_players_seated(stored, [player], change, game.seats)


def sit_out(stored: StoreReader, game_id: str, player: PlayerId, out: bool = True) -> Edit:
    game = between_rounds(stored, game_id)
    changed = changes.sit_out(game, player, out)
    kind = StepKind.SIT_OUT if out else StepKind.COME_BACK
    return Edit() if changed == game else edit(kind, changed, name=stored.roster.label(player))
