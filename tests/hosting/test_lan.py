from urllib.parse import urlsplit

from ifaddr import IP, Adapter

from dos_app.hosting.server.guard import Guard
from dos_app.hosting.server.lan import local_addresses, share_table
from dos_app.ui.page.host import Invite

COMPUTER, PHONE = "192.0.2.7", "192.0.2.8"


def adapter(name: str, address: str | tuple[str, int, int]) -> Adapter:
    return Adapter(name, name, [IP(address, 24, name)])


def shared() -> tuple[Guard, Invite, Invite]:
    """The guard, and the invites to keep score and to watch, as this computer's page has them."""
    guard, own_url, printed = share_table(8222, (COMPUTER,))
    scoring, watching = guard.admit(urlsplit(own_url).path, "127.0.0.1")[0].invites
    assert f"Keep score: {scoring.url}" in printed
    assert f"Watch only: {watching.url}" in printed
    return guard, scoring, watching


def test_the_home_network_comes_before_virtual_ones() -> None:
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("virbr0", "192.168.122.1"),
        adapter("eth0", ("fe80::1", 0, 2)),
        adapter("eth1", "169.254.3.4"),
        adapter("wlan0", "10.0.0.5"),
    ]
    assert local_addresses(adapters) == ("10.0.0.5", "192.168.122.1")


def test_a_macs_wifi_comes_before_its_virtual_machines() -> None:
    adapters = [adapter("bridge100", "192.168.64.1"), adapter("en0", "192.168.178.20")]
    for wifi in (adapters[1], adapter("en0", "10.0.0.5"), adapter("en0", "192.168.86.20")):
        assert local_addresses([adapters[0], wifi])[0] == wifi.ips[0].ip


def test_each_secret_gives_its_own_role_and_invites() -> None:
    guard, scoring, watching = shared()
    scorer, rest = guard.admit(urlsplit(scoring.url).path + "ws", PHONE)
    assert (scorer.can_score, rest) == (True, "/ws")
    assert scorer.invites == (scoring, watching)
    watcher, _ = guard.admit(urlsplit(watching.url).path, PHONE)
    assert not watcher.can_score
    assert watcher.invites == (watching,)


def test_only_the_computers_own_scorer_keeps_settings() -> None:
    guard, scoring, watching = shared()
    keeps = {
        (invite.can_score, client)
        for invite in (scoring, watching)
        for client in ("127.0.0.1", PHONE)
        if guard.admit(urlsplit(invite.url).path, client)[0].keeps_settings
    }
    assert keeps == {(True, "127.0.0.1")}


def test_secrets_are_fresh_on_every_start() -> None:
    (_, old, _), (guard, _, _) = shared(), shared()
    assert guard.admit(urlsplit(old.url).path, PHONE) is None


def test_only_this_computers_names_are_trusted() -> None:
    guard = shared()[0]
    assert guard.trusts(f"{COMPUTER}:8222", f"http://{COMPUTER}:8222")
    assert guard.trusts("localhost:8222", None)
    for host in ("", f"{PHONE}:8222", "localhost.example:8222", "localhost:8222/x"):
        assert not guard.trusts(host, None)


def test_a_computer_with_no_network_says_so() -> None:
    assert "no network" in share_table(8222, ())[2]
