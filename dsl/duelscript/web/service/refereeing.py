"""Answers the Referee pane. Each change goes through the file's `FightFile`, and gives the fight as it then stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from duelscript import DuelscriptError, Event, Fight, Reader
from duelscript.api.secrecy import diagnostics_for
from duelscript.fightfile import Change, FightFile
from duelscript.fightfile.telling import correction_notes
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.render.account import account
from duelscript.render.markup import WRITERS
from duelscript.render.posts import posts
from duelscript.web import Refusal
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.viewing import sound_fight, view

_FACES = re.compile(r"-?[0-9]{1,18}([ ,;.]+-?[0-9]{1,18})*")
# The longest post on Discord, and on Telegram.
_LONGEST_POST = {"markdown": 2_000, "text": 4_096}


@contextmanager
def _read_discreetly(ask: Ask) -> Iterator[FightFile]:
    """A file's mistakes may quote its secrets, so only the master gets them."""
    with ask.table() as table:
        try:
            yield table
        except DuelscriptError as error:
            raise DuelscriptError(diagnostics_for(None, error.diagnostics, ask.reader)) from None


def fight(ask: Ask) -> Answer:
    with _read_discreetly(ask) as table:
        return view(ask, table)


def _changed(ask: Ask, change: Callable[[FightFile, str], Change]) -> Answer:
    """The reason for a refusal is told only as far as the reader may know it."""
    reader = ask.reader
    with ask.table() as table:
        try:
            made = change(table, ask.text("version"))
        except DuelscriptError as error:
            if any(found.code.startswith("file-") for found in error.diagnostics):
                raise
            raise DuelscriptError(diagnostics_for(table.game, error.diagnostics, reader)) from None
        remarks = [found.message(ask.lang) for found in diagnostics_for(table.game, made.warnings, reader)]
        notes = correction_notes(made, ask.lang, to_master=reader is Reader.MASTER) + made.notes(ask.lang, reader)
        return {**view(ask, table), "warnings": remarks, "notes": notes}


def _faces(ask: Ask) -> str:
    """A phone's number pad may have no space, so a comma, a semicolon or a full stop parts the faces too."""
    typed = ask.text("dice", "").strip(" ,;.[]()")
    if typed and not _FACES.fullmatch(typed):
        raise Refusal(400, "bad-dice")
    return ", ".join(re.findall("-?[0-9]+", typed))


def start_fight(ask: Ask) -> Answer:
    if ask.path.suffix.casefold() != ".fight":
        raise Refusal(400, "bad-request", field="file")
    return _changed(ask, lambda table, version: table.start_fight(ask.lists_of_texts("sides"), version))


def move(ask: Ask) -> Answer:
    faces = _faces(ask)
    return _changed(ask, lambda table, version: table.play(ask.text("line") + (faces and f" [{faces}]"), version))


def dice(ask: Ask) -> Answer:
    """The faces that a fight under `dice manual` is waiting for."""
    faces = _faces(ask)
    if not faces:
        raise Refusal(400, "bad-dice")
    return _changed(ask, lambda table, version: table.play(faces, version))


def line(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.post(ask.text("line"), version))


def override(ask: Ask) -> Answer:
    parts = [ask.text(name) for name in ("fighter", "trait", "value", "reason")]
    return _changed(ask, lambda table, version: table.post(views.override_line(table.game, *parts), version))


def auto(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.play(languages()[ENGLISH].write("keywords", "AUTO"), version))


def undo(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.undo(version, heading=True))


def undo_to(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.undo_to(ask.number("number"), version))


def redo(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.redo(version))


def amend(ask: Ask) -> Answer:
    return _changed(ask, lambda table, version: table.amend(ask.number("number"), ask.text("text"), version))


def numbered_lines(ask: Ask) -> Answer:
    """Only for the master, since a line may hold a secret."""
    with _read_discreetly(ask) as table:
        return {"lines": table.numbered_lines(whole_story=True) if ask.reader is Reader.MASTER else []}


def post(ask: Ask) -> Answer:
    format_, span, reader = ask.one_of("format", WRITERS), ask.one_of("span", ("turn", "round", "fight")), ask.reader
    with _read_discreetly(ask) as table:
        told = sound_fight(table)
    if told is None:
        return {"posts": []}
    lines = account([told], _last(told, span), ask.lang, reader, choices=isinstance(reader, str))
    return {"posts": posts(list(lines), WRITERS[format_], _LONGEST_POST.get(format_))}


def _last(told: Fight, span: str) -> Sequence[Event]:
    """From the start of the turn or the round in which the last move was made."""
    events = told.events()
    moves = [event for event in events if event.type == "move"]
    if span == "fight" or not moves:
        return events
    start = next(place for place, event in enumerate(events) if event.turn == moves[-1].turn)
    if span == "round":
        rounds = (place for place, event in enumerate(events[: events.index(moves[-1])]) if event.type == "round")
        start = max(rounds, default=0)
    return events[start:]


QUESTIONS = {
    "fight": fight,
    "start-fight": start_fight,
    "move": move,
    "dice": dice,
    "line": line,
    "override": override,
    "auto": auto,
    "undo": undo,
    "undo-to": undo_to,
    "redo": redo,
    "amend": amend,
    "numbered-lines": numbered_lines,
    "post": post,
}
