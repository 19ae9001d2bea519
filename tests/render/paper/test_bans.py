"""What a `forbid` line bans is not offered by the book or the cards, and it bans no more than it says."""

import pytest

import duelscript
from duelscript.render.paper.documents import book, cards_after

WIZARDS = """use hogwarts.core
spell Bolt:
    roll: d10
    1: fails
    2-5: knocks down
    6-10: disarms
shield Wall:
    roll: d10
    1: fails
    2-10: holds
fighter Ann:
    year: 5
"""
GRID = "system grid\nmove wait\nchoice spot: A | B | C\nmove go (x: spot, y: spot)\nfighter Ann\nfighter Bob\n"


def cards(text):
    return cards_after(duelscript.loads(text).run("x"), "en")


@pytest.mark.parametrize(
    ("bans", "line"),
    [
        ("", "Stopped by: a dodge, Wall."),
        ("forbid dodge", "No dodging. Stopped by: Wall."),
        ('forbid dodge "Stand still."', "No dodging. Stopped by: Wall."),
        ("forbid dodge if round > 3", "Stopped by: a dodge, Wall."),
        ("forbid shield Wall", "Stopped by: a dodge, Wall."),
        ("forbid shield Wall\nforbid raise Wall", "Only a dodge stops it."),
        ("forbid dodge\nforbid shield\nforbid raise", "Nothing stops it."),
    ],
)
def test_a_spell_lists_the_defences_that_are_allowed(bans, line):
    chapter = book(duelscript.loads(f"{WIZARDS}{bans}\n"), "en", "markdown").partition("### Bolt")[2]
    assert line in chapter.partition("###")[0]


def test_a_sheet_offers_no_forbidden_dodge():
    assert ["Dodge: d10" in cards(WIZARDS + ban) for ban in ("", "forbid dodge\n")] == [True, False]


def test_an_attack_lists_no_forbidden_defence():
    page = cards("use schools\nforbid defend Sun 4\nfighter Ann:\n    hits: 3\n    attacks: Sun 3\n")
    assert "Sun: Sun 3, Sun 5" in page


def test_a_repeated_technique_has_a_warning_and_one_card():
    text = "use schools\nfighter Ann:\n    hits: 3\n    attacks: Sun 3, Sun 3, Sun 3\n"
    text += "    amulets: Red Thread, Red Thread\n"
    assert [one.code for one in duelscript.loads(text).warnings] == ["advice"]
    assert (cards(text).count("<h3>Sun 3"), cards(text).count("<h3>Red Thread")) == (1, 2)


@pytest.mark.parametrize("line", ["forbid go A", "tactic first:\n    go A"])
def test_an_argument_that_passes_for_an_article_draws_a_warning(line):
    assert [one.code for one in duelscript.loads(f"{GRID}{line}\n").warnings] == ["argument-passed-over"]


def test_one_argument_of_two_is_refused():
    with pytest.raises(duelscript.DuelscriptError) as raised:
        duelscript.loads(f"{GRID}forbid go B\n")
    assert raised.value.diagnostics[0].code in ("value-missing", "argument-left-out")


def test_a_condition_bans_one_argument():
    story = "fight Ann vs Bob:\n    refused Ann: go A B\n    Ann: go B A\n"
    assert not duelscript.loads(f"{GRID}forbid go if x = A\n{story}").run("x").failed
