"""Starting, resuming, ending and deleting games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from dos_rules import Game, HouseRules, changes
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import advantage, for_new_game, usual_rules
from dos_storage import StoreReader
from dos_storage.model import subjects
from dos_storage.model.change import NO_GAME, Bookkeeping, Edit, Step, StepKind, Steps
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player, Roster
from dos_storage.model.table import Deleted, Gone
from dos_storage.model.tokens import Token, least_used, told_apart
from dos_storage.writing.outcome import check_different_people
from dos_storage.writing.switching import put_on_table

DELETED_DAYS = 30


def start(
    stored: StoreReader,
    players: Sequence[Player],
    first_dealer: PlayerId,
    rules: HouseRules,
    starting_scores: Mapping[PlayerId, int],
    now: datetime,
    teams: Sequence[Side] = (),
    head_starts: Mapping[PlayerId, int] | None = None,
) -> Edit:
    """Start a game. `head_starts` are given as advantages, whichever way the game is won."""
    seats = [player.id for player in players]
    check_seated_once(stored, seats)
    rules = for_new_game(rules)
    added = {seat: advantage(points, rules) for seat, points in (head_starts or {}).items()}
    game = changes.new_game(
        new_id("g"), _started(now), seats, first_dealer, rules, starting_scores, teams, added
    )
    change = with_players_seated(stored, players, with_new_game(StepKind.NEW_GAME, game))
    if stored.table.game_id is None and stored.steps == Steps():  # there is nothing to go back to
        change = replace(change, step=None)
    return put_on_table(stored, game.id, change)


def rematch(stored: StoreReader, game_id: str, now: datetime) -> Edit:
    game = find(stored, game_id)
    check_different_people(game, stored.roster)
    people = [stored.roster.person(seat) for seat in game.seats]
    again = changes.rematch(game, new_id("g"), _started(now), people)
    change = put_on_table(stored, again.id, with_new_game(StepKind.REMATCH, again))
    return replace(change, depends_on=(subjects.game(game_id), *change.written))


def resume(stored: StoreReader, game_id: str) -> Edit:
    game = find(stored, game_id)
    if game_id == stored.table.game_id:
        return Edit()
    return put_on_table(stored, game_id, Edit(Step(StepKind.RESUME, game.id, game.started)))


def set_target(stored: StoreReader, game_id: str, target: int) -> Edit:
    """Change the target. A finished game then plays on, and comes back to the table."""
    game = find(stored, game_id)
    return _with_new_end(stored, game, changes.set_target(game, target))


def set_rounds(stored: StoreReader, game_id: str, rounds: int) -> Edit:
    game = find(stored, game_id)
    return _with_new_end(stored, game, changes.set_rounds(game, rounds))


def _with_new_end(stored: StoreReader, game: Game, changed: Game) -> Edit:
    if changed == game:
        return Edit()
    kind = StepKind.PLAY_ON if game.is_over else StepKind.TARGET
    return put_on_table(stored, game.id, edit(kind, changed))


def reopen(stored: StoreReader, game_id: str) -> Edit:
    """Play on with a game that was ended early."""
    game = find(stored, game_id)
    if not game.is_over:
        return resume(stored, game_id)
    return put_on_table(stored, game_id, edit(StepKind.PLAY_ON, changes.reopen(game)))


def end_early(stored: StoreReader, game_id: str) -> Edit:
    return edit(StepKind.END, changes.end_early(between_rounds(stored, game_id)))


def delete(stored: StoreReader, game_id: str, now: datetime) -> Edit:
    game = find(stored, game_id)
    drafts = tuple(draft for draft in stored.table.half_entered if draft.game_id == game_id)
    return Edit(
        Step(StepKind.GAME_DELETED, game.id, game.started),
        games={game_id: None},
        deleted={**_expired(stored), game_id: Deleted(game, now, drafts)},
        current=NO_GAME if game_id == stored.table.game_id else None,
    )


def _expired(stored: StoreReader) -> dict[str, Gone]:
    """The deleted games after which others were deleted on more than 30 later days.

    That proves 30 days have passed without trusting the clock, whose jump adds only one day.
    """
    days_after, expired = set(), {}
    for deleted in reversed([*stored.deleted().values()]):
        days_after.add(day := deleted.when.date())
        if sum(later > day for later in days_after) > DELETED_DAYS:
            expired[deleted.id] = Gone(deleted.id, deleted.game.results)
    return expired


def bring_back(stored: StoreReader, game_id: str) -> Edit:
    """Move a game from Recently deleted back to History."""
    if (deleted := stored.deleted().get(game_id)) is None:
        raise ChangeError(ChangeProblem.GAME_GONE)
    return replace(
        edit(StepKind.GAME_BACK, deleted.game),
        deleted={game_id: None},
        drafts={draft.key: draft for draft in deleted.drafts},
    )


def last_game(stored: StoreReader) -> Game | None:
    return stored.game or next(stored.games(), None)


def last_rules(stored: StoreReader) -> HouseRules:
    """What the table last agreed on, which a new game begins with."""
    game = last_game(stored)
    return game.agreed_rules if game else usual_rules(stored.table.edition)


def choose_measure(_stored: StoreReader, by_wins: bool) -> Bookkeeping:
    return Bookkeeping(by_wins=by_wins)


def choose_edition(_stored: StoreReader, edition: int) -> Bookkeeping:
    """Remember the table's box, so that Rules and the referee follow it before the first game."""
    return Bookkeeping(edition=edition)


