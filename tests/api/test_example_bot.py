"""Talks to `examples/bot.py`. Each message goes to a new bot, which has only the saved file to go on."""

import runpy
from pathlib import Path

import pytest

Bot = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "bot.py"))["Bot"]
RULES = """
system pennies:
    tactic: random
choice face: heads | tails, решка
fighter:
    coin: maybe face [fight, private]
move show, прячет (face: face):
    announce "{actor} hides {face}." only to actor
    set actor.coin = face
    if exists(first(actor.enemies).coin):
        declare winner(fighters[1] if fighters[1].coin = fighters[2].coin else fighters[2])
fighter Ann
fighter Ben
"""


@pytest.fixture
def say(tmp_path):
    rules = tmp_path / "game.rules"
    rules.write_text(RULES, encoding="utf-8")
    return lambda author, text: list(Bot(rules, tmp_path / "save.json", [["Ann"], ["Ben"]]).hear(author, text))


def test_a_secret_goes_only_to_its_owner_and_the_master(say):
    assert [reader for reader, reply in say("Ann", "show heads") if "heads" in reply] == ["Ann", "master"]


def test_a_post_may_come_before_its_time(say):
    say("master", "master: opener Ann")
    assert say("Ben", "прячет решку!") == [("everyone", "Waiting for Ann.")]
    assert ("everyone", "Ben wins.") in say("Ann", "show heads")


def test_undo_takes_back_one_post(say):
    say("Ann", "show heads")
    assert ("everyone", "Ben wins.") in say("Ben", "show tails")
    assert say("master", "undo")[-1] == ("everyone", "Waiting for Ben.")
    assert ("everyone", "Ann wins.") in say("Ben", "show heads")


@pytest.mark.parametrize(
    "text",
    [
        "Ann: show heads",
        "show heads\nAnn: show tails",
        "set Ann.out = yes",
        "auto",
        "undo",
        "show heads (1)",
        "show heads ［1］",
    ],
)
def test_a_player_makes_only_their_own_moves_and_pins_no_die(say, tmp_path, text):
    assert {reader for reader, _ in say("Ben", text)} in ({"Ben"}, {"Ben", "master"})
    assert not (tmp_path / "save.json").exists()


def test_the_master_gets_odds_and_a_hint(say):
    say("Ann", "show heads")
    assert say("master", "odds") == [("master", "Ann: 50%"), ("master", "Ben: 50%")]
    assert say("master", "hint") == [("master", "Ben: show tails")]
