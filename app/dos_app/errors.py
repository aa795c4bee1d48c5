"""The error for input that the app cannot accept, and the command's exit statuses."""

DONE, NOT_A_MATCH, BAD_INPUT, NOT_SAVED = 0, 1, 2, 3


class UserError(Exception):
    """Bad input or a step that cannot be taken. The message is ready to show to the user."""
