"""Says what Undo and Redo will take back or do again."""

from datetime import datetime

from dos_app.i18n import _
from dos_app.words.dates import date_and_time
from dos_app.words.games import games_count, round_name
from dos_storage.model.change import Step, StepKind


def caption(step: Step) -> str:
    """A word that fits under the button's arrow."""
    if step.kind is StepKind.ROUND and step.number:
        return round_name(step.number)
    # Translators: each of these stands under the Undo arrow, in about ten letters.
    captions = {
        _("Correction"): (StepKind.CORRECTION, StepKind.GAME_CORRECTED),
        _("Note"): (StepKind.NOTE,),
        _("Past game"): (StepKind.PAST_GAME,),
        _("Face"): (StepKind.TOKEN,),
        _("Deletion"): (StepKind.ROUND_DELETED, StepKind.GAME_DELETED, StepKind.DISCARD),
        _("Start"): (StepKind.NEW_GAME,),
        _("Rematch"): (StepKind.REMATCH,),
        _("Resume"): (StepKind.RESUME,),
        _("Playing on"): (StepKind.PLAY_ON,),
        _("Target"): (StepKind.TARGET,),
        _("Ending"): (StepKind.END,),
        _("Dealer"): (StepKind.DEALER,),
        _("Seats"): (StepKind.SIT_OUT, StepKind.COME_BACK, StepKind.JOIN),
        _("Recovery"): (StepKind.GAME_BACK,),
        _("New name"): (StepKind.RENAME,),
        _("Players"): (StepKind.REMOVE, StepKind.PUT_BACK, StepKind.SEPARATE),
        _("Merging"): (StepKind.MERGE,),
        _("Import"): (StepKind.IMPORT,),
        _("Choice"): (StepKind.CHOICE,),
    }
    return next((words for words, kinds in captions.items() if step.kind in kinds), "")


def description(step: Step, on_table: str | None, now: datetime) -> str:
    """Describe a step, to follow "Undone:". A game not on the table is named by its date."""
    # Translators: each of these follows "Undone:" or "Redone:".
    phrases = {
        StepKind.ROUND: _("round {number}"),
        StepKind.CORRECTION: _("the correction of round {number}"),
        StepKind.ROUND_DELETED: _("deleting round {number}"),
        StepKind.DISCARD: _("discarding what was entered for round {number}"),
        StepKind.NEW_GAME: _("starting a new game"),
        StepKind.REMATCH: _("the rematch"),
        StepKind.RESUME: _("resuming a game"),
        StepKind.PLAY_ON: _("playing on"),
        StepKind.TARGET: _("the new target"),
        StepKind.END: _("ending the game early"),
        StepKind.DEALER: _("giving {name} the deal"),
        StepKind.SIT_OUT: _("{name} sitting out"),
        StepKind.COME_BACK: _("{name} coming back"),
        StepKind.JOIN: _("{name} joining"),
        StepKind.GAME_CORRECTED: _("the correction of the game"),
        StepKind.NOTE: _("the note"),
        StepKind.PAST_GAME: _("adding a past game"),
        StepKind.TOKEN: _("{name}'s new color or face"),
        StepKind.GAME_DELETED: _("deleting a game"),
        StepKind.GAME_BACK: _("bringing back a deleted game"),
        StepKind.RENAME: _("renaming {name} to {other}"),
        StepKind.REMOVE: _("taking {name} off the list"),
        StepKind.PUT_BACK: _("putting {name} back on the list"),
        StepKind.MERGE: _("merging {name} into {other}"),
        StepKind.SEPARATE: _("separating {name} from {other}"),
        StepKind.IMPORT: _("the import"),
        StepKind.CHOICE: _("the choice between two copies"),
    }
    name, other, *_rest = (*step.names, "", "")
    phrase = phrases[step.kind].format(number=step.number, name=name, other=other)
    if step.kind is StepKind.IMPORT and step.number:
        return f"{phrase} ({games_count(step.number)})"
    if (
        step.started
        and step.game_id != on_table
        and step.kind not in (StepKind.NEW_GAME, StepKind.REMATCH)
    ):
        return f"{phrase} ({date_and_time(step.started, now)})"
    return phrase
