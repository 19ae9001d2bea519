"""Turns a seed into faces, the same on every Python and in every release. `docs/dice.md` has the formula."""

from hashlib import sha256

from duelscript.dice.expressions import Die

_DIGESTS = 2**256


def seeded_face(seed: str, fight: int, position: int, die: Die) -> int:
    """The face of the die at that position in that fight."""
    return die.faces[_below("die", seed, fight, position, len(die.faces))]


def seeded_choice(seed: str, fight: int, position: int, count: int) -> int:
    """One of `count` choices, from 0. Choices have a stream of their own, so they never disturb the dice."""
    return _below("choice", seed, fight, position, count)


def _below(stream: str, seed: str, fight: int, position: int, count: int) -> int:
    # Digests past the last whole multiple of the count would favour the low results.
    fair = _DIGESTS - _DIGESTS % count
    attempt = 0
    while True:
        # The seed comes last, so no colon in it can make two messages the same.
        message = f"{stream}:{fight}:{position}:{attempt}:{seed}".encode("utf-8", "surrogatepass")
        number = int.from_bytes(sha256(message).digest(), "big")
        if number < fair:
            return number % count
        attempt += 1
