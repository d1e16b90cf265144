"""Keeping a batch from Dask workers with another release, whose answers could differ.

Workers may join at any time, so each task checks the release where it runs. Dask must be able to
unpickle a task on any worker, so it travels as `pickle.loads` and bytes. On a worker with another
release, or with none, that call raises ImportError; the workers are then asked what they have.
"""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar

from fastsolve.errors import FastsolveError

if TYPE_CHECKING:
    from distributed import Client

_RELEASE = "fastsolve:__version__"

R = TypeVar("R")


def submit_sealed(executor: Executor, task: Callable[[], R]) -> Future[R]:
    """Give Dask's executor a task that only this release can run."""
    # Dask depends on cloudpickle, which can send a lambda given as `progress`.
    from cloudpickle import dumps  # type: ignore[import-untyped]

    sealed = pickle.dumps(_Sealed(resolve_name(_RELEASE), dumps(task)))
    submit: Callable[..., Future[R]] = executor.submit
    # Dask would run equal pure tasks once, and hand their result to every client that asks.
    return submit(pickle.loads, sealed, pure=False)


@dataclass(frozen=True)
class _Sealed:
    """Unpickling this runs the task, and gives its result."""

    release: str
    task: bytes

    def __reduce__(self) -> tuple[Callable[[str, bytes], Any], tuple[str, bytes]]:
        return _run, (self.release, self.task)


def _run(release: str, task: bytes) -> object:
    """Other releases call this by name, so it must keep its name and its arguments."""
    if (found := resolve_name(_RELEASE)) != release:
        raise ImportError(f"a task of fastsolve {release} came to a worker with {found}")
    return pickle.loads(task)()


@contextmanager
def naming_other_releases(client: "Client") -> Iterator[None]:
    """Turns the failure of a sealed task into an error that names the worker."""
    try:
        yield
    except ImportError:
        check_releases(client)
        raise


def check_releases(client: "Client") -> None:
    """Refuse a worker with another release or with none. One that does not answer is let be."""
    ours = resolve_name(_RELEASE)
    for address, found in sorted(client.run(resolve_name, _RELEASE, on_error="return").items()):
        if isinstance(found, str | ImportError) and found != ours:
            has = f"fastsolve {found}" if isinstance(found, str) else f"no fastsolve ({found})"
            raise FastsolveError(
                f"the Dask worker at {address} has {has}, and this batch needs {ours}; "
                "install that release there, or stop that worker"
            ) from None
