"""Moves that change the players, their groups, and the settings that are kept with them."""

from dos_app.session import groups, players
from dos_storage.model.players import Group
from dos_storage.model.tokens import COLORS, FACES, Token
from tests.model.moves import pick


def rename_a_player(side, rng):
    if one := pick(rng, _people(side)):
        side.apply(True, players.rename, one, name := f"{one} {rng.getrandbits(30)}")
        side.step()
        side.state.players[one][0] = name


def choose_a_token(side, rng):
    one, token = pick(rng, _people(side)), Token(rng.choice(COLORS), rng.choice(FACES))
    if one and token != side.state.tokens[one]:
        side.apply(True, players.set_token, one, token)
        side.step()
        assert side.state.tokens[one] == token


def remove_or_put_back(side, rng):
    if one := pick(rng, _people(side)):
        player = side.state.players[one]
        side.apply(True, players.remove, one, not player[1])
        side.step()
        player[1] = not player[1]


def merge_or_separate(side, rng):
    state = side.state
    if (one := pick(rng, sorted(state.players))) is None:
        return
    player = state.players[one]
    if player[2]:
        side.apply(True, players.separate, one)
        side.step()
        player[2] = None
        return
    tables = [{state.person(seat) for seat in game["seats"]} for game in state.games.values()]
    others = [other for other in _people(side) if other != one]
    strangers = [other for other in others if all({one, other} - table for table in tables)]
    if (into := pick(rng, strangers or others)) and side.apply(strangers, players.merge, one, into):
        side.step()
        player[2] = into
        state.players[into][1] &= player[1]


def make_or_change_a_group(side, rng):
    people = _people(side)
    members = tuple(rng.sample(people, min(len(people), rng.randint(2, 3))))
    name = f"group {rng.getrandbits(30)}"
    one = rng.choice([name, *sorted(side.state.groups)])
    if len(members) > 1:
        side.apply(True, groups.save, Group(one, name, members))
        side.step()
        side.state.groups[one] = name, members


def delete_a_group(side, rng):
    if one := pick(rng, sorted(side.state.groups)):
        side.apply(True, groups.delete, one)
        side.step()
        del side.state.groups[one]


def change_the_settings(side, rng):
    size = rng.choice([125, 200])
    side.attempt(True, lambda: side.session.apply(players.change_settings, text_size=size))
    assert side.session.roster.settings.text_size == size


def _people(side):
    return sorted(one for one, player in side.state.players.items() if not player[2])
