"""Why a cast draws so often: some of its drawn matches are played by tactics, and their ends looked at."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from duelscript.analysis.balance import Matrix
from duelscript.analysis.chance import RandomDice
from duelscript.analysis.openings import fresh
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Stepper
from duelscript.diagnostics import Mistake
from duelscript.model import slots
from duelscript.model.labels import Label
from duelscript.model.system import Play, System, Trait
from duelscript.model.types import Number, definite
from duelscript.pipeline import CompiledGame

OFTEN = 0.25  # Of all fights.
LONGEST_FIGHT = 200  # Moves.
_MATCHES_LOOKED_AT = 30
_TRIES_WITH_DICE = 10
_WORTH_TELLING = 0.1  # Of the draws.


class Shift(NamedTuple):
    """A number on the sheets, at the start and at the end: the means for the fighter in whom it has moved further."""

    trait: Label
    start: float
    end: float


class Cause(NamedTuple):
    """What ends that `share` of the draws.

    `kind` is `spent` if both have used up their `moves` against the other, `unarmed` if neither had any, `fallen` if
    both are out, `endless`, `declared` if a rule calls it a draw, or `held` if only best play makes it one.
    """

    kind: str
    share: float
    moves: tuple[Label, ...]
    shifts: tuple[Shift, ...]
    rounds: float


class _Fight(NamedTuple):
    kind: str
    moves: set[int]
    numbers: dict[Trait, tuple[int, int]]
    rounds: int


def sheet_numbers(system: System) -> list[Trait]:
    return [one for one in system.traits.values() if one.on_sheet and isinstance(definite(one.type), Number)]


def causes_of_draws(compiled: CompiledGame, table: Matrix, *, best: bool, tick: Callable[[], object]) -> list[Cause]:
    """The commonest first. There are none unless draws are frequent."""
    if table.opener[1] < OFTEN:
        return []
    drawn = [(pair, match) for pair, match in sorted(table.matches.items()) if match.draw >= OFTEN / 2]
    fights, shares = defaultdict[str, list[_Fight]](list), defaultdict[str, float](float)
    dice, count = RandomDice(), min(len(drawn), _MATCHES_LOOKED_AT)
    dice.stream.seed(0)
    for pair, match in (drawn[step * len(drawn) // count] for step in range(count)):
        tick()
        stepper = Scenario(compiled.quiet, fresh(compiled.start, (pair[:1], pair[1:])), plain=True).stepper(dice)
        # Tactics may come to a faulty rule that best play never reached, and that must not cost the table.
        with suppress(Mistake), stepper.running():
            for _ in range(1 if match.is_verdict else _TRIES_WITH_DICE):
                if (fight := _played(compiled.system, stepper, pair)).kind != "held":
                    break
            if fight.kind != "held" or best or match.is_verdict:
                fights[fight.kind].append(fight)
                shares[fight.kind] += match.draw
    causes = [_cause(compiled.system, shares[kind] / sum(shares.values()), fights[kind]) for kind in fights]
    return sorted((one for one in causes if one.share >= _WORTH_TELLING), key=lambda one: -one.share)


def _played(system: System, stepper: Stepper, pair: tuple[int, int]) -> _Fight:
    state, had, have = stepper.state, set[int](), dict[int, set[int]]()
    stepper.begin()
    start = tuple(state)
    for _ in range(LONGEST_FIGHT):
        if stepper.stopped():
            break
        stepper.take(state)
        if (mover := state[slots.TURN]) in pair:
            have[mover] = _aimed_at(pair[1 - pair.index(mover)], stepper.legal())
            had |= have[mover]
        stepper.move()
        stepper.go_on()
    if stepper.ending():
        kind = "held"
    elif all(state[fighter + slots.OUT] for fighter in pair):
        kind = "fallen"
    elif have and not any(have.values()) and any(one.aim != "none" and not one.question for one in system.actions):
        kind = "spent" if had else "unarmed"
    else:
        kind = "endless" if state[slots.FIGHTING] else "declared"
    numbers = {}
    for trait in sheet_numbers(system):
        both = [(start[fighter + trait.slot], state[fighter + trait.slot]) for fighter in pair]
        if all(None not in values for values in both):
            numbers[trait] = max(both, key=lambda values: abs(values[0] - values[1]))
    return _Fight(kind, had, numbers, state[slots.ROUND])


def _aimed_at(enemy: int, plays: Sequence[Any]) -> set[int]:
    targets = ((play.action, play.target) for play in map(Play._make, plays))
    return {action for action, target in targets if enemy in (target if isinstance(target, tuple) else (target,))}


def _cause(system: System, share: float, fights: list[_Fight]) -> Cause:
    moves = tuple(system.actions[index].label for index in sorted({one for fight in fights for one in fight.moves}))
    shifts = []
    for trait in sheet_numbers(system):
        values = [fight.numbers[trait] for fight in fights if trait in fight.numbers]
        if any(start != end for start, end in values):
            shifts.append(Shift(trait.label, *map(fmean, zip(*values, strict=True))))
    return Cause(fights[0].kind, share, moves, tuple(shifts), fmean(fight.rounds for fight in fights))
