"""The only uses of other libraries' private names. Each asks what no public name tells.

Each has a default, so a release that drops a name breaks a test and not a batch.
"""

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distributed import Client


def is_exiting() -> bool:
    """Whether Python is on its way out, waiting for the threads of an unfinished batch.

    An `atexit` function would not do: it runs only once those threads have ended.
    """
    return getattr(threading, "_SHUTTING_DOWN", False)


def dask_client_of(executor: object) -> "Client | None":
    """The client of an executor of Dask's; else None."""
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None


def capacity_of(executor: object) -> int | None:
    """How many tasks an executor of Dask's or a pool of Python's can run at once; else None."""
    if client := dask_client_of(executor):
        return max(1, sum(client.nthreads().values()))
    return getattr(executor, "_max_workers", None)
