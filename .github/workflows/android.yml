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
      - uses: actions/upload-artifact@v7
        with:
          name: dos-companion-apk
          path: build/apk/*.apk
          if-no-files-found: error
