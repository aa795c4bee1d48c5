"""Works out who each name in a file is, and remembers the user's answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.names import plain_name
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.formats.unknown_fields import pack_unknown, unpack_unknown
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player, Roster

# For each of the file's people, a stored player, or None for a player of their own.
Answers = Mapping[PlayerId, PlayerId | None]


class _Merges:
    """Joins players into people, but never two who have shared a table."""

    def __init__(self, tables: Sequence[Sequence[PlayerId]]) -> None:
        self._tables = tables
        self._into: dict[PlayerId, PlayerId] = {}
        self._sat_at = defaultdict[PlayerId, set[int]](set)  # by person
        for number, seats in enumerate(tables):
            for seat in seats:
                self._sat_at[seat].add(number)

    def join(self, one: PlayerId, other: PlayerId) -> PlayerId | None:
        """Join the two. If they have shared a table, give the seat that `other` had there."""
        one, other = self._person(one), self._person(other)
        if one == other:
            return None
        if shared := self._sat_at[one] & self._sat_at[other]:
            return next(seat for seat in self._tables[min(shared)] if self._person(seat) == other)
        self.insist(one, other)
        return None

    def insist(self, one: PlayerId, other: PlayerId) -> None:
        """Join the two, whatever tables they have shared."""
        one, other = self._person(one), self._person(other)
        if one != other:
            self._into[one] = other
            self._sat_at[other] |= self._sat_at.pop(one, set())

    def _person(self, player: PlayerId) -> PlayerId:
        while player in self._into:
            player = self._into[player]
        return player


class People:
    """Matches a file's players to the stored ones. Two who shared a table never match one."""

    def __init__(self, ours: Roster, incoming: Incoming, tables: Iterable[Sequence[PlayerId]]):
        """`tables` are the seats of the stored games."""
        self._ours, self._theirs = ours, incoming.backup.roster
        self._is_backup = incoming.source is Source.BACKUP
        seats = {game.seats for game in incoming.backup.games}
        self._tables = list(seats.union(map(tuple, tables)) if self._is_backup else seats)
        self._by_name: defaultdict[str, list[Player]] = defaultdict(list)
        for player in ours.people:
            self._by_name[plain_name(player.name)].append(player)
        unknown = (p for p in self._theirs.players.values() if p.id not in ours.players)
        self._both = ours.with_players(unknown)

    def name(self, player: PlayerId) -> str:
        """As the file has it."""
        known = self._theirs.players.get(player) or self._ours.players[player]
        return known.name if known.merged_into else self._theirs.labels.get(player, known.name)

    def can_be_new(self, player: PlayerId) -> bool:
        known = self._ours.players.get(player) if self._is_backup else None
        return known is None or known.merged_into is not None

    def proposed(self, same_names: bool = True) -> dict[PlayerId, PlayerId | None]:
        """The likely answers. Without `same_names`, only a backup's ids decide them."""
        heads = [player for player in self._theirs.players.values() if not player.merged_into]
        if self._is_backup:
            answers = {
                p.id: self._ours.person(p.id) if self._is_known(p.id) else None for p in heads
            }
            new = [player for player in heads if not self._is_known(player.id)]
            guesses = [*self._merged_there(same_names), *self._remembered(new, same_names)]
            guesses += self._namesakes() if same_names else ()
        else:
            answers = dict.fromkeys(player.id for player in heads)
            guesses = [*self._remembered(heads), *self._named_alike(heads)]
        merges, guessed = self._merges_apart_from({}), set()
        for known in self._ours.players.values() if self._is_backup else ():
            # Our merges hold even if a game of the file seats the two apart, as it may be left out.
            merges.insist(known.id, self._ours.person(known.id))
        for player, other in guesses:
            if player not in guessed and merges.join(player, self._stored(other)) is None:
                answers[player] = other
                guessed.add(player)
        return answers

    def unsure(self, answers: Answers) -> list[str]:
        """The names of a sheet that several stored players have."""
        remembered = dict(self._remembered(list(self._theirs.players.values())))
        names = (self.name(p) for p in answers if not self._is_backup and p not in remembered)
        return [name for name in names if len(self._by_name[plain_name(name)]) > 1]

    def is_settled(self, player: PlayerId, answer: PlayerId | None) -> bool:
        """Whether this answer for a backup's player is no guess, so that nobody need check it.

        It is if this device has them already under any of their ids, or has nobody at all.
        """
        ours, theirs = self._ours, self._theirs
        ids = [one for one in theirs.players if theirs.person(one) == player]
        known = {ours.person(one) for one in ids if self._is_known(one)}
        return known == {answer} or not ours.people

    def check(self, answers: Answers, chosen: Sequence[PlayerId]) -> None:
        """Refuse the user's answers for the `chosen` players, if one would seat a person twice."""
        merges = self._merges_apart_from(answers)
        for player in [*(player for player in answers if player not in chosen), *chosen]:
            if other := answers[player]:
                if other not in self._ours.players:
                    raise ChangeError(ChangeProblem.PLAYER_GONE)
                met = merges.join(player, self._stored(other))
                if met and player in chosen:
                    name = (self._both if self._is_backup else self._theirs).players[met].name
                    raise ChangeError(
                        ChangeProblem.SHARED_A_TABLE, one=self.name(player), other=name
                    )

    def joined(self, answers: Answers, were_asked: bool) -> Roster:
        """The roster after a backup, with each of its players merged into their match."""
        players, proposed = dict(self._both.players), self.proposed()
        roster = replace(self._both, players=players)  # it follows each answer as it is applied
        for player, other in answers.items():
            old = roster.players[player]
            into = other and roster.person(other)
            if into == player or into == roster.person(player):
                new = old
            else:
                new = replace(old, merged_into=into)
            if proposed.get(player) not in (other, None, player) and not new.merged_into:
                new = replace(new, separated=were_asked, namesake=not were_asked)
            elif new.merged_into != old.merged_into:
                new = replace(new, separated=not new.merged_into, namesake=False)
            players[player] = new
        for theirs in (p for p in self._theirs.players.values() if p.unknown_fields):
            ours = players[theirs.id]
            fields = unpack_unknown(theirs.unknown_fields) | unpack_unknown(ours.unknown_fields)
            players[theirs.id] = replace(ours, unknown_fields=pack_unknown(fields))
        return roster

    def seats(self, answers: Answers) -> dict[PlayerId, PlayerId]:
        """The id under which each of a sheet's players is stored in its games."""
        return {
            player: other or (new_id("p") if player in self._ours.players else player)
            for player, other in answers.items()
        }

    def remembering(self, seats: Mapping[PlayerId, PlayerId]) -> Roster:
        """The roster after a sheet. It notes each answer, so that a rename does not undo it."""
        players = {
            p.id: replace(p, known_as=tuple(k for k in p.known_as if seats.get(k, p.id) == p.id))
            for p in self._ours.players.values()
        }
        for theirs, seat in seats.items():
            player = players.get(seat) or Player(seat, self._theirs.name(theirs))
            if theirs not in (seat, *player.known_as):
                player = replace(player, known_as=(*player.known_as, theirs))
            players[seat] = player
        return replace(self._ours, players=players)

    def _is_known(self, player: PlayerId) -> bool:
        return player in self._ours.players

    def _merged_there(self, also_known: bool) -> Iterable[tuple[PlayerId, PlayerId]]:
        """The matches that the other device's own merges have already settled."""
        ours = self._ours
        for alias in self._theirs.players.values():
            if alias.merged_into and self._is_known(alias.id):
                head, here = self._theirs.person(alias.id), ours.person(alias.id)
                if not self._is_known(head):
                    yield head, here
                elif also_known:
                    both = {here, person := ours.person(head)}
                    if len(both) == 2 and not any(ours.players[one].separated for one in both):
                        yield here, person

    def _namesakes(self) -> Iterable[tuple[PlayerId, PlayerId]]:
        ours, theirs = self._ours, self._theirs
        in_file = {ours.person(player) for player in theirs.players}
        count = Counter(plain_name(player.name) for player in theirs.people)
        for player in theirs.people:
            known, name = ours.players.get(player.id), plain_name(player.name)
            found = [other.id for other in self._by_name[name][:3] if other.id != player.id]
            is_open = known is None or (known.namesake and not known.merged_into)
            if is_open and count[name] == len(found) == 1 and found[0] not in in_file:
                yield player.id, found[0]

    def _remembered(
        self, heads: list[Player], by_any_id: bool = True
    ) -> Iterable[tuple[PlayerId, PlayerId]]:
        """The earlier answers for these players, or with `by_any_id` for the names they go by."""
        ours = self._ours
        known = {p: p for p in ours.players}
        known |= {other: p.id for p in reversed([*ours.players.values()]) for other in p.known_as}
        ids = ((p.id, one) for p in heads for one in (p.id, *(p.known_as if by_any_id else ())))
        return [(player, ours.person(known[one])) for player, one in ids if one in known]

    def _named_alike(self, heads: list[Player]) -> Iterable[tuple[PlayerId, PlayerId]]:
        """Match by the label, as in "Sam (2)", or by the name of someone who was merged."""
        ours = self._ours
        known = {plain_name(p.name): ours.person(p.id) for p in ours.players.values()}
        known |= {plain_name(label): player for player, label in ours.labels.items()}
        return [(p.id, known[name]) for p in heads if (name := plain_name(p.name)) in known]

    def _stored(self, player: PlayerId) -> PlayerId:
        """A stored player's name among `_Merges`. A sheet's player may have the same id."""
        return player if self._is_backup else f"stored {player}"

    def _merges_apart_from(self, answers: Answers) -> _Merges:
        """The merges that are made already, other than those that these answers replace."""
        merges = _Merges(self._tables)
        for player in self._both.players.values() if self._is_backup else ():
            if player.merged_into and player.id not in answers:
                merges.join(player.id, player.merged_into)
        return merges
