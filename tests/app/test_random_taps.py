"""Two phones tap at random over every screen. Nothing may crash, and nothing may be lost."""

import random
from itertools import count
from types import SimpleNamespace

import flet as ft
import pytest

from dos_app.i18n import LANGUAGES, _, speaking
from dos_app.ui.page.slices import SLICE_SECONDS
from tests.support import load_backup, open_session, play, start

SIZES = [(320, 568), (360, 740), (568, 320), (740, 360), (1280, 800)]
TYPED = ["", "Ana", "Zoë", "李雷", "x" * 99, "0", "150", "300", "-1", "²", "{name}"]


def spoken_in(language, message):
    with speaking(language):
        return _(message)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_random_taps(seed, seasoned, folder, open_phone, monkeypatch):
    # Long work is cut into slices by a clock. This one cuts at the same places on any machine.
    ticks = count(step=SLICE_SECONDS / 3)
    clock = SimpleNamespace(perf_counter=ticks.__next__)
    monkeypatch.setattr("dos_app.ui.page.slices.time", clock)
    rng = random.Random(seed)
    monkeypatch.setattr("random.choice", rng.choice)
    play(start(seasoned), "ana", ben="# # #", cy="#")
    seasoned.save_settings(list(LANGUAGES)[seed % len(LANGUAGES)], rng.choice([100, 200]))
    undo_names = {spoken_in(code, "Undo") for code in LANGUAGES}
    tab = {"install": "iphone", "offline": "ready", "sharesText": True, "sharesFiles": True}
    phones = [open_phone(seasoned, size=rng.choice(SIZES), facts=facts) for facts in (tab, None)]
    past = {game.id: game for game in seasoned.games()}
    last_step = seasoned.steps.done[-1]
    for _tap in range(250):
        phone = rng.choices(phones, [4, 1])[0]
        named = phone.buttons()
        if seasoned.steps.next(undo=True) == last_step:  # what came before the taps stays
            named = [(label, box) for label, box in named if label not in undo_names]
        assert all(label for label, _ in named), "a button has no name"
        buttons = [box for _, box in named]
        fields, dice = phone.controls(ft.TextField), rng.random()
        if dice < 0.06 or not buttons:
            phone.go_to(rng.choice([0, 0, 0, 1, 2, 3, 3]))
        elif dice < 0.08:
            phone.resize(*rng.choice(SIZES))
        elif dice < 0.12:
            phone.press(rng.choice(["Escape", "Enter", "Backspace", "1", "2", "#"]))
        elif dice < 0.3 and fields:
            phone.type(rng.choice(fields).label, rng.choice(TYPED), submit=rng.random() < 0.5)
        else:
            phone.press_on(rng.choice(buttons + buttons[:3] + buttons[-2:] * 2))
    restarted = open_session(folder)
    assert (restarted.game, restarted.entry) == (seasoned.game, seasoned.entry)
    assert not restarted.warnings
    assert len(load_backup(restarted.backup()).games) >= len(list(restarted.games()))

    # Every change to a past game must have been a step, so undoing them all gives each back.
    while restarted.steps.next(undo=True) != last_step:
        restarted.undo()
    assert {game.id: game for game in restarted.games()} == past
