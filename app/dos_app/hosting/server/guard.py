"""Decides who may reach the server, and as what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from secrets import compare_digest

from dos_app.ui.page.host import Host

_THIS_COMPUTER = ("127.0.0.1", "localhost")


@dataclass(frozen=True)
class Guard:
    """Checks each request's host name, origin and secret.

    With no `roles`, only this computer is served. Otherwise each secret link gives one role.
    """

    roles: Mapping[str, Host] = field(default_factory=dict)
    addresses: tuple[str, ...] = ()

    def trusts(self, host: str, origin: str | None) -> bool:
        """Whether a request names this computer, and does not come from another site's page.

        The check of the name stops DNS rebinding.
        """
        named = re.fullmatch(r"([^:]+)(:[0-9]+)?", host.lower())
        if named is None or named[1] not in (*_THIS_COMPUTER, *self.addresses):
            return False
        return origin is None or origin.lower() == f"http://{host.lower()}"

    def admit(self, path: str, client: str) -> tuple[Host, str] | None:
        """The visitor's role and the path that follows their secret, or None without one."""
        if not self.roles:
            return Host(), path
        given, slash, rest = path.removeprefix("/").partition("/")
        for secret, role in self.roles.items():
            if compare_digest(given.encode(errors="replace"), secret.encode()):
                at_home = role.can_score and client in (*_THIS_COMPUTER, *self.addresses)
                return replace(role, keeps_settings=at_home), slash + rest
        return None
