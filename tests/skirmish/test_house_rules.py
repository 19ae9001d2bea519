"""Each example house rule changes the bundled system from a file of its own."""

from pathlib import Path

import pytest

import duelscript

FOLDER = Path(__file__).parents[2] / "examples" / "house-rules"
NAMES = ["replace-a-rule", "disable-a-rule", "add-a-move", "add-an-effect", "add-a-trait"]


@pytest.mark.parametrize("name", NAMES)
def test_fight_passes_with_the_house_rule_and_fails_without(name):
    path = FOLDER / f"{name}.fight"
    assert duelscript.load(path).run("x").diagnostics == ()

    by_the_book = path.read_text(encoding="utf-8").replace(f'use "{name}.rules"', "use skirmish")
    with pytest.raises(duelscript.DuelscriptError):
        duelscript.loads(by_the_book).run("x", strict=True)


def test_house_rules_work_together():
    uses = "".join(f'use "{name}.rules"\n' for name in NAMES)
    story = (
        "fighter Hunter:\n    agility: 1\n    weapons: Barbed Spear\n"
        "fighter Troll:\n    toughness: 1\n"
        "fight Troll vs Hunter:\n"
        "    Hunter: shove [10, 9]\n"
        "    Troll: pass\n"
        "    Hunter: attack Barbed Spear [2, 12, 4]\n"
        "    Troll: pass\n"
    )
    fight = duelscript.loads(uses + story, path=FOLDER / "together.fight").run("x", strict=True).fights[0]
    # Toughness comes off both the blow of 4 and the bleeding of 2.
    assert fight.fighters()["Troll"]["hit points"] == 10 - 3 - 1
