"""Says what Undo and Redo will take back or do again."""

from datetime import datetime

from dos_app.i18n import _
from dos_app.words.dates import date_and_time
from dos_app.words.games import games_count, round_name
from dos_storage.model.change import Step, StepKind


def caption(step: Step) -> str:
    """A word that fits under the name of the Undo button."""
    if step.kind is StepKind.ROUND and step.number:
        return round_name(step.number)
    return _words(step.kind)[0]


def description(step: Step, on_table: str | None, now: datetime) -> str:
    """Describe a step, to follow "Undone:". A game not on the table is named by its date."""
    name, other, *_rest = (*step.names, "", "")
    phrase = _words(step.kind)[1].format(number=step.number, name=name, other=other)
    if step.kind is StepKind.IMPORT and step.number:
        return f"{phrase} ({games_count(step.number)})"
    is_new_game = step.kind in (StepKind.NEW_GAME, StepKind.REMATCH)
    if step.started and step.game_id != on_table and not is_new_game:
        return f"{phrase} ({date_and_time(step.started, now)})"
    return phrase


def _words(kind: StepKind) -> tuple[str, str]:
    """The caption and the description of each kind of step."""
    return {
        # Translators: from here on, each capitalized noun stands under "Undo", in about ten
        # letters, and each phrase in lower case follows "Undone:" or "Redone:".
        StepKind.ROUND: ("", _("round {number}")),
        StepKind.CORRECTION: (_("Correction"), _("the correction of round {number}")),
        StepKind.ROUND_DELETED: (_("Deletion"), _("deleting round {number}")),
        StepKind.DISCARD: (_("Deletion"), _("discarding what was entered for round {number}")),
        StepKind.PENALTY: (_("Penalty"), _("{name}'s penalty")),
        StepKind.BONUS: (_("Bonus"), _("{name}'s bonus")),
        StepKind.NEW_GAME: (_("Start"), _("starting a new game")),
        StepKind.REMATCH: (_("Rematch"), _("the rematch")),
        StepKind.RESUME: (_("Resume"), _("resuming a game")),
        StepKind.PLAY_ON: (_("Playing on"), _("playing on")),
        StepKind.TARGET: (_("Target"), _("the new target")),
        StepKind.END: (_("End game"), _("ending the game early")),
        StepKind.DEALER: (_("Dealer"), _("giving {name} the deal")),
        StepKind.SIT_OUT: (_("Seats"), _("{name} sitting out")),
        StepKind.COME_BACK: (_("Seats"), _("{name} coming back")),
        StepKind.JOIN: (_("Seats"), _("{name} joining")),
        StepKind.GAME_CORRECTED: (_("Correction"), _("the correction of the game")),
        StepKind.NOTE: (_("Note"), _("the note")),
        StepKind.PAST_GAME: (_("Past game"), _("adding a past game")),
        StepKind.TOKEN: (_("Face"), _("{name}'s new color or face")),
        StepKind.GAME_DELETED: (_("Deletion"), _("deleting a game")),
        StepKind.GAME_BACK: (_("Recovery"), _("bringing back a deleted game")),
        StepKind.RENAME: (_("New name"), _("renaming {name} to {other}")),
        StepKind.REMOVE: (_("Players"), _("taking {name} off the list")),
        StepKind.PUT_BACK: (_("Players"), _("putting {name} back on the list")),
        StepKind.MERGE: (_("Merging"), _("merging {name} into {other}")),
        StepKind.SEPARATE: (_("Players"), _("separating {name} from {other}")),
        StepKind.NEW_GROUP: (_("Group"), _("making the group {name}")),
        StepKind.GROUP_CHANGED: (_("Group"), _("changing the group {name}")),
        StepKind.GROUP_DELETED: (_("Deletion"), _("deleting the group {name}")),
        StepKind.IMPORT: (_("Import"), _("the import")),
        StepKind.CHOICE: (_("Choice"), _("the choice between two copies")),
    }[kind]
