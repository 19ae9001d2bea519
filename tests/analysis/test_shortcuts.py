"""Every shortcut against the plain path, and sampling against the exact odds."""

import gc
import time
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import duelscript
from analysis.games import CASES, DUEL, SHOTS, chances, generated
from duelscript.analysis import markov, questions, workers
from duelscript.analysis import odds as odds_module
from duelscript.analysis.chains import Allowance, Chain, Explorer
from duelscript.analysis.odds import Interrupted, Request, chances_of, unheard
from duelscript.analysis.openings import last_point
from duelscript.analysis.sampling import Plays, interval
from duelscript.analysis.scenario import Scenario
from duelscript.diagnostics import Report


def scenario_of(text, **how):
    compiled = duelscript.loads(text)._compiled
    return Scenario(compiled.quiet, last_point(compiled, "seed", Report()).opening, **how)


def solved(scenario):
    return markov.solve_chain(Explorer(scenario, Allowance(20_000), unheard).explore(), fractions=False)


def assert_same_as_plain(text):
    fast = scenario_of(text)
    mine, plain = solved(fast), solved(Scenario(fast.program, fast.opening, plain=True))
    assert fast.code is not None
    assert mine.chances == pytest.approx(plain.chances, abs=1e-10)
    assert mine.mean_rounds == pytest.approx(plain.mean_rounds)


@pytest.mark.parametrize("seed", [*range(10), *range(11, 21)])
def test_compiled_fights_agree_with_the_machine(seed):
    # The machine keeps every slot in its key, so a counter that nothing reads would never let it finish.
    assert_same_as_plain(generated(seed).replace("add 1 to actor.swings", "set actor.swings = 1"))


@pytest.mark.parametrize(
    "text",
    [
        "use hogwarts.core\nspell Zap:\n    roll: d3\n    1: fails\n    2: lasts 1 minute, disarms\n    3: knocks out\n"
        + DUEL,
        "use skirmish\nfighter A:\n    hit points: 2\n    weapons: Rapier\nfighter B:\n    hit points: 2\n"
        "    spells: Frostbite\nfight A vs B:\n    dice [1, 20]\n",
    ],
    ids=["hogwarts", "skirmish"],
)
def test_bundled_systems_agree_with_the_machine(text):
    assert_same_as_plain(text + "    auto")


@pytest.mark.parametrize(
    "verdict, others",
    [
        ("if {} = A: declare winner(A)\n    else: declare draw", {"draw": 3 / 8}),
        ("declare winner({})", {("B",): 2 / 8, ("C",): 1 / 8}),
    ],
)
def test_the_first_of_equals_is_the_least(verdict, others):
    text = (
        "fighter:\n    life: number = 0\nmove go:\n    for each one in fighters: set one.life = roll d2\n    "
        + verdict.format("first(each one in fighters where one.life > 0 sorted by one.life)")
        + "\nfighter A\nfighter B\nfighter C\nfight A vs B vs C:\n    auto"
    )
    # Of the eight throws, A is first in the four where it has 1, and in the one where all have 2.
    assert scenario_of(text).code is not None
    assert chances(text, exact=True) == {("A",): 5 / 8, **others}


def test_what_is_remembered_of_a_list_follows_the_list():
    text = (
        "fighter:\n    marks: list of number\nmove go:\n"
        "    add roll d3 to actor.marks\n    add roll d3 to actor.marks\n"
        "    if min(mark for each mark in actor.marks where mark > 1) = 3: declare winner(A)\n"
        "    else: declare winner(B)\n" + DUEL + "    auto"
    )
    assert scenario_of(text).code.digests
    assert chances(text, exact=True) == {("A",): Fraction(1, 3), ("B",): Fraction(2, 3)}  # 1 3, 3 1 and 3 3.


def test_what_nothing_reads_makes_no_new_states():
    tally = "fighter:\n    shots: number = 0\nrule tally:\n    after shoot:\n        add 1 to actor.shots\n"
    assert questions.odds(duelscript.loads(SHOTS + tally + DUEL + "    auto"), exact=True).chances.size == 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("largest_eliminated", [30, 40])
