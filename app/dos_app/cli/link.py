"""The `link` command, which prints a link to some games."""

from argparse import Namespace

from dos_app.cli.games import done, open_session
from dos_app.errors import UserError
from dos_app.words.terminal import say
from dos_storage.exchange.link.address import app_address
from dos_storage.exchange.link.sending import as_link, parcel_of
from dos_storage.exchange.link.wrapping import MAX_LINK
from dos_storage.work import finish


def run(args: Namespace) -> int:
    if (address := app_address(args.address)) is None:
        raise UserError(
            f"{args.address!r} is not the address of an offline app, such as https://example.org/dos/"
        )
    session = open_session()
    games = {game_id: session.stored.find(game_id) for game_id in args.games}
    if missing := [game_id for game_id, game in games.items() if game is None]:
        raise UserError(f"there is no game {missing[0]!r}; 'history --json' lists their ids")
    oldest_first = sorted(filter(None, games.values()), key=lambda game: game.started)
    parcel = finish(parcel_of(session.stored, [game.id for game in oldest_first]))
    if (link := as_link(parcel, address, session.now())) is None:
        raise UserError(
            f"a link must stay under {MAX_LINK:,} characters: name fewer games, or use 'export'"
        )
    say(link)
    return done(session)
