"""The lines of the log, as one reader may see them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

from duelscript.checker.naming import ambiguous, fighters_meant
from duelscript.diagnostics import DuelscriptError, Mistake, Source, Span
from duelscript.diagnostics.suggesting import suggestions
from duelscript.engine.log import LogEntry, said
from duelscript.engine.narrating import without_needed
from duelscript.engine.taint import leaks_of
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.model.ir import Clause
from duelscript.pipeline import CompiledGame
from duelscript.session.news import shared_length
from duelscript.syntax.lexer import key_of


class Reader(Enum):
    """The master sees everything, and the players what is public. A fighter's name adds what that fighter knows."""

    MASTER = "master"
    PLAYERS = "players"


class Event:
    """One line of the log. `turn` groups the lines of a turn, and `line` is the last line of the file then read."""

    def __init__(self, compiled: CompiledGame, log_entry: LogEntry, reader: str | Reader = Reader.MASTER) -> None:
        self._compiled, self._entry, self._reader = compiled, log_entry, reader
        if reader is not Reader.MASTER and _needs_a_secret(compiled, log_entry):
            log_entry = without_needed(log_entry)
        self._text = log_entry.text
        self.type: str = log_entry.type
        self.details: Mapping[str, Any] = log_entry.details
        self.turn: int = log_entry.turn
        self.line: int | None = log_entry.line.line if log_entry.line else None
        readers = log_entry.readers
        if readers and isinstance(reader, str):
            readers &= {fighter_named(compiled, reader)}  # Who else knows a secret is a secret too.
        self.only_to = (
            None if readers is None else tuple(compiled.system.fighters[one].label.name for one in sorted(readers))
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._entry is other._entry

    def __hash__(self) -> int:
        return id(self._entry)

    def text(self, lang: str = ENGLISH) -> str:
        return self._text.word(languages()[lang])

    def why(self, lang: str = ENGLISH) -> tuple[str, ...]:
        """Each clause behind the line: its name, whether it is the rulebook's, and what it says."""
        return tuple(_explained(clause, lang) for clause in self._entry.clauses)

    def to_json(self, lang: str = ENGLISH) -> dict[str, Any]:
        language = languages()[lang]
        clauses = [
            {
                "name": one.name,
                "origin": one.origin,
                "reference": one.reference,
                "text": one.text and one.text.word(language),
            }
            for one in self._entry.clauses
        ]
        only_to = None if self.only_to is None else list(self.only_to)
        # The numbers of the master's lines would tell how many of them are hidden.
        line = self.line if self._reader is Reader.MASTER else None
        common = {"type": self.type, "text": self.text(lang), "line": line, "only_to": only_to, "clauses": clauses}
        return {**common, **self.details}


def _needs_a_secret(compiled: CompiledGame, entry: LogEntry) -> bool:
    return entry.details.get("needed") is not None and entry.site in leaks_of(compiled.system).rolls


def _explained(clause: Clause, lang: str) -> str:
    language = languages()[lang]
    origin = " ".join(filter(None, (said(f"origin-{clause.origin}").word(language), clause.reference)))
    heading = f"{clause.name} ({origin})" if clause.name else origin
    return f"{heading}: {clause.text.word(language)}" if clause.text else heading


def fighter_named(compiled: CompiledGame, name: str) -> int:
    fighters = compiled.symbols.fighters
    found = fighters.get(key_of(name))
    if found is None:
        mistake = Mistake("unknown-fighter", None, *suggestions(name, fighters.spellings), name=name)
        raise DuelscriptError([mistake.diagnostic], compiled.language)
    return found


def fighter_meant(compiled: CompiledGame, typed: str) -> int:
    """As `fighter_named`, but the name may be cut short or in another case."""
    found = fighters_meant(compiled.new_checker(), key_of(typed))
    if len(found) > 1:
        mistake = ambiguous(
            Span(Source("<line>", (typed,)), length=len(typed)), (compiled.system.fighters[one].label for one in found)
        )
        raise DuelscriptError([mistake.diagnostic], compiled.language)
    return found[0] if found else fighter_named(compiled, typed)


def may_read(compiled: CompiledGame, readers: Container[int] | None, reader: str | Reader) -> bool:
    """`readers` are the fighters who may see a thing besides the master; None is everyone."""
    if readers is None or reader is Reader.MASTER:
        return True
    return isinstance(reader, str) and fighter_named(compiled, reader) in readers


def events_for(compiled: CompiledGame, log_entries: Iterable[LogEntry], reader: str | Reader) -> tuple[Event, ...]:
    if isinstance(reader, str):
        fighter_named(compiled, reader)
    return tuple(Event(compiled, one, reader) for one in log_entries if may_read(compiled, one.readers, reader))


def new_events(
    compiled: CompiledGame, earlier: Sequence[LogEntry], log: Sequence[LogEntry], reader: str | Reader
) -> tuple[Event, ...]:
    """The log from where it first differs from the earlier one, as far as that reader can tell."""
    start = shared_length(earlier, log)
    old, new = ([one for one in part[start:] if may_read(compiled, one.readers, reader)] for part in (earlier, log))
    return events_for(compiled, new[shared_length(old, new) :], reader)


def seen_by(reader: str | Reader, events: Iterable[Event]) -> tuple[Event, ...]:
    """Those of the events that the reader may see."""
    return tuple(seen for event in events for seen in events_for(event._compiled, [event._entry], reader))
