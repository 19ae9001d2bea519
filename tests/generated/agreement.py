"""Checks that the referee, exact odds, sampling and `solve` agree on generated games. Run it from `tests/`:

python -m generated.agreement --games 20000 --first 1000
python -m generated.agreement --show 17
"""

import sys
import traceback
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

import duelscript
from generated import oracle
from generated.adapter import Analyses, Mistake, best_odds, error_code, solve, two_sides
from generated.rulesets import ruleset
from generated.templates import indented

FIGHTS_PLAYED, FIGHTS_WALKED = 100, 500
# A count is wrong if one so far out has less than this chance. Of runs of 20,000 games, under 1 in 2,000 has one.
UNLIKELY = 1e-9


class Disagreement(AssertionError):
    """Its first argument names the check that failed."""


class Case(NamedTuple):
    """`text` lacks the fight's last line, which is `auto` or the lines of best play."""

    seed: int
    text: str
    game: duelscript.Game
    opening: oracle.Opening
    diceless: bool

    @property
    def file(self):
        return self.text + "    auto\n"


def case(seed):
    rules = ruleset(seed)
    orders = [f"master: {order}" for order in rules.orders]
    text = bare = rules.text + _lines(orders)
    opening = oracle.Opening()
    game = duelscript.loads(text + "    auto\n")
    if rules.decisions or orders:
        opening = oracle.random_opening(game, Random(seed), rules.decisions)
        if opening is None:
            text, opening = rules.text, oracle.Opening()
        else:
            dice = [line for line in opening.lines if line.startswith("dice ")]
            text = rules.text + _lines([*dice, *orders, *opening.lines[len(dice) :]])
        if text != bare:
            game = duelscript.loads(text + "    auto\n")
    return Case(seed, text, game, opening, rules.diceless)


def _lines(lines):
    return indented(*lines) + "\n" if lines else ""


def _require(holds, check, got, wanted):
    if not holds:
        raise Disagreement(check, f"got {_shown(got)}, but the referee gives {_shown(wanted)}")


def _shown(value):
    if isinstance(value, oracle.Truth):
        return f"{_shown({**value.chances, **value.errors})} in {float(value.mean_rounds):g} rounds"
    if isinstance(value, dict):
        return ", ".join(sorted(f"{_shown(ending)} {chance}" for ending, chance in value.items()))
    return "+".join(sorted(value)) or "draw" if isinstance(value, frozenset) else str(value)


def _attempt(work):
    """What the work gives and None, or None and the code of the error that it reports."""
    try:
        return work(), None
    except (Mistake, duelscript.DuelscriptError) as error:
        return None, error_code(error)


def check(one):
    """Raises a Disagreement, or gives words for what the game was like and what was compared."""
    notes = {"games"}
    notes |= {"from written lines"} if one.opening.lines else set()
    notes |= {"from an open question"} if one.opening.at_question else set()
    try:
        truth = oracle.enumerate_dice(one.game, one.opening.written)
    except oracle.TooLarge:
        return notes | {"too large to enumerate"}
    notes.add("failing" if truth.errors else "several endings" if len(truth.chances) > 1 else "one ending")
    _check_run(one, truth)
    for plain in (True, False):
        analyses, code = _attempt(lambda plain=plain: Analyses(one.game, plain=plain))
        if code:
            _require(code in truth.errors, "opening", code, truth)
            return notes
        _check_exact(analyses, truth, "plain odds" if plain else "specialised odds")
    _check_sampling(analyses.play, FIGHTS_PLAYED, truth, one.seed)
    _check_sampling(analyses.walk, FIGHTS_WALKED, truth, one.seed)
    if not truth.errors:
        notes.add("specialised" if analyses.specialised else "not specialised")
    if one.diceless:
        try:
            notes |= _check_best_play(one)
        except oracle.TooLarge:
            notes.add("too large for minimax")
    elif one.seed % 2:
        with suppress(oracle.TooLarge, Mistake):
            notes |= _check_best_odds(one)
    return notes


def _check_run(one, truth):
    story, code = _attempt(lambda: one.game.run(str(one.seed)))
    if code:
        _require(code in truth.errors, "run", code, truth)
    else:
        ending = _ending_of(story)
        _require(ending in truth.chances, "run", ending, truth)


def _ending_of(story):
    fight = story.fights[-1]
    return None if fight.result == "unfinished" else frozenset(fight.winners)


