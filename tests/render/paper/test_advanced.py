"""What `hogwarts.advanced` says on paper."""

import re
from functools import cache

import pytest

import duelscript
from duelscript.render.paper.documents import book, cards
from render.readers import page_of, text_in

# What is typed in a row, and what is printed in each language.
EFFECTS = [
    ("damage 2d6 + year", "2d6 + year damage", "урон 2д6 + курс"),
    ("heals 30", "heals 30 hp", "лечит на 30"),
    ("drains 10 mana", "drains 10 mana", "отнимает 10 маны"),
    ("absorbs 15", "absorbs the next 15 damage", "поглощает до 15 ед. урона"),
    ("bonus 1", "a bonus of 1 on the next roll", "бонус 1 к следующему броску"),
    ("bonus 2 for 3 turns", "a bonus of 2 on every roll for 3 turns", "бонус 2 ко всем броскам на 3 хода"),
    ("penalty 2 on dodge", "a penalty of 2 on dodge, once", "штраф 2 к увороту на один бросок"),
    ("penalty 3 on attack until lifted", "a penalty of 3 on attack until lifted", "штраф 3 к атаке до снятия"),
    ("immobilises while held", "immobilises while held", "обездвиживает, пока поддерживается"),
    ("silences 1 minute", "silences for 1 minute", "лишает голоса на 1 минуту"),
    ("lasts 30 seconds", "lasts 30 seconds", "длится 30 секунд"),
    ("marks Water for 2 turns", "leaves the mark Water for 2 turns", "ставит метку «Вода» на 2 хода"),
    ("summons Ann", "summons Ann", "призывает существо «Анна»"),
    ("kills if target has no Water", "kills if the target has no Water", "убивает, если на цели нет метки Вода"),
    ("kills if not target.armed", "kills if the target has no wand", "убивает, если цель без палочки"),
    ("kills if actor.hp <= 15", "kills if the user's hp is at most 15", "убивает, если хиты исполнителя не больше 15"),
]
GAME = """use hogwarts.advanced
mark Water, Вода
fighter Ann, Анна:
    hp: 40
    items: Tonic, Tonic, Bead
fighter Ben
potion Tonic:
    effect: heals 5 each turn for 2 turns
artefact Bead:
    effect: blocks
spell Comet:
    cost: 30
    uses: 3
    cooldown: 2 turns
    prepare: yes
    needs wand: no
    target: all allies
    roll: d6
    1: fails
    2-6: heals 1
"""


@cache
def book_text(lang):
    spells = (f"spell S{at}:\n    roll: d6\n    1: fails\n    2-6: {one[0]}\n" for at, one in enumerate(EFFECTS))
    return book(duelscript.loads(GAME + "".join(spells)), lang)


@pytest.mark.parametrize(("typed", "english", "russian"), EFFECTS)
def test_effects(typed, english, russian):
    for lang, wanted in (("en", english), ("ru", russian)):
        assert f"<td>{wanted}</td>" in book_text(lang).replace("&#39;", "'")


@pytest.mark.parametrize(
    ("lang", "passage"),
    [
        (
            "en",
            "Covers the caster's whole side. Costs 30 mana. 3 tries in a fight. After a try it cannot be cast for 2"
            " turns. Needs a turn of preparation. Needs no wand. d6",
        ),
        (
            "ru",
            "Действует на всю свою сторону. Стоит 30 маны. 3 попытки за бой. После попытки перезаряжается 2 хода."
            " Нужен ход на подготовку. Палочка не нужна. д6",
        ),
        ("en", "When drunk: heals 5 hp at the start of each of the target's next 2 turns."),
        ("en", "As its owner enters a fight: blocks the next enemy spell."),
        ("en", "bonus ‹amount› (‹sort›) (for ‹time›)"),
    ],
)
def test_limits_and_items(lang, passage):
    assert passage in " ".join(text_in(page_of(book_text(lang), "html")).split())


def test_cards_show_what_is_left():
    story = "fight Ann vs Ben:\n Ann: drink Tonic\n Ben: pass\n Ann: prepare Comet\n Ben: pass\n Ann: cast Comet [4]\n"
    page = cards(duelscript.loads(GAME + story), "en", "Ann")
    assert re.findall("<h3>(.*?)</h3>", page)[-3:] == ["Comet", "Tonic", "Bead"]
    assert "<p>40 hp</p>" in page
    assert "<p>70 of 100 mana</p>" in page
    tries = next(line for line in page.splitlines() if "tries in the" in line)
    assert re.findall("[☐☒]", tries) == list("☒☐☐" + "☐☐☐" * 5)
