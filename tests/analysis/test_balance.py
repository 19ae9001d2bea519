"""`balance` within a budget, for one fighter, with best play, with its causes of draws, and tuning."""

import csv
import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

import duelscript
from analysis.games import HEAP, SHOTS
from analysis.test_commands import call
from duelscript.analysis import matches, questions
from duelscript.analysis.balance import Matrix
from duelscript.analysis.odds import Interrupted
from duelscript.analysis.workers import share

# Each strikes for 1, so the opener wins unless they have less life.
STRIKES = """
system strikes:
    default move: strike
fighter:
    life, жизнь: number from 0
    luck: number = 1
    require owner.life <= 9 else "Too much."
move strike -> fighter in actor.enemies:
    take 1 from target.life
    if target.life = 0: apply eliminates to target
"""
# The tactic shoots, and hits one time in three. The Master could hit five times in six instead.
TRICKS = (
    SHOTS
    + """
move trick -> fighter in actor.enemies:
    require actor.handicap = 0 and actor = Master else "Not yours."
    if roll d6 >= 2: apply eliminates to target
fighter Master
fighter Novice
"""
).replace("default move: shoot", "default move: shoot\n    tactic:\n        shoot")


def lives(**values):
    return STRIKES + "".join(f"fighter {name}:\n    life: {life}\n" for name, life in values.items())


def weighed(text, **how):
    return questions.balance(duelscript.loads(text), **{"jobs": 1, "seed": "test", **how})


def by_pair(found, field):
    return {one["opener"] + one["other"]: one[field] for one in found["matches"]}


def scores(found):
    return {one["name"]: one["score"] for one in found["fighters"]}


@pytest.mark.parametrize(("heap", "wins"), [(9, 0), (10, 1), (11, 1)])
def test_a_match_past_its_budget_is_estimated(heap, wins):
    found = weighed(HEAP.format(heap=heap) + "fighter A\nfighter B\n", max_states=2).to_json()
    assert by_pair(found, "method") == {"AB": "estimated", "BA": "estimated"}
    assert by_pair(found, "win") == {"AB": wins, "BA": wins}
    assert (found["complete"], found["seed"]) == (True, None)


def test_the_budget_shrinks_only_after_a_match_that_does_not_fit(monkeypatch):
    """A match takes a position for each move: 5 or 6 with a life of 3, and 15 to 17 between C and D."""
    budget = matches.Budget(matches.Effort(10, 10), matches.Effort(3, 3))
    monkeypatch.setattr(matches.Budget, "of", lambda *_, **__: budget)
    methods = by_pair(weighed(lives(A=3, C=8, D=9, B=3)).to_json(), "method")
    assert [pair for pair in methods if methods[pair] == "best play"] == ["AC", "AD", "AB", "CA", "DA", "BA"]
    assert set(by_pair(weighed(lives(A=3, B=3, C=8)).to_json(), "method").values()) == {"best play"}


def test_nine_fighters_get_as_much_as_solve_does():
    assert matches.Budget.of(Matrix(tuple(range(9)), {}), None, exact=False).full.positions == questions.MOST_STATES


def test_exact_refuses_in_place_of_an_estimate():
    with pytest.raises(duelscript.DuelscriptError, match=r"Leave out `--exact`.*fight of A against B"):
        weighed(lives(A=8, B=8), exact=True, max_states=3)


def test_an_estimate_is_marked_in_every_format():
    text, flags = lives(A=8, B=9), ("--max-states", "3")
    shown = call(text, "balance", *flags).stdout
    assert "+?" in shown and "-?" in shown and "(2 of 2)" in shown
    assert ">+?<" in (page := call(text, "balance", *flags, "--format", "html").stdout)
    assert "--max-states" not in page
    assert call(text, "balance", *flags, "--format", "csv").stdout.count("estimated") == 2


def test_ctrl_c_keeps_pairs_that_were_finished_out_of_turn(monkeypatch):
    def last_first(job, tasks, jobs, ahead):
        ahead.update({task: job.do(task) for task in range(3, tasks)})
        yield from share(job, 2, 1)
        raise KeyboardInterrupt

    monkeypatch.setattr(matches, "share", last_first)
    with pytest.raises(Interrupted) as stop:
        weighed(lives(A=1, B=2, C=3))
    assert by_pair(stop.value.known.to_json(), "win") == {"AB": 0, "BA": 1, "BC": 0, "CB": 1}


