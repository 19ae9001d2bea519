"""The players' and the master's editions, house rules and fates in words, and the order of the book."""

import re

import pytest

import duelscript as api
from duelscript.render.paper.documents import BOOK_FORMATS, book, cards, summary
from render.readers import duelscript, printed

LOOT = """use schools
item Needle
amulet Acorn
special Old Sword:
    text: "under the oak"
    effect: deals 5
attack Hermit's Blow:
    school: Sun
    level: 5
    found: "at the hermitage"
attack Jab:
    school: Sun
    level: 1
    notes: "too weak"
fate Doom:
    when: Needle in enemy.items
    then: dies
forbid use Old Sword if target.hits < 2
rule luck:
    after level needed:
        if Acorn in first(fighters).amulets: return 1
fighter Kay:
    hits: 9
    fates: Doom
"""
SECRETS = ("Needle", "Acorn", "Old Sword", "the oak", "Hermit", "hermitage", "too weak", "Doom", "Bane of Silver")


def text_of(rules, lang="en", reader=api.Reader.PLAYERS):
    return book(api.loads(rules), lang, "markdown", reader).replace("**", "").replace("\\", "")


def warnings_of(command, rules):
    result = duelscript(command, "-", "--strict", text=rules)
    assert result.exit_code == 0
    return re.findall(r"\[([a-z-]+)\]$", result.stderr, re.MULTILINE)


@pytest.mark.parametrize("format_", BOOK_FORMATS)
def test_only_the_master_is_told_what_is_found_in_play(format_):
    game = api.loads(LOOT)
    players, master = book(game, "en", format_), book(game, "en", format_, api.Reader.MASTER)
    assert [one for one in SECRETS if one in players + summary(game, "en", format_)] == []
    assert [one for one in SECRETS if one not in master] == []
    assert "Jab" in players
    assert "are with the master" in players


def test_a_hidden_entry_is_not_named_by_a_public_one():
    rules = 'use hogwarts.core\nshield Aegis:\n    found: "x"\n    roll: d6\n    1: fails\n    2-6: holds\n'
    rules += "spell Undo:\n    roll: d6\n    1: fails\n    2-5: hits\n    6: disarms\n"
    assert "Aegis" not in text_of(rules)
    assert "a dodge, Aegis" in text_of(rules, reader=api.Reader.MASTER)


@pytest.mark.parametrize(
    ("condition", "en", "ru"),
    [
        ("Needle in enemy.items", "Needle is among the enemy's items", "у врага есть Needle (предметы)"),
        ("owner.hits <= 1 and round > 3", "hits is at most 1 and the round is above 3", "хиты владельца не больше 1"),
        ("owner.wound.school = Sun", "the school of the owner's wound is Sun", "школа (рана владельца) — Солнце"),
        ("enemy = Kay", "the enemy is Kay", "враг — Kay"),
    ],
)
def test_a_fate_is_put_in_words_on_its_card_and_in_the_book(condition, en, ru):
    rules = LOOT.replace("Needle in enemy.items", condition)
    for lang, words in (("en", en), ("ru", ru)):
        for page in (cards(api.loads(rules), lang).replace("&#39;", "'"), text_of(rules, lang, api.Reader.MASTER)):
            assert words in page
            assert condition not in page


@pytest.mark.parametrize("command", ["book", "cards"])
def test_a_fate_with_no_words_gets_an_honest_line_and_a_warning(command):
    rules = "use schools\nfate Doom:\n    when: count(owner.items + enemy.items) > 2\n    then: dies\n"
    page = printed(command, rules, *(["--as", "master"] if command == "book" else []))
    assert "that the master will explain" in page
    assert "owner.items" not in page
    assert warnings_of(command, rules) == ["condition-not-in-words"]
    assert warnings_of(command, f'{rules}    text: "dies in a crowd of things"\n') == []


