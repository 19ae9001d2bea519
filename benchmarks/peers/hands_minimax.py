"""Who wins Ivan against Olga in the three schools, by memoised minimax. With all five techniques it is a draw.

Every attack, answer and pass is tried, with no pruning. Surrender is left out, since it is never better than passing.
"""

import argparse
from functools import cache

from timing import report

# Each school is stronger than the one before it, round the circle.
SHADOW, SUN, STORM = range(3)
IVAN, OLGA = 0, 1
HITS = (5, 4)
ATTACKS = (
    ((SHADOW, 3), (STORM, 2), (SUN, 1), (SUN, 5), (STORM, 4)),
    ((STORM, 5), (SUN, 4), (STORM, 4), (SUN, 3), (SUN, 5)),
)
DEFENCES = (
    ((STORM, 3), (STORM, 2), (SHADOW, 3), (SUN, 5), (SHADOW, 5)),
    ((SUN, 3), (SHADOW, 3), (SUN, 2), (STORM, 5), (SUN, 5)),
)

# Hits, then the unspent attacks and defences as bit masks.
Hand = tuple[int, int, int]


def damage(attack: tuple[int, int], defence: tuple[int, int]) -> int:
    edge = (0, 1, -1)[(defence[0] - attack[0]) % 3]
    return 0 if defence[1] + edge >= attack[1] else attack[1]


@cache
def value(actor: int, own: Hand, other: Hand, passed: bool) -> int:
    """1 if the fighter to move wins with best play, -1 if they lose, and 0 for a draw."""
    hits, attacks, defences = own
    if hits == 0:
        return -1
    best = 0 if passed else -value(1 - actor, other, own, True)
    for index, attack in enumerate(ATTACKS[actor]):
        if attacks >> index & 1:
            best = max(best, -answered(1 - actor, other, (hits, attacks ^ 1 << index, defences), attack))
    return best


def answered(actor: int, own: Hand, other: Hand, attack: tuple[int, int]) -> int:
    """The value to a fighter who must answer that attack and then moves."""
    hits, attacks, defences = own
    best = value(actor, (max(hits - attack[1], 0), attacks, defences), other, False)
    for index, defence in enumerate(DEFENCES[actor]):
        if defences >> index & 1:
            after = max(hits - damage(attack, defence), 0), attacks, defences ^ 1 << index
            best = max(best, value(actor, after, other, False))
    return best


def verdict(techniques: int) -> str:
    held = 2**techniques - 1
    return {1: "Ivan", 0: "draw", -1: "Olga"}[value(IVAN, (HITS[IVAN], held, held), (HITS[OLGA], held, held), False)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("techniques", type=int, choices=range(1, 6), help="how many of each sort a fighter holds")
    parser.add_argument("--limit", type=float, default=0, help="seconds after which to stop")
    given = parser.parse_args()
    report("hands_minimax", given.techniques, lambda: verdict(given.techniques), given.limit)