def test_best_play_uses_what_the_tactic_does_not():
    assert scores(weighed(TRICKS).to_json())["Master"] == pytest.approx(0.5)
    found, neither = weighed(TRICKS, best=True).to_json(), 1 - 1 / 6 * 2 / 3
    assert by_pair(found, "win") == pytest.approx({"MasterNovice": 5 / 6 / neither, "NoviceMaster": 1 / 3 / neither})
    assert (found["best"], found["beats_everyone"]) == (True, ["Master"])


def test_best_play_with_dice_is_estimated_past_its_budget():
    found = weighed(TRICKS, best=True, max_states=1).to_json()
    assert set(by_pair(found, "method").values()) == {"estimated"}
    assert by_pair(found, "win") == pytest.approx({"MasterNovice": 15 / 16, "NoviceMaster": 3 / 8}, abs=0.04)
    assert found["seed"] == "test"


def test_one_fighter():
    found = weighed(lives(A=1, B=2, C=3, D=2), only=" b ").to_json()
    assert by_pair(found, "win") == {"AB": 0, "BA": 1, "BC": 0, "BD": 1, "CB": 1, "DB": 1}
    assert (found["for"], found["complete"], scores(found)) == ("B", True, {"B": 0.5})
    shown = [line.split() for line in call(lives(A=1, B=2, C=3, D=2), "balance", "--for", "B").stdout.splitlines()]
    rows = [["C", "-", "-", "0.0%"], ["D", "+", "-", "50.0%"], ["A", "+", "+", "100.0%"]]
    assert [line for line in shown if len(line) == 4 and line[-1].endswith("%")] == rows
    assert ["Loses", "to:", "C"] in shown


def test_one_fighter_may_be_named_in_short():
    text = lives(**{"Алиса Селезнёва": 1, "Маркус Флинт": 2, "Оливер Флинт": 3})
    assert weighed(text, only="Алисы").to_json()["for"] == "Алиса Селезнёва"
    assert "[ambiguous-name]" in call(text, "balance", "--for", "Флинт").stderr


def test_a_cast_that_only_its_tactics_make_even_points_to_best_play():
    assert "`--best`" in call(TRICKS, "balance").stdout
    assert "Nobody is ahead" in call(TRICKS, "balance", "--format", "html").stdout
    assert "Nobody is ahead" not in call(TRICKS, "balance", "--best").stdout
    assert "Nobody is ahead" not in call(TRICKS + "    tactic: sly\ntactic sly:\n    pass\n", "balance").stdout
    assert "Nobody is ahead" not in call(lives(A=2, B=2), "balance").stdout


def test_values_that_no_tactic_uses_are_said_to_change_nothing():
    def says_so(text, values):
        result = call(text, "odds", "--vary", values)
        assert result.exit_code == 0
        return "These values change nothing" in result.stdout

    duel = TRICKS + "fighter:\n    luck: number = 1\nfight Master vs Novice:\n    auto\n"
    assert says_so(duel, "Master.luck=2,3")
    assert not says_so(duel, "Master.handicap=0,1")
    assert not says_so(lives(A=5, B=1) + "fight A vs B:\n    auto\n", "A.life=6,7")


def test_a_number_that_changes_nothing_gets_one_try_each_way():
    """Two fighters are off a half. One small step comes first, and then only the largest."""
    tries = set()
    found = weighed(lives(A=1, B=2), tune="luck", progress=lambda done, most: most == 12 and tries.add(done))
    assert (found.tuning.changes, len(tries)) == ({}, 1 + 2 * 2)


PUPILS = "use schools\n" + "".join(f"fighter {name}:\n    hits: 5\n    attacks: Sun 2\n" for name in "AB")
BOTH = "take 1 from target.life\n    take 1 from actor.life\n    if actor.life = 0: apply eliminates to actor"
GUARD = """    if ask target about guard: return
    take 1 from target.life"""
