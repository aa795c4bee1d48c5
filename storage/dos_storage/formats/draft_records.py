"""Half-entered rounds as JSON. The data folder and the backup share these records."""

from typing import Any

from dos_rules import Round
from dos_rules.scoring import MAX_TARGET
from dos_storage.formats.fields import Json, each, flag, maybe, need, text, whole, without_blanks
from dos_storage.formats.game_records import dump_round, round_fields
from dos_storage.model.draft import Draft


def dump_draft(draft: Draft) -> Json:
    record = {"game": draft.game_id, "round": dump_round(draft.round), "hand": draft.hand}
    correction = (
        {"index": draft.index, "original": dump_round(draft.original)} if draft.original else {}
    )
    return record | correction | without_blanks(typing=draft.total_counts)


def load_draft(record: Any) -> Draft:
    """Its round is checked only once its game is known, by `Draft.updated_for`."""

    def loose_round(played: Any) -> Round:
        absent = frozenset(maybe(played, "absent", each(text)) or ())
        return round_fields(played, "", text, absent, MAX_TARGET)

    original = maybe(record, "original", loose_round)
    return Draft(
        game_id=need(record, "game", text),
        round=need(record, "round", loose_round),
        hand=need(record, "hand", text),
        total_counts=bool(maybe(record, "typing", flag)),
        index=need(record, "index", whole(0, 10**9)) if original else None,
        original=original,
    )
