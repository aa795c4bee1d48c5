"""The plays of DOS in a BG Stats export or play file."""

import re
from collections import Counter
from dataclasses import replace
from math import prod
from typing import Any

from dos_rules import Game, HouseRules, Scoring
from dos_rules.changes import past_game
from dos_rules.checks import MAX_FINAL_SCORE
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS, as_teams, sides_by_label
from dos_rules.names import plain_name
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import leaders_by_scoring, scoring_of
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.bg_stats.link import BGG_ID, SECOND_EDITION
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Incoming,
    Options,
    Source,
    as_backup,
    digest,
    once_a_team,
    revisions,
    spelling_for_id,
)
from dos_storage.formats.fields import Json, each, mapping, moment, need, text
from dos_storage.model.ids import PLAY
from dos_storage.model.players import Player
from dos_storage.work import Work

_SUM = re.compile(r"[+-]?\d{1,6}(\.0+)?([-+*]\d{1,6}){0,99}")  # its keypad is a calculator


class _NotTaken(Exception):
    """A play is left out, for a reason that the preview gives."""

    def __init__(self, why: ImportTopic) -> None:
        self.problem = why


def read_plays(record: Json, options: Options) -> Work[Incoming]:
    titles, people, plays = (need(record, k, each(mapping)) for k in ("games", "players", "plays"))
    dos = {str(title.get("id")): title for title in titles if _edition(title)}
    plays = tuple(play for play in plays if str(play.get("gameRefId")) in dos)
    if not plays:
        raise DataError(DataProblem.NO_PLAYS)
    reader = _Reader({str(person.get("id")): person for person in people}, options)
    games: dict[str, Game] = {}
    import_notes = []
    for number, play in enumerate(plays):
        try:
            game = reader.game(play, dos[str(play["gameRefId"])])
            games[game.id] = game
        except (_NotTaken, DataError) as error:
            why = error.problem if isinstance(error, _NotTaken) else ImportTopic.DAMAGED
            import_notes.append(ImportNote(why, str(play.get("playDate") or "?")[:16]))
        yield number / len(plays)
    backup = as_backup(games.values(), reader.players.values())
    return Incoming(backup, Source.BG_STATS, tuple(import_notes))


def _edition(title: Json) -> int | None:
    """Which edition of DOS this is, or None for another game."""
    name = plain_name(str(title.get("name"))).strip("!¡™® ")
    if re.findall(r"\w+", name) == SECOND_EDITION.lower().split():
        return 2
    return 1 if str(title.get("bggId")) == str(BGG_ID) or name == "dos" else None


def _is_set(flag: Any) -> bool:
    """Older exports write 0 and 1."""
    return str(flag).lower() in ("true", "1")


class _Reader:
    """Turns each play of a file into a game."""

    def __init__(self, people: dict[str, Json], options: Options) -> None:
        self.players: dict[PlayerId, Player] = {}
        self._people = people
        self._target, self._scoring = options.target or HouseRules.target, options.scoring
        self._seen = Counter[str]()

    def game(self, play: Json, title: Json) -> Game:
        if _is_set(play.get("ignored")):
            raise _NotTaken(ImportTopic.IGNORED)
        entries = sorted(need(play, "playerScores", each(mapping)), key=_seat_order)
        if not MIN_PLAYERS <= len(entries) <= MAX_PLAYERS:
            raise _NotTaken(ImportTopic.PLAYER_COUNT)
        seated: dict[PlayerId, Json] = {}
        for entry in entries:
            seated[self._player(entry, seated)] = entry
        scores = {seat: _score(entry.get("score")) for seat, entry in seated.items()}
        winners = {seat for seat, entry in seated.items() if _is_set(entry.get("winner"))}
        teams = _teams(seated) if _is_set(play.get("usesTeams")) else ()
        for team in teams:
            scores |= dict.fromkeys(team, _team_score([scores[seat] for seat in team]))
            winners.update(team if winners.intersection(team) else ())
        started = need(play, "playDate", moment)
        self._seen[key := str(play.get("uuid") or (started, scores))] += 1
        game_id = f"{PLAY}{digest(key, play.get('uuid') or self._seen[key])}"
        known = {seat: score for seat, score in scores.items() if score is not None}
        if not winners and len(known) < len(scores):
            raise _NotTaken(ImportTopic.NO_RESULT)
        rules = HouseRules(self._target, scoring=self._scoring or _scoring(known, winners, title))
        rules = replace(rules, edition=_edition(title) or 1)
        game = past_game(game_id, started, rules, once_a_team(scores, teams), winners, teams)
        note = comments if isinstance(comments := play.get("comments"), str) else ""
        stages = [sorted(known.items()), *game.named_winners]
        return replace(game, note=note, revisions=revisions(stages, note))

    def _player(self, entry: Json, seated: dict[PlayerId, Json]) -> PlayerId:
        """The one anonymous player can take several seats, and is numbered."""
        reference = str(entry.get("playerRefId"))
        person = mapping(self._people.get(reference))
        name = need(person, "name", str)
        spelling = text(spelling_for_id(name))
        again = sum(str(other.get("playerRefId")) == reference for other in seated.values())
        seat = f"p-{digest(person.get('uuid') or (reference, spelling), again)}"
        self.players.setdefault(seat, Player(seat, f"{name[:190]} {again + 1}" if again else name))
        return seat


def _teams(seated: dict[PlayerId, Json]) -> tuple[Side, ...]:
    """Someone with no team plays alone."""
    labels = ((seat, entry.get("team")) for seat, entry in seated.items())
    teams = sides_by_label((s, None if team in (None, "") else str(team)) for s, team in labels)
    if len(teams) == 1:
        raise _NotTaken(ImportTopic.TEAMS)
    return as_teams(teams)


def _team_score(scores: list[int | None]) -> int | None:
    """Partners who have the same score share it, and different scores add up."""
    known = [score for score in scores if score is not None]
    total = sum(known) if len({*known}) > 1 else next(iter(known), None)
    if abs(total or 0) > MAX_FINAL_SCORE:
        raise _NotTaken(ImportTopic.BAD_SCORE)
    return total


def _seat_order(entry: Json) -> int:
    order = entry.get("seatOrder")
    return order if isinstance(order, int) else 0


def _score(written: Any) -> int | None:
    if written is None or not (typed := "".join(str(written).split())):
        return None
    if _SUM.fullmatch(typed):
        terms = re.findall(r"[+-]?[\d.*]+", typed)
        score = sum(
            prod(int(factor.partition(".")[0]) for factor in term.split("*")) for term in terms
        )
        if abs(score) <= MAX_FINAL_SCORE:
            return score
    raise _NotTaken(ImportTopic.BAD_SCORE)


def _scoring(scores: dict[PlayerId, int], winners: set[PlayerId], title: Json) -> Scoring:
    """The way to score that gives these winners. If none or both do, the file's setting decides."""
    highest_wins, leaders = _is_set(title.get("highestWins", True)), leaders_by_scoring(scores)

    def fit(way: Scoring) -> tuple[bool, bool]:
        is_set = scoring_of(HouseRules(scoring=way)).highest_wins == highest_wins
        return winners <= leaders[way], is_set

    return max(leaders, key=fit)
