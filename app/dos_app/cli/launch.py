"""The commands that draw the app. Each imports its host only when run."""

from argparse import Namespace

from dos_app.errors import DONE
from dos_app.paths import data_folder
from dos_app.words.terminal import say


def app(args: Namespace) -> int:
    if args.version:
        from importlib.metadata import version

        say(version("dos-companion"))
    elif args.window:
        from dos_app.hosting.native import open_window

        open_window(data_folder())
    else:
        from dos_app.hosting.server.serve import serve

        serve(data_folder(), args.port, not args.no_open, args.lan)
    return DONE


def site(args: Namespace) -> int:
    from dos_app.hosting.offline.site import write_site

    write_site(args.folder, args.address)
    return DONE
