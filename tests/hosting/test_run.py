"""`run.py`, with a real `.venv` and pip, on a project so small that it needs no network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    with ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("dos_app.py", "print('started')")
        about = "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1"
        wheel.writestr("tiny-1.dist-info/METADATA", about)
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""


def remove_its_python(venv):
    for link in venv.glob("bin/python*"):
        link.unlink()
        link.symlink_to(venv / "removed")


def upgrade_its_python(venv):
    (packages,) = venv.glob("lib/python3.*")
    packages.rename(packages.with_name("python3.10"))


@pytest.mark.slow
def test_it_sets_itself_up_again_when_its_python_has_gone(tmp_path, monkeypatch):
    def sets_up(python=sys.executable):
        done = subprocess.run([python, "run.py"], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (0, "started\n"), done.stderr
        return "Setting up" in done.stderr

    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copy(Path(__file__).parents[2] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text(PYPROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    assert sets_up()
    remove_its_python(venv := tmp_path / ".venv")
    assert sets_up()
    upgrade_its_python(venv)
    assert sets_up(venv / "bin/python"), "as in an activated .venv"
    assert not sets_up()
