"""Two copies of one game, side by side, for the user to pick from."""

from functools import partial

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.session import backups
from dos_app.ui.frame.layout import empty_state, frame, grid, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, column, heading, note, panel, remark, row, spoken, text
from dos_app.ui.widgets.buttons import Tone, big_button, button
from dos_app.ui.widgets.look import colors, look
from dos_app.words import arrivals
from dos_app.words.cards import labelled
from dos_app.words.copies import differences
from dos_app.words.dates import date_and_time
from dos_app.words.games import games_count, result, rounds_count
from dos_app.words.names import names_of
from dos_rules import Game
from dos_storage.formats.ancestry import Relation, relation
from dos_storage.merge.verdicts import Restored

SHOWN = 10

Pair = tuple[Game, Game]  # the stored game, and the copy from a file or a link


class CompareCopies(Screen):
    """The screen on which the user keeps one of each game's two copies."""

    def __init__(self, ui: Ui, imported: Restored | None = None) -> None:
        """An import that has just been made adds what is not stored.

        That is its copies from before a correction, and the half-entered rounds of its copies.
        """
        super().__init__(ui)
        imported = imported or Restored()
        self._older, self._drafts = imported.older, imported.drafts_of_copies
        self._pairs: list[Pair] = []
        self._version: object = None

    def update(self) -> None:
        if self._version != self.stored.version:
            self._version = self.stored.version
            older = ((self.stored.find(copy.id), copy) for copy in self._older)
            self._pairs = backups.conflicts(self.stored) + [
                (ours, theirs)
                for ours, theirs in older
                if ours and relation(theirs, ours) is not Relation.SAME
            ]

    def draw(self) -> ft.Control:
        ui, pairs = self.ui, self._pairs
        top = header(_("Compare the copies"), _("Your choice can be undone"), ui.nav.back)
        if not pairs:
            about = _("No game has two copies now.")
            settled = empty_state(ft.Icons.CHECK_CIRCLE_OUTLINE, _("All settled"), about)
            return frame(ui, top, [settled], [big_button(_("Done"), ui.nav.back)])
        body = [control for pair in pairs[:SHOWN] for control in self._pair(pair)]
        if len(pairs) > SHOWN:
            more = games_count(len(pairs) - SHOWN)
            body.append(remark(_("Still to settle after these: {games}").format(games=more)))
        take_all = partial(self._choose, pairs, True)
        caption = _("Take the imported copies")
        foot = [big_button(caption, take_all, Tone.SOFT)] if pairs[1:] else []
        return frame(ui, top, body, foot)

    def _pair(self, pair: Pair) -> list[ft.Control]:
        sides = [self._side(pair, take_theirs) for take_theirs in (False, True)]
        title = heading(date_and_time(pair[0].started, self.ui.now()))
        return [title, *grid(sides, 1 if look().large and look().pane_width < 560 else 2)]

    def _side(self, pair: Pair, is_theirs: bool) -> ft.Control:
        other, game = pair if is_theirs else pair[::-1]
        names = names_of(game.seats, self.stored.roster)
        known = game.known_totals
        totals = [
            row([text(name, 16, lines=1, expand=True), text(known.get(seat, ""), 16, weight=BOLD)])
            for seat, name in names.items()
        ]
        title = _("Imported copy") if is_theirs else _("On this device")
        # Translators: said of one of two copies of a game.
        age = (_("older") if is_theirs else _("newer")) if pair[1] in self._older else ""
        state = result(game, names)
        state += "" if game.is_result_only else f" · {rounds_count(len(game.rounds))}"
        unlike = differences(game, other, names, self.ui.now())
        unlike += [
            labelled(
                arrivals.draft_title(d, game), arrivals.draft_cards(d, game, self.stored.roster)
            )
            for d in (self._drafts if is_theirs else self.stored.table.half_entered)
            if d.game_id == game.id
        ]
        marked = [text(line, 14, colors().on_gold, max_scale=1.6) for line in unlike]
        only_here = text(_("Only in this copy"), 14, colors().on_gold, BOLD, max_scale=1.6)
        lines = [
            text(title, 14, colors().accent, BOLD, max_scale=1.4, lines=1),
            note(age) if age else None,
            *totals,
            note(state.replace(" · ", "\n")),
            panel(column([only_here, *marked], 4), colors().gold, padding=10) if marked else None,
        ]
        said = [
            f"{title} · {age}" if age else title,
            state,
            *(f"{name} {known.get(seat, '')}".strip() for seat, name in names.items()),
        ]
        label = _("Take the imported copy") if is_theirs else _("Keep this device's copy")
        choose = partial(self._choose, [pair], is_theirs)
        # Translators: a button under one of two copies of a game.
        keep = button(_("Keep this"), choose, label=label, max_scale=1.4)
        about = spoken(
            column(lines, 4), ". ".join(line.rstrip(".") for line in said + unlike) + "."
        )
        apart = ft.MainAxisAlignment.SPACE_BETWEEN
        return panel(column([about, keep], 12, alignment=apart), padding=12)

    def _choose(self, pairs: list[Pair], take_theirs: bool) -> None:
        step = self.ui.apply(backups.choose, pairs, take_theirs, self._drafts).step
        if take_theirs:
            said = ngettext("Took the imported copy.", "Took the imported copies.", len(pairs))
        else:
            said = _("Kept this device's copy.")
            self._older = [copy for copy in self._older if copy is not pairs[0][1]]
        self.ui.messages.say(said, step=step)
