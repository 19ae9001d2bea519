"""The chances after each legal play: against sums done by hand, and against `odds` with the play written."""

import json
from collections import Counter
from fractions import Fraction as F
from functools import cache
from importlib.resources import files

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

import duelscript
from analysis.games import DUEL, HEAP, ROOT, SHOTS, chances, generated
from duelscript.analysis import branch_samples
from duelscript.analysis.moves import hint
from duelscript.analysis.moves import moves as moves_of
from duelscript.analysis.questions import odds
from duelscript.cli import cli
from duelscript.fightfile import FightFile

GAMES = ROOT / "examples" / "games"
TRUEL = (GAMES / "truel.rules").read_text(encoding="utf-8") + (GAMES / "truel.fight").read_text(
    encoding="utf-8"
).replace('use "truel.rules"', "")
PIG = (GAMES / "pig.rules").read_text(encoding="utf-8").replace("цель игры: 100", "цель игры: 10")
# A shot lands on 5 or 6, so whoever is to shoot wins with 3/5.
WAITING = SHOTS + "move wait\nmove yield:\n    apply eliminates to actor\n"
INITIATIVE = "rule toss:\n    after fight starts:\n        if roll d2 = 2: set turn order = [B, A]\n"
# A swing that the target does not stop ends the fight, and so does a riposte that stops it.
FENCING = """
system fencing:
    default move: swing
move swing -> fighter in actor.enemies:
    let reply = ask target about guard
    let force = roll d4
    if settle reply with (force): return
    apply eliminates to target
question guard gives yes or no:
    default: brace
    later: (force: number)
answer brace:
    later:
        return force <= 2
answer riposte:
    later:
        if force = 1: apply eliminates to target
        return force = 1
"""


def weighed(text, **how):
    """Each line with the chance of each end, best first."""
    return listed(moves_of(duelscript.loads(text), **how))


def listed(moves):
    return {
        moves.decision.line(one.play): {o.winners or o.result: o.fraction or o.p for o in one.odds.outcomes()}
        for one in moves.plays
    }


def scores(moves):
    return {moves.decision.move(one.play): one.score for one in moves.plays}


def call(text, *flags):
    return CliRunner().invoke(cli, ["odds", "-", "--moves", *flags], input=text, env={"DUELSCRIPT_DEBUG": "1"})


def test_the_plays_come_best_first_for_whoever_decides():
    assert list(weighed(WAITING + DUEL + "    A: wait").items()) == [
        ("B: shoot A", {("A",): F(2, 5), ("B",): F(3, 5)}),
        ("B: wait", {("A",): F(3, 5), ("B",): F(2, 5)}),
        ("B: yield", {("A",): 1}),
    ]


def test_the_worst_shot_of_three_does_best_to_miss():
    # Having hit White, Black faces Grey's first shot and wins 1/7 of the time. Having hit Grey, he is shot.
    passing = F(25, 63)
    assert [(line, found[("Black",)]) for line, found in weighed(TRUEL).items()] == [
        ("Black: pass", passing),
        ("Black: shoot White", F(2, 3) * passing + F(1, 3) * F(1, 7)),
        ("Black: shoot Grey", F(2, 3) * passing),
    ]


def test_answers_are_weighed_and_a_waiting_pin_counts_for_the_master_alone():
    # If both brace, whoever swings wins with 2/3.
    unknown = {"B: brace": {("A",): F(2, 3), ("B",): F(1, 3)}, "B: riposte": {("A",): F(3, 4), ("B",): F(1, 4)}}
    assert weighed(FENCING + DUEL + "    A: swing") == unknown
    pinned = duelscript.loads(FENCING + DUEL + "    A: swing [1]")
    assert list(scores(hint(pinned, "s", None, to_master=True)).items()) == [
        ("riposte", 1),
        ("brace", pytest.approx(2 / 3)),
    ]
    assert listed(hint(pinned, "s", None, to_master=False)) == unknown


def test_a_question_on_the_way_to_the_next_turn_is_the_open_decision():
    rule = """
question dare gives yes or no:
    default: stay
answer stay:
    return no
answer flee:
    return yes
rule nerves:
    after turn starts:
        if ask actor about dare: apply eliminates to actor
"""
    assert weighed(WAITING + rule + DUEL + "    A: stay\n    A: wait") == {
        "B: stay": {("A",): F(2, 5), ("B",): F(3, 5)},
        "B: flee": {("A",): 1},
    }


def written(text, lines):
    """`odds` with those lines played, as the mean over each face of each die that they roll."""
    game = duelscript.loads(text + "".join(f"    {line}\n" for line in lines))
    outcome = game.run().fights[-1]._outcome
    if not (outcome.pause and outcome.pause.die):
        return chances(text + "".join(f"    {line}\n" for line in lines), exact=True)
    total, faces = Counter(), outcome.pause.die.faces
    for face in faces:
        for ending, p in written(text, [*lines, f"dice [{face}]"]).items():
            total[ending] += p / len(faces)
    return total


