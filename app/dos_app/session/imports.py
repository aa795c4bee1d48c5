"""One import, from the file as it was read to the games being stored."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from dos_app.session.session import Session
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.disk.shelving import pack
from dos_storage.exchange.incoming import Incoming, Options
from dos_storage.merge.half_entered import DraftVerdict
from dos_storage.merge.people import People
from dos_storage.merge.plan import Plan, Survey, plan_import, state_of, survey
from dos_storage.merge.read_before import as_read_before
from dos_storage.merge.verdicts import Choice, Restored, Verdict, Wishes
from dos_storage.model.change import Bookkeeping, Edit, NewShelves
from dos_storage.work import Work, finish


class Import:
    """Plans an import, takes the user's answers about its people and games, and stores it."""

    def __init__(
        self, incoming: Incoming, wishes: Wishes, now: datetime, stray_shelf: str | None = None
    ) -> None:
        """The user's answers are added to `wishes`, so they last if the file is read again."""
        self.incoming = incoming
        self.answers: dict[PlayerId, PlayerId | None] = {}
        self.plan: Plan | None = None
        self._wishes, self._now, self._stray = wishes, now, stray_shelf
        self._survey: Survey | None = None
        self._packed = NewShelves()

    @property
    def people(self) -> People:
        assert self._survey, "not planned yet"
        return self._survey.people

    def is_current(self, stored: StoreReader) -> bool:
        return bool(self.plan and self._survey and self._survey.version == state_of(stored))

    def answer(self, player: PlayerId, stored_player: PlayerId | None) -> None:
        self.people.check(self.answers | {player: stored_player}, [player])
        self._wishes.people.pop(player, None)  # the latest answer is checked last
        self._wishes.people[player] = self.answers[player] = stored_player
        self.plan = None

    def choose(self, verdicts: Iterable[Verdict], choice: Choice) -> None:
        self._wishes.by_game |= {(verdict.key, verdict.status): choice for verdict in verdicts}
        self.plan = None

    def choose_cards(self, verdict: DraftVerdict, take_theirs: bool) -> None:
        self._wishes.drafts[verdict.slot] = take_theirs
        self.plan = None

    def choose_table(self, switch: bool) -> None:
        """Say whether the file's game takes the table from one that is under way."""
        self._wishes.switch = switch
        self.plan = None

    def choice_for(self, verdict: Verdict) -> Choice:
        """What is chosen for a game now, even before the import has been planned again."""
        return self._wishes.by_game.get((verdict.key, verdict.status), verdict.choice)

    def planning(self, stored: StoreReader) -> Work[Plan]:
        self.plan, self._packed, wishes = None, NewShelves(), self._wishes
        if self._survey is None or self._survey.version != state_of(stored):
            self._survey = yield from survey(stored, self.incoming)
        known, proposed = stored.roster.players, self.people.proposed(wishes.same_names)
        wishes.people = {p: to for p, to in wishes.people.items() if to is None or to in known}
        self.answers = proposed | {p: to for p, to in wishes.people.items() if p in proposed}
        self.plan = yield from plan_import(
            stored, self.incoming, self._survey, self.answers, wishes, self._now
        )
        return self.plan

    def as_read_before(self) -> Options | None:
        """The options with which the file should be read again, if any."""
        assert self.plan
        return as_read_before(self.incoming, self.answers, self.plan)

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
