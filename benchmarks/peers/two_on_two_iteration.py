"""The chance that the opener's side wins the Stunner fight, by value iteration in floats.

This checks the turn that icepool is given, since icepool may be stopped before it has an answer.
"""

import argparse

from timing import report
from two_on_two import CASTS, LOST, WON, State, start, turn


def chain(first: State) -> dict[State, list[tuple[State, float]]]:
    """Where each unfinished state leads, and with what chance."""
    steps: dict[State, list[tuple[State, float]]] = {}
    waiting = [first]
    while waiting:
        state = waiting.pop()
        if state not in steps and state not in (WON, LOST):
            steps[state] = [(turn(state, cast), ways / CASTS.total()) for cast, ways in CASTS.items()]
            waiting += [after for after, _ in steps[state]]
    return steps


def chance(side: int) -> float:
    steps = chain(start(side))
    wins = dict.fromkeys(steps, 0.0) | {WON: 1.0, LOST: 0.0}
    change = 1.0
    while change > 1e-14:
        change = 0.0
        for state, afters in reversed(steps.items()):
            better = sum(wins[after] * share for after, share in afters)
            change = max(change, better - wins[state])
            wins[state] = better
    return wins[start(side)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("side", type=int, choices=(1, 2), help="fighters on each side")
    given = parser.parse_args()
    report("two_on_two_iteration", given.side, lambda: chance(given.side))
