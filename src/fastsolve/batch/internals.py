"""The only uses of other libraries' private names. Each asks what no public name tells.

Each has a default, so a release that drops a name breaks a test and not a batch.
"""

import threading


def is_exiting() -> bool:
    """Whether Python is on its way out, waiting for the threads of an unfinished batch.

    An `atexit` function would not do: it runs only once those threads have ended.
    """
    return getattr(threading, "_SHUTTING_DOWN", False)


def capacity_of(executor: object) -> int | None:
    """How many tasks an executor of Dask's or a pool of Python's can run at once; else None."""
    if client := getattr(executor, "_client", None):
        return max(1, sum(client.nthreads().values()))
    return getattr(executor, "_max_workers", None)
