"""Who sits at the table between rounds, and who deals."""

from dataclasses import replace

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session.core import verb
from dos_app.session.games import Change, Games
from dos_app.session.typed import check_score, clean_name
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.model import Player


class Seats(Games):
    @verb
    def set_dealer(self, player: PlayerId) -> Change:
        game = self._current()
        if player not in game.playing or player == game.dealers[-1]:
            return Change(game, game)
        if game.rounds:
            return self._change(game, replace(game, next_dealer=player))
        return self._change(game, replace(game, first_dealer=player, next_dealer=None))

    @verb
    def join(self, player: Player, after: PlayerId, score: int = 0) -> Change:
        game = self._current()
        self._check_between_rounds(game)
        if len(game.seats) >= MAX_PLAYERS:
            raise Refusal(_("All four seats are taken."))
        clean_name(player.name, [self.roster.name(seat) for seat in game.seats])
        check_score(score, game.rules.target)
        after = after if after in game.seats else game.seats[-1]
        self._remember([player])
        return self._change(game, game.with_latecomer(player.id, after, score))

    @verb
    def sit_out(self, player: PlayerId, out: bool = True) -> Change:
        game = self._current()
        self._check_between_rounds(game)
        sitting_out = game.sitting_out | {player} if out else game.sitting_out - {player}
        if len(game.present(sitting_out)) < MIN_PLAYERS:
            raise Refusal(_("At least two players must stay in the game."))
        return self._change(game, replace(game, sitting_out=sitting_out))
