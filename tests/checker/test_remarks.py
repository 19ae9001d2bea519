"""`player`, `team` and `notes`: lines of a sheet that the rules never read."""

import pytest

import duelscript
from duelscript.api.loading import compiled_of
from duelscript.exchange.games import export, validate
from duelscript.model.sheets import NOTES, PLAYER, TEAM

PLAIN = "system plain\nmove wait\nkind card\n"


def remarks(owner):
    return {remark: text.versions for remark, text in owner.remarks.items()}


def test_remarks_are_kept_in_either_language_and_exported():
    game = duelscript.loads(
        f'{PLAIN}card Ace:\n    заметки: краплёная\nfighter Ann:\n    игрок: Маша\n    team: "7"\n    notes: a spy\n'
    )
    system = compiled_of(game).system
    assert remarks(system.entries[0]) == {NOTES: ("краплёная",)}
    assert remarks(*system.fighters.values()) == {PLAYER: ("Маша",), TEAM: ("7",), NOTES: ("a spy",)}
    exported = export(game, everything=True)
    assert exported["entries"][0]["notes"] == "краплёная"
    assert exported["fighters"][0].items() >= {"player": "Маша", "team": "7", "notes": "a spy"}.items()
    assert validate(game) == ()


@pytest.mark.parametrize("name", ["player", "team", "notes", "игрок", "команда", "заметки"])
def test_a_games_own_trait_or_field_keeps_its_name(name):
    game = duelscript.loads(
        f"{PLAIN}kind box:\n    {name}: number = 1\nfighter:\n    {name}: number = 1\nbox A:\n    {name}: 2\n"
        f"fighter Ann:\n    {name}: 3\nfighter Bob\nfight Ann vs Bob:\n    expect Ann.{name} + A.{name} = 5\n"
    )
    game.run("x")
    system = compiled_of(game).system
    assert not any(owner.remarks for owner in (*system.entries, *system.fighters.values()))


def test_the_rules_cannot_read_a_remark():
    with pytest.raises(duelscript.DuelscriptError, match="team"):
        duelscript.loads(
            f'{PLAIN}fighter Ann:\n    team: red\nfighter Bob\nfight Ann vs Bob:\n    expect Ann.team = "red"\n'
        ).run("x")
