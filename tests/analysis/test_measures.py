"""`--measure` against distributions that are worked out by hand."""

import json
from collections import Counter
from fractions import Fraction as F
from itertools import product

import jsonschema
import pytest
from click.testing import CliRunner

import duelscript
from analysis.games import DUEL, HEAP, ROOT, SHOTS, generated
from duelscript.analysis import questions
from duelscript.analysis.measures import measuring
from duelscript.analysis.odds import Request, chances_of
from duelscript.analysis.openings import last_point
from duelscript.analysis.scenario import Scenario
from duelscript.cli import cli
from duelscript.diagnostics import Report

# A throws two dice and B one, and the fight is a draw. No rule reads what they threw.
THROWS = """
system throws:
    default move: throw
fighter:
    die: dice = d6
    score, счёт: number [fight] = 0
    faces: list of number [fight]
    prize: number = 0
move throw:
    let thrown = roll actor.die
    set actor.score = thrown
    set actor.faces = thrown.faces
    if actor = B: declare draw
rule prizes:
    after fight ends:
        add A.score + roll d2 to A.prize
fighter A, Анна Белова:
    die: 2d6
fighter B
fight A vs B:
"""
FALLS = list(product(range(1, 7), repeat=3))


def measured(text, *expressions, **how):
    found = questions.odds(duelscript.loads(text), measures=expressions, seed="seed", **how).to_json()
    return found["measures"]


def chances(measure):
    return {str(one["value"]): one["p"] for one in measure["outcomes"]}


def printed(tmp_path, text, *flags):
    (tmp_path / "one.fight").write_text(text, encoding="utf-8")
    return CliRunner().invoke(cli, ["odds", str(tmp_path / "one.fight"), *flags]).stdout


@pytest.mark.parametrize(("how", "slack"), [({}, 1e-12), ({"sample": 2_000}, 0.04), ({"sample": 40_000}, 0.01)])
def test_values_of_each_sort(how, slack):
    by_hand = {
        "A.score - B.score": lambda a, b, c: a + b - c,
        "Анна.счёт > 9": lambda a, b, c: a + b > 9,
        "sum(one.score for each one in fighters)": lambda a, b, c: a + b + c,
        "first(each one in fighters where one.score = 6)": lambda a, b, c: "A" if a + b == 6 else {6: "B"}.get(c),
        "B.faces": lambda a, b, c: [c],
    }
    found = measured(THROWS, *by_hand, **how)
    for one, (expression, value) in zip(found, by_hand.items(), strict=True):
        counts = Counter(str(value(*fall)) for fall in FALLS)
        assert one["expression"] == expression
        assert chances(one) == pytest.approx({shown: count / 216 for shown, count in counts.items()}, abs=slack)
    assert [one["mean"] for one in found] == pytest.approx([3.5, 1 / 6, 10.5, None, None], abs=5 * slack)


@pytest.mark.parametrize("lines", ["", "    A: throw [3, 4]\n"])
def test_the_rules_on_the_end_have_run(lines):
    assert measured(THROWS + lines, "A.prize")[0]["mean"] == pytest.approx(8.5)


def test_they_run_only_once_in_a_fight_that_is_over():
    text = THROWS.replace(" + roll d2", "") + "    A: throw [3, 4]\n    B: throw [1]\n    expect A.prize = 7\n"
    assert chances(measured(text, "A.prize")[0]) == {"7": 1}


def test_the_round_is_geometric():
    odds = questions.odds(duelscript.loads(SHOTS + DUEL + "    auto"), measures=["round"])
    (found,) = odds.to_json()["measures"]
    assert [one.result for one in odds.outcomes()] == ["won", "won"]
    assert found["mean"] == pytest.approx(9 / 5)
    assert [one["p"] for one in found["outcomes"][:3]] == pytest.approx([5 / 9 * (4 / 9) ** n for n in range(3)])


