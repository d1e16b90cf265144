"""The real server, on a thread."""

import threading
from contextlib import contextmanager

import uvicorn

from fastsolve.web.app import create_app
from fastsolve.web.server import listen

AMPLE_SECONDS = 60  # So that a loaded machine never turns a verdict into "unknown".


@contextmanager
def serving(port=0, max_seconds=AMPLE_SECONDS):
    """Yields the server's address. The socket queues requests until the thread takes them."""
    app = create_app(max_seconds=max_seconds)
    # An idle connection stays open, or a request could arrive just as it is being closed.
    config = uvicorn.Config(app, log_config=None, ws="none", timeout_keep_alive=3600)
    server = uvicorn.Server(config)
    with listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
