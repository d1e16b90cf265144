"""A Dask cluster as the executor of a batch."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from fastsolve.batch.releases import check_releases
from fastsolve.errors import FastsolveError, quote

_CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str, say: Callable[[str], object]) -> Iterator[Executor]:
    """The workers of the scheduler at this address. Their failures become FastsolveErrors."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise FastsolveError("a scheduler needs Dask: pip install 'fastsolve[dask]'") from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise FastsolveError("the scheduler's address is empty")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # It logs tracebacks.
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FastsolveError(f"no Dask scheduler at {quote(address)}: {error}") from None
    try:
        if not client.nthreads():
            say(f"fastsolve: waiting for a worker to join {address}")
        check_releases(client)  # Before any output is opened. Each task checks again.
        yield client.get_executor()
    except KilledWorker:
        raise FastsolveError(
            "several Dask workers died on the same deals; each of their threads needs room for "
            "--max-memory"
        ) from None
    except Exception as error:  # What a closed client raises differs between releases of Dask.
        if client.status != "running" or isinstance(error, CancelledError | CommClosedError):
            raise FastsolveError(f"lost the Dask scheduler at {address}") from None
        if isinstance(error, ImportError | RuntimeError):
            raise FastsolveError(f"the cluster could not run a task: {error}") from None
        raise
    finally:
        client.close()
