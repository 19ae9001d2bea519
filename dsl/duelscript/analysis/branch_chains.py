"""Exact chances after each branch of an opening, from one listing of the states that any of them can reach."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any

from duelscript.analysis.best_odds import best_chain
from duelscript.analysis.best_play import best_play, needs_two_sides
from duelscript.analysis.branches import branches_of
from duelscript.analysis.chains import Allowance, Chain, Explorer, Spread
from duelscript.analysis.chance import DiceRolled
from duelscript.analysis.markov import solve_chain, trapped_states
from duelscript.analysis.odds import Chances, Likelihood, Progress
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending


class _BranchExplorer(Explorer):
    """`starts` has the first step of each branch."""

    def __init__(self, scenario: Scenario, allowance: Allowance, report: Progress) -> None:
        super().__init__(scenario, allowance, report)
        self.starts: list[Spread] = []

    def _first_step(self) -> Spread:
        self.starts = branches_of(self._scenario.opening).each(super()._first_step)
        return any_of(self.starts)


def any_of(starts: Sequence[Spread]) -> Spread:
    """An even pick among those steps."""
    common, weights = lcm(*(denominator for _, denominator in starts)), dict[Any, int]()
    for results, denominator in starts:
        for result, weight in results.items():
            weights[result] = weights.get(result, 0) + weight * (common // denominator)
    return weights, common * len(starts)


def exact_by_branch(scenario: Scenario, allowance: Allowance, progress: Progress) -> list[Chances]:
    def work(one: Scenario) -> list[Chances]:
        explorer = _BranchExplorer(one, allowance, progress)
        chain = explorer.explore()
        return solved_from(chain, explorer.starts, lambda: progress(len(chain.steps), len(chain.steps)))

    return scenario.attempt(work)


def best_by_branch(scenario: Scenario, most: int, progress: Progress, *, may_estimate: bool) -> list[Chances]:
    """With best play after each branch. Raises TooLarge past the `most` states for them all."""
    needs_two_sides(scenario.opening)
    scenario = scenario.freed()
    with suppress(DiceRolled):
        return _searched(scenario, most, progress)
    chain, size, method = best_chain(scenario, most, progress, may_estimate=may_estimate)
    starts: list[Spread] = [({start: 1}, 1) for start in chain.steps[0][0]]
    solved = solved_from(chain, starts, lambda: progress(size, size))
    return [replace(one, method=method, size=size, best=True) for one in solved]


def _searched(scenario: Scenario, most: int, progress: Progress) -> list[Chances]:
    """Without dice, a search after each play looks at far fewer positions than one listing for them all."""
    found: list[Chances] = []
    branches = branches_of(scenario.opening)
    _ = scenario.code  # Before a branch is taken, so that it is fit for them all.

    def search() -> None:
        left = most - sum(one.size for one in found)
        verdict = best_play(scenario, left, lambda *_: progress(len(found), len(branches.openings)))
        found.append(
            Chances("exact", verdict.positions, {verdict.ending: Likelihood(1.0, Fraction(1))}, None, best=True)
        )

    branches.each(search)
    return found


def solved_from(chain: Chain, starts: Sequence[Spread], tick: Callable[[], None]) -> list[Chances]:
    """The chances from each of those first steps. The chain's own first step must be `any_of` them.

    With every step turned round, what flows from an ending to a start is that ending's chance from there. So there is
    one solution for each ending, however many starts there are.
    """
    ends = {state: chain.endings.get(state) for state in trapped_states(chain)}
    backward = _turned_round([*chain.steps, *starts], ends)
    labels: dict[int, Ending] = {len(chain.steps) + branch: (branch,) for branch in range(len(starts))}
    found: list[dict[Ending, Fraction | float]] = [{} for _ in starts]
    for ending in dict.fromkeys(ends.values()):
        backward[0] = {(state, 0): 1 for state, one in ends.items() if one == ending}, 1
        for label, chance in solve_chain(Chain(backward, labels, chain.cut_off), tick=tick).chances.items():
            if label:  # The rest has flowed to endless states that no step from outside leads to.
                found[label[0]][ending] = chance
    states = sum(1 for weights, _ in chain.steps[1:] if weights)
    return [Chances("exact", states, _likelihoods(one), None) for one in found]


def _likelihoods(chances: dict[Ending, Fraction | float]) -> dict[Ending, Likelihood]:
    fractions = {ending: one for ending, one in chances.items() if isinstance(one, Fraction)}
    fractions = fractions if len(fractions) == len(chances) else {}
    return {ending: Likelihood(min(float(one), 1.0), fractions.get(ending)) for ending, one in chances.items()}


def _turned_round(steps: Sequence[Spread], ends: dict[int, Ending]) -> list[Spread]:
    """Each step keeps its chance, so those of one state no longer add up to 1."""
    arriving: list[list[tuple[int, int, int]]] = [[] for _ in steps]
    for source, (weights, denominator) in enumerate(steps):
        if source and source not in ends:
            for (state, _), weight in weights.items():
                arriving[state].append((source, weight, denominator))
    turned: list[Spread] = []
    for row in arriving:
        common, weights = lcm(*{denominator for _, _, denominator in row}), {}
        for source, weight, denominator in row:
            weights[source, 0] = weights.get((source, 0), 0) + weight * (common // denominator)
        turned.append((weights, common))
    return turned
