"""Samples `cases/three-on-three.fight` in plain Python. The result is the first side's share of wins.

It has only the rules that these six can bring into play.
"""

import argparse
import random
from dataclasses import dataclass, field
from random import randint

from timing import report

SAVE_NEEDS = 13


@dataclass(slots=True, eq=False)
class Fighter:
    full: int
    armour: int
    agility: int = 0
    wits: int = 0
    die: int = 0  # The weapon's. Whoever has none casts Spark.
    plus: int = 0
    parry: int = 0
    spells: tuple[str, ...] = ()
    slots: list[int] = field(default_factory=list)
    hp: int = 0
    reacted: bool = False
    warded: bool = False
    stunned: int = 0
    weakened: int = 0
    burning: int = 0
    exposed: int = 0


def dice(count: int, faces: int) -> int:
    total = 0
    for _ in range(count):
        total += randint(1, faces)
    return total


def hurt(victim: Fighter, amount: int) -> bool:
    """Whether the victim is still standing."""
    victim.hp -= amount
    if victim.hp > 0:
        return True
    victim.hp = victim.stunned = victim.weakened = victim.burning = victim.exposed = 0
    victim.warded = False
    return False


def blow(actor: Fighter, victim: Fighter, talent: int) -> int:
    """How many times the damage dice are rolled: 0 for a miss, 2 for a critical hit."""
    face = randint(1, 20)
    if bool(victim.exposed) != bool(actor.weakened):
        face = max(face, randint(1, 20)) if victim.exposed else min(face, randint(1, 20))
    if face == 20:
        return 2
    short = victim.armour + 4 * victim.warded - (face + talent + 2)
    if face == 1 or short > 0:
        return 0
    if not victim.reacted and not victim.stunned:
        if short + victim.parry > 0:
            victim.reacted = True
            return 0
        if short + 4 > 0 and victim.slots and "Barrier" in victim.spells:
            del victim.slots[0]
            victim.reacted = victim.warded = True
            return 0
    return 1


def firestorm(actor: Fighter, foes: list[Fighter]) -> None:
    actor.slots.pop()
    damage = dice(3, 6)
    for foe in foes:
        hurt(foe, damage // 2 if randint(1, 20) + foe.agility >= SAVE_NEEDS else damage)


def cast_from_slot(actor: Fighter, friends: list[Fighter], foes: list[Fighter], weakest: Fighter) -> None:
    if "Mend" in actor.spells:
        del actor.slots[0]
        for friend in friends:
            if friend.hp * 3 <= friend.full:
                friend.hp = min(friend.full, friend.hp + dice(2, 4) + actor.wits)
                return
        if (times := blow(actor, weakest, actor.wits)) and hurt(weakest, dice(2 * times, 8)):
            weakest.exposed = 2
    elif actor.slots[-1] == 2 and "Firestorm" in actor.spells and len(foes) > 1:
        firestorm(actor, foes)
    elif actor.slots[-1] == 2 and "Stupor" in actor.spells:
        actor.slots.pop()
        if randint(1, 20) + weakest.wits < SAVE_NEEDS:
            weakest.stunned = 2
    else:
        del actor.slots[0]
        if (times := blow(actor, weakest, actor.wits)) and hurt(weakest, dice(2 * times, 6)):
            weakest.burning = 2


def move(actor: Fighter, friends: list[Fighter], enemies: list[Fighter]) -> None:
    foes = [enemy for enemy in enemies if enemy.hp]
    weakest = min(foes, key=lambda foe: foe.hp)
    if actor.slots:
        cast_from_slot(actor, friends, foes, weakest)
    elif not actor.die:
        hurt(weakest, dice(blow(actor, weakest, actor.wits), 8))
    elif times := blow(actor, weakest, actor.plus):
        standing = hurt(weakest, dice(times, actor.die) + actor.plus)
        if standing and "Mend" in actor.spells:  # The healer's mace.
            weakest.weakened = 1


def turn(actor: Fighter, friends: list[Fighter], enemies: list[Fighter]) -> None:
    actor.reacted = actor.warded = False
    if actor.burning and not hurt(actor, randint(1, 4)):
        return
    if actor.stunned:
        actor.stunned -= 1
    else:
        move(actor, friends, enemies)
    if actor.burning:
        actor.burning -= 1
    actor.weakened = 0


def first_side_wins() -> bool:
    healer = Fighter(18, 14, wits=2, die=6, plus=2, spells=("Mend", "Beacon"), slots=[1, 1])
    mage = Fighter(14, 12, agility=2, wits=3, spells=("Firestorm", "Searing Ray", "Barrier"), slots=[1, 1, 2])
    warlock = Fighter(18, 12, agility=1, wits=3, spells=("Stupor", "Searing Ray"), slots=[1, 1, 2])
    ours = [Fighter(24, 16, die=8, plus=3, parry=2), mage, healer]
    theirs = [Fighter(32, 14, die=12, plus=4), Fighter(20, 13, agility=3, die=8, plus=3), warlock]
    seats = [(one, ours, theirs) for one in ours] + [(one, theirs, ours) for one in theirs]
    for one, _, _ in seats:
        one.hp = one.full
    seats.sort(key=lambda seat: -(randint(1, 20) + seat[0].agility))
    while True:
        for actor, friends, enemies in seats:
            if actor.hp:
                turn(actor, friends, enemies)
                if not (theirs[0].hp or theirs[1].hp or theirs[2].hp):
                    return True
                if not (ours[0].hp or ours[1].hp or ours[2].hp):
                    return False
            if actor is healer:
                for enemy in enemies:
                    enemy.exposed -= bool(enemy.exposed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", type=int)
    given = parser.parse_args()
    random.seed(1)
    report("skirmish_random", given.fights, lambda: sum(first_side_wins() for _ in range(given.fights)) / given.fights)
