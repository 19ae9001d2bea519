"""What was shown stands: a change to one fight may not alter the fights that were begun after it."""

from duelscript.diagnostics import Mistake, phrase
from duelscript.engine.log import LogEntry
from duelscript.fightfile.revision import Revision
from duelscript.model import slots
from duelscript.model.story import Fight
from duelscript.session.news import shared_length, tell_the_same
from duelscript.session.open_fights import next_fight_of
from duelscript.session.session import Session


def log_below(session: Session) -> list[LogEntry]:
    """All that follows the fight in hand."""
    outcome = session.outcome
    return session.transcript.log_entries[outcome.log_start + len(outcome.log_entries) :] if outcome else []


def refuse_a_past_fight(session: Session) -> None:
    """One whose fighter has gone on to another can only be corrected."""
    if session.outcome and (later := next_fight_of(session.outcome.state[slots.LINE_UP], session.later_parts)):
        raise Mistake("fight-is-past", number=session.outcome.number, line=later.place.line)


def keep_later_lines_playable(before: Revision, after: Revision) -> None:
    """Blames the change for a line below its fight that is now refused. A failed `expect` speaks for itself."""
    later = after.session.later_parts
    for found in after.session.diagnostics if later and not before.story.failed else ():
        is_refusal = found.severity == "error" and found.code in ("move-refused", "cannot-enter")
        if is_refusal and found.place and found.place.line >= later[0].place.line:
            shift = later[0].place.line - before.session.later_parts[0].place.line
            raise _changing(before, found.place.line - shift)


def keep_what_follows(before: Revision, after: Revision) -> None:
    if before.data == after.data or not any(isinstance(part, Fight) for part in before.session.later_parts):
        return
    old, new = log_below(before.session), log_below(after.session)
    if not tell_the_same(old, new):
        place = old[min(shared_length(old, new), len(old) - 1)].line
        raise _changing(before, (place or before.session.later_parts[0].place).line)


def _changing(before: Revision, number: int) -> Mistake:
    line = before.game.source.lines[number - 1].strip()
    return Mistake("changes-what-follows", None, phrase("amend-instead"), number=number, line=line)
