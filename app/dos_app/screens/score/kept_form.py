"""The New game form as text, which the phone keeps so that a reload loses nothing."""

import json
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from dos_app.screens.shared.setup.score_field import ScoreField
from dos_app.screens.shared.setup.seating import Place
from dos_rules import HouseRules
from dos_rules.checks import check_rules
from dos_rules.errors import ChangeError
from dos_rules.game import MAX_PLAYERS
from dos_storage.errors import DataError
from dos_storage.formats.fields import each, maybe, need, text, whole
from dos_storage.formats.game_records import load_rules
from dos_storage.formats.player_records import dump_player, load_player
from dos_storage.model.players import Roster


class KeptForm(NamedTuple):
    """All that has been entered in New game."""

    places: list[Place]
    dealer: Place | None
    rules: HouseRules
    typed_name: str


def dump_form(form: KeptForm) -> str:
    seats = [
        {
            "player": dump_player(place.player),
            "score": place.score.value.strip() or None,
            "head_start": place.head_start.value.strip() or None,
            "team": place.team,
        }
        for place in form.places
    ]
    dealer = form.dealer and form.dealer.player.id
    return json.dumps(
        {
            "seats": seats,
            "dealer": dealer,
            "rules": asdict(form.rules),
            "name": form.typed_name.strip() or None,
        }
    )


def load_form(kept: str, roster: Roster) -> KeptForm | None:
    """None if nothing was kept, or if it cannot be read."""
    try:
        record = json.loads(kept)
        seats = need(record, "seats", each(lambda seat: _load_place(seat, roster)))
        rules = check_rules(need(record, "rules", load_rules))
        dealer, name = maybe(record, "dealer", text), maybe(record, "name", text) or ""
    except (ValueError, RecursionError, DataError, ChangeError):
        return None
    places = {place.player.id: place for place in seats[:MAX_PLAYERS]}  # two may now be merged
    return KeptForm([*places.values()], places.get(roster.person(dealer or "")), rules, name)


def _load_place(record: Any, roster: Roster) -> Place:
    player = need(record, "player", load_player)
    if stored := roster.players.get(roster.person(player.id)):  # who may have been renamed since
        player = replace(stored, token=player.token) if stored.id == player.id else stored
    team = maybe(record, "team", whole(0, MAX_PLAYERS))
    place = Place(player, ScoreField(maybe(record, "score", text) or ""), team=team)
    place.head_start.set(maybe(record, "head_start", text) or "")
    return place