@pytest.mark.parametrize(
    ("rule", "passage"),
    [
        ("forbid cast Stupefy if target.skips > 0", "Forbidden: cast Stupefy, if the target's skips is above 0."),
        ("forbid cast if spell.year > 5", "Forbidden: cast, if the year of the spell is above 5."),
        ("forbid cast if spell.kind = hex", "if the spell is of the kind “hex”."),
        ('forbid dodge if count(actor.enemies + actor.allies) > 3 "no room"', "dodge, in some cases. No room."),
        ("forbid flee", "H45 (beyond the rulebook, changed for this game). Not in force."),
        ("disable rule a hail of attacks", "H34 (rulebook §7, changed for this game). Not in force."),
        ("disable rule дурной тон", "H6 (rulebook, changed for this game). Not in force."),
        (
            "rule light:\n    after dodge difficulty:\n        if not wizard.armed: take 1 from value",
            "needs at least 5. A house rule comes before this. Light. When “dodge difficulty” is worked out: "
            "if the fighter is not armed, the result goes down by 1.",
        ),
        (
            'replace rule outnumbered:\n    "No limits."\n    before shield: say "Go on."',
            "H33 (rulebook §7, changed for this game). Not in force. Outnumbered (in place of the system's). No limits",
        ),
        ('replace clause H16:\n    "Roll {dodge needs}+ {or so}."', "H16 (house rule). Roll 5+ {or so}."),
        ("effect rearms:\n    set target.armed = yes", "rearms — From then on the target is armed."),
        ("fighter:\n    luck: number = 3", "New traits. Luck, by default 3."),
    ],
)
def test_a_house_rule_is_put_in_words(rule, passage):
    rules = f"use hogwarts\n{rule}\n"
    assert passage in text_of(rules)
    assert rule.splitlines()[0] not in text_of(rules) + text_of(rules, "ru")
    assert warnings_of("book", rules) == []


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("rule clumsy:\n    after fumble: fall(caster)", "rule-not-in-words"),
        ("forbid dodge if count(actor.enemies + actor.allies) > 3", "forbid-not-in-words"),
    ],
)
def test_a_house_rule_with_no_words_gets_an_honest_line_and_a_warning(rule, code):
    rules = f"use hogwarts.core\n{rule}\n"
    assert re.search("ask the master how it works|that the master will explain", text_of(rules))
    assert not re.search(r"fall\(|actor\.", text_of(rules))
    assert warnings_of("book", rules) == [code]
    assert warnings_of("check", rules) == []


def test_a_ban_in_a_users_own_system_is_told_with_all_its_arguments():
    rules = "system x\nkind card\ncard A\ncard B\nmove wait\nmove swap (mine: card, yours: card)\nforbid swap A B\n"
    assert "- swap ‹mine› ‹yours› —" in text_of(rules)
    assert re.search(r"Forbidden: swap A,? B\.", text_of(rules))


def test_a_forbidden_move_is_not_offered():
    assert "- flee —" in text_of("use hogwarts.core\n")
    assert "- flee —" not in text_of("use hogwarts.core\nforbid flee\n")


def test_an_explanation_in_the_log_follows_the_option_too():
    rules = "use hogwarts\noption dodge needs = 7\nfighter A\nfighter B\n"
    rules += "fight A vs B:\n    A: cast Eructo [6]\n    B: dodge [6]\n"
    assert "needs at least 7" in printed("run", rules, "--explain")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('if round > 1: "x"', "unknown-option"),
        ('if ties = nobody:\n        "x"', "unknown-name"),
        ('if no such rule:\n        "x"', "unknown-rule"),
        ('if ties > 1:\n        "x"', "clause-condition"),
        ("summary: yes", "summary-needs-heading"),
    ],
)
def test_a_mistake_in_a_clause_is_named(line, code):
    line = line.replace(': "x"', ':\n        "x"')
    with pytest.raises(api.DuelscriptError) as raised:
        api.loads(f"use hogwarts.core\nruling X:\n    {line}\n")
    assert [one.code for one in raised.value.diagnostics] == [code]


@pytest.mark.parametrize("system", ["hogwarts", "hogwarts.advanced", "schools", "skirmish"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_clauses_are_in_order_and_each_move_and_effect_is_explained_once(system, lang):
    text = text_of(f"use {system}\n", lang, api.Reader.MASTER)
    numbers = [int(one) for one in re.findall(r"^[HSR](\d+) \(", text, re.MULTILINE)]
    assert numbers == list(range(1, len(numbers) + 1))
    _, _, _, *chapters = text.split("\n## ")[:7]
    items = [line for chapter in chapters for line in chapter.splitlines() if line.startswith("- ")]
    leads, _, explanations = zip(*(item.partition(" — ") for item in items), strict=True)
    assert len(set(leads)) == len(leads) > 10
    assert [one for one in explanations if not re.match(r"(?!See |См\. |It has no|Описания нет)\w.*\.", one)] == []
    assert not re.search(r"`|->|\{", text)


@pytest.mark.parametrize("system", ["hogwarts", "hogwarts.advanced", "schools", "skirmish"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_summary_has_no_clause_numbers_or_syntax(system, lang):
    rules = f'use {system}\nforbid surrender "To the end."\n'
    text = printed("book", rules, "--summary", "--format", "markdown", "--lang", lang)
    assert "To the end." in text
    assert not re.search(r"\b[HSR]\d|[§‹`=→{]|->", text)
