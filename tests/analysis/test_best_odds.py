"""`odds --best`, against hand-written value iteration, every other strategy, and games whose answer is plain."""

import runpy
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import duelscript
from analysis.games import CASES, DUEL, HEAP, SHOTS, chances
from duelscript.analysis import questions
from duelscript.analysis.game_graph import Graph, Shape
from duelscript.analysis.moves import moves
from duelscript.analysis.strategies import best_strategies
from duelscript.render.moves import moves_text
from duelscript.render.odds import odds_text, varied_text

AUTO = DUEL + "    auto\n"
PIG = (CASES / "pig.fight").read_text(encoding="utf-8")
# A gamble wins on `needs` or more of a d6, and otherwise loses.
GAMBLE = """
system gamble:
    default move: wait
move wait
move gamble -> fighter in actor.enemies:
    if roll d6 >= {needs}: apply eliminates to target
    else: apply eliminates to actor
"""
# The same gamble, with more ways for its dice to fall.
COSTLY = GAMBLE.format(needs=3).replace("if roll d6", "let spare = roll (dice)d6\n    if spare + roll d6 - spare")
WIZARDS = """
use hogwarts
fighter Voldemort:
    rank: adult
fighter Colin:
    year: 1
fight Voldemort vs Colin:
    auto
"""


def refusal(text, **how):
    with pytest.raises(duelscript.DuelscriptError) as caught:
        chances(text, best=True, **how)
    return caught.value.diagnostics[0].code


@pytest.mark.parametrize("goal", [2, 7, 16])
def test_pig_agrees_with_value_iteration(goal, monkeypatch):
    monkeypatch.syspath_prepend(CASES.parent / "peers")
    wanted = runpy.run_path(str(CASES.parent / "peers" / "pig_iteration.py"))["chance"](goal)
    found = chances(PIG.replace("goal: 100", f"goal: {goal}"), best=True)
    assert found == pytest.approx({("Ann",): wanted, ("Bob",): 1 - wanted}, abs=1e-10)


def test_both_stall_rather_than_take_a_bad_gamble():
    assert chances(GAMBLE.format(needs=5) + AUTO, best=True) == {"endless": 1}


def test_a_good_gamble_is_taken():
    assert chances(GAMBLE.format(needs=3) + AUTO, best=True) == {("A",): Fraction(2, 3), ("B",): Fraction(1, 3)}


def test_a_side_that_is_ahead_does_not_put_its_win_off_for_ever():
    text = GAMBLE.format(needs=3).replace("    if roll", '    require actor = A else "Not for you."\n    if roll')
    assert chances(text + AUTO, best=True) == {("A",): Fraction(2, 3), ("B",): Fraction(1, 3)}


def test_a_fight_with_no_dice_is_certain():
    assert chances(HEAP.format(heap=9) + AUTO, best=True) == {("B",): 1}
    assert chances((CASES / "hands.fight").read_text(encoding="utf-8"), best=True) == {"draw": 1}


def test_three_sides_are_refused():
    assert refusal(SHOTS + "fighter C\n" + AUTO.replace("vs B", "vs B vs C")) == "solve-needs-two-sides"


@pytest.mark.parametrize("how", [{}, {"exact": True}, {"sample": 10}])
def test_a_long_fight_that_cannot_be_estimated_is_refused(how):
    assert refusal(PIG, max_states=500, **how) == "too-many-positions"


def test_a_large_duel_is_estimated_and_says_so():
    game = duelscript.loads(WIZARDS)
    odds = questions.odds(game, best=True, max_states=200_000)
    found = odds.to_json()
    assert (found["method"], found["best"]) == ("estimated", True)
    assert found["outcomes"][0]["p"] > 0.65  # Under the system's tactic, moving first gives 0.537.
    assert sum(one["p"] for one in found["outcomes"]) == pytest.approx(1)
    assert not any("fraction" in one for one in found["outcomes"])
    assert "This is an estimate" in odds_text(odds, "en")
    assert "Это оценка" in odds_text(odds, "ru")


