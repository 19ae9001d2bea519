"""How often the estimate of `balance` is right, on matches that can also be solved. docs/balance.md has the figures."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from statistics import fmean

import inputs

import duelscript
from duelscript.analysis import questions
from duelscript.analysis.balance import contenders
from duelscript.analysis.best_play import search
from duelscript.analysis.matches import LEAST_PRACTICE, MOST_PRACTICE
from duelscript.analysis.odds import MOST_STATES, unheard
from duelscript.analysis.openings import fresh
from duelscript.analysis.self_play import self_play
from duelscript.analysis.shared_code import SHORT_SEARCH, Searches

PRACTICES = LEAST_PRACTICE, MOST_PRACTICE
# The estimate's settings were chosen on other casts than these.
CASTS = [inputs.equipped(8, seed) for seed in (5, 6, 7, 8)]
WITH_DICE = inputs.brawlers(5, 3)


def verdicts(text: str) -> Iterator[list[int]]:
    """The true result, 1, 0 or -1, and then its estimates, of each match that the smallest budget would not solve."""
    compiled = duelscript.loads(text)._compiled
    searches = Searches(compiled.quiet)
    for opener, other in permutations(contenders(compiled.system), 2):
        play = partial(searches.briefly, fresh(compiled.start, ((opener,), (other,))))
        verdict = play(partial(search, most=MOST_STATES, report=unheard, with_line=False))
        if verdict.positions > SHORT_SEARCH:
            estimates = [play(partial(self_play, practice=one, seed="", tick=lambda: None)) for one in PRACTICES]
            winners = verdict.ending or ()
            yield [(opener in winners) - (other in winners), *(one.wins - one.losses for one in estimates)]


def without_dice() -> None:
    found = [row for text in CASTS for row in verdicts(text)]
    print(f"No dice: {len(found)} matches, of which {sum(row[0] == 0 for row in found)} are draws.")
    for column, practice in enumerate(PRACTICES, 1):
        pairs = Counter((row[0], row[column]) for row in found)
        right, reversed_ = sum(pairs[one, one] for one in (-1, 0, 1)), pairs[1, -1] + pairs[-1, 1]
        print(
            f"  {practice} moves of practice: {right} right ({pairs[0, 0]} draws), {reversed_} with the wrong winner."
        )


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
