"""What can be tried of the GitHub workflows without GitHub."""

import base64
import os
import subprocess
import sys
from pathlib import Path

import pytest

GITHUB = Path(__file__).resolve().parents[2] / ".github"
KEY = b"\x30\x82" + bytes(range(256))
SECRETS = {
    "ANDROID_KEYSTORE": base64.encodebytes(KEY).decode().replace("\n", "\r\n"),
    "ANDROID_KEYSTORE_PASSWORD": "right",
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workflows run on Linux")


def unpack_key(folder, **changes):
    """With a stand-in for Java's keytool, which knows one password."""
    keytool = folder / "keytool"
    keytool.write_text('#!/bin/sh\n[ "$ANDROID_KEYSTORE_PASSWORD" = right ]\n')
    keytool.chmod(0o755)
    settings = SECRETS | changes | {"PATH": f"{folder}:{os.environ['PATH']}"}
    command = ["bash", GITHUB / "unpack-android-key.sh", folder / "key.jks"]
    return subprocess.run(command, env=settings, capture_output=True, text=True)


def test_the_android_key_comes_whole_from_the_secrets(tmp_path):
    assert unpack_key(tmp_path).returncode == 0
    assert (tmp_path / "key.jks").read_bytes() == KEY


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ANDROID_KEYSTORE": ""}, "ANDROID_KEYSTORE is not set"),
        ({"ANDROID_KEYSTORE": "C:\\keys\\dos.jks"}, "not base64"),
        ({"ANDROID_KEYSTORE_PASSWORD": ""}, "ANDROID_KEYSTORE_PASSWORD is not set"),
        ({"ANDROID_KEYSTORE_PASSWORD": "wrong"}, "does not open a key"),
    ],
)
def test_with_no_usable_key_nothing_is_built_and_the_cause_is_named(tmp_path, changes, cause):
    done = unpack_key(tmp_path, **changes)
    assert done.returncode == 1
    assert cause in done.stdout
