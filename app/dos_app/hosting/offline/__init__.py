"""Builds the offline app as a static site, and runs it in the phone's browser."""