def _check_exact(analyses, truth, name):
    found, code = _attempt(analyses.exact)
    if code or truth.errors:
        _require(code in truth.errors, name, code or found, truth)
        return
    chances, mean_rounds = found
    _require(chances.keys() == truth.chances.keys(), name, chances, truth)
    for ending, chance in chances.items():
        tolerance = 0 if isinstance(chance, Fraction) else 1e-12
        _require(abs(chance - truth.chances[ending]) <= tolerance, name, chances, truth)
    _require(abs(mean_rounds - truth.mean_rounds) < 1e-9, f"{name}, rounds", mean_rounds, truth)


def _check_sampling(sample, fights, truth, seed):
    name = f"sampling by {sample.__name__}"
    counts, code = _attempt(lambda: sample(fights, str(seed)))
    if code:
        _require(code in truth.errors, name, code, truth)
        return
    _require(counts.keys() <= truth.chances.keys() and sum(counts.values()) == fights, name, counts, truth)
    expected = [(counts.get(ending, 0), chance) for ending, chance in truth.chances.items()]
    for count, chance in [*expected, (0, truth.errors.total())]:
        _require(tail(count, fights, chance) > UNLIKELY, name, counts, truth)


def tail(count, trials, chance):
    """The binomial chance of that many or fewer, or of that many or more, whichever is smaller."""
    p = float(chance)
    terms = [ways * p**hits * (1 - p) ** (trials - hits) for hits, ways in enumerate(_combinations(trials))]
    return min(sum(terms[: count + 1]), sum(terms[count:]))


@cache
def _combinations(trials):
    return [float(comb(trials, hits)) for hits in range(trials + 1)]


def _check_best_play(one):
    # The oracle goes first, so that no time is spent on solving a game that is too large to check.
    minimax = oracle.Minimax(one.game, one.opening.written, thorough=False)
    found, code = _attempt(lambda: solve(one.game))
    if code:
        minimax = oracle.Minimax(one.game, one.opening.written, thorough=True)
        _require(code in minimax.errors, "solve", code, minimax.errors or "no error")
        return set()
    ending, line = found
    bounds = minimax.lowest, minimax.highest
    _require(ending is not None, "solve", ending, bounds)
    story, code = _attempt(lambda: duelscript.loads(one.text + _lines(line)).run("seed"))
    played = code or _ending_of(story)
    _require(played == ending, "solve's line", f"{_shown(ending)} by {line}", played)
    _require(bounds[0] <= oracle.value_of(ending, story.fights[-1].sides[0]) <= bounds[1], "solve", ending, bounds)
    # To tell, the game must be specialised once more, so only some are asked.
    if one.seed % 4 == 0 and not minimax.errors:
        return {"solved", f"solved, {'' if Analyses(one.game, free=True).specialised else 'not '}specialised"}
    return {"solved"}


def _check_best_odds(one):
    if not (sides := two_sides(one.game)):
        return set()
    wanted = oracle.Expectiminimax(one.game, one.opening.written).value
    found, code = _attempt(lambda: best_odds(one.game))
    _require(not code, "best odds", code, wanted)
    # A minion can change sides, so a winning side is known by its first member.
    value = sum(p * (1 if sides[0][0] in winners else -1) for winners, p in found.items() if winners)
    _require(abs(value - wanted) < 1e-9, "best odds", found, wanted)
    return {"best odds"} if wanted in (-1, 0, 1) else {"best odds", "best odds, uncertain"}


@click.command(help=__doc__)
@click.option("--games", default=1_000, help="How many seeds to check.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--save", default="disagreements", type=Path, help="The folder for the games that disagree.")
@click.option("--show", type=int, help="Print this seed's game, and check nothing.")
def main(games, first, save, show):
    if show is not None:
        click.echo(case(show).file, nl=False)
        return
    notes, faults = Counter(), Counter()
    for seed in range(first, first + games):
        one = None
        try:
            notes.update(check(one := case(seed)))
        except Exception as error:
            kind, detail = error.args if isinstance(error, Disagreement) else ("crash", traceback.format_exc(-2))
            faults[kind] += 1
            save.mkdir(parents=True, exist_ok=True)
            (save / f"{seed}.fight").write_text(one.file if one else ruleset(seed).text, encoding="utf-8")
            click.echo(f"seed {seed}: {kind}: {detail}")
    for note, count in sorted(notes.items()):
        click.echo(f"{count:6} {note}")
    click.echo(f"{faults.total()} of {games} games disagree" + (f": {dict(faults)}. See {save}/" if faults else "."))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
