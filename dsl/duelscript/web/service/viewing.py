"""A file's last fight as the Referee pane shows it to one reader."""

from duelscript import DuelscriptError, Fight, Reader, Waiting
from duelscript.api.waiting import summary
from duelscript.fightfile import FightFile
from duelscript.render.account import event_lines, fight_notes
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask

_RECENT_LINES = 150
_MOST_OPENERS = 12


def sound_fight(table: FightFile) -> Fight | None:
    """Raises if the story has an error."""
    if table.story.failed:
        raise DuelscriptError(table.story.diagnostics)
    return table.fight


def view(ask: Ask, table: FightFile) -> Answer:
    fight, game, lang = sound_fight(table), table.game, ask.lang
    # A view that was chosen for a fighter who has since left the file must not turn into the master's.
    reader = Reader.PLAYERS if isinstance(ask.reader, str) and ask.reader not in game.fighters else ask.reader
    return {
        "version": table.version,
        "can_redo": table.can_redo,
        "reader": reader.value if isinstance(reader, Reader) else ask.text("reader"),
        "everyone": list(views.fighter_names(game, lang).items()),
        "traits": [trait._asdict() for trait in views.settable_traits(game, lang)],
        "orders": list(views.orders(game, lang).items()),
        "fight": fight and _fight(table, fight, lang, reader),
        "log": _log(table, lang, reader, whole=ask.fields.get("whole_log") is True),
    }


def _fight(table: FightFile, fight: Fight, lang: str, reader: str | Reader) -> Answer:
    cards, waiting = views.cards(fight, lang, reader), fight.waiting
    verdicts = [event.text(lang) for event in fight.events(reader) if event.type == "verdict"]
    return {
        "number": len(table.story.fights),
        "title": fight.title,
        "round": fight.round,
        "notes": fight_notes(fight, lang, reader),
        "sides": [[cards[name]._asdict() for name in side] for side in fight.sides],
        "queued": [declared._asdict() for declared in fight.queued(lang, reader=reader)],
        "verdict": verdicts[-1] if verdicts and not waiting else None,
        "waiting": waiting and _decision(table, waiting, lang, reader),
        "openers": [_decision(table, one, lang, reader) for one in _openers(table, fight)],
    }


def _openers(table: FightFile, fight: Fight) -> list[Waiting]:
    """Each takes a replay to find, so a crowd gets the first few of each side."""
    names = (name for side in fight.sides for name in side[: max(1, _MOST_OPENERS // len(fight.sides))])
    return list(filter(None, map(table.opened_by, names))) if fight.waiting else []


def _decision(table: FightFile, waiting: Waiting, lang: str, reader: str | Reader) -> Answer:
    moves = views.legal_moves(waiting, lang, table.game.language or lang, reader)
    return {
        "fighter": waiting.fighter(),
        "shown": waiting.fighter(lang),
        "chooser": waiting.chooser(lang),
        "is_question": waiting.is_question,
        "die": waiting.dice(lang),
        "choices": [move._asdict() for move in moves],
        "more_choices": summary(waiting, reader=reader).more,
    }


def _log(table: FightFile, lang: str, reader: str | Reader, *, whole: bool) -> Answer:
    """The whole story's, with the master's lines between the fights."""
    events = table.story.events(reader)
    if events and events[-1].type == "round":
        events = events[:-1]
    shown = events if whole else events[-_RECENT_LINES:]
    lines = zip(event_lines(shown, lang, explain=False), shown, strict=True)
    return {
        "earlier": len(events) - len(shown),
        "lines": [{"style": line.style, "text": line.text, "why": event.why(lang)} for line, event in lines],
    }
