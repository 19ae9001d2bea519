"""The chances of each end of a fight: exact where that is wanted or quick, and otherwise sampled."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple, TypeAlias

from duelscript.analysis.best_odds import best_chain
from duelscript.analysis.chains import Allowance, Chain, Explorer
from duelscript.analysis.chance import TooLarge
from duelscript.analysis.markov import solve_chain
from duelscript.analysis.sampling import Plays, Tally, Walks, interval
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, last_round_of
from duelscript.analysis.workers import share
from duelscript.diagnostics import Mistake

MOST_STATES = 1_000_000
ENOUGH_FIGHTS = 2_500  # Every 95% interval is then within 2 points of its chance.
Progress: TypeAlias = Callable[[int, int], None]

TOO_HARD = ("dice-odds-too-hard", "dice-may-divide-by-zero")
_FEWEST_FIGHTS = 200
_NEGLIGIBLE = 1e-12
_MOST_WALKED = 50_000
_STATES_SOLVED_WHEN_INTERRUPTED = 30_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was `known` by then."""

    def __init__(self, known: Any) -> None:
        super().__init__()
        self.known = known


class Request(NamedTuple):
    """With neither `exact` nor `sample`, a fight is exact if it fits `quick`, else sampled up to `otherwise` times.

    With `best`, both sides play their best, and tactics decide nothing but what minions do.
    """

    seed: str
    exact: bool = False
    sample: int | None = None
    jobs: int | None = None
    max_states: int = MOST_STATES
    quick: Allowance = Allowance(50_000, 300_000, work=6e9, waiting=4_000)
    otherwise: int = 10_000
    best: bool = False
    measures: tuple[str, ...] = ()
    may_estimate: bool = False  # Best play that is too large to solve.


class Likelihood(NamedTuple):
    p: float
    fraction: Fraction | None = None
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Chances:
    """`size` is the number of states, or of fights. Work that was cut short is not `complete`.

    `values` has a chance, or a number of fights, for each measure's position and each of its values.
    A `rough` sample was kept small because its fights are long.
    """

    method: str
    size: int
    endings: dict[Ending, Likelihood]
    mean_rounds: float | None
    complete: bool = True
    undecided: float = 0.0
    best: bool = False
    rough: bool = False
    values: Mapping[tuple[int, Any], Fraction | float] = field(default_factory=dict)


def unheard(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


def chances_of(
    scenario: Scenario, again: Callable[[], Scenario], request: Request, progress: Progress = unheard
) -> Chances:
    """`again` is a picklable way to get the same scenario in another process.

    Best play raises TooLarge past `max_states`, so that the caller can estimate or refuse in its own way.
    """
    if request.best:
        return _best(scenario, request, progress)
    if request.exact:
        try:
            return _exact(scenario, Allowance(request.max_states), progress)
        except TooLarge:
            raise Mistake("too-many-states", limit=request.max_states) from None
    fights, chain = request.sample or request.otherwise, None
    try:
        if request.sample is None:
            return _exact(scenario, request.quick._replace(states=min(request.quick[0], request.max_states)), progress)
        # Listing the states pays only if it is much less work than the fights themselves.
        allowance = Allowance(_MOST_WALKED, min(fights // 10, request.quick.paths))
        chain = scenario.attempt(lambda one: Explorer(one, allowance, lambda *_: progress(0, fights)).explore())
    except TooLarge:
        pass
    except Mistake as mistake:
        if mistake.diagnostic.code not in TOO_HARD:
            raise
    if chain is None:
        plays = Plays(scenario, again, fights, request.seed)
        if request.sample is None and isfinite(request.quick.work):
            plays.fights = min(fights, _affordable(plays, request.quick.work))
        return replace(_sampled(plays, request.jobs, progress), rough=plays.fights < min(fights, ENOUGH_FIGHTS))
    return _sampled(Walks(chain, last_round_of(scenario.opening), fights, request.seed), request.jobs, progress)


def _best(scenario: Scenario, request: Request, progress: Progress) -> Chances:
    may_estimate = request.may_estimate and not request.exact and request.sample is None
    chain, size, method = best_chain(scenario, request.max_states, progress, may_estimate=may_estimate)
    if request.sample is not None:
        walks = Walks(chain, last_round_of(scenario.opening), request.sample, request.seed)
        return replace(_sampled(walks, request.jobs, progress), best=True)
    solved = _solved(chain, lambda: progress(size, size), fractions=True)
    return replace(solved, method=method, size=size, best=True)


def _affordable(plays: Plays, work: float) -> int:
    """Enough fights if that work pays for them, and more only if they are cheap. A seed gives one number anywhere."""
    fights = work / plays.work_of_a_fight(work / 10)
    wanted = max(_FEWEST_FIGHTS, min(fights, ENOUGH_FIGHTS), fights / 5)
    return int(wanted) // 100 * 100


def _exact(scenario: Scenario, allowance: Allowance, progress: Progress) -> Chances:
    def work(one: Scenario) -> Chances:
        explorer = Explorer(one, allowance, progress)
        try:
            chain = explorer.explore()
            return _solved(chain, lambda: progress(len(chain.steps), len(chain.steps)), fractions=True)
        except KeyboardInterrupt:
            begun = replace(explorer.chain, steps=explorer.chain.steps[:_STATES_SOLVED_WHEN_INTERRUPTED])
            if not begun.steps:
                raise
            raise Interrupted(replace(_solved(begun, lambda: None, fractions=False), complete=False)) from None

    return scenario.attempt(work)


def _solved(chain: Chain, tick: Callable[[], None], *, fractions: bool) -> Chances:
    chances, mean_rounds, undecided, by_state = solve_chain(chain, fractions=fractions, tick=tick)
    if chain.values and None in chain.endings.values() and chances.get(None, 1) < _NEGLIGIBLE:
        del chances[None]  # To measure the round, the listing went on to the last one.
    values = defaultdict[tuple[int, Any], Any](int)
    for state, taken in () if undecided else chain.values.items():
        for value in enumerate(taken):
            values[value] += by_state.get(state, 0)
    endings = {}
    for ending, chance in chances.items():
        p = min(float(chance), 1.0)
        bounds = (p, min(p + undecided, 1.0)) if undecided else None
        endings[ending] = Likelihood(p, chance if isinstance(chance, Fraction) else None, bounds)
    states = sum(1 for weights, _ in chain.steps[1:] if weights)
    return Chances("exact", states, endings, mean_rounds, undecided=min(undecided, 1.0), values=values)


def _sampled(job: Plays | Walks, jobs: int | None, progress: Progress) -> Chances:
    tally = Tally()
    try:
        with closing(share(job, job.tasks, jobs)) as batches:
            for batch in batches:
                tally += batch
                progress(tally.counts.total(), job.fights)
    except KeyboardInterrupt:
        if not tally.counts:
            raise
        raise Interrupted(replace(_estimated(tally), complete=False)) from None
    return _estimated(tally)


def _estimated(tally: Tally) -> Chances:
    fights = tally.counts.total()
    ended = fights - tally.counts[None]
    endings = {one: Likelihood(count / fights, None, interval(count, fights)) for one, count in tally.counts.items()}
    return Chances("sampled", fights, endings, tally.rounds / ended if ended else None, values=tally.values)
