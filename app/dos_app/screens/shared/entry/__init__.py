"""Entering rounds and playing on: the screens that Score and History share."""
