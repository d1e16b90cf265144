"""How much sooner two workers prove a shortest line than one, by the wall clock.

Run it on an idle machine. It times the first games whose proof takes one worker over a second.
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import count

from fastsolve import Jungle, Klondike, solve

GAMES: dict[str, Callable[[int], Klondike | Jungle]] = {
    "draw-one": Klondike.deal,
    "draw-three": partial(Klondike.deal, draw=3),
    "jungle": Jungle.deal,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("numbers", type=int, nargs="*", help="the games to try (default: from 1)")
    parser.add_argument("--proofs", type=int, default=5)
    parser.add_argument("--max-seconds", type=float, default=6)
    args = parser.parse_args()
    times = []
    for number in args.numbers or count(1):
        position = GAMES[args.game](number)
        prove = partial(solve, position, line="shortest", max_seconds=args.max_seconds)
        one = prove()
        if one.is_shortest and one.seconds > 1:
            two = prove(workers=2)
            assert (two.length, two.is_shortest) == (one.length, True)
            times.append((one.seconds, two.seconds))
            print(
                f"Game {number}: {one.seconds:.2f} s, {one.seconds / two.seconds:.2f} times as fast"
                f" on two, in {two.nodes / one.nodes:.2f} times the nodes"
            )
        if len(times) == args.proofs:
            break
    alone, together = map(sum, zip(*times, strict=True))
    print(f"In all: {alone / together:.2f} times as fast")


if __name__ == "__main__":
    main()