def test_an_estimate_of_a_duel_that_can_be_solved_is_close():
    game = duelscript.load(CASES / "duel.fight")
    estimate, truth = (questions.odds(game, best=True, max_states=most) for most in (50_000, 1_000_000))
    assert (estimate.chances.method, truth.chances.method) == ("estimated", "exact")
    assert estimate.outcomes()[0].p == pytest.approx(truth.outcomes()[0].p, abs=0.005)


def test_a_varied_value_that_is_only_estimated_is_named():
    game = duelscript.loads(COSTLY + "option dice: 1\n" + AUTO)
    varied = questions.vary(game, ["dice=9"], best=True, max_states=400)
    assert "only estimated for: dice = 9" in varied_text(varied, "en")


@pytest.mark.parametrize(("trait", "seen"), [("number", False), ("number [secret]", True)])
def test_the_output_says_when_secrets_were_seen(trait, seen):
    odds = questions.odds(duelscript.loads(SHOTS.replace("number", trait) + AUTO), best=True)
    assert odds.to_json()["secrets_seen"] is seen
    assert ("secrets included" in odds_text(odds, "en")) is seen


@pytest.mark.parametrize("stop_at", [1, 10])
def test_progress_is_reported_and_may_cancel(stop_at):
    calls = []

    def progress(done, total):
        calls.append((done, total))
        if len(calls) == stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chances(PIG, best=True, progress=progress)
    assert all(0 <= done <= total for done, total in calls)


def random_graph(random):
    """Few nodes with many cycles. The last three are a win, a draw and a loss."""
    graph, size = Graph(), random.randint(2, 5)
    for _ in range(size):
        options = []
        for _ in range(random.randint(1, 3)):
            nodes = tuple(random.sample(range(size + random.choice((0, 3, 3))), random.choice((1, 1, 2))))
            weights = tuple(random.choice((1, 2, 40)) for _ in nodes)
            options.append((Shape(tuple(one / sum(weights) for one in weights), weights, (0,) * len(nodes)), nodes))
        graph.options.append(tuple(options))
        graph.signs.append(random.choice((1, -1)))
    graph.options += [()] * 3
    graph.signs += [1, 0, -1]
    graph.endings = dict.fromkeys(range(size, size + 3), ())
    return graph, size


def worth(graph, policy):
    """Of the opening, after 2**40 steps under one option for each node."""
    rows = [dict(zip(nodes, shape.chances, strict=True)) for shape, nodes in policy]
    rows += [{node: 1.0} for node in graph.endings]
    for _ in range(40):
        squared = [{} for _ in rows]
        for row, new in zip(rows, squared, strict=True):
            for middle, chance in row.items():
                for node, further in rows[middle].items():
                    new[node] = new.get(node, 0) + chance * further
        rows = [{node: chance / sum(row.values()) for node, chance in row.items()} for row in squared]
    return sum(rows[0].get(node, 0) * graph.signs[node] for node in graph.endings)


def test_neither_side_gains_by_any_other_strategy_in_random_graphs_with_cycles():
    for seed in range(300):
        graph, size = random_graph(Random(seed))
        values, policy = best_strategies(graph, lambda: None)
        reached = [one is not None for one in policy]
        for sign in (1, -1):
            open_ = [
                graph.options[node]
                if graph.signs[node] == sign and reached[node]
                else [policy[node] or graph.options[node][0]]
                for node in range(size)
            ]
            best = max(sign * worth(graph, other) for other in product(*open_))
            assert sign * best == pytest.approx(values[0], abs=1e-8), seed


def test_each_play_of_a_large_duel_is_estimated_and_says_so():
    from_estimate, from_truth = (
        moves(duelscript.loads(COSTLY + "option dice: 9\n" + DUEL), best=True, max_states=most)
        for most in (500, 10_000)
    )
    assert [one.score for one in from_estimate.plays] == pytest.approx([2 / 3, 1 / 3])
    assert "This is an estimate" in moves_text(from_estimate, "en")
    assert "This is an estimate" not in moves_text(from_truth, "en")
