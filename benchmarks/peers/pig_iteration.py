"""The first player's chance at Pig when both play their best, by value iteration in floats.

Scores never fall, so the pairs of scores are solved from the highest sum down, each with its mirror image.
"""

import argparse

from timing import report


def chance(goal: int) -> float:
    # The chance of whoever is to move, by their score, the other's, and the pot.
    wins = [[[0.0] * (goal - own) + [1.0] * 6 for _ in range(goal)] for own in range(goal)]
    for total in reversed(range(2 * goal - 1)):
        for low in range(max(0, total - goal + 1), total // 2 + 1):
            change = 1.0
            while change > 1e-12:
                change = 0.0
                for own, other in ((low, total - low), (total - low, low)):
                    row, theirs = wins[own][other], wins[other]
                    for pot in reversed(range(goal - own)):
                        rolling = (1 - theirs[own][0] + sum(row[pot + 2 : pot + 7])) / 6
                        better = max(rolling, 1 - theirs[own + pot][0])
                        change = max(change, abs(better - row[pot]))
                        row[pot] = better
    return wins[0][0][0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", type=int)
    given = parser.parse_args()
    report("pig_iteration", given.goal, lambda: chance(given.goal))
