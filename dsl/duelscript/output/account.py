"""A story's log as styled lines, which each format then writes in its own way."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from duelscript import Event, Fight, Reader, Story
from duelscript.output import words

_STYLES = {
    "fight": "title",
    "round": "heading",
    "verdict": "verdict",
    "roll": "roll",
    "lapse": "note",
    "default": "note",
}
_STYLES |= dict.fromkeys(("move", "answer"), "play") | dict.fromkeys(("order", "override"), "master")
_MOST_MOVES = 30


class Line(NamedTuple):
    """`text` is plain text. `style` is one of `title`, `heading`, `play`, `master`, `roll`, `outcome`, `note`,
    `clause`, `verdict`, `state`, `waiting` and `choice`. Lines with the same `turn` belong together.
    """

    style: str
    text: str
    turn: int


def account(story: Story, lang: str, *, explain: bool = False, reader: str | Reader = Reader.MASTER) -> Iterator[Line]:
    ends = {events[-1]: fight for fight in story.fights if (events := fight.events(reader))}
    for event in story.events(reader):
        yield from event_lines([event], lang, explain=explain)
        if fight := ends.get(event):
            yield from closing_lines(fight, lang, reader, event.turn)


def event_lines(events: Iterable[Event], lang: str, *, explain: bool) -> Iterator[Line]:
    for event in events:
        text = event.text(lang)
        if event.only_to is not None and event.type != "lapse":
            text = words("secret-line", lang, text=text)
        yield Line(_STYLES.get(event.type, "outcome"), text, event.turn)
        for clause in event.why(lang) if explain else ():
            yield Line("clause", clause, event.turn)


def closing_lines(fight: Fight, lang: str, reader: str | Reader, turn: int) -> Iterator[Line]:
    """Everyone's state, and whose move it is."""
    yield Line("heading", words("standing", lang), turn)
    for name, notes in fight.standing(lang, reader).items():
        yield Line("state", f"{name} — {'; '.join(notes) or words('unchanged', lang)}", turn)
    waiting = fight.waiting
    if waiting and waiting.dice():
        key = "waits-for-die" if waiting.fighter() else "waits-for-any-die"
        yield Line("waiting", words(key, lang, fighter=waiting.fighter(lang), die=waiting.dice(lang)), turn)
    elif waiting:
        key, moves = "waits-for-answer" if waiting.is_question else "waits-for-move", waiting.moves(lang)
        yield Line("waiting", words(key, lang, fighter=waiting.fighter(lang)), turn)
        yield from (Line("choice", move, turn) for move in moves[:_MOST_MOVES])
        if len(moves) > _MOST_MOVES:
            yield Line("choice", words("more-moves", lang, count=len(moves) - _MOST_MOVES), turn)
