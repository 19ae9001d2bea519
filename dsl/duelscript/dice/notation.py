"""Reads one term of dice, such as `4d6kh3`, with the dice and modifiers that the plugins gave."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from duelscript import limits
from duelscript.diagnostics import Mistake
from duelscript.dice.additions import Addition, DiceModifier, NamedDie, NumberedDie
from duelscript.dice.arithmetic import in_range, too_large
from duelscript.dice.expressions import Condition, Die, Pool, Step, with_count
from duelscript.dice.letters import die_letter, every_die_letter
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import ENGLISH

T = TypeVar("T")

_NUMBER = re.compile(r"\s*([0-9]+)")
# A minus needs an operator before it, since `d6!-1` subtracts.
_CONDITION = re.compile(r"(<=|>=|<|>|=)(-?[0-9]+)|([0-9]+)")
_UNKNOWN = re.compile(r"([^\W\d_]+)([0-9]*)")
_NAME = re.compile(r"[^\W\d_]+|[%!]")
_LONGEST_NUMBER = len(str(limits.LARGEST_NUMBER))


class Notation:
    """The dice and modifiers that can be typed."""

    def __init__(self, additions: Iterable[Addition]) -> None:
        self._numbered: NumberedDie | None = None
        self._dice: dict[str, Die] = {}
        self._modifiers: dict[str, DiceModifier] = {}
        self._start = re.compile(rf"\s*+([0-9]*+)\s*+[{every_die_letter()}]\s*+(.*)", re.IGNORECASE | re.DOTALL)
        for addition in additions:
            self._add(addition)

    def read(self, text: str) -> Pool:
        """The pool that the text stands for."""
        start = self._start.fullmatch(text)
        if start is None:
            raise Mistake("dice-unreadable", text=text.strip())
        die, rest = self._read_die(fold(start[2].rstrip()), text.strip())
        pool = Pool(1, die, self._read_steps(rest, text.strip()))
        _check_steps(pool, text.strip())
        return with_count(pool, _whole(start[1] or "1"))

    def names_a_die(self, text: str) -> bool:
        """Whether the text is meant as dice, rightly typed or not, rather than a word that starts with a `d`."""
        start = self._start.fullmatch(text)
        if start is None:
            return False
        if _NUMBER.match(start[2]):
            return self._numbered is not None
        try:
            self._read_steps(self._read_die(fold(start[2].rstrip()), text)[1], text)
        except Mistake:
            return False
        return True

    def _add(self, addition: Addition) -> None:
        match addition:
            case NumberedDie():
                if self._numbered not in (None, addition):
                    raise Mistake("dice-name-taken", name="dN")
                self._numbered = addition
            case NamedDie(names, faces):
                _register(self._dice, names, _die("".join(names[:1]), faces, tuple(names)))
            case DiceModifier(names):
                _register(self._modifiers, names, addition._replace(names=tuple(names)))
            case _:
                raise Mistake("dice-bad-addition", found=repr(addition))

    def _read_die(self, rest: str, text: str) -> tuple[Die, str]:
        if self._numbered and (digits := _NUMBER.match(rest)):
            sides = _whole(digits[1])
            _check_sides(sides)
            return _die(str(sides), self._numbered.faces(sides)), rest[digits.end() :]
        if name := _longest(self._dice, rest):
            return self._dice[name], rest[len(name) :]
        named = {die.name: die for die in self._dice.values()}
        raise Mistake("dice-unknown-die", text=text, known=[_die("6", range(1, 7)), *map(named.get, sorted(named))])

    def _read_steps(self, rest: str, text: str) -> tuple[Step, ...]:
        steps: list[Step] = []
        while rest := rest.lstrip():
            if rest.startswith("!!"):
                raise Mistake("dice-double-explosion", text=text)
            name = _longest(self._modifiers, rest)
            if not name or rest.startswith("!=") or _runs_on(self._modifiers[name], rest[len(name) :]):
                raise self._unknown_modifier(rest, text)
            step, rest = _read_step(self._modifiers[name], rest[len(name) :], text)
            steps.append(step)
        return tuple(steps)

    def _unknown_modifier(self, rest: str, text: str) -> Mistake:
        word = _UNKNOWN.match(rest)
        if word is None:
            return Mistake("dice-left-over", text=text, rest=rest)
        before = text[: -len(rest)]
        start = word[1][0] if len(set(word[1])) == 1 else word[1]  # Some tools double a letter, as in `rr`.
        if ours := [before + name + rest[word.end(1) :] for name in self._modifiers if name.startswith(start)]:
            return Mistake("dice-ambiguous", text=text, found=word[0], ours=sorted(ours))
        return Mistake("dice-unknown-modifier", text=text, found=word[1], known=sorted(self._modifiers))


def _runs_on(modifier: DiceModifier, rest: str) -> bool:
    """Whether letters stand where the modifier's test must, so that it is only the start of some other word."""
    return modifier.takes == "test" and rest[:1].isalpha()


def _register(known: dict[str, T], names: Sequence[str], value: T) -> None:
    if isinstance(names, str) or not names or not all(_NAME.fullmatch(name) for name in names):
        raise Mistake("dice-bad-name", names=repr(names))
    for name in names:
        if known.setdefault(fold(name), value) != value:
            raise Mistake("dice-name-taken", name=name)


def _longest(known: Mapping[str, object], rest: str) -> str:
    return max(filter(rest.startswith, known), key=len, default="")


def _die(label: str, faces: Sequence[int], names: tuple[str, ...] = ()) -> Die:
    _check_sides(len(faces))
    rising = faces if isinstance(faces, range) and faces.step == 1 else tuple(sorted(faces))
    return Die(die_letter(ENGLISH) + label, rising, names)


def _check_sides(sides: int) -> None:
    if sides == 0:
        raise Mistake("dice-no-faces")
    if sides > limits.FACES:
        raise Mistake("dice-too-many-faces", limit=limits.FACES)


def _whole(digits: str) -> int:
    # `int` refuses very long texts with an error of its own.
    bare = digits.lstrip("-0") or "0"
    if len(bare) > _LONGEST_NUMBER:
        raise too_large()
    return in_range(-int(bare) if digits.startswith("-") else int(bare))


def _read_step(modifier: DiceModifier, rest: str, text: str) -> tuple[Step, str]:
    if modifier.takes == "number" and (digits := _NUMBER.match(rest)):
        return Step(modifier, _whole(digits[1])), rest[digits.end() :]
    if modifier.takes in ("test", "optional test") and (test := _CONDITION.match(rest)):
        return Step(modifier, condition=Condition(test[1] or "=", _whole(test[2] or test[3]))), rest[test.end() :]
    if modifier.takes == "test":
        raise Mistake("dice-test-missing", text=text, modifier=modifier.names[0])
    return Step(modifier), rest


def _check_steps(pool: Pool, text: str) -> None:
    for step in pool.modifiers:
        matches = step.matcher(pool.die)
        if step.modifier.shortcut in ("explode", "reroll") and matches(pool.die.faces[0]) & matches(pool.die.faces[-1]):
            raise Mistake("dice-never-stop", text=text)
    for step in pool.modifiers[:-1]:
        if step.modifier.shortcut == "count":
            raise Mistake("dice-modifier-not-last", modifier=step.modifier.names[0])
