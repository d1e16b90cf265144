"""What the benchmarks share."""

from time import thread_time
from typing import Any


class CpuLimit:
    """For `cancel=`: set once this thread has worked for so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.started, self.seconds = thread_time(), seconds

    def used(self) -> float:
        return thread_time() - self.started

    def is_set(self) -> bool:
        return self.used() >= self.seconds


def note(benchmark: Any, **figures: object) -> None:  # noqa: ANN401
    """Keep figures as the benchmark's extra information, and print them for `pytest -s`."""
    benchmark.extra_info.update(figures)
    print(f"\n{benchmark.name}: {figures}")
