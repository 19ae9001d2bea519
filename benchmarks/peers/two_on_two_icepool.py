"""The chance that the opener's side wins the Stunner fight, by icepool: 0.5408724973 with two a side."""

import argparse

import icepool
from timing import report
from two_on_two import CASTS, WON, start, turn


def chance(side: int) -> float:
    ends = icepool.map(turn, icepool.Die([start(side)]), icepool.Die(CASTS).simplify(), star=False, repeat="inf")
    return float(ends.probability(WON))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("side", type=int, choices=(1, 2), help="fighters on each side")
    parser.add_argument("--limit", type=float, default=0, help="seconds after which to stop")
    given = parser.parse_args()
    report("two_on_two_icepool", given.side, lambda: chance(given.side), given.limit)
