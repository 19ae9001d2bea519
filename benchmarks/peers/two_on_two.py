"""One turn of a Stunner fight between two equal sides, shared by the peers that work out its odds.

Fighters are numbered in the order of their turns, so the even ones are the opener's side. They pair off as listed.
Each picks the wand up, else casts at the first opponent, else engages the first enemy, and always dodges.
"""

from collections import Counter
from itertools import product

READY, DISARMED, STUNNED, OUT = 0, 1, 2, 4
NOTHING, DROPS_WAND, FALLS, STUNS, KNOCKS_OUT = range(5)

# Who moves, each fighter's flags, and the pairs as (lower, higher). Once a side has won, nobody moves.
State = tuple[int, tuple[int, ...], tuple[tuple[int, int], ...]]
WON: State = (-1, (), ())
LOST: State = (-2, (), ())


def _cast(spell: int, second: int, mishap: int) -> int:
    """The second d10 is the fumble check after a 1, and the dodge after a success."""
    if spell == 1 and second <= 3:
        return DROPS_WAND if mishap == 1 else FALLS
    if spell <= 3 or second >= 5:
        return NOTHING
    return STUNS if spell <= 7 else KNOCKS_OUT


# What a cast comes to, and in how many ways.
CASTS = Counter(_cast(*faces) for faces in product(range(1, 11), range(1, 11), (1, 2)))


def start(side: int) -> State:
    """Sides of more than two would need the rule that makes a fourth attack harder to dodge."""
    return 0, (READY,) * (2 * side), tuple((first, first + 1) for first in range(0, 2 * side, 2))


def turn(state: State, cast: int) -> State:
    """The state after one turn, given what a cast would come to."""
    if state in (WON, LOST):
        return state
    actor, flags, pairs = state[0], list(state[1]), state[2]
    enemies = [enemy for enemy in range(1 - actor % 2, len(flags), 2) if flags[enemy] != OUT]
    opponents = [enemy for enemy in enemies if _pair(actor, enemy) in pairs]
    if flags[actor] & STUNNED:
        flags[actor] &= ~STUNNED
    elif flags[actor] & DISARMED:
        flags[actor] &= ~DISARMED
    elif not opponents:
        pairs = tuple(sorted((*pairs, _pair(actor, enemies[0]))))
    elif cast == DROPS_WAND:
        flags[actor] |= DISARMED
    elif cast == FALLS:
        flags[actor] |= STUNNED
    elif cast == STUNS:
        flags[opponents[0]] |= STUNNED
    elif cast == KNOCKS_OUT:
        if len(enemies) == 1:
            return LOST if actor % 2 else WON
        flags[opponents[0]] = OUT
        pairs = tuple(pair for pair in pairs if opponents[0] not in pair)
    return _next(actor, flags), tuple(flags), pairs


def _pair(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _next(actor: int, flags: list[int]) -> int:
    following = (actor + 1) % len(flags)
    return _next(following, flags) if flags[following] == OUT else following