def test_fights_with_no_end_are_left_out(tmp_path):
    stall = "rule stall:\n    after fight starts:\n        if roll d2 = 1:\n"
    stall += "            for each one in fighters: set one.handicap = 9\n"
    text = SHOTS + stall + DUEL + "    auto"
    assert chances(measured(text, "A.won")[0]) == pytest.approx({"False": 2 / 5, "True": 3 / 5})
    assert "Only the fights that end" in printed(tmp_path, text, "--measure", "A.won")
    never = text.replace("roll d2 = 1", "yes")
    assert measured(never, "A.won") == [{"expression": "A.won", "mean": None, "outcomes": []}]
    assert "nothing to measure" in printed(tmp_path, never, "--measure", "A.won")


def test_best_play_is_measured():
    # Only taking one wins from a heap of four, and then A takes the last in round 2.
    assert chances(measured(HEAP.format(heap=4) + DUEL + "    auto", "round", best=True)[0]) == {"2": 1}


@pytest.mark.parametrize("seed", range(4))
def test_specialised_code_measures_as_the_plain_code_does(seed):
    compiled = duelscript.loads(generated(seed))._compiled
    opening = last_point(compiled, "seed", Report()).opening
    program, _ = measuring(compiled, opening, ["A.life - C.life", "A.marks", "count(C.dazed)"])
    scenarios = [Scenario(program, opening, plain=plain) for plain in (False, True)]
    fast, plain = (chances_of(one, None, Request("seed", exact=True, max_states=20_000)).values for one in scenarios)
    assert scenarios[0].code and fast
    assert {key: float(p) for key, p in fast.items()} == pytest.approx({key: float(p) for key, p in plain.items()})


@pytest.mark.parametrize(
    ("expression", "code", "column"),
    [
        (" ", "measure-missing", 1),
        ("score", "measure-needs-owner", 1),
        ("A.scor", "unknown-member", 3),
        ("1 + Z.score", "unknown-name", 5),
        ("A.score +", "line-ends-early", 10),
        ("A.score + roll d6", "not-pure", 1),
        ("6 / (B.score - 1)", "divided-by-zero", 1),
    ],
)
def test_a_mistake_has_its_place_and_cause(expression, code, column):
    with pytest.raises(duelscript.DuelscriptError) as caught:
        measured(THROWS, "round", expression)
    (found,) = caught.value.diagnostics
    assert (found.code, found.place.source.name, found.place.column) == (code, "--measure", column)


def test_a_wide_distribution_has_a_short_chart(tmp_path):
    text = printed(tmp_path, THROWS.replace("2d6", "d200"), "--measure", "A.score")
    bars = [line.split()[:2] for line in text.partition("100.50 on average\n")[2].splitlines()]
    assert bars[:2] == [["1..9", "4.50%"], ["10..19", "5.00%"]] and len(bars) == 21


def test_it_combines_with_the_other_flags(tmp_path):
    flags = ["--measure", "A.score", "--vary", "A.die=d4", "--moves"]
    found = json.loads(printed(tmp_path, THROWS, *flags, "--format", "json"))
    jsonschema.validate(found, json.loads((ROOT / "grammar/schemas/odds.json").read_text(encoding="utf-8")))
    assert (found["measures"][0]["mean"], found["variations"][0]["odds"]["measures"][0]["mean"]) == (7, F(5, 2))
    assert "2,50 (-4,50)" in printed(tmp_path, THROWS, *flags, "--lang", "ru")


def test_a_value_that_moves_only_a_measure_is_a_change(tmp_path):
    text = printed(tmp_path, THROWS, "--measure", "A.prize", "--vary", "A.prize", "--vary", "B.prize")
    assert "9.50 (+1.00)" in text and "No change: B.prize = -1; B.prize = 1" in text


def test_interrupted_exact_odds_give_no_measure_of_a_part():
    def interrupt(done, total):
        if done > 100:
            raise KeyboardInterrupt

    game = duelscript.loads(SHOTS + DUEL + "    auto")
    with pytest.raises(questions.Interrupted) as stop:
        questions.odds(game, exact=True, measures=["round"], progress=interrupt)
    assert stop.value.known.to_json()["measures"] == [{"expression": "round", "mean": None, "outcomes": []}]
