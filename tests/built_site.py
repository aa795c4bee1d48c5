"""The offline site for the tests, built once for each state of the source and kept in build/."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[1]
WWW = ROOT / "build" / "www"
PATH = "games/dos/"  # below the web root, as a host often has it


def built_site() -> Path:
    """The web root. Of two test processes, one builds it while the other waits."""
    WWW.parent.mkdir(exist_ok=True)
    stamp = WWW.with_suffix(".built-from")
    with FileLock(WWW.with_suffix(".lock")):
        wanted = _fingerprint()
        if not (WWW.exists() and stamp.exists() and stamp.read_text() == wanted):
            stamp.unlink(missing_ok=True)
            shutil.rmtree(WWW, ignore_errors=True)
            subprocess.run([sys.executable, "-m", "dos_app", "site", WWW / PATH], check=True)
            stamp.write_text(wanted)
    return WWW


def read_site(folder: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _fingerprint() -> str:
    """Covers the source, the pinned packages, and the Node.js that compiles them."""
    node = shutil.which("node")
    digest = hashlib.sha256(subprocess.check_output([node, "--version"]) if node else b"")
    sources = (path for top in ("app", "storage", "assets") for path in (ROOT / top).rglob("*"))
    for path in sorted([ROOT / "pyproject.toml", *sources]):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
