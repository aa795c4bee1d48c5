"""The shared table: this computer's address, and the two secret links to it."""

import io
import secrets
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

from dos_app.hosting.server.guard import Guard
from dos_app.ui.page.host import Host, Invite

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "lxc", "lxd", "podman"),
    *("virbr", "vbox", "virtual", "vmnet", "vmenet", "vmware", "vnic"),
    *("tun", "tap", "wg", "tailscale", "zerotier"),
)


def local_addresses(adapters: Iterable[ifaddr.Adapter]) -> tuple[str, ...]:
    """This computer's IPv4 addresses, the one likeliest to be on the home network first."""
    ranked = []
    for adapter in adapters:
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return tuple(rank[-1] for rank in sorted(ranked))


def share_table(port: int, addresses: tuple[str, ...]) -> tuple[Guard, str, str]:
    """Make the two secret links.

    Gives the guard that checks them, this computer's own link, and the text to print about them.
    """
    address = addresses[0] if addresses else "127.0.0.1"
    scorer, watcher = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
    scoring = Invite(f"http://{address}:{port}/{scorer}/", can_score=True)
    watching = Invite(f"http://{address}:{port}/{watcher}/", can_score=False)
    roles = {
        scorer: Host(invites=(scoring, watching)),
        watcher: Host(can_score=False, invites=(watching,)),
    }
    lines = [f"Watch only: {watching.url}", _drawn(watching.url)]
    lines += [f"Keep score: {scoring.url}", _drawn(scoring.url)]
    if not addresses:
        lines.append("This computer is on no network, so no phone can reach these links.")
    elif others := addresses[1:]:
        lines.append(f"If a phone cannot connect, try the links with {' or '.join(others)}.")
    about = "\n".join(lines)
    return Guard(roles, addresses), f"http://127.0.0.1:{port}/{scorer}/", f"\n{about}\n"


def _drawn(url: str) -> str:
    text = io.StringIO()
    # Half blocks make a code half as big, where the terminal's encoding has them.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(text, compact=compact, border=2)
    return text.getvalue()
