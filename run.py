"""Sets up `.venv` if need be, then runs the app or its tests. Needs only Python and pip.

python3 run.py [ARGUMENT...]       the app, or any `dos-companion` command
python3 run.py test [ARGUMENT...]  pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def main(arguments: list[str]) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("DOS Companion needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    try:
        install("dev" if testing else "window" if "--window" in arguments else "app")
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed; the cause is above. It needs the network once, to fetch packages.")
    if testing:
        find_or_fetch_chromium()
        os.chdir(ROOT)
    command = [PYTHON, "-m", *(["pytest", *arguments[1:]] if testing else ["dos_app", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child, which ends quietly
    return subprocess.call(command)


def install(extra: str) -> None:
    """Once for each version of pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    done = VENV / f"installed-{extra}-{wanted}"
    if done.exists() or (VENV / f"installed-dev-{wanted}").exists():  # that one has it all
        return
    print("Setting up .venv, which takes a minute the first time...", file=sys.stderr)
    pip = [PYTHON, "-m", "pip"]
    if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True).returncode:
        # Debian's Python cannot give a venv its own pip, but the outer one can fill it.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", VENV], check=True)
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    project = "." if extra == "app" else f".[{extra}]"
    subprocess.run([*pip, "install", "-q", "-e", project], cwd=ROOT, check=True, stdout=sys.stderr)
    done.touch()


def find_or_fetch_chromium() -> None:
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        fetch = [PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(fetch, capture_output=True).returncode:
            print("Could not fetch Chromium, so the browser tests cannot run.", file=sys.stderr)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
