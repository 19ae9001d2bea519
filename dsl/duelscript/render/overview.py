"""The whole game at a glance: the fights that are open, and each character's state."""

from collections.abc import Iterable, Iterator

from duelscript import Fight, Reader
from duelscript.api.characters import Character
from duelscript.i18n.languages import languages
from duelscript.model import slots
from duelscript.render import words
from duelscript.render.account import LogLine, secret_lines, wait_lines
from duelscript.render.escaping import one_line


def line_up_of(fight: Fight, lang: str) -> str:
    fighters, language = fight._compiled.system.fighters, languages()[lang]
    sides = fight._outcome.state[slots.SIDES]
    return " — ".join(", ".join(fighters[one].label.word(language) for one in side) for side in sides)


def fight_in_brief(fight: Fight, lang: str) -> str:
    """Its number, who is in it and who is waited for, all of which is public."""
    brief = words("fight-in-brief", lang, number=fight._outcome.number, sides=line_up_of(fight, lang))
    waits = (text for _, text in wait_lines(fight, lang, Reader.PLAYERS, choices=False))
    return one_line(" ".join([brief, *waits]))


def character_lines(characters: Iterable[Character], lang: str, reader: str | Reader) -> Iterator[LogLine]:
    language = languages()[lang]
    yield LogLine("heading", words("characters", lang), 0)
    for character in characters:
        [(name, public)] = character.seen_by(Reader.PLAYERS).notes(language).items()
        place = [words("in-fight", lang, number=character.fight)] if character.fight else []
        yield LogLine("state", one_line(f"{name} — {'; '.join([*place, *public]) or words('unchanged', lang)}"), 0)
        secrets = secret_lines(character.seen_by(reader).notes(language)[name], public, lang)
        yield from (LogLine(style, one_line(text), 0) for style, text in secrets)
