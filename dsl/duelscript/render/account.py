"""A story's log as styled lines, which each format then writes in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from duelscript import Event, Fight, Reader
from duelscript.api.events import seen_by
from duelscript.api.waiting import as_printed
from duelscript.diagnostics import error_boundary
from duelscript.engine.describing import Describer
from duelscript.i18n.languages import languages
from duelscript.model import showing
from duelscript.render import words
from duelscript.render.escaping import one_line

_STYLES = {
    "fight": "title",
    "round": "heading",
    "verdict": "verdict",
    "roll": "roll",
    "lapse": "note",
    "dropped": "note",
    "default": "note",
}
_STYLES |= dict.fromkeys(("move", "answer"), "play") | dict.fromkeys(("order", "override"), "master")
_MOST_MOVES = 30
_CLOSING_TURN = -1


class LogLine(NamedTuple):
    """`text` is plain text. `style` is one of `title`, `heading`, `play`, `master`, `narration`, `roll`,
    `outcome`, `note`, `clause`, `verdict`, `state`, `secret`, `waiting`, `choice`, `seed` and `part`. Lines with the
    same `turn` belong together.
    """

    style: str
    text: str
    turn: int


def account(
    fights: Sequence[Fight],
    events: Iterable[Event],
    lang: str,
    reader: str | Reader = Reader.MASTER,
    *,
    explain: bool = False,
    choices: bool = True,
) -> Iterator[LogLine]:
    """Those of the events that the reader may see, and after each fight's last, how it stands.

    The events are the fights' own and the master's between them, from any point to the end.
    """
    logs = {fight: fight.events(reader) for fight in fights}
    fight_of = {event: fight for fight, log in logs.items() for event in log}
    ends = {log[-1]: fight for fight, log in logs.items() if log}
    shown = _with_its_round(seen_by(reader, events), logs.values())
    uncaused = {event for log in logs.values() for event in _uncaused(log)}
    between = False
    for event in shown:
        if event not in fight_of and not between:
            yield LogLine("heading", words("between-fights", lang), event.turn)
        between = event not in fight_of
        if event.type == "fight" and (title := fight_of[event].title):
            yield LogLine("title", one_line(title), event.turn)
        if not (event.type == "round" and event in ends):
            yield from _lines_of(event, "narration" if event in uncaused else _style_of(event), lang, explain)
        if fight := ends.get(event):
            yield from closing_lines(fight, lang, reader, choices=choices)
    if fights and not shown:
        yield from closing_lines(fights[-1], lang, reader, choices=choices)


def _with_its_round(shown: Sequence[Event], logs: Iterable[Sequence[Event]]) -> Sequence[Event]:
    """An excerpt that starts a round gets the round's heading, which the excerpt before it left out."""
    for log in logs if shown else ():
        for before, event in pairwise(log):
            if event == shown[0] and before.type == "round":
                return (before, *shown)
    return shown


def _style_of(event: Event) -> str:
    return _STYLES.get(event.type, "outcome")


def _uncaused(log: Iterable[Event]) -> Iterator[Event]:
    """What the rules say and roll in a turn before anyone has acted in it."""
    for _, turn in groupby(log, lambda event: event.turn):
        before = takewhile(lambda event: _style_of(event) not in ("play", "master"), turn)
        yield from (event for event in before if _style_of(event) in ("outcome", "roll"))


def event_lines(events: Iterable[Event], lang: str, *, explain: bool) -> Iterator[LogLine]:
    return (line for event in events for line in _lines_of(event, _style_of(event), lang, explain))


def _lines_of(event: Event, style: str, lang: str, explain: bool) -> Iterator[LogLine]:
    text = one_line(event.text(lang))
    if event.only_to is not None and event.type != "lapse":
        text = words("secret-line", lang, text=text)
    yield LogLine(style, text, event.turn)
    for clause in event.why(lang) if explain else ():
        yield LogLine("clause", one_line(clause), event.turn)


def closing_lines(
    fight: Fight, lang: str, reader: str | Reader = Reader.MASTER, *, choices: bool = True
) -> Iterator[LogLine]:
    """Everyone's state, and whose move it is."""
    lines = [*_state(fight, lang, reader), *_queued(fight, lang, reader), *wait_lines(fight, lang, reader, choices)]
    return (LogLine(style, one_line(text), _CLOSING_TURN) for style, text in lines)


def _state(fight: Fight, lang: str, reader: str | Reader) -> Iterator[tuple[str, str]]:
    public = fight.standing(lang, reader=Reader.PLAYERS)
    known = public if reader is Reader.PLAYERS else fight.standing(lang, reader=reader)
    if known:
        yield "heading", words("standing" if fight.result == "unfinished" else "aftermath", lang, round=fight.round)
    if shared := fight_notes(fight, lang, Reader.PLAYERS):
        yield "state", "; ".join(shared)
    yield from secret_lines(fight_notes(fight, lang, reader), shared, lang)
    for name, notes in known.items():
        yield "state", f"{name} — {'; '.join(public[name]) or words('unchanged', lang)}"
        yield from secret_lines(notes, public[name], lang)


def fight_notes(fight: Fight, lang: str, reader: str | Reader) -> list[str]:
    """The traits of the fight itself, such as a pot or a heap. It has no owner, so a private one is the master's."""
    compiled, language = fight._compiled, languages()[lang]
    visible = ("public", "private", "secret") if reader is Reader.MASTER else ("public",)
    traits = [one for one in compiled.system.fight_traits.values() if one.visibility in visible and not one.internal]
    describer = Describer(compiled.narrated, fight._outcome.state)
    with error_boundary(compiled.language), describer.running():
        values = [describer.read(None, trait) for trait in traits]
    return [
        f"{trait.label.word(language)}: {showing.words(compiled.system, value, trait.type, language)}"
        for trait, value in zip(traits, values, strict=True)
    ]


def secret_lines(known: Sequence[str], public: Sequence[str], lang: str) -> Iterator[tuple[str, str]]:
    if secrets := [note for note in known if note not in public]:
        yield "secret", words("secret-line", lang, text="; ".join(secrets))


def _queued(fight: Fight, lang: str, reader: str | Reader) -> Iterator[tuple[str, str]]:
    for fighter, play in fight.queued(lang, reader=reader):
        yield (
            "secret",
            words("secret-line", lang, text=words("declared", lang, line=f"{fighter}: {play}" if fighter else play)),
        )


def wait_lines(fight: Fight, lang: str, reader: str | Reader, choices: bool) -> Iterator[tuple[str, str]]:
    waiting = fight.waiting
    if waiting and waiting.dice():
        key = "waits-for-die" if waiting.fighter() else "waits-for-any-die"
        yield "waiting", words(key, lang, fighter=waiting.fighter(lang), die=waiting.dice(lang))
    elif waiting:
        key = "waits-for-answer" if waiting.is_question else "waits-for-move"
        key = "waits-for-chooser" if waiting.chooser() else key
        moves, more = as_printed(waiting, lang, reader=reader) if choices else ((), False)
        yield "waiting", words(key, lang, fighter=waiting.fighter(lang), by=waiting.chooser(lang), listed=bool(moves))
        yield from (("choice", move) for move in moves[:_MOST_MOVES])
        if len(moves) > _MOST_MOVES:
            yield "choice", words("many-more-moves" if more else "more-moves", lang, count=len(moves) - _MOST_MOVES)
