"""The first release's own program, to test against. See docs/contributing.md for its archive."""

import os
import shutil
import subprocess
import sys
import tarfile

from tests.support import CASES


def unpack(folder):
    """Gives a function that runs its command line. Its fonts and icons are today's."""
    with tarfile.open(CASES / "first-release.tar.xz") as archive:
        for file in filter(tarfile.TarInfo.isfile, archive):
            (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / file.name).write_bytes(archive.extractfile(file).read())
    for shared in ("assets/fonts", "assets/icons"):
        shutil.copytree(CASES.parents[1] / shared, folder / shared)
    packages = os.pathsep.join(str(folder / name) for name in ("app", "storage"))

    def run(*arguments, data=folder / "data"):
        environment = os.environ | {"PYTHONPATH": packages, "DOS_COMPANION_DATA": str(data)}
        command = [sys.executable, "-m", "dos_app", *map(str, arguments)]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)

    return run
