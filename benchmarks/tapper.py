"""Taps the buttons named on standard input, and prints the processor time of each in ms.

`python tapper.py SOURCE DATA [teams]` runs the screens of the source tree SOURCE, with no browser.
The tree may be today's or an earlier release's, so it starts its own game, in the folder DATA.
"""

import sys
import time
from pathlib import Path

source, data = map(Path, sys.argv[1:3])
sys.path[:0] = [str(source / folder) for folder in (".", "app", "storage")]

from dos_app.session import Session  # noqa: E402
from dos_storage import DiskFolder  # noqa: E402
from tests.app.phone import Phone  # noqa: E402
from tests.support import open_session, play, start  # noqa: E402

teams = {"teams": [("ana", "cy"), ("ben", "dee")]} if sys.argv[3:] else {}
session = start(open_session(data), "Ana Ben Cy Dee", target=999, **teams)
for _ in range(3):
    play(session, "ben", ana="7 8", cy="DOS", **({} if teams else {"dee": "3"}))
phone = Phone(Session(DiskFolder(data)), facts={})
# Today's page also reports each touch, which is part of what a tap costs.
press = getattr(phone, "touch", lambda button: phone.event(button, "click"))
for name in sys.stdin:
    button = dict(phone.buttons())[name.strip()]
    began = time.process_time()
    press(button)
    taken = time.process_time() - began
    phone.wait(0.5)  # on the page's own clock, so that the next tap is no double tap
    print(taken * 1000, flush=True)
phone.close()
