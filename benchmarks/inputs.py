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
