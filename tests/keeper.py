"""A session with a short method for each change, made as a lone score keeper would make it."""

from dos_app.session import Session, backups, entry, games, players, seats, undo
from dos_app.session.imports import Import
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.merge.comparing import Status
from dos_storage.merge.verdicts import Choice, Wishes
from dos_storage.model.draft import RoundKey
from dos_storage.work import finish


class Keeper(Session):
    game = property(lambda self: self.stored.game)
    table = property(lambda self: self.stored.table)
    roster = property(lambda self: self.stored.roster)
    warnings = property(lambda self: self.stored.warnings)
    steps = property(lambda self: self.stored.steps)

    @property
    def entry(self):
        """The round on the keypad, with its game."""
        draft = self.table.open_draft
        return draft and self.stored.draft_and_game(draft.key)

    def games(self):
        return self.stored.games()

    def on_keypad(self, plan, *args):
        return self.apply(plan, self.table.open_draft.key, *args)

    def on_table(self, plan, *args):
        return self.apply(plan, self.table.game_id, *args)

    def went_out(self, player):
        self.on_table(entry.went_out, player, self.now())

    def correct(self, index, game_id=None):
        game = self.stored.find(game_id or self.table.game_id)
        self.apply(entry.correct, RoundKey(game.id, game.rounds[index].id))

    def add_card(self, rank, hand=None):
        self.on_keypad(entry.add_card, hand or self.table.open_draft.hand, rank)

    def save_round(self):
        """Gives the game as it then is."""
        draft = self.table.open_draft
        self.on_keypad(entry.save, self.now())
        return self.stored.find(draft.game_id)

    def delete_round(self, index, game_id=None):
        self.correct(index, game_id)
        self.on_keypad(entry.delete_round)

    def undo(self):
        self.apply(undo.undo, self.steps.next(undo=True))

    def redo(self):
        self.apply(undo.redo, self.steps.next(undo=False))

    def rematch(self, game_id=None):
        self.apply(games.rematch, game_id or self.table.game_id, self.now())

    def delete_game(self, game_id):
        self.apply(games.delete, game_id, self.now())

    def join(self, player, after, score=0):
        self.on_table(seats.join, player, after, score)

    def rename(self, player, name):
        self.apply(players.rename, player, name)

    def merge(self, player, into):
        self.apply(players.merge, player, into)

    def save_settings(self, language=None, text_size=100):
        self.apply(players.change_settings, language=language, text_size=text_size)

    def backup(self):
        return self.read(backups.backup_file)

    def restore(self, backup, take_theirs=False):
        """By ids alone, as the command line does."""
        incoming = Incoming(backup, Source.BACKUP)
        replaced = (Status.CONFLICT, Status.OLDER, Status.DELETED) if take_theirs else ()
        wishes = Wishes(same_names=False, by_status=dict.fromkeys(replaced, Choice.TAKE))
        return Import(incoming, wishes, self.now()).store(self)

    def take(self, incoming, choices=(), **answers):
        """As the preview does. `answers` are stored players' ids, by the file's names."""
        job = Import(incoming, Wishes(by_status=dict(choices)), self.now())
        finish(job.planning(self.stored))
        for player in list(job.answers):
            if (name := job.people.name(player)) in answers:
                job.answer(player, answers[name])
        finish(job.planning(self.stored))
        finish(job.packing())
        return job.store(self)
