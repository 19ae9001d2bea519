"""A word that the language has gained since its first release is still a name, wherever a file declares it as one."""

import pytest

import duelscript

WORDS = [
    *("written", "counts as", "advanced", "me", "duration", "is described", "minion", "chooser", "percent"),
    *("to self", "to allies", "to others", "with chance", "every turn", "until lifted", "while held"),
    *("pending effects", "time", "repeats", "open ended", "own part", "aimed part", "only effect", "other effects"),
    *("has", "target has Water", "silently", "average", "always forbidden", "всегда запрещено"),
    *("пишется", "считается", "расширенный", "мне", "себе", "длительность", "описывается", "союзникам", "остальным"),
    *("с шансом", "через", "до снятия", "отложенные эффекты", "своя часть"),
    *("mover", "player", "team", "notes", "found", "summary", "hand over"),
    *("ходит", "игрок", "команда", "заметки", "где найти", "памятка", "передать"),
]
GAME = """\
system plain
move wait
fighter:
    score: number = 0
kind card:
    does: effects
move play (card: card):
    apply card.does to actor
effect gain (n: number):
    add n to target.score
fighter Ann
fighter Bob
"""
# What declares the name, and the lines of a fight that find it.
SORTS = {
    "fighter": ("fighter NAME:\n    score: 3", "expect NAME.score = 3"),
    "entry": ("card NAME:\n    does: gain 3", "Ann: play NAME\n    expect Ann.score = 3"),
    "entry in a row": (
        "card NAME:\n    does: gain 3\neffect use (c: card):\n    apply c.does to target\ncard A:\n    does: use NAME",
        "Ann: play A\n    expect Ann.score = 3",
    ),
    "kind": ("kind NAME:\n    size: number = 1\nNAME A\nNAME B:\n    size: 3", "expect A.size + B.size = 4"),
    "field": ("kind box:\n    NAME: number = 1\nbox A:\n    NAME: 3", "expect A.NAME = 3"),
    "trait": ("fighter:\n    NAME: number = 1\nfighter Cat:\n    NAME: 3", "expect Cat.NAME = 3 and Ann.NAME = 1"),
    "effect": (
        "effect NAME:\n    add 2 to target.score\ncard A:\n    does: gain 1, NAME",
        "Ann: play A\n    expect Ann.score = 3",
    ),
    "status": ("status NAME\nmove go:\n    put NAME on actor", "Ann: go\n    expect Ann.NAME and not Bob.NAME"),
    "move": ("move NAME:\n    add 3 to actor.score", "Ann: NAME\n    expect Ann.score = 3"),
    "function": ("function NAME (n: number) = n + 1", "expect NAME(2) = 3"),
    "option": ("option NAME: 3", "expect NAME = 3"),
    "choice": ("choice mood: calm | NAME\nfighter:\n    mood: mood = NAME", "expect Ann.mood = NAME"),
    "tactic": ("tactic NAME:\n    wait\nfighter Cat:\n    tactic: NAME", "expect Cat.tactic = NAME"),
    "local": ("move go:\n    let NAME = 3\n    set actor.score = NAME", "Ann: go\n    expect Ann.score = 3"),
}


@pytest.mark.parametrize("word", WORDS)
def test_a_new_word_is_a_name_of_each_sort(word):
    broken = {}
    for sort, (declarations, lines) in SORTS.items():
        try:
            duelscript.loads(f"{GAME}{declarations}\nfight Ann vs Bob:\n    {lines}\n".replace("NAME", word)).run("x")
        except duelscript.DuelscriptError as error:
            broken[sort] = error.diagnostics[0].message()
    assert broken == {}
