"""The changes that `break_rules.py` makes, and those that it must not."""

import pytest

from mutation.mutants import mutants_of


def changes(*body):
    text = "rule wary:\n" + "".join(f"    {line}\n" for line in body)
    return {mutant.new.strip() for mutant in mutants_of(text)}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("let x = 4", {"let x = 5"}),
        ("let x = roll d6", {"let x = roll d7"}),
        ("let x = a = b", {"let x = a != b"}),
        ("let x = a < b", {"let x = a <= b", "let x = a >= b"}),
        ("let x = a and not b", {"let x = a or not b", "let x = a and b"}),
        ("let x = min(a, b) - c", {"let x = max(a, b) - c", "let x = min(a, b) + c"}),
        ("set a.ready = no", {"set a.ready = yes", "let removed = 0"}),
        ("if a: fall(a)", {"if a: let removed = 0"}),
        ("require a else no way and no means", {"require yes or a else no way and no means"}),
        ("before cast, raise:", {"before cast:", "before raise:"}),
        ("ready: yes or no [fight] = yes", {"ready: yes or no [campaign] = yes", "ready: yes or no [fight] = no"}),
    ],
)
def test_each_change_to_a_line(line, expected):
    assert changes(line) == expected


def test_narration_is_left_alone():
    assert changes("per H1", '"1 and 2"', "# 3 or 4", "if a > 1: say big", "else:", "    announce not big") == set()


def test_a_branch_is_changed_if_its_other_arm_acts():
    assert changes("if not a: say idle", "else: fall(a)") == {"if a: say idle", "else: let removed = 0"}


def test_entries_and_messages_are_left_alone():
    assert not list(mutants_of('spell Bolt:\n    year: 2\nmessage 1 and 2:\n    en: "{a > 1|yes|no}"\n'))


def test_a_mutant_changes_one_line_and_knows_its_clauses():
    text = "move hop, прыгает:\n    per H4, H16\n    let x = 1\n"
    (mutant,) = mutants_of(text)
    assert (mutant.where, mutant.clauses) == ("move hop", ("H4", "H16"))
    assert mutant.applied_to(text) == text.replace("= 1", "= 2")
