"""The chance that the hero wins a Fighting Fantasy fight without luck, by icepool."""

import argparse

import icepool
from timing import report


def exchange(stamina: tuple[int, int], margin: int) -> tuple[int, int]:
    hero, foe = stamina
    if hero <= 0 or foe <= 0 or margin == 0:
        return stamina
    return (hero, foe - 2) if margin > 0 else (hero - 2, foe)


def chance(hero: int, foe: int, lead: int) -> float:
    # Only who rolled higher matters, which spares icepool the other margins.
    margin = (2 @ icepool.d6 + lead - 2 @ icepool.d6).sign()
    ends = icepool.map(exchange, icepool.Die([(hero, foe)]), margin, star=False, repeat="inf")
    return float(ends.marginals[1].probability("<=", 0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stamina", type=int, help="the hero's")
    parser.add_argument("--foe", type=int, help="the foe's stamina, if it differs")
    parser.add_argument("--lead", type=int, default=0, help="the hero's skill less the foe's")
    parser.add_argument("--limit", type=float, default=0, help="seconds after which to stop")
    given = parser.parse_args()
    foe = given.stamina if given.foe is None else given.foe
    report("fantasy_icepool", given.stamina, lambda: chance(given.stamina, foe, given.lead), given.limit)
