"""Finds how a sheet was read last time, so that the user's answers need not be given again.

Nothing is stored for this: the games that the sheet has already brought show the answers.
"""

from dataclasses import replace

from dos_rules.names import plain_name
from dos_storage.exchange.incoming import Incoming, Options, Role
from dos_storage.formats.ancestry import is_unedited_import
from dos_storage.merge.people import Answers
from dos_storage.merge.plan import Plan

LEAST_GAMES = 2  # that lack a column, before it is taken to have been left out on purpose


def as_read_before(incoming: Incoming, answers: Answers, plan: Plan) -> Options | None:
    """The options with which to read the sheet again, or None if it was read as before."""
    pairs = [
        (verdict.game, verdict.stored)
        for verdict in plan.result.verdicts
        if verdict.stored
        and verdict.stored is not verdict.game
        and is_unedited_import(verdict.stored)
    ]
    options, read_as, person = incoming.given, incoming.read_as, plan.roster.person
    if read_as.rows is None:  # the file is not a family's own sheet
        return None
    scored = [(new.rules, old.rules) for new, old in pairs if not old.lacks_scores]
    for option in ("scoring", "target"):
        before = {getattr(old, option) for _new, old in scored}
        differs = any(getattr(new, option) not in before for new, _old in scored)
        if getattr(options, option) is None and len(before) == 1 and differs:
            options = replace(options, rows=read_as.rows, **{option: before.pop()})
    tables = [({*map(person, new.seats)}, {*map(person, old.seats)}) for new, old in pairs]
    for column in incoming.columns:
        if column.player and (name := plain_name(column.name)) not in options.roles:
            player = person(answers.get(column.player) or column.player)
            seated = [(new, old) for new, old in tables if player in new]
            if len(seated) >= LEAST_GAMES and all(old <= new - {player} for new, old in seated):
                options = replace(options, roles={**options.roles, name: Role.LEFT_OUT})
    return None if options == incoming.given else options