@pytest.mark.parametrize("seed", (0, 1, 3, 4, 5))
def test_each_play_has_the_odds_of_the_file_with_it_written_and_each_face_pinned(seed):
    text = "dice manual\n" + generated(seed).removesuffix("    auto\n")
    if duelscript.loads(text).run().fights[-1].waiting.dice():
        text += f"    master: opener {text.split()[-3].strip(',') if ' vs C' not in text else 'A'}\n    dice [2]\n"
    found = weighed(text, exact=True)
    assert found.keys() == set(duelscript.loads(text).run().fights[-1].waiting.lines())
    for line, ends in found.items():
        assert {one: float(p) for one, p in ends.items()} == pytest.approx(dict(written(text, [line])), abs=1e-9)


def test_a_large_cycle_is_solved_as_each_play_is_by_itself():
    walk = """
system walk:
    default move: step
fight:
    place: number [fight] = 0
move step:
    add roll d5 - 3 to place
    if place >= 60: declare winner(A)
    if place <= -60: declare winner(B)
move leap (far: number from 1 to 3):
    add 10 * far to place
"""
    found = weighed(walk + DUEL, exact=True)
    assert list(found) == ["A: leap 3", "A: leap 2", "A: leap 1", "A: step"]
    assert found["A: step"][("A",)] == pytest.approx(0.5, abs=1e-9)
    for line in list(found)[:3]:
        assert found[line] == pytest.approx(chances(f"{walk}{DUEL}    {line}", exact=True), abs=1e-9)


def test_a_draw_and_no_end_count_a_half():
    idle = WAITING.replace("default move: shoot", "default move: wait") + "move truce:\n    declare draw\n"
    moves = moves_of(duelscript.loads(idle + DUEL))
    assert scores(moves) == {"shoot B": pytest.approx(2 / 3), "wait": 0.5, "truce": 0.5, "yield": 0}
    assert listed(moves)["A: shoot B"] == {("A",): F(1, 3), "endless": F(2, 3)}


@pytest.mark.parametrize("seed", "abcd")
def test_after_unpinned_initiative_the_lines_are_those_that_the_referee_accepts(tmp_path, seed):
    text = f'seed "{seed}"\n{WAITING}{INITIATIVE}{DUEL}'
    found = json.loads(call(text, "--format", "json").stdout)
    assert [one["code"] for one in found["diagnostics"]] == ["unpinned-decision"]
    assert {one["fraction"] for one in found["outcomes"]} == {"1/2"}
    assert {one["fraction"] for one in found["moves"][0]["outcomes"]} == {"3/5", "2/5"}
    for one in found["moves"]:
        (tmp_path / "a.fight").write_text(text, encoding="utf-8")
        FightFile(tmp_path / "a.fight").play(one["play"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (WAITING + DUEL + "    A: yield", "Nobody has a play"),
        ("dice manual\n" + WAITING + DUEL + "    A: shoot", "waits for a die"),
    ],
)
def test_with_no_open_decision_there_are_only_the_odds(text, said):
    found = json.loads(call(text, "--format", "json").stdout)
    assert found["moves"] == []
    assert sum(one["p"] for one in found["outcomes"]) == pytest.approx(1)
    assert said in call(text).stdout


@pytest.mark.parametrize("command", [["odds"], ["odds", "--moves"], ["solve"]])
def test_a_line_that_waits_in_the_queue_is_said_to_be_left_out(command):
    text = HEAP.format(heap=7) + DUEL + "    A: grab 1\n    queue A: grab 2"
    result = CliRunner().invoke(cli, [*command, "-", "--format", "json"], input=text)
    assert [(one["code"], one["line"]) for one in json.loads(result.stdout)["diagnostics"]] == [
        ("queue-not-weighed", len(text.splitlines()))
    ]


def test_samples_share_their_dice_and_say_when_they_cannot_tell():
    game = duelscript.loads(
        WAITING + "move fire -> fighter in actor.enemies:\n    if roll d6 >= 5: apply eliminates to target\n" + DUEL
    )
    moves = moves_of(game, sample=2000, seed="s", jobs=1)
    found = scores(moves)
    assert found["shoot B"] == found["fire B"] == pytest.approx(0.6, abs=0.04)
    assert found["wait"] == pytest.approx(0.4, abs=0.04)
    assert moves.to_json()["moves_in_doubt"] == ["A: shoot B", "A: fire B"]
    assert "moves_in_doubt" not in moves_of(duelscript.loads(WAITING + DUEL), sample=2000, seed="s").to_json()


def test_other_processes_give_the_same_samples(monkeypatch):
    monkeypatch.setattr("duelscript.analysis.workers.SECONDS_WORTH_SHARING", 0)
    one, two = (weighed(WAITING + DUEL, sample=1500, seed="s", jobs=jobs) for jobs in (1, 2))
    assert one == two


CROWDED = WAITING + "move aim (care: number from 1 to 200):\n    if roll d200 <= care: declare winner(actor)\n" + DUEL


