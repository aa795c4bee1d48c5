"""What Undo and Redo will take back or do again."""

from datetime import datetime

from dos_app.i18n import _
from dos_app.words.dates import date_and_time
from dos_app.words.games import games_count, round_name
from dos_storage.change import Kind, Step


def caption(step: Step) -> str:
    """A word that fits under the button's arrow."""
    if step.kind is Kind.ROUND and step.number:
        return round_name(step.number)
    # Translators: each of these stands under the Undo arrow, in about ten letters.
    captions = {
        _("Correction"): (Kind.CORRECTION, Kind.GAME_CORRECTED),
        _("Note"): (Kind.NOTE,),
        _("Past game"): (Kind.PAST_GAME,),
        _("Face"): (Kind.TOKEN,),
        _("Deletion"): (Kind.ROUND_DELETED, Kind.GAME_DELETED, Kind.DISCARD),
        _("Start"): (Kind.NEW_GAME,),
        _("Rematch"): (Kind.REMATCH,),
        _("Resume"): (Kind.RESUME,),
        _("Playing on"): (Kind.PLAY_ON,),
        _("Target"): (Kind.TARGET,),
        _("Ending"): (Kind.END,),
        _("Dealer"): (Kind.DEALER,),
        _("Seats"): (Kind.SIT_OUT, Kind.COME_BACK, Kind.JOIN),
        _("Recovery"): (Kind.GAME_BACK,),
        _("New name"): (Kind.RENAME,),
        _("Players"): (Kind.REMOVE, Kind.PUT_BACK, Kind.SEPARATE),
        _("Merging"): (Kind.MERGE,),
        _("Import"): (Kind.IMPORT,),
        _("Choice"): (Kind.CHOICE,),
    }
    return next((words for words, kinds in captions.items() if step.kind in kinds), "")


def description(step: Step, on_table: str | None, now: datetime) -> str:
    """To follow "Undone:". A game that is not on the table is named by its date."""
    # Translators: each of these follows "Undone:" or "Redone:".
    phrases = {
        Kind.ROUND: _("round {number}"),
        Kind.CORRECTION: _("the correction of round {number}"),
        Kind.ROUND_DELETED: _("deleting round {number}"),
        Kind.DISCARD: _("discarding what was entered for round {number}"),
        Kind.NEW_GAME: _("starting a new game"),
        Kind.REMATCH: _("the rematch"),
        Kind.RESUME: _("resuming a game"),
        Kind.PLAY_ON: _("playing on"),
        Kind.TARGET: _("the new target"),
        Kind.END: _("ending the game early"),
        Kind.DEALER: _("giving {name} the deal"),
        Kind.SIT_OUT: _("{name} sitting out"),
        Kind.COME_BACK: _("{name} coming back"),
        Kind.JOIN: _("{name} joining"),
        Kind.GAME_CORRECTED: _("the correction of the game"),
        Kind.NOTE: _("the note"),
        Kind.PAST_GAME: _("adding a past game"),
        Kind.TOKEN: _("{name}'s new color or face"),
        Kind.GAME_DELETED: _("deleting a game"),
        Kind.GAME_BACK: _("bringing back a deleted game"),
        Kind.RENAME: _("renaming {name} to {other}"),
        Kind.REMOVE: _("taking {name} off the list"),
        Kind.PUT_BACK: _("putting {name} back on the list"),
        Kind.MERGE: _("merging {name} into {other}"),
        Kind.SEPARATE: _("separating {name} from {other}"),
        Kind.IMPORT: _("the import"),
        Kind.CHOICE: _("the choice between two copies"),
    }
    name, other, *_rest = (*step.names, "", "")
    phrase = phrases[step.kind].format(number=step.number, name=name, other=other)
    if step.kind is Kind.IMPORT and step.number:
        return f"{phrase} ({games_count(step.number)})"
    if step.started and step.game_id != on_table and step.kind not in (Kind.NEW_GAME, Kind.REMATCH):
        return f"{phrase} ({date_and_time(step.started, now)})"
    return phrase