def test_sweeping_and_eliminating_in_floats_agree_with_fractions(seed, largest_eliminated, monkeypatch):
    monkeypatch.setattr(markov, "_LARGEST_ELIMINATED", largest_eliminated)
    random, size = Random(seed), 36
    steps = [{((state + 1) % size, 1): 3, (random.randrange(size + 2), 0): 2, (size, 2): 1} for state in range(size)]
    steps[5] = {(6, 0): 5, (size + 1, 0): 1}
    chain = Chain([*((one, 6) for one in steps), ({}, 1), ({}, 1)], {size: (1,), size + 1: (2,)})
    exact, swept = markov.solve_chain(chain), markov.solve_chain(chain, fractions=False)
    assert sum(exact.chances.values()) == 1
    assert swept.chances == pytest.approx({ending: float(one) for ending, one in exact.chances.items()}, abs=1e-12)
    assert swept.mean_rounds == pytest.approx(exact.mean_rounds)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("seed", [1, 5])
def test_playing_at_random_agrees_with_the_exact_odds(seed, plain):
    scenario = scenario_of(generated(seed), plain=plain)
    exact = solved(scenario_of(generated(seed))).chances
    job = Plays(scenario, lambda: scenario, 600, "seed")
    counts = sum((job.do(task).counts for task in range(1, job.tasks)), job.do(0).counts)
    assert {ending: counts[ending] / 600 for ending in exact} == pytest.approx(exact, abs=0.07)


def test_walking_a_chain_agrees_with_the_exact_odds():
    odds = questions.odds(duelscript.load(CASES / "duel.fight"), sample=50_001, seed="one", jobs=1)
    low, high = odds.outcomes()[0].interval
    assert odds.chances.size == 50_001
    assert high - low == pytest.approx(2 * 1.96 * (0.5373 * 0.4627 / 50_001) ** 0.5, rel=0.01)
    assert odds.outcomes()[0].p == pytest.approx(0.5373393635, abs=high - low)


def test_wilsons_interval():
    # Newcombe, "Two-sided confidence intervals for the single proportion", 1998.
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_number_of_jobs_changes_nothing(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_WORTH_SHARING", 0)
    received, real_pool = [], workers._pool

    @contextmanager
    def patient_pool(job, size):
        """This process waits for the other, which would else be too slow to get a task."""
        with real_pool(job, size) as submit:

            def and_wait(task):
                while not (future := submit(task)):
                    time.sleep(0.01)
                received.append(future.result(60))
                return future

            yield and_wait

    monkeypatch.setattr(workers, "_pool", patient_pool)
    monkeypatch.setattr(odds_module, "_MOST_WALKED", 0)
    game = duelscript.loads(generated(1))
    one, two = (questions.odds(game, sample=1_000, seed="seed", jobs=jobs).to_json() for jobs in (1, 2))
    assert one == two
    assert received


def interrupting(after):
    calls = iter(range(after, -1, -1))

    def progress(done, total):
        if done and not next(calls):
            raise KeyboardInterrupt

    return progress


def test_an_interrupted_sample_is_the_start_of_the_whole():
    scenario = scenario_of(SHOTS + DUEL + "    auto")
    with pytest.raises(Interrupted) as stop:
        chances_of(scenario, None, Request("seed", sample=10**9, jobs=1), interrupting(1))
    known = stop.value.known
    assert not known.complete
    assert known.endings == chances_of(scenario, None, Request("seed", sample=known.size, jobs=1)).endings


def test_interrupted_exact_odds_bound_the_truth():
    with pytest.raises(Interrupted) as stop:
        questions.odds(duelscript.load(CASES / "two-on-two.fight"), exact=True, progress=interrupting(2))
    known = stop.value.known
    assert 0 < known.chances.undecided < 1
    assert sum(one.p for one in known.outcomes()) + known.chances.undecided == pytest.approx(1)
    low, high = known.outcomes()[0].interval
    assert low <= 0.5408724973 <= high


ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "free"),
    [("duel", False), ("hogwarts", False), ("three-on-three", False), ("two-on-two", False), ("hands", True)],
)
def test_the_bundled_systems_do_not_fall_back_to_the_plain_code(name, free):
    compiled = duelscript.load(ROOT / "benchmarks" / "cases" / f"{name}.fight")._compiled
    assert Scenario(compiled.quiet, last_point(compiled, "seed", Report()).opening, free=free).code is not None


def test_an_analysis_leaves_the_garbage_collector_as_it_found_it():
    def interrupted(_):
        raise KeyboardInterrupt

    usual = gc.get_threshold()
    gc.set_threshold(701, 11, 12)
    try:
        with pytest.raises(KeyboardInterrupt):
            Scenario(None, None).attempt(interrupted)
        assert gc.get_threshold() == (701, 11, 12)
    finally:
        gc.set_threshold(*usual)
