"""Posts in both directions: what the players wrote, and the account of the fight that goes back to them."""

from collections.abc import Container, Sequence
from zlib import crc32

from duelscript import Event, Fight, Story
from duelscript.api.events import events_for
from duelscript.fightfile.news import logs_by_part
from duelscript.render.account import account
from duelscript.render.markup import WRITERS
from duelscript.render.posts import posts
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.changing import changed, master_only, messages, read_discreetly
from duelscript.web.service.viewing import sound_fight

# The longest post on Discord, and on Telegram.
_LONGEST_POST = {"markdown": 2_000, "text": 4_096}


def read_post(ask: Ask) -> Answer:
    """What each line would become, with nothing saved."""
    master_only(ask)
    with read_discreetly(ask) as table:
        readings = table.readings(ask.text("author", ""), ask.text("line"))
    return {"lines": [{**one._asdict(), "errors": messages(ask, one.errors)} for one in readings]}


def line(ask: Ask) -> Answer:
    author, text, leaving_out = ask.text("author", ""), ask.text("line"), ask.fields.get("leave_out") is True
    return changed(ask, lambda table, version: table.post_by(author, text, version, leaving_out=leaving_out))


def post(ask: Ask) -> Answer:
    """`mark` stands for all that the reader has now been told. Given back as `since`, it leaves out just that."""
    format_, span = ask.one_of("format", WRITERS), ask.one_of("span", ("new", "turn", "round", "fight"))
    with read_discreetly(ask) as table:
        told_of, story, reader = sound_fight(table), table.story, ask.reader
        others_open = any(one is not told_of for one in table.open_fights)
        parts = [events_for(story._compiled, log, reader) for log in logs_by_part(story._transcript)]
    if told_of is None:
        return {"posts": [], "mark": "", "is_new": False}
    since: dict[str, list[str]] = {}
    for part, _, mark in (word.partition(":") for word in ask.text("since", "").split()):
        since.setdefault(part, []).append(mark)
    own, scope = 2 * told_of._outcome.number - 1, _scope(story, told_of, since, alone=others_open)
    marks = since | {str(at): _marks(parts[at]) for at in scope}
    if span == "new" and since:
        shown = [event for at in scope for event in _untold(parts[at], marks[str(at)], since.get(str(at), []))]
    else:
        shown = list(parts[own] if span in ("new", "fight") else _last(told_of, span))
        shown += [event for at in scope if at > own and span in ("new", "fight") for event in parts[at]]
    fights = [one for one in story.fights if one is told_of or not set(one.events(reader)).isdisjoint(shown)]
    lines = account(fights, shown, ask.lang, reader, choices=isinstance(reader, str))
    return {
        "posts": posts(list(lines), WRITERS[format_], _LONGEST_POST.get(format_)),
        "mark": " ".join(f"{part}:{mark}" for part, found in marks.items() for mark in found),
        "is_new": any(found != since.get(part, []) for part, found in marks.items()),
    }


def _scope(story: Story, fight: Fight, since: Container[str], *, alone: bool) -> list[int]:
    """The parts of the log that a post of that fight covers, by their places in `logs_by_part`.

    Unless others go on beside it, it also has the end of its fighters' earlier fights, and the orders around it.
    """
    own, fighters = 2 * fight._outcome.number - 1, {name for side in fight.sides for name in side}
    if alone or fight is not story.fights[-1]:
        return [own]
    theirs = (2 * at + 1 for at, one in enumerate(story.fights[:-1]) if any(map(fighters.intersection, one.sides)))
    return [*(at for at in theirs if str(at) in since), own - 1, own, own + 1]


def _marks(events: Sequence[Event]) -> list[str]:
    """A round's heading with nothing under it has not been told."""
    told = events[:-1] if events and events[-1].type == "round" else events
    return [f"{crc32(event.text().encode()):x}" for event in told]


def _untold(events: Sequence[Event], marks: Sequence[str], told: Sequence[str]) -> Sequence[Event]:
    differing = (at for at, pair in enumerate(zip(marks, told, strict=False)) if pair[0] != pair[1])
    start = next(differing, min(len(marks), len(told)))
    return events[start:] if start < len(marks) else ()


def _last(told: Fight, span: str) -> Sequence[Event]:
    """From the start of the turn or the round in which the last move was made.

    A skip may close one turn and play the next, and then both are told.
    """
    events = told.events()
    moves = [event for event in events if event.type == "move"]
    if not moves:
        return events
    last = moves[-1]
    if last.details.get("by") == "default":
        last = next((event for event in events if event.type == "answer" and event.line == last.line), last)
    start = next(place for place, event in enumerate(events) if event.turn == last.turn)
    if span == "round":
        rounds = (place for place, event in enumerate(events[: events.index(last)]) if event.type == "round")
        start = max(rounds, default=0)
    return events[start:]


QUESTIONS = {"read-post": read_post, "line": line, "post": post}
