"""The part of a story's log that a line of its file had not yet told."""

from collections.abc import Iterator

from duelscript.api.events import Event, Reader, events_for
from duelscript.api.game import Story
from duelscript.diagnostics import Report
from duelscript.drivers.story import play_story
from duelscript.model import story as m
from duelscript.preparing import Prepared


def events_after(story: Story, line: int) -> tuple[Event, ...]:
    """The master's log, less what it would have been if the file ended at that line.

    The story is played again up to there, since a line also closes the question that the one above it left open.
    """
    prepared = story._prepared
    shorter = prepared.story._replace(parts=tuple(_parts_up_to(prepared, line)))
    telling = play_story(prepared.narrated, shorter, prepared.start, Report(), story.seed)
    earlier, events = events_for(prepared, telling.happenings, Reader.MASTER), story.events()
    differences = (place for place, (old, new) in enumerate(zip(earlier, events, strict=False)) if not _same(old, new))
    return events[next(differences, len(earlier)) :]


def _same(one: Event, other: Event) -> bool:
    return (one.type, one.text()) == (other.type, other.text())


def _parts_up_to(prepared: Prepared, last: int) -> Iterator[m.Fight | m.Line]:
    for part in prepared.story.parts:
        if part.place.line > last:
            return
        if isinstance(part, m.Fight):
            part = part._replace(lines=tuple(line for line in part.lines if line.place.line <= last))
        yield part
