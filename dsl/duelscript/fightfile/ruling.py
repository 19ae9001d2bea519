"""Places a `set` or an order after all that the master has been shown, so that it changes none of that."""

from duelscript.fightfile.appending import parsed, with_line, with_line_below
from duelscript.fightfile.revision import Revision
from duelscript.fightfile.titling import typed_title
from duelscript.model import slots
from duelscript.model.story import Act, Fight, Override, Queued
from duelscript.session.lines import is_masters
from duelscript.session.news import shared_length
from duelscript.session.records import Outcome
from duelscript.session.session import Session
from duelscript.syntax.ast import story as s


def is_between_fights(session: Session) -> bool:
    """Whether there is no fight yet, or the one in hand has its verdict."""
    return session.outcome is None or session.outcome.state[slots.RESULT] != "unfinished"


def ends_between_fights(session: Session) -> bool:
    """Whether the story's last part is a line of the master's."""
    return bool(session.parts) and not isinstance(session.parts[-1], Fight)


def with_ruling(before: Revision, text: str) -> Revision:
    """Any other line is added as usual."""
    session = before.session
    if typed_title(text) is not None or isinstance(parsed(text), s.Fight):
        return with_line(before, text)
    form, bare = session.read(text).form, text
    if isinstance(form, Queued) and isinstance(form.line, Override | Act):
        form, bare = form.line, text.split(maxsplit=1)[-1]
    if not is_masters(form) or session.turn_is_open:
        return with_line(before, text)
    if is_between_fights(session):
        return with_line_below(before, bare)
    pause = session.outcome and session.outcome.pause
    if not (pause and pause.decision.fighter):
        return with_line(before, text)

    def in_the_turn() -> Revision:
        return with_line(with_line(before, session.scribe.mover(mover)), bare)

    mover, plain = pause.decision.fighter, with_line(before, text)
    if not _log_stands(session, plain.session):
        return in_the_turn()
    if isinstance(form, Override):
        # The start of a turn may also change a trait without a word in the log.
        slot, later = (form.owner or 0) + form.trait.slot, in_the_turn()
        if _played(later.session).state[slot] != _played(plain.session).state[slot]:
            return later
    return plain


def _played(session: Session) -> Outcome:
    assert session.outcome
    return session.outcome


def _log_stands(before: Session, after: Session) -> bool:
    """A round's heading with nothing under it has not been shown."""
    old, new = _played(before).log_entries, _played(after).log_entries
    return shared_length(old, new) >= len(old) - (old[-1].type == "round")
