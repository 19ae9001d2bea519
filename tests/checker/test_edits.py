"""A game with one value changed is the game that the edited file gives."""

import pytest

import duelscript
from duelscript.checker.entries.edits import Edit

RULES = """
system s
kind spell:
    cost, цена: number from 1 = 1
fighter:
    might: number = 1
    guard: number [fight] = owner.might * 2
    require owner.might < 9 else "Too strong."
spell Fire:
    цена: {cost}
fighter A:
    might: {might}
fighter B
"""


def loaded(cost=2, might=3):
    return duelscript.loads(RULES.format(cost=cost, might=might))._compiled


def test_an_edit_gives_what_the_edited_file_gives():
    game = loaded()
    system = game.system
    fire, first = system.entries[0], next(iter(system.fighters.values()))
    changed = game.edited(Edit.of(fire, fire.kind.fields["cost"].label, 5))
    changed = changed.edited(Edit.of(first, system.traits["might"].label, -4))
    assert changed.start == loaded(5, -4).start != game.start
    assert changed.start[first.base + system.traits["guard"].slot] == -8
    assert changed.system.columns["cost"] == [5] and system.columns["cost"] == [2]


def test_requirements_are_tested_on_the_new_value():
    game = loaded()
    second = list(game.system.fighters.values())[1]
    with pytest.raises(duelscript.DuelscriptError, match="Too strong"):
        game.edited(Edit.of(second, game.system.traits["might"].label, 9))
