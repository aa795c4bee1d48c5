"""Sending games to another phone: as a code, a link or a file."""
