"""The DOS Companion app: its screens, command line and hosts. Not a public API."""
