"""Lets `python -m dos_app` run the command line."""

from dos_app.cli import main

raise SystemExit(main())
