"""Screens that more than one tab can open."""
