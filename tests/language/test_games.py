"""The published games of `examples/games` are short, end by their tactics, and follow their rules on pinned dice."""

from pathlib import Path

import pytest

import duelscript

GAMES = Path(__file__).parents[2] / "examples" / "games"


def played(name, sides, *lines):
    fight = duelscript.load(GAMES / f"{name}.fight").start(*sides, seed="x")
    for line in lines:
        assert fight.play(line) == ()
    return fight


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.rules")), ids=lambda path: path.stem)
def test_ruleset_is_under_60_lines(path):
    assert len(path.read_text(encoding="utf-8").splitlines()) < 60


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.fight")), ids=lambda path: path.stem)
def test_example_and_tactics_both_play_to_an_end(path):
    game = duelscript.load(path)
    told = game.run("x", strict=True).fights[0]
    afresh = game.start(*told.sides, seed="y")
    afresh.play("auto")
    assert "unfinished" not in (told.result, afresh.result)


@pytest.mark.parametrize(
    ("name", "throws", "left"),
    [
        ("risk-5-v-5", ["2, 6, 4, 3, 5"], (5, 3)),
        ("risk-5-v-5", ["2, 6, 4, 4, 5"], (4, 4)),
        ("risk-5-v-5", ["6, 6, 6, 6, 6"], (3, 5)),
        ("risk-3-v-2", ["1, 1, 1, 1, 1", "4, 3, 2"], (1, 1)),
        ("risk-3-v-2", ["6, 1, 1, 5, 5", "2, 5, 4"], (2, 0)),
    ],
)
def test_risk_pairs_the_highest_dice_and_gives_ties_to_the_defender(name, throws, left):
    fight = played(name, ["Attacker", "Defender"], *(f"Attacker: attack [{faces}]" for faces in throws))
    assert tuple(side["armies"] for side in fight.fighters().values()) == left


@pytest.mark.parametrize(
    ("faces", "left"), [("3, 3, 3, 3", (10, 8)), ("3, 3, 3, 4", (10, 10)), ("3, 3, 4, 4", (8, 10))]
)
def test_fighting_fantasy_wounds_the_lower_total(faces, left):
    fight = played("fighting-fantasy-skill", ["Hero", "Orc"], f"Hero: attack [{faces}]")
    assert tuple(side["stamina"] for side in fight.fighters().values()) == left


@pytest.mark.parametrize(("faces", "winner"), [("2, 1", "Black"), ("2, 2, 2", "Grey"), ("3, 3, 2, 3", "White")])
def test_truel_aims_at_the_best_shot(faces, winner):
    path = GAMES / "truel.fight"
    pinned = path.read_text(encoding="utf-8").replace("    auto", f"    dice [{faces}]\n    auto")
    assert duelscript.loads(f"dice manual\n{pinned}", path=path).run(strict=True).fights[0].winners == (winner,)
