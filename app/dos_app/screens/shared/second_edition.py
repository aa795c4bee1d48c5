"""The little that is known of the Second Edition, and what is not."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.rulings import paragraph, section, who_wins
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import column, note, part, spoken
from dos_app.words.scoring import scoring_words
from dos_rules import HouseRules


def second_edition(rules: HouseRules) -> ft.Control:
    """The known rules. `rules` are the table's, which may be for either edition."""
    known = [
        _("Two to four players get 7 cards each. There are two discard piles."),
        _("Match by color, number or symbol, on one pile or on both."),
        _("Every 2 is a Wild DOS."),
        _(
            "There are Skip, Reverse and Wild Play Two cards. After a Wild Play Two, the next "
            "player plays at least two cards or draws two."
        ),
        _("Two action cards played in one turn both apply."),
        _("Holding exactly two cards? Call “DOS!”"),
        _("The first to go out wins."),
    ]
    source = note(_("From Mattel Japan, and shops' copies of Mattel's description"), italic=True)
    missing = _(
        "The cards' points, the target, the full list of cards, and one exception to playing one "
        "card on a pile. For these, see the sheet in your box."
    )
    if rules.knows_cards:
        scoring = _("Choose this edition in New game. Count round wins, or type each hand.")
    else:
        scoring = f"{scoring_words(rules.scoring).who_scores} {who_wins(rules)}"
    return column(
        [
            section(_("What is known"), *map(paragraph, known), spoken(source)),
            section(_("What was not found"), paragraph(missing)),
            section(_("Keeping score in this app"), paragraph(scoring)),
        ]
    )


class SecondEdition(Screen):
    """The known rules, for someone who has come from the lesson or the referee."""

    def draw(self) -> ft.Control:
        top = header(_("Second Edition"), back=self.ui.nav.back)
        return frame(self.ui, top, [part(second_edition, self.ui.rules)])


def open_second_edition(ui: Ui) -> None:
    ui.nav.open(SecondEdition(ui))
