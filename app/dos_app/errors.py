"""The app's own way of saying no."""


class UserError(Exception):
    """Bad input or a step that cannot be taken. The message is ready to show to the user."""