def test_hundreds_of_plays_get_a_bounded_sample_and_the_strongest_get_most(monkeypatch):
    monkeypatch.setattr(branch_samples, "_TURNS_WORTH_PLAYING", 100_000)
    moves = moves_of(duelscript.loads(CROWDED), seed="s", max_states=1, jobs=1)
    fights = [one.odds.chances.size for one in moves.plays]
    assert len(fights) == 203
    assert sum(fights) <= 100_000 / 7
    assert fights[0] > 1.5 * fights[-1]
    assert "A: aim 200" in moves.to_json()["moves_in_doubt"]


def test_plays_that_cannot_all_be_tried_are_refused(monkeypatch):
    monkeypatch.setattr(branch_samples, "_MOST_TURNS", 1000)
    found = json.loads(call(CROWDED, "--max-states", "1", "--format", "json").stdout)
    assert [(one["code"], "its 203 plays" in one["message"]) for one in found["diagnostics"]] == [
        ("too-many-plays", True)
    ]
    assert "too large for exact odds" in call(CROWDED, "--max-states", "1", "--exact").output


def test_ctrl_c_leaves_what_was_sampled(monkeypatch):
    do = branch_samples._Fights.do

    def interrupted(fights, task):
        if task == 7:
            raise KeyboardInterrupt
        return do(fights, task)

    monkeypatch.setattr(branch_samples._Fights, "do", interrupted)
    result = call(WAITING + DUEL, "--sample", "1000", "--jobs", "1", "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["complete"], len(found["moves"])) == (130, False, 3)


@cache
def pig_values(goal=10):
    """Plain value iteration, for the player to move, by their score, the other's and the pot."""
    states = [(own, other, pot) for own in range(goal) for other in range(goal) for pot in range(goal - own)]
    value = dict.fromkeys(states, 0.5)

    def plays(own, other, pot):
        kept = sum(value.get((own, other, pot + face), 1) for face in range(2, 7))
        return {"roll": (1 - value[other, own, 0] + kept) / 6, "hold": 1 - value[other, own + pot, 0]}

    for _ in range(200):
        for state in states:
            value[state] = max(plays(*state).values())
    return {state: plays(*state) for state in states}


def test_with_best_play_each_play_has_its_value_and_the_best_has_the_positions():
    pig = PIG.replace("    let face", '    require actor.score + actor.pot < goal else "Enough."\n    let face')
    game = duelscript.loads(pig + DUEL + "    A: roll [3]\n    A: hold\n    B: roll [4]")
    moves = moves_of(game, best=True)
    assert scores(moves) == pytest.approx(pig_values()[0, 3, 4], abs=1e-9)
    assert [one.p for one in moves.plays[0].odds.outcomes()] == pytest.approx(
        [o.p for o in odds(game, best=True).outcomes()]
    )


@pytest.mark.parametrize("rules", [PIG, HEAP.format(heap=40)])
def test_best_play_that_is_too_large_is_refused_with_advice_for_any_place(rules):
    with pytest.raises(duelscript.DuelscriptError, match="Weigh them by tactics") as refusal:
        hint(duelscript.loads(rules + DUEL), "s", None, to_master=True, best=True, max_states=10)
    assert refusal.value.diagnostics[0].code == "plays-too-large-for-best"


def test_a_player_gets_no_hint_where_a_trait_is_private():
    game = duelscript.loads(WAITING.replace("handicap: number", "handicap: number [private]") + DUEL)
    with pytest.raises(duelscript.DuelscriptError) as refusal:
        hint(game, "s", None, to_master=False)
    assert [one.code for one in refusal.value.diagnostics] == ["hint-has-secrets"]


def test_with_best_play_and_no_dice_only_the_winning_play_wins():
    assert list(weighed(HEAP.format(heap=8) + DUEL, best=True).items()) == [
        ("A: grab 2", {("A",): 1}),
        ("A: grab 1", {("B",): 1}),
    ]


def test_best_play_weighs_answers_and_needs_two_sides():
    assert weighed(FENCING + DUEL + "    A: swing", best=True)["B: brace"] == {("A",): F(2, 3), ("B",): F(1, 3)}
    assert "two sides" in call(TRUEL, "--best").output


@pytest.mark.parametrize("flags", ["", "--sample 50", "--best", "--vary needs"])
def test_json_keeps_to_its_schema_and_text_has_both_languages(flags):
    schema = json.loads((files("duelscript.grammar") / "schemas" / "odds.json").read_text(encoding="utf-8"))
    found = json.loads(call(WAITING + DUEL, *flags.split(), "--format", "json").stdout)
    Draft202012Validator(schema).validate(found)
    assert [list(one) for one in found["moves"]] == [["play", "outcomes"]] * 3
    assert "A: shoot B" in call(WAITING + DUEL, *flags.split()).stdout
    assert "шанс на победу" in call(WAITING + DUEL, *flags.split(), "--lang", "ru").stdout
