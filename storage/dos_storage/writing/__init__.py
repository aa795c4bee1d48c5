"""Commits changes, each with the step that takes it back."""
