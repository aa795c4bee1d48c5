"""The places where the app runs: a local server, the phone's browser and a native window."""
