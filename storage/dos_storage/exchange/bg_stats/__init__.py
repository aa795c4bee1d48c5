"""Reads plays from the BG Stats app, and sends games to it."""
