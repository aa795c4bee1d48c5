#!/usr/bin/env bash
# Writes the signing key from the repository's secrets to the file named, and checks it before the
# long build. With no key, Flutter would sign with a new one each time.
set -euo pipefail
keystore=$1

fail() {
  echo "::error::$1 See \"Signing the Android app\" in docs/phone.md."
  exit 1
}

[ -n "${ANDROID_KEYSTORE:-}" ] || fail "The secret ANDROID_KEYSTORE is not set."
[ -n "${ANDROID_KEYSTORE_PASSWORD:-}" ] || fail "The secret ANDROID_KEYSTORE_PASSWORD is not set."
tr -d '\r' <<<"$ANDROID_KEYSTORE" | base64 --decode >"$keystore" ||
  fail "The secret ANDROID_KEYSTORE is not base64."
keytool -list -keystore "$keystore" -storepass:env ANDROID_KEYSTORE_PASSWORD -alias upload ||
  fail "ANDROID_KEYSTORE_PASSWORD does not open a key named upload in ANDROID_KEYSTORE."
