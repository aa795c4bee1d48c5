"""Sets up `.venv` if need be, then runs the app or its tests. Needs only Python and pip.

python3 run.py [ARGUMENT...]       the app, or any `dos-companion` command
python3 run.py test [ARGUMENT...]  the quick tests; with --slow the others, and with --all both.
                                   Any other argument goes to pytest.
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
# In an activated `.venv`, `sys.executable` is a file that setting up again would delete.
OUTER_PYTHON: str = getattr(sys, "_base_executable", sys.executable)
# Two tests at a time. Each may start a browser, and more of those at once starve each other.
PYTEST = ["pytest", "--numprocesses=auto", "--maxprocesses=2", "--dist=worksteal"]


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
    command = [PYTHON, "-m", *([*PYTEST, *arguments[1:]] if testing else ["dos_app", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child, which ends quietly
    return subprocess.call(command)


def install(extra: str) -> None:
    """Once for each version of pyproject.toml, and again if `.venv` has stopped working."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    done = VENV / f"installed-{extra}-{wanted}"
    # Once the Python that made it is removed, `.venv` does not start. After an upgrade of that
    # Python it may start, but no longer finds its packages.
    works = venv_has("dos_app" if any(VENV.glob("installed-*")) else "os")
    if works and (done.exists() or (VENV / f"installed-dev-{wanted}").exists()):  # dev has it all
        return
    print("Setting up .venv, which takes a minute the first time...", file=sys.stderr)
    if not works:
        make = [OUTER_PYTHON, "-m", "venv", "--clear", str(VENV)]
        # Debian's Python cannot give a venv its own pip, but the outer one can fill it.
        if subprocess.run(make, capture_output=True).returncode:
            subprocess.run([*make, "--without-pip"], check=True)
    outer_pip = [OUTER_PYTHON, "-m", "pip", "--python", PYTHON]
    pip = [PYTHON, "-m", "pip"] if venv_has("pip") else outer_pip
    project = "." if extra == "app" else f".[{extra}]"
    subprocess.run([*pip, "install", "-q", "-e", project], cwd=ROOT, check=True, stdout=sys.stderr)
    done.touch()


def venv_has(module: str) -> bool:
    """Whether the Python in `.venv` starts as a virtual environment, and finds this module."""
    check = (
        "import importlib.util, sys;"
        f"sys.exit(sys.prefix == sys.base_prefix or not importlib.util.find_spec({module!r}))"
    )
    try:
        return subprocess.run([PYTHON, "-I", "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False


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
