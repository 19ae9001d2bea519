"""Finds a file's lines by the numbers that an editor shows, and its fights by those in the log."""

import re
from collections.abc import Sequence

from duelscript.api.events import fighter_meant
from duelscript.api.game import Game
from duelscript.diagnostics import Mistake, Source, error_boundary
from duelscript.fightfile.layout import end_of
from duelscript.fightfile.messages import words
from duelscript.i18n.languages import languages
from duelscript.model.story import Fight, Line, Story
from duelscript.session.open_fights import fight_of
from duelscript.session.session import Session
from duelscript.syntax.lexer import tokenize


def line_numbered(source: Source, number: int) -> str:
    """Raises if the file has no such line."""
    count = len(source.lines) - (len(source.lines) > 1 and not source.lines[-1])
    if not 1 <= number <= count:
        raise Mistake("no-such-line", name=source.name, number=number, count=count)
    return source.lines[number - 1]


def is_amendable(source: Source, number: int) -> bool:
    """False for a blank line, and for a comment unless it is one that we made of a line."""
    marks = tuple(words(key, lang) for key in ("set-aside", "lapsed") for lang in languages())
    return bool(tokenize(source, number)) or source.lines[number - 1].lstrip().startswith(marks)


def listing(source: Source, parts: Sequence[Fight | Line]) -> list[tuple[int, str]]:
    """The number and the text of each line of those parts of a story."""
    ends = ((part.place.line, end_of(part, source) if isinstance(part, Fight) else part.place.line) for part in parts)
    numbers = (number for first, last in ends for number in range(first, last + 1))
    return [(number, source.lines[number - 1].strip()) for number in numbers if is_amendable(source, number)]


def story_lines(story: Story) -> dict[int, Line]:
    """Those in the fights and those between them, in the file's order."""
    lines = (line for part in story.parts for line in (part.lines if isinstance(part, Fight) else (part,)))
    return {line.place.line: line for line in lines}


def number_of_fight(session: Session, typed: str) -> int:
    """A fight goes by its number, or by one of its fighters, whose latest it must be."""
    outcomes = session.transcript.outcomes
    if re.fullmatch("[0-9]{1,9}", typed.strip()):
        if not 1 <= int(typed) <= len(outcomes):
            raise Mistake("no-such-fight", number=int(typed), count=len(outcomes))
        return int(typed)
    fighter = fighter_meant(session.game, typed)
    if outcome := fight_of(fighter, outcomes):
        return outcome.number
    raise Mistake("has-not-fought", name=session.game.system.fighters[fighter].label)


def ending_in(game: Game, fight: str, seed: str | None) -> Game:
    """The game with a story that goes no further than that fight."""
    compiled = game._compiled
    with error_boundary(compiled.language):
        session = Session.of_story(compiled, seed or compiled.story.seed or "").sound()
        return Game(compiled.ending_after(session.at(number_of_fight(session, fight)).position + 1))
