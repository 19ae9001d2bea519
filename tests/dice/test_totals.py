"""The totals that an expression can reach."""

from itertools import product
from math import inf

import pytest

from dice.tabletop import brute_force, by_total, dice, members, refusal
from duelscript.dice import Variable, bind, totals

YEAR = Variable("year", ("year",), 1, 7)
LUCK = Variable("luck", ("luck",), -3, 2)
LEVEL = Variable("level", ("level",), 0, None)
ANY = Variable("any", ("any",), None, None)


@pytest.mark.parametrize(
    ("parts", "intervals"),
    [
        ("1000d1000000", [(1000, 10**9)]),
        ("1000d1000000kh3", [(3, 3_000_000)]),
        ("1000d1000000r1dl1", [(1998, 999_000_000)]),
        ("d6r3", [(1, 2), (4, 6)]),
        ("10d10!cs>=8", [(0, inf)]),
        ("10d10!kh3", [(3, 30)]),
        ("d6!cs1", [(0, 1)]),
        ("2d6!", [(2, inf)]),
        (("d10", "+", YEAR), [(2, 17)]),
        (("d10", "+", LEVEL), [(1, inf)]),
        (("d10", "-", LEVEL), [(-inf, 10)]),
        (("d10", "+", ANY), [(-inf, inf)]),
        (("d6", "*", LEVEL), [(0, inf)]),
        ((ANY, "*", 0), [(0, 0)]),
        ((LEVEL, "/", 2), [(0, inf)]),
        ((10, "/", (LEVEL, "+", 1)), [(0, 3), (5, 5), (10, 10)]),
        ((YEAR, "-", YEAR), [(0, 0)]),
        ((LEVEL, ">=", 0), [(1, 1)]),
        (("d6!", "=", 12), [(0, 0)]),
    ],
    ids=str,
)
def test_known_totals(parts, intervals):
    assert list(totals(dice(parts)).intervals) == intervals


@pytest.mark.parametrize(
    ("parts", "reaches"),
    [
        ("d6!", lambda total: total > 0 and total % 6),
        ("3d2!", lambda total: total >= 3 and total % 2),
        (("d6!", "*", 2), lambda total: total > 0 and total % 2 == 0 and total % 12),
        ((LEVEL, "*", 3), lambda total: total >= 0 and total % 3 == 0),
        ((LEVEL, "+", LEVEL), lambda total: total >= 0 and total % 2 == 0),
        ((ANY, "*", -2), lambda total: total % 2 == 0),
    ],
)
def test_endless_gaps_are_exact_up_to_a_horizon_and_open_after(parts, reaches):
    reachable = totals(dice(parts))
    assert members(reachable, -200, 200) == set(filter(reaches, range(-200, 201)))
    assert reachable.intervals[-1][1] == inf


@pytest.mark.parametrize(
    "text",
    [
        "d4!>=4",
        "d4!1",
        "d4!2",
        "2d3r1!",
        "d4r1!",
        "d4r4!",
        "2d4kh1!",
        "d4!kh3",
        "2d4!kl3",
        "d4!dl1",
        "d4!dh1",
        "2d4!1kh1",
        "2d4!1dh1",
        "d4!2kh2",
        "2dF!",
    ],
)
def test_exploding_totals_match_brute_force(text):
    expected = set(by_total(brute_force(dice(text), most_dice=18 if "F" in text else 14)))
    reachable = totals(dice(text))
    assert members(reachable, highest=12) == {total for total in expected if total <= 12}
    assert expected <= members(reachable)
    grows = max(expected) > max(by_total(brute_force(dice(text), most_dice=8)))
    assert (reachable.intervals[-1][1] == inf) == grows


@pytest.mark.parametrize("sign", ["+", "-", "*", "/", "=", "!=", "<", "<=", ">", ">="])
@pytest.mark.parametrize("right", [("d3", "*", 2, "-", 3), (YEAR, "+", 1), (LUCK, "*", 2, "+", 1)])
def test_variables_match_trying_every_value(sign, right):
    expression = dice(("d2", "*", 4, "+", LUCK, "-", 6), sign, right)
    expected = set()
    for year, luck in product(range(1, 8), range(-3, 3)):
        expected |= set(by_total(brute_force(bind(expression, {YEAR: year, LUCK: luck}.get))))
    assert members(totals(expression)) == expected


def test_a_variable_divisor_that_may_be_zero_is_refused():
    assert refusal(totals, dice("d6", "/", LUCK)) == "dice-may-divide-by-zero"


def test_too_many_gaps_are_refused():
    assert refusal(totals, dice("d1000000", "*", "d1000000")) == "dice-totals-too-hard"
