"""One import, from the file as it was read to the games being stored."""

from dataclasses import replace

from dos_app.session.session import Session
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.disk.shelving import pack
from dos_storage.exchange.incoming import Incoming
from dos_storage.merge.people import People
from dos_storage.merge.plan import Plan, Survey, plan_import, state_of, survey
from dos_storage.merge.restore import Restored
from dos_storage.model.change import Bookkeeping, Edit, NewShelves
from dos_storage.work import Work, finish


class Import:
    """Plans an import, takes the user's answers about who is who, and stores the games."""

    def __init__(
        self,
        incoming: Incoming,
        *,
        same_names: bool = True,
        take_theirs: bool = False,
        stray_shelf: str | None = None,
    ) -> None:
        """Without `same_names`, a backup's ids alone say who is who."""
        self.incoming = incoming
        self.answers: dict[PlayerId, PlayerId | None] = {}
        self.plan: Plan | None = None
        self._same_names, self._take_theirs, self._stray = same_names, take_theirs, stray_shelf
        self._chosen: dict[PlayerId, PlayerId | None] = {}
        self._survey: Survey | None = None
        self._packed = NewShelves()

    @property
    def people(self) -> People:
        assert self._survey, "not planned yet"
        return self._survey.people

    def is_current(self, stored: StoreReader) -> bool:
        return bool(self.plan and self._survey and self._survey.version == state_of(stored))

    def answer(self, player: PlayerId, stored_player: PlayerId | None) -> None:
        self.people.check(self.answers | {player: stored_player}, player)
        self._chosen[player] = self.answers[player] = stored_player
        self.plan = None

    def planning(self, stored: StoreReader) -> Work[Plan]:
        self.plan, self._packed = None, NewShelves()
        if self._survey is None or self._survey.version != state_of(stored):
            self._survey = yield from survey(stored, self.incoming)
        known = stored.roster.players
        self._chosen = {
            p: other for p, other in self._chosen.items() if not other or other in known
        }
        self.answers = self.people.proposed(self._same_names) | self._chosen
        self.plan = yield from plan_import(
            stored,
            self.incoming,
            self._survey,
            self.answers,
            were_asked=self._same_names,
            take_theirs=self._take_theirs,
        )
        return self.plan

    def packing(self) -> Work[None]:
        """Do most of the work of storing the plan, before the folder is locked."""
        assert self.plan
        assert self._survey
        games = (game for game in self.plan.change.games.values() if game)
        new = [game for game in games if game.id not in self._survey.games]
        self._packed = yield from pack(new, self.plan.roster)

    def store(self, session: Session) -> Restored:
        def change(stored: StoreReader) -> Edit:
            if not self.is_current(stored) or stored.warnings:  # a read may have failed
                finish(self.planning(stored))
            assert self.plan
            dismissed = Bookkeeping(dismissed=(self._stray,) if self._stray else ())
            return replace(self.plan.change, bookkeeping=dismissed, new_shelves=self._packed)

        try:
            session.apply(change)
        except BaseException:
            self._survey = None
            raise
        assert self.plan
        return self.plan.result
