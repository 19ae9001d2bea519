"""Says which logs to compare, to find what a change has brought."""

from collections.abc import Sequence

from duelscript.engine.log import LogEntry
from duelscript.session.records import Transcript
from duelscript.session.session import Session

Logs = tuple[Sequence[LogEntry], Sequence[LogEntry]]


def logs_to_compare(before: Session, after: Session, *, posting: bool = False) -> list[Logs]:
    """The whole story's, unless a fight goes on above its end. Then each has its own news.

    A fight's first post has its heading and its set-up too, which `posting` asks for.
    """
    old, new = before.transcript, after.transcript
    if all(one.fight is session.parts[-1] for session in (before, after) for one in session.open_fights):
        is_first = (
            posting and before.outcome and not before.outcome.fight.lines and len(new.outcomes) == len(old.outcomes)
        )
        told = before.outcome.log_start if is_first and before.outcome else None
        return [(old.log_entries[:told], new.log_entries)]
    told_of = logs_by_part(old)
    for was, now in zip(old.outcomes, new.outcomes, strict=False):
        if posting and now.fight.lines and not was.fight.lines:
            told_of[2 * was.number - 1] = ()
    return [(told_of[at] if at < len(told_of) else (), log) for at, log in enumerate(logs_by_part(new))]


def logs_by_part(transcript: Transcript) -> list[Sequence[LogEntry]]:
    """What comes before the first fight, and then each fight's log and what follows it."""
    ends = [at for one in transcript.outcomes for at in (one.log_start, one.log_start + len(one.log_entries))]
    return [transcript.log_entries[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]
