"""Running the app on a port."""

import socket

import uvicorn

from fastsolve import FastsolveError
from fastsolve.web.app import create_app


def listen(host: str, port: int) -> socket.socket:
    """A socket that already queues connections, so that a browser may be opened at once."""
    try:
        if socket.gethostbyname(host) == "0.0.0.0":
            raise FastsolveError("--host must be the address that browsers will ask for")
        listener = socket.create_server((host, port))
    except (OSError, OverflowError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FastsolveError(
            f"cannot listen on {host}:{port}: {cause}; choose another --host or --port"
        ) from None
    # Connections inherit this. Without it a reply's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket, host: str) -> None:
    """Answer requests until interrupted."""
    config = uvicorn.Config(create_app(host), log_level="warning", ws="none", lifespan="off")
    uvicorn.Server(config).run([listener])
