"""A fight file as the page plays on it. These changes are the page's own, and no part of the public API."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from duelscript.diagnostics import Diagnostic, DuelscriptError
from duelscript.fightfile.appending import with_line
from duelscript.fightfile.changes import Change
from duelscript.fightfile.fight_file import FightFile
from duelscript.fightfile.pinning import strike
from duelscript.fightfile.revision import Revision
from duelscript.fightfile.rolling import Hand
from duelscript.fightfile.routing import added
from duelscript.fightfile.ruling import ends_between_fights, is_between_fights, with_ruling
from duelscript.model.story import Queued
from duelscript.session.posting import Post, lines_of_post
from duelscript.session.session import Session
from duelscript.syntax.lexer import in_quotes


class Reading(NamedTuple):
    """What one line of a post would become in the file, or why it cannot be played."""

    typed: str
    written: str | None = None
    is_queued: bool = False
    errors: tuple[Diagnostic, ...] = ()


class Receipt(NamedTuple):
    """A change that was saved: the page's name for it, the version that it left, and what was said about it."""

    name: str
    version: str
    remarks: dict[str, Any]


class RefereedFile(FightFile):
    receipt: Receipt | None = None

    @property
    def is_between_fights(self) -> bool:
        return is_between_fights(self._played().session)

    @property
    def turn_is_open(self) -> bool:
        return self._played().session.turn_is_open

    @property
    def can_undo(self) -> bool:
        return bool(self._played().session.parts)

    def start_titled(self, sides: Sequence[Sequence[str]], title: str, version: str, *, breaking_off: bool) -> Change:
        """A fighter who is in an open fight is refused, unless that is to be broken off."""
        word = self._played().session.scribe.language.write("headings", "title")
        lines = [self._heading(sides), *([f"{word} {in_quotes(title)}"] if title else [])]
        return self._add(lines, version, None if breaking_off else Post())

    def play_by_hand(self, line: str, hand: Hand, version: str) -> Change:
        return self._add([line], version, None, hand.play)

    def skip_line(self) -> str | None:
        """The line that gives the default of whoever must decide."""
        session = self._played().session
        pause = session.outcome and session.outcome.pause
        fighter = pause and not pause.die and pause.decision.fighter
        return session.scribe.skip(fighter) if fighter else None

    def rule(self, line: str, version: str) -> Change:
        """A `set` or an order. It waits for an open turn to end, and after the verdict it goes between fights."""
        return self._add([line], version, Post(), with_ruling)

    def post_by(self, author: str | None, text: str, version: str, *, leaving_out: bool = False) -> Change:
        """As `post`, with the author as the actor of lines that name none. Unplayable lines may be left out."""
        with self._reporting():
            lines = lines_of_post(text)
        if leaving_out:
            lines = [one.typed for one in self.readings(author, text) if not one.errors] or lines
        return self._add([self._signed(author, line) for line in lines], version, Post(), with_ruling)

    def readings(self, author: str | None, text: str) -> list[Reading]:
        """What `post_by` would make of each line. Nothing is written, and no die is given away."""
        with self._reporting():
            revision, post, found = self._played().sound(), Post(), []
            for typed in lines_of_post(text):
                try:
                    with self._reporting():
                        revision, reading = _read(revision, self._signed(author, typed), post)
                    found.append(reading._replace(typed=typed))
                except DuelscriptError as error:
                    found.append(Reading(typed, errors=tuple(error.diagnostics)))
        return found

    def _signed(self, author: str | None, typed: str) -> str:
        return self.line_for(author, typed) if author and not self._played().session.faces_in(typed) else typed

    def withdraw(self, position: int, version: str) -> Change | None:
        """Takes one entry out of the master's queue, and leaves the others. None if there is no such entry."""
        with self._locked(version):
            before = self._played().sound()
            held = before.session.outcome.queue.held if before.session.outcome else ()
            if position >= len(held):
                return None
            going, kept = held[position], [*held[:position], *held[position + 1 :]]
            strike(draft := before.draft(), going.place)
            after = before.retold(draft)
            left = after.session.outcome.queue.held if after and after.session.outcome else None
            if after and left is not None and [one.place.text for one in left] == [one.place.text for one in kept]:
                return self._take_back(before, after, going.place.text)
        # Without its line, the one that it replaced would come back. Only a fighter's can replace another.
        assert going.owner
        again = (one.place.text for one in kept if one.owner == going.owner)
        made = self.play([before.session.scribe.withdrawal(going.owner), *again], version)
        return replace(made, remarks=(), taken_back=going.place.text)

    def undo_last(self, version: str) -> Change:
        """Takes back a line of the fight in hand, its heading, or a line below it."""
        return self.undo(version, heading=True)

    def _undoes_an_order(self, session: Session) -> bool:
        is_last_thing = is_between_fights(session) and not session.open_fights
        return ends_between_fights(session) and (is_last_thing or self.version in self._just_ruled)


def _with_no_die_shown(before: Revision, text: str) -> Revision:
    return with_ruling(before, text) if is_between_fights(before.session) else with_line(before, text, pinning=False)


def _read(before: Revision, typed: str, post: Post) -> tuple[Revision, Reading]:
    addition = added(before, typed, post, _with_no_die_shown)
    before, after = addition.steps[0], addition.steps[-1]
    if addition.is_faces:
        return after, Reading(typed, before.session.scribe.dice_line(before.session.faces_in(typed)))
    if addition.is_below:
        return after, Reading(typed, after.session.parts[-1].place.text)
    fight, earlier = after.needed_fight(), before.needed_fight().lines if before.session.fight else ()
    if len(fight.lines) <= len(earlier):  # A heading or a title.
        return after, Reading(typed, typed)
    form, place = fight.lines[-1]
    is_queued = isinstance(form, Queued)
    return after, Reading(typed, place.text.split(maxsplit=1)[-1] if is_queued else place.text, is_queued)
