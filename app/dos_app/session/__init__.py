"""The state behind every page, and the changes to it.

Each other module here holds functions from what is stored to a `Change`. They write nothing, and
raise `ChangeError` for a change that cannot be made.
"""

from dos_app.session.session import Session

__all__ = ["Session"]
