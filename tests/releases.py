"""Earlier releases of the app, for the tests that update from one and for the benchmark.

A release is taken from git, and sets itself up with its own pins, as it did for its users. It is
then kept in build/releases/, so only the first use needs the network.
"""

import io
import os
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ROOT / "build" / "releases"
FIRST, SECOND = "e97ddfd", "07e9506"


@dataclass(frozen=True)
class Release:
    folder: Path  # its source

    @property
    def python(self) -> list[str]:
        """The command for its own Python, which PYTHONPATH cannot point at today's source."""
        program = "Scripts/python.exe" if os.name == "nt" else "bin/python"
        return [str(self.folder / ".venv" / program), "-I", "-X", "utf8"]

    def run(self, *arguments: object, data: Path | None = None) -> str:
        """Run its command line on the data folder `data`, and return what it printed."""
        environment = {"DOS_COMPANION_DATA": str(data or self.folder / "data")}
        return _call([*self.python, "-m", "dos_app", *arguments], environment).decode()

    def site(self) -> Path:
        """The folder of its offline app, which is built once. Copy it before changing it."""
        site, built = self.folder / "site", self.folder / "site-is-built"
        with FileLock(self.folder.with_suffix(".lock")):
            if not built.exists():
                self.run("site", site)
                built.touch()
        return site


def release(commit: str) -> Release:
    """The release of this commit, ready to run."""
    folder = RELEASES / commit
    RELEASES.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (unpacked := folder / "is-unpacked").exists():
            archive = _call(["git", "-C", ROOT, "archive", "--format=zip", commit])
            zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
            unpacked.touch()
        _call([getattr(sys, "_base_executable", sys.executable), folder / "run.py", "--help"])
    return Release(folder)


def _call(command: list[object], environment: dict[str, str] | None = None) -> bytes:
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    words = list(map(str, command))
    done = subprocess.run(words, env=inherited | (environment or {}), capture_output=True)
    if done.returncode:
        raise RuntimeError(f"`{' '.join(words)}` failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout
