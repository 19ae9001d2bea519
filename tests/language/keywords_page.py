"""Writes docs/keywords.md from the spellings, the prelude and the bundled plugins. Run it after adding a word."""

from pathlib import Path

import duelscript
from duelscript.i18n.languages import languages
from duelscript.i18n.people import ASKED, GENDER_FIELD, GENDERS
from duelscript.model.sheets import FOUND, NOTES, PLAYER, TEAM
from duelscript_plugins.contests import duelscript_resolutions
from duelscript_plugins.effects import duelscript_effects

PAGE = Path(__file__).parents[2] / "docs" / "keywords.md"
INTRODUCTION = """\
# Keywords · Ключевые слова

Every word of the language in English and in Russian. One file may mix the two, and the spellings in one cell mean the
same. The [reference](writing-systems.md) explains the words. Those of a game, such as `spell` or `cast`, are in that
game's rulebook.

Все слова языка по-английски и по-русски. В одном файле языки можно смешивать, а написания в одной ячейке равнозначны.
Что слова делают, объясняет [справочник](ru/writing-systems.md). Слова конкретной игры, например `заклинание` или
`колдует`, ищите в её книге правил.

The tables are made by `python tests/language/keywords_page.py`.
"""
TITLES = {
    "words": "Built-in names · Встроенные имена",
    "keywords": "Keywords · Ключевые слова",
    "types": "Types · Типы",
    "tags": "Tags of a trait · Пометки черт",
    "settings": "Settings in a block · Параметры в блоке",
    "clocks": "Values of `counts down` · Значения `отсчёт`",
    "stacking": "Values of `stacks` · Значения `наложение`",
    "values": "Built-in values · Встроенные значения",
    "results": "Values of `result` · Значения `итог`",
    "members": "After a dot · После точки",
    "functions": "Functions · Функции",
    "effects": "Effects · Эффекты",
    "events": "Events and orders · События и приказы",
    "parameters": "Parameters of events and orders · Параметры событий и приказов",
    "suffixes": "After an effect's, a flag's or a status's name · После имени эффекта, черты или состояния",
    "clauses": "After an effect in a row · После эффекта в строке таблицы",
    "pending": "Pending effects · Отложенные эффекты",
    "pronouns": "The actor in a phrase · `я` в своих оборотах",
    "units": "Units of time · Единицы времени",
    "fillers": "Before a duration · Перед длительностью",
    "cases": "Cases in a message · Падежи в сообщении",
    "remarks": "On a sheet or in an entry · В анкете или записи",
    "headings": "A fight's first line · Первая строка боя",
    "parts": "Parts of a system · Части системы",
}
# These are read in spreadsheets, and are no part of the language.
LEFT_OUT = {"columns", "cells"}
# For the words that a translation alone does not explain.
USES = {
    "actor": ("take 1 from actor.mana", "отнять 1 от я.мана"),
    "target": ("if target.out:", "если цель.выбыл:"),
    "owner": ('say "{owner} burns."', "сказать «{владелец} горит.»"),
    "incoming": ("dodge if incoming.kind = hex", "уворачивается если угроза.вид = сглаз"),
    "arrow": ("move punch at fighter:", "ход бьёт на боец:"),
    "IN": ("-> fighter in actor.enemies", "-> боец в я.враги"),
    "FROM": ("clear poison from target", "снять яд с цель"),
    "TO": ("add 1 to actor.mana", "добавить 1 к я.мана"),
    "UP_TO": ("up to 3: fails", "до 3: провал"),
    "ABSTRACT": ("abstract kind magic:", "общий вид магия:"),
    "GIVES": ("question defence gives yes or no:", "вопрос защита даёт да или нет:"),
    "TABLE_OF": ("results: table of roll", "исходы: таблица по бросок"),
    "PER": ("per H3", "согласно П3"),
    "OTHERWISE": ("actor.friend otherwise actor", "я.друг либо я"),
    "ON": ("put poison on target", "наложить яд на цель"),
    "FOR": ("put poison on target for 3", "наложить яд на цель сроком 3"),
    "BY": ("roll d6 by target", "бросить д6 за цель"),
    "NEEDING": ("roll d6 needing 4", "бросить д6 нужно 4"),
    "ABOUT": ("ask target about defence", "спросить цель про защита"),
    "WITH": ("settle reply with (7)", "разыграть отклик при (7)"),
}


def pair(names):
    return list(names[:1]), list(names[1:])


def texts(names):
    return tuple(name.text for name in names)


def sections():
    """Each section's rows: the English spellings, the Russian ones, and perhaps a use in each."""
    english, russian = (languages()[code].spellings for code in ("en", "ru"))
    found = {
        section: [
            (spelt, russian[section][word], *([use] for use in USES.get(word, ()) if section in ("words", "keywords")))
            for word, spelt in words.items()
        ]
        for section, words in english.items()
        if section not in LEFT_OUT
    }
    prelude = duelscript.loads("system empty")._compiled.loaded.files[0]
    routines = [item.form for item in prelude.items]
    parameters = dict.fromkeys(texts(one.names) for routine in routines for one in routine.parameters)
    found["types"].insert(1, (["yes or no"], ["да или нет"]))
    found["functions"] += [pair(one.names) for one in duelscript_resolutions()]
    found["effects"] = [pair(one.names) for one in duelscript_effects()]
    found["events"] = [pair(texts(routine.names)) for routine in routines]
    found["parameters"] = [pair(names) for names in parameters]
    found["cases"] = [pair(names) for names in ASKED.items()]
    remarks = (*(one.names for one in (PLAYER, TEAM, NOTES, FOUND)), GENDER_FIELD, *GENDERS.values())
    found["remarks"] = [pair(names) for names in remarks]
    return found


def table(rows):
    width = max(map(len, rows))
    lines = [["English", "Русский", "Example", "Пример"][:width], ["---"] * width]
    lines += [[", ".join(f"`{one}`" for one in cell) for cell in (*row, (), ())[:width]] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def page():
    found = sections()
    assert set(found) == set(TITLES), "Give the new section a title, or leave it out."
    return "\n".join([INTRODUCTION, *(f"## {title}\n\n{table(found[name])}" for name, title in TITLES.items())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
