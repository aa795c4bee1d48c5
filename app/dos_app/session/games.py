"""Starting, changing, ending and deleting games, with undo."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session.core import Core, verb
from dos_rules import Game, HouseRules
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import MAX_TARGET, PlayerId
from dos_storage.model import Draft, Player


@dataclass(frozen=True)
class Change:
    before: Game
    after: Game


@dataclass(frozen=True)
class Deleted:
    game: Game
    drafts: tuple[Draft, ...]
    was_current: bool


def new_id(kind: str) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    return f"{kind}-{os.urandom(8).hex()}"


@dataclass
class _Steps:
    """Each step holds both ends, so one that another process has overtaken no longer applies."""

    done: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)


class Games(Core):
    @cached_property
    def _steps(self) -> defaultdict[str | None, _Steps]:
        return defaultdict(_Steps)

    @property
    def can_undo(self) -> bool:
        return self._undo_step() is not None

    @property
    def can_redo(self) -> bool:
        undone = self._steps[self.table.game_id].undone
        return bool(undone) and undone[-1].before == self.game

    @verb
    def start_game(
        self,
        players: Sequence[Player],
        first_dealer: PlayerId,
        rules: HouseRules,
        starting_scores: Mapping[PlayerId, int] | None = None,
    ) -> None:
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise Refusal(_("DOS takes two to four players."))
        scores = {player: score for player, score in (starting_scores or {}).items() if score}
        check_target(rules.target, max(scores.values(), default=0))
        seats = tuple(player.id for player in players)
        if twice := self.roster.seated_twice(seats):  # merged since they were seated
            name = self.roster.name(twice[0])
            raise Refusal(_("{name} is already at this table.").format(name=name))
        self._remember(players)
        self._begin(Game(new_id("g"), self._started(), seats, first_dealer, rules, (), scores))

    @verb
    def rematch(self, game: Game) -> None:
        person = self.roster.person
        self._begin(
            Game(
                new_id("g"),
                self._started(),
                tuple(map(person, game.seats)),
                person(game.dealers[-1]),
                replace(game.rules, target=game.raised_from or game.rules.target),
                sitting_out=frozenset(map(person, game.sitting_out)),
            )
        )

    @verb
    def resume(self, game_id: str) -> None:
        if game_id != self.table.game_id and self.find_game(game_id):
            self.table = self._writer().leave_game(self.table, game_id, self.roster)

    @verb
    def set_target(self, target: int) -> Change:
        game = self._current()
        check_target(target, max(game.totals.values()))
        return self._change(game, game.with_target(target))

    @verb
    def end_early(self, ended: bool = True) -> Change:
        game = self._current()
        if ended:
            self._check_between_rounds(game)
        return self._change(game, replace(game, ended_early=ended))

    @verb
    def undo(self) -> Change | None:
        if step := self._undo_step():
            self._put(step.before)
            steps = self._steps[step.after.id]
            del steps.done[-1:]
            steps.undone.append(step)
        return step and Change(step.after, step.before)

    @verb
    def redo(self) -> Change | None:
        if not self.can_redo:
            return None
        steps = self._steps[self.table.game_id]
        self._put(steps.undone[-1].after)
        steps.done.append(steps.undone.pop())
        return steps.done[-1]

    @verb
    def take_back(self, change: Change) -> None:
        """Undo one change to any game, unless the game has moved on since."""
        if self.find_game(change.after.id) != change.after:
            raise Refusal(_("The game has changed since, so that cannot be undone."))
        self._change(change.after, change.before)

    @verb
    def delete_game(self, game_id: str) -> Deleted | None:
        game = self.find_game(game_id)
        if game is None:
            return None
        self._writer().delete_game(game_id)
        drafts = tuple(draft for draft in self.table.drafts if draft.game_id == game_id)
        self.table = self.table.with_drafts(d for d in self.table.drafts if d not in drafts)
        if was_current := game_id == self.table.game_id:
            self.table = replace(self.table, game_id=None, blank=None)
        return Deleted(game, drafts, was_current)

    @verb
    def undelete(self, deleted: Deleted) -> None:
        if self.find_game(deleted.game.id) is None:
            self._writer().save_games([deleted.game], self.roster)
            self.table = replace(self.table, drafts=(*deleted.drafts, *self.table.drafts))
        if deleted.was_current and self.game is None:
            self.table = replace(self.table, game_id=deleted.game.id)

    def _started(self) -> datetime:
        return self.now().replace(microsecond=0)

    def _remember(self, players: Sequence[Player]) -> None:
        """Put these players on the list, as the most recent."""
        known = dict(self.roster.players)
        for player in players:
            known[player.id] = replace(known.pop(player.id, player), removed=False)
        self._save_roster(replace(self.roster, players=known))

    def _begin(self, game: Game) -> None:
        table = self._writer().leave_game(self.table, game.id, self.roster)
        if not game.is_blank:
            self._writer().save_games([game], self.roster)
        self.table = replace(table, blank=game if game.is_blank else None)

    def _undo_step(self) -> Change | None:
        game, done = self.game, self._steps[self.table.game_id].done
        if done and done[-1].after == game:
            return done[-1]
        # After a restart the steps are gone, and what came last can still be taken back.
        if game and game.ended_early:
            return Change(replace(game, ended_early=False), game)
        if game and game.rounds:
            return Change(game.without_round(len(game.rounds) - 1), game)
        return None

    def _change(self, before: Game, after: Game) -> Change:
        change = Change(before, after)
        if after != before:
            self._put(after)
            self._steps[after.id] = _Steps([*self._steps[after.id].done[-199:], change])
        return change

    def _put(self, game: Game) -> None:
        waiting = (draft for draft in self.table.unsaved if draft.game_id == game.id)
        if not all(draft.fitted(game) for draft in waiting):
            raise Refusal(_("Save or discard the half-entered round first."))
        store = self._writer()
        is_current = game.id == self.table.game_id
        table = self.table.fitted(game)
        if is_current and game.is_blank:
            # The table takes the game before its shelf lets go of it.
            table = replace(table, blank=game)
            store.save_table(table)
            store.delete_game(game.id)
        else:
            store.save_games([game], self.roster)
            table = replace(table, blank=None) if is_current else table
        self.table = table

    def _check_between_rounds(self, game: Game) -> None:
        if (draft := self.table.draft(game.id)) and draft.has_work:
            raise Refusal(_("Save or discard the half-entered round first."))


def check_target(target: int, top_score: int) -> None:
    if not 1 <= target <= MAX_TARGET:
        raise Refusal(_("The target must be from 1 to {most}.").format(most=MAX_TARGET))
    if target <= top_score:
        raise Refusal(_("The target must be above the top score, {score}.").format(score=top_score))
