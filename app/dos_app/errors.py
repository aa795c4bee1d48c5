"""The error that the app raises for input that it cannot accept."""


class UserError(Exception):
    """Bad input or a step that cannot be taken. The message is ready to show to the user."""
