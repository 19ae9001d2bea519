"""How often the estimate of `balance` is right, on matches that can also be solved. docs/balance.md has the figures."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from statistics import fmean

import inputs

import duelscript
from duelscript.analysis import questions
from duelscript.analysis.balance import contenders
from duelscript.analysis.odds import unheard
from duelscript.analysis.openings import fresh
from duelscript.analysis.self_play import self_play
from duelscript.analysis.shared_code import SHORT_SEARCH, Searches
from duelscript.diagnostics import Mistake

MOST_POSITIONS = 100_000
# The estimate's settings were chosen on other casts than these.
CASTS = [inputs.equipped(8, seed) for seed in (2, 3, 4)]
WITH_DICE = inputs.brawlers(5, 2)


def verdicts(text: str) -> Iterator[tuple[int, int] | None]:
    """The true and the estimated result, 1, 0 or -1, of each match that the smallest budget would not solve.

    It gives None for a match that cannot be solved here either.
    """
    compiled = duelscript.loads(text)._compiled
    searches = Searches(compiled.quiet)
    for opener, other in permutations(contenders(compiled.system), 2):
        opening = fresh(compiled.start, ((opener,), (other,)))
        try:
            verdict = searches.verdict(opening, MOST_POSITIONS, unheard)
        except Mistake as mistake:
            if mistake.diagnostic.code != "too-many-positions":
                raise
            yield None
            continue
        if verdict.positions > SHORT_SEARCH:
            estimate = searches.briefly(opening, lambda scenario: self_play(scenario, "", lambda: None))
            winners = verdict.ending or ()
            yield (opener in winners) - (other in winners), estimate.wins - estimate.losses


def without_dice() -> None:
    found = Counter(pair for text in CASTS for pair in verdicts(text))
    unsolved = found.pop(None, 0)
    print(f"No dice: {found.total()} matches were compared, and {unsolved} were too large for that.")
    for name, truths in (("all", (-1, 0, 1)), ("draws", (0,)), ("wins and losses", (-1, 1))):
        right, whole = (
            sum(found[one, one] for one in truths),
            sum(n for (one, _), n in found.items() if one in truths),
        )
        print(f"  Right, of {name}: {right} of {whole}")
    print(f"  The wrong winner: {found[1, -1] + found[-1, 1]}", flush=True)


def with_dice() -> None:
    game = duelscript.loads(WITH_DICE)
    solved = questions.balance(game, best=True, exact=True, jobs=1).table.matches
    estimated = questions.balance(game, best=True, max_states=1, seed="bench", jobs=1).table.matches
    errors = [100 * abs(estimated[pair].score - match.score) for pair, match in solved.items()]
    print(
        f"With dice: {len(errors)} matches, off by {fmean(errors):.1f} points on average and {max(errors):.1f} at most."
    )


if __name__ == "__main__":
    without_dice()
    with_dice()