GUARDS = (
    "question guard gives yes or no:\n    default: stand\nanswer stand:\n    return no\nanswer duck:\n    return yes\n"
)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PUPILS, "run out of moves against the other (attack) before anyone wins. For the one in whom it moves more, "
         "on average: hits 5.0 at the start and 3.0 at the end."),
        (PUPILS.replace("    attacks: Sun 2\n", ""), "neither has a move against the other"),
        (lives(A=2, B=2).replace("take 1 from target.life", BOTH), "both fighters go out at once"),
        (lives(A=2, B=2).replace("take 1 from", "take 0 from"), "still going on after 200 moves"),
        (lives(A=9, B=9) + "rule bell:\n    after round starts:\n        if round = 4: declare draw\n", "in round 4"),
        (lives(A=2, B=2).replace("    take 1 from target.life", GUARD) + GUARDS, "a win needs a mistake"),
    ],
    ids=["spent", "unarmed", "fallen", "endless", "declared", "held"],
)  # fmt: skip
def test_why_a_cast_draws(text, said):
    assert said in " ".join(call(text, "balance").stdout.split())
    assert "Примерно в 100" in call(text, "balance", "--lang", "ru").stdout


def test_no_word_of_draws_where_they_are_rare():
    assert weighed(lives(A=1, B=2)).draws == ()


def test_tuning_gives_the_table_of_the_edited_file():
    values = {"A": 3, "B": 5, "C": 5, "D": 6}
    found = weighed(lives(**values), tune="Жизнь").to_json()
    tuning = found["tuning"]
    assert scores(found) == {"A": 0, "B": 0.5, "C": 0.5, "D": 1}
    assert tuning["changes"] == [{"name": "A", "from": 3, "to": 5}, {"name": "D", "from": 6, "to": 5}]
    assert tuning["spread"] == pytest.approx({"before": 0.125**0.5, "after": 0})
    assert tuning["after"]["matches"] == weighed(lives(A=5, B=5, C=5, D=5)).to_json()["matches"]


def test_tuning_finds_that_less_can_be_better():
    text = SHOTS + "fighter A\nfighter B\nfighter C:\n    handicap: 1\n"
    assert weighed(text, tune="handicap").to_json()["tuning"]["changes"] == [{"name": "C", "from": 1, "to": 0}]


def test_tuning_keeps_to_the_sheets_requirements():
    text = lives(A=7, B=9).replace("owner.life <= 9", "owner = B or owner.life <= 8")
    assert weighed(text, tune="life", only="A").tuning.changes == {}
    assert weighed(text, tune="life").to_json()["tuning"]["changes"] == [{"name": "B", "from": 9, "to": 7}]


def test_a_number_that_makes_no_difference():
    assert "No small change to `luck`" in call(lives(A=1, B=2), "balance", "--tune", "luck").stdout


def test_tuning_changes_no_file_and_fills_a_spreadsheet(tmp_path):
    from render.readers import duelscript as run

    (path := tmp_path / "cast.rules").write_text(text := lives(A=1, B=2), encoding="utf-8")
    written = run("balance", path, "--tune", "life", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    rows = [["B", "", "", "1.000000", "0.500000"], ["A", "1", "2", "0.000000", "0.500000"]]
    assert list(csv.reader(written.splitlines()))[1:] == rows
    assert path.read_text(encoding="utf-8") == text


def test_ctrl_c_keeps_the_changes_found():
    def progress(done, total):
        if (done, total) == (3, 24):
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        weighed(lives(A=3, B=5, C=5, D=6), tune="life", progress=progress)
    found = stop.value.known.to_json()
    assert (found["complete"], len(found["matches"])) == (False, 12)
    assert found["tuning"]["changes"] == [{"name": "A", "from": 3, "to": 5}]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--for Anne", "Did you mean `Anna`?"),
        ("--tune lives", "These are: life, luck."),
        ("--tune out", "not a number"),
    ],
)
def test_wrong_names(flags, said):
    result = call(lives(Anna=1, B=2), "balance", *flags.split())
    assert result.exit_code == 1 and said in result.stderr


@pytest.mark.parametrize("flags", ["--for A", "--tune life", "--for A --tune life --best", "--max-states 1"])
def test_json_keeps_to_its_schema_and_text_has_both_languages(flags):
    schema = json.loads((files("duelscript.grammar") / "schemas" / "balance.json").read_text(encoding="utf-8"))
    text, flags = lives(A=2, B=3), flags.split()
    Draft202012Validator(schema).validate(json.loads(call(text, "balance", *flags, "--format", "json").stdout))
    for format_ in ("text", "html"):
        english, russian = (call(text, "balance", *flags, "--format", format_, "--lang", one) for one in ("en", "ru"))
        assert "о" in russian.stdout and "о" not in english.stdout and "Score" not in russian.stdout
