"""Writes the benchmarks' larger inputs, the same each time."""

from random import Random

_SCHOOLS = ("Sun", "Storm", "Shadow")


def spells(count: int) -> str:
    entries = (
        f"spell Charm {number}:\n    year: {1 + number % 7}\n    roll: d10\n    1-{2 + number % 3}: fails\n"
        f'    {3 + number % 3}-7: lasts {10 + number % 50} seconds "the knees wobble, take {number}"\n'
        f"    8-10: lasts {1 + number % 20} minutes, knocks down\n"
        for number in range(count)
    )
    return "\n".join(["use hogwarts.core\n", *entries])


def characters(count: int) -> str:
    """Each has three attacks and three defences, drawn from the fifteen of each."""
    random, lines = Random(1), ["use schools.core"]
    sorts = [(school, level) for school in _SCHOOLS for level in range(1, 6)]
    kinds = {"attack": "Strike", "defence": "Guard"}
    for kind, word in kinds.items():
        lines += [
            f"{kind} {word} {school} {level}:\n    school: {school}\n    level: {level}" for school, level in sorts
        ]
    for number in range(count):
        lines.append(f"fighter Pupil {number + 1}:\n    hits: {random.randint(3, 8)}")
        for kind, word in kinds.items():
            known = (f"{word} {school} {level}" for school, level in random.sample(sorts, 3))
            lines.append(f"    {kind}s: {', '.join(known)}")
    return "\n".join(lines) + "\n"


def equipped(count: int, seed: int) -> str:
    """Like `cases/ten-characters.rules`, but with three techniques of each sort, so that most pairs can be solved."""
    random, lines = Random(seed), ["use schools"]
    techniques = [f"{school} {level}" for school in _SCHOOLS for level in range(1, 6)]
    for number in range(count):
        lines.append(f"fighter Pupil {number + 1}:\n    hits: {random.randint(3, 6)}")
        lines += [f"    {kind}: {', '.join(random.sample(techniques, 3))}" for kind in ("attacks", "defences")]
        lines.append("    specials: " + random.choice(("Ball Lightning", "Living Water", "Second Wind")))
        lines.append("    amulets: " + random.choice(("Wolf's Fang", "Red Thread")))
    return "\n".join(lines) + "\n"


_BRAWL = """system brawl:
    default move: jab
fighter:
    life: number from 0
    skill: number
    potions: number from 0
    poised: yes or no [fight]
function hurt (victim: fighter, amount: number):
    apply lowers(life, amount) to victim
    if victim.life = 0: apply eliminates to victim
move jab -> fighter in actor.enemies:
    if roll d6 + actor.skill >= 3: hurt(target, 3 if actor.poised else 1)
    set actor.poised = no
move swing -> fighter in actor.enemies:
    if roll d6 + actor.skill >= (4 if actor.poised else 6): hurt(target, 4)
    set actor.poised = no
move aim:
    set actor.poised = yes
move drink:
    require actor.potions > 0 and actor.life < 5 else "Not now."
    take 1 from actor.potions
    add roll d4 to actor.life
"""


def brawlers(count: int, seed: int) -> str:
    """A game with dice whose best play depends on the position: a sure blow or a heavy one, aiming, and potions."""
    random = Random(seed)
    sheets = (
        f"fighter Brawler {number + 1}:\n    life: {random.randint(5, 10)}\n    skill: {random.randint(0, 2)}\n"
        f"    potions: {random.randint(0, 2)}\n"
        for number in range(count)
    )
    return _BRAWL + "".join(sheets)
