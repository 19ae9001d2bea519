"""Posts in both directions: what the players wrote, and the account of the fight that goes back to them."""

from collections.abc import Sequence
from zlib import crc32

from duelscript import Event, Fight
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
        last, story, reader = sound_fight(table), table.story, ask.reader
        events = story.events(reader)
    if last is None:
        return {"posts": [], "mark": "", "is_new": False}
    # A round's heading with nothing under it has not been told.
    marks = [f"{crc32(event.text().encode()):x}" for event in events[: -1 if events[-1].type == "round" else None]]
    since = ask.text("since", "").split()
    told = next((at for at, pair in enumerate(zip(marks, since, strict=False)) if pair[0] != pair[1]), None)
    told = min(len(marks), len(since)) if told is None else told
    if span == "new" and since:
        shown = events[told:]
    elif span in ("new", "fight"):
        shown = events[events.index(last.events(reader)[0]) :]
    else:
        shown = tuple(_last(last, span))
    fights = [fight for fight in story.fights if fight is last or not set(fight.events(reader)).isdisjoint(shown)]
    lines = account(fights, shown, ask.lang, reader, choices=isinstance(reader, str))
    return {
        "posts": posts(list(lines), WRITERS[format_], _LONGEST_POST.get(format_)),
        "mark": " ".join(marks),
        "is_new": marks != since,
    }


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
