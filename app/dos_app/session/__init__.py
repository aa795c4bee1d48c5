"""The one shared state behind every page. Screens read it and call its verbs."""

from dos_app.session.backups import Backups
from dos_app.session.entry import RoundEntry
from dos_app.session.players import Players
from dos_app.session.seats import Seats


class Session(RoundEntry, Seats, Players, Backups):
    pass
