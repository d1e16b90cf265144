"""`fastsolve play`."""

import argparse
import threading
import webbrowser

from fastsolve.cli.output import Status
from fastsolve.errors import FastsolveError

# A browser keeps saved games by address, so the port is never chosen afresh unless asked.
DEFAULT_PORT = 8052


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="this machine's address, to play from another device (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="the port, or 0 for any free one (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> Status:
    try:
        from fastsolve.web.server import listen, serve
    except ModuleNotFoundError as error:
        raise FastsolveError(
            f"the table needs {error.name}; install it with: pip install 'fastsolve[web]'"
        ) from None

    with listen(args.host, args.port) as listener:
        address = f"http://{args.host}:{listener.getsockname()[1]}/"
        print(f"The table is at {address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(listener, args.host)
    return Status.ANSWERED
