"""How far a sample's share of wins may be from the true one."""

import math

_Z_95 = 1.959963984540054


def wilson_interval(won: int, lost: int, unknown: int) -> tuple[float, float]:
    """The 95% interval: its low end takes the unknown as lost, its high end as won."""
    return _wilson_low(won, lost + unknown), 1 - _wilson_low(lost, won + unknown)


def _wilson_low(hits: int, misses: int) -> float:
    if not hits:
        return 0.0
    trials, square = hits + misses, _Z_95**2
    spread = _Z_95 * math.sqrt(hits * misses / trials + square / 4)
    return (hits + square / 2 - spread) / (trials + square)
