name: Build the Android app

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # Android updates an app, and keeps its games, only if the new build has the same key.
      - run: bash .github/unpack-android-key.sh "$RUNNER_TEMP/android.jks"
        env:
          ANDROID_KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          ANDROID_KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: pip install ".[native]"
      - run: python tools/stage_native.py
      # --yes lets Flet install the Flutter SDK that it was made for.
      - run: >-
          flet build apk build/native --yes --python-version 3.13
          --build-number "$GITHUB_RUN_NUMBER" --output build/apk
        env:
          FLET_ANDROID_SIGNING_KEY_STORE: ${{ runner.temp }}/android.jks
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          FLET_ANDROID_SIGNING_KEY_ALIAS: upload
      - uses: actions/upload-artifact@v7
        with:
          name: dos-companion-apk
          path: build/apk/*.apk
          if-no-files-found: error
