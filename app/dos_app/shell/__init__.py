"""Puts the app on a page: builds its parts, draws the top screen, and follows events."""
