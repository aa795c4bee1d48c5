"""The end of a game: who won, the final scores, and the awards."""

from collections.abc import Sequence

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.standing import with_bar
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    badge,
    centered,
    column,
    flow,
    note,
    panel,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.ui.widgets.look import BOARD_INK, DARK, FELT, HIGHLIGHT, LIGHT, color_of, look
from dos_app.ui.widgets.people import avatar, side_avatar, trophy
from dos_app.words.awards import highlights
from dos_app.words.cards import labelled
from dos_app.words.games import leading_sides, of_side, rounds_count, score_count, scores
from dos_app.words.names import names_of, side_name
from dos_app.words.scoring import scoring_words
from dos_app.words.standings import Standing, standings
from dos_rules import Game
from dos_rules.statistics.records import NewRecord
from dos_rules.variants import scoring_of
from dos_storage.model.players import Roster
from dos_storage.model.tokens import COLORS

# For each piece: its distance from the nearer side, its distance from the top, and its angle.
_CONFETTI = ((14, 14, 0.5), (52, 26, -0.4), (26, 48, 1.2), (72, 8, 2.2), (64, 58, 0.9))


def hero(game: Game, roster: Roster, also: str = "", is_large: bool = False) -> ft.Control:
    """Draw the banner that names the winner, on their color.

    It uses the light theme's shade in both themes, because white text can be read on that.
    """
    names, tokens = names_of(game.seats, roster), roster.tokens_at(game.seats)
    if winner := game.winner:
        title = of_side(game.winners, names, _("{name} wins!"), _("{names} win!"))
        fill, tied = LIGHT.players[COLORS.index(tokens[game.side_of[winner][0]].color)], ""
    else:
        title, fill = _("It's a tie"), FELT
        tied = leading_sides(game, names)
    has_points = scoring_of(game.rules).counts_hands  # a count of round wins says how many rounds
    rounds = rounds_count(len(game.rounds)) if game.rounds and has_points else ""
    facts = unbroken(" · ".join(filter(None, [_winning_total(game), rounds, also])))
    said = " · ".join(filter(None, [tied, facts]))
    is_low = not (is_large or look().two_panes) or look().short
    size = 76 if not is_low else 64 if look().height >= 700 else 52
    size = size if 0 < len(game.winners) < 3 and not look().short else 40
    ring = {"padding": 3, "bgcolor": HIGHLIGHT, "border_radius": size}
    faces = [light.Container(avatar(tokens[seat], size), **ring) for seat in game.leaders]  # type: ignore[arg-type]
    lines = [
        None if look().short else flow(faces, 6, alignment=ft.MainAxisAlignment.CENTER),
        centered(
            title, 30 if len(title) < 20 and not is_low else 26, BOARD_INK, BOLD, max_scale=1.1
        ),
        centered(said, 14, BOARD_INK, max_scale=1.25) if said else None,
    ]
    stacked = column(lines, 2, expand=look().short)
    content = row([*faces[: min(2, len(game.winners))], stacked]) if look().short else stacked
    words = light.Container(content, padding=ft.Padding(14, 10, 14, 10))
    shown = ft.Stack([*(confetti() if winner and not look().short else ()), words])
    box = panel(shown, fill, padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)
    return spoken(box, title, live_region=True)


def _winning_total(game: Game) -> str:
    """The winner's total, or the one that the tied players share. Empty if there is none."""
    totals = {game.known_totals.get(seat) for seat in game.leaders}
    if len(totals) != 1 or (total := totals.pop()) is None:
        return ""
    is_best = game.winner and not game.named_winners
    if not scoring_of(game.rules).counts_hands:  # a head start or a bonus is no round won
        is_best = is_best and total == sum(r.winner in game.winners for r in game.rounds)
    wording = scoring_words(game.rules.scoring).winning_total if is_best else ""
    return wording.format(points=total, rounds=len(game.rounds)) or score_count(total, game.rules)


def confetti() -> list[ft.Control]:
    inks = [BOARD_INK, *DARK.players[:3], HIGHLIGHT]
    pieces: list[ft.Control] = []
    for number, (across, down, turn) in enumerate(_CONFETTI):
        for side, shift in (("left", 0), ("right", 3)):
            piece = light.Container(width=6, height=10, border_radius=2, rotate=turn + shift)
            piece.bgcolor, piece.top = inks[(number + shift) % len(inks)], (down + 2 * shift) * 0.8
            setattr(piece, side, across + 2 * shift)
            pieces.append(piece)
    return pieces


def final_scores(game: Game, roster: Roster) -> ft.Control:
    players = {standing.seat: standing for standing in standings(game, roster)}
    names, sides, lines = names_of(game.seats, roster), game.ranked_sides, []
    is_crowded = len(sides) > (5 if look().height >= 640 else 3)
    for side in sides:
        seat = side[0]
        standing = players[game.side_of[seat][0]]._replace(name=side_name(side, names))
        # Unless the highest score won, a bar as full as its score would look like the winner's.
        if game.named_winners or not scoring_of(game.rules).highest_wins:
            standing = standing._replace(progress=float(game.is_over and seat in game.leaders))
        size = 24 if is_crowded else 34 if game.teams else 30
        face = side_avatar([players[member].token for member in side], size)
        lines.append(_line(standing, face, seat in game.winners, is_crowded=is_crowded))
    return spoken(column(lines, 4), ", ".join(scores(game, names)))


def award_list(
    game: Game, roster: Roster, records: Sequence[NewRecord], are_news: bool = False
) -> ft.Control | None:
    """Draw a game's records and awards. If the records `are_news`, a screen reader speaks them."""
    names, tokens = names_of(game.seats, roster), roster.tokens_at(game.seats)
    lines = []
    for side, title, figures, mark in highlights(game, records, roster):
        about = labelled(side_name(side, names), figures)
        named = [
            text(title, 16, weight=BOLD, max_scale=1.4),
            badge(mark, max_scale=1.4) if mark else None,
        ]
        words = [row(named, wrap=True, run_spacing=0), note(about, max_scale=1.4)]
        line = row(
            [side_avatar([tokens[seat] for seat in side], 34), column(words, 0, expand=True)], 12
        )
        said = ". ".join(filter(None, [mark, title, about]))
        lines.append(spoken(line, said, live_region=are_news and bool(mark), key=f"{title} {side}"))
    return panel(column(lines), padding=12) if lines else None


def _line(standing: Standing, face: ft.Control, won: bool, is_crowded: bool) -> ft.Control:
    name = text(standing.name, 16, weight=BOLD if won else MEDIUM, max_scale=1.3, lines=3)
    name.expand = name.expand_loose = True
    parts = [
        face,
        row([name, trophy() if won else None], 4, expand=True),
        text(
            standing.shown_total,
            18 if is_crowded else 22,
            color_of(standing.token),
            BOLD,
            max_scale=1.3,
        ),
    ]
    return with_bar(standing, row(parts, 10, margin=ft.Margin(0, 4, 0, 3)), border_radius=14)
