"""With no flag, the odds of a fight that is too large come from as many samples as are affordable."""

import pytest

import duelscript
from analysis.games import CASES
from duelscript.analysis import questions
from duelscript.analysis.chains import Allowance
from duelscript.analysis.odds import Request, chances_of
from duelscript.analysis.openings import fresh
from duelscript.analysis.results import Odds
from duelscript.analysis.scenario import Scenario
from duelscript.render.odds import odds_text

RULES = """
system s:
    tactic: wait
option length: 1
fighter:
    score: number [fight] = 0
move wait:
    add roll d6 to actor.score
rule the end:
    after round ends:
        if round = length: declare winner(last(each one in fighters sorted by one.score))
fighter A
fighter B
fighter C
fighter D
"""


def weighed(length, request):
    compiled = duelscript.loads(RULES, options={"length": length})._compiled
    scenario = Scenario(compiled.quiet, fresh(compiled.start, tuple((one,) for one in compiled.system.fighters)))
    return chances_of(scenario, lambda: scenario, request)


def test_longer_fights_get_fewer_samples_and_too_few_are_rough():
    found = [weighed(length, Request("x", jobs=1, quick=Allowance(1, work=3e8))) for length in (1, 8, 40, 300)]
    short, enough, long, longest = (one.size for one in found)
    assert short > enough == 2_500 > long > longest == 200
    assert [one.rough for one in found] == [False, False, True, True]


def test_a_rough_estimate_says_so():
    compiled = duelscript.loads(RULES)._compiled
    chances = weighed(1, Request("x", jobs=1, quick=Allowance(1, work=1)))
    text = odds_text(Odds(compiled.system, (), chances, "x", ()), "en")
    assert "good to 7 points" in text and "--sample 2500" in text


@pytest.mark.parametrize("limit", [{"work": 1e6}, {"waiting": 100}])
def test_exact_odds_give_way_to_counted_work(limit):
    quick = (Allowance(10**6), Allowance(10**6, **limit))
    assert [weighed(1, Request("x", jobs=1, quick=one, otherwise=200)).method for one in quick] == ["exact", "sampled"]


def test_a_mass_fight_is_good_to_two_points_and_a_smaller_one_is_exact():
    mass = questions.odds(duelscript.load(CASES / "hogwarts.fight"), seed="x", jobs=1)
    assert mass.chances.size < 10_000
    assert all(abs(bound - one.p) <= 0.02 for one in mass.outcomes() for bound in one.interval)
    assert questions.odds(duelscript.load(CASES / "two-on-two.fight")).chances.method == "exact"
