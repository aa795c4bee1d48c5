"""Taps the buttons named on standard input, and prints the processor time of each in ms.

`python tapper.py SOURCE DATA` runs the screens of the source tree SOURCE, with no browser, on the
data folder DATA. The tree may be today's or an earlier release's.
"""

import sys
import time
from pathlib import Path

source, data = map(Path, sys.argv[1:])
sys.path[:0] = [str(source / folder) for folder in (".", "app", "storage")]

from dos_app.session import Session  # noqa: E402
from dos_storage import DiskFolder  # noqa: E402
from tests.app.phone import Phone  # noqa: E402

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
