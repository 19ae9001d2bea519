"""Samples the Stunner duel, with dice from `random`. The result is the opener's share of wins, near 0.5373393635."""

import argparse
import random
from random import randint

from timing import report


def opener_wins() -> bool:
    armed = [True, True]
    loses_turn = [False, False]
    actor, target = 0, 1
    while True:
        if loses_turn[actor]:
            loses_turn[actor] = False
        elif not armed[actor]:
            armed[actor] = True
        else:
            cast = randint(1, 10)
            if cast == 1 and randint(1, 10) <= 3:
                if randint(1, 2) == 1:
                    armed[actor] = False
                else:
                    loses_turn[actor] = True
            elif cast >= 4 and randint(1, 10) < 5:
                if cast >= 8:
                    return actor == 0
                loses_turn[target] = True
        actor, target = target, actor


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    random.seed(given.seed)
    report("duel_random", given.fights, lambda: sum(opener_wins() for _ in range(given.fights)) / given.fights)