def edit(kind: StepKind, game: Game, number: int | None = None, name: str | None = None) -> Edit:
    step = Step(kind, game.id, game.started, number, (name,) if name else ())
    return Edit(step, games={game.id: game})


def with_new_game(kind: StepKind, game: Game) -> Edit:
    return replace(edit(kind, game), new_game=game.id)


def find(stored: StoreReader, game_id: str) -> Game:
    if (game := stored.find(game_id)) is None:
        raise ChangeError(ChangeProblem.GAME_GONE)
    return game


def on_table(stored: StoreReader, game_id: str) -> Game:
    if stored.table.game_id != game_id:
        raise ChangeError(ChangeProblem.GAME_CHANGED)
    return find(stored, game_id)


def between_rounds(stored: StoreReader, game_id: str) -> Game:
    game, draft = on_table(stored, game_id), stored.table.next_round(game_id)
    if draft and draft.has_work:
        raise ChangeError(ChangeProblem.HALF_ENTERED)
    return game


def check_seated_once(stored: StoreReader, seats: Sequence[PlayerId]) -> None:
    if twice := stored.roster.seated_twice(seats):
        raise ChangeError(ChangeProblem.SEATED_TWICE, name=stored.roster.label(twice[0]))


def with_players_seated(
    stored: StoreReader, players: Sequence[Player], change: Edit, beside: Sequence[PlayerId] = ()
) -> Edit:
    """Add these players to the roster as part of a change.

    Each gets a token unlike those of the others, and unlike those of the players `beside` them.
    """
    known = stored.roster.players
    tokens = tokens_for(stored.roster, players, beside)
    listed = (replace(known.get(p.id, p), removed=False, token=tokens[p.id]) for p in players)
    return replace(
        change,
        players={player.id: player for player in listed if player != known.get(player.id)},
        bookkeeping=Bookkeeping(just_seated=tuple(player.id for player in players)),
    )


def tokens_for(
    roster: Roster, players: Sequence[Player], beside: Sequence[PlayerId] = ()
) -> dict[PlayerId, Token]:
    tokens = roster.tokens_at(beside)
    for player in players:
        own = player.token or roster.players.get(roster.person(player.id), player).token
        in_use = (other.token for other in roster.players.values() if other.token)
        tokens[player.id] = own or least_used([*in_use, *tokens.values()])
    return told_apart(tokens)


def _started(now: datetime) -> datetime:
    return now.replace(microsecond=0)
