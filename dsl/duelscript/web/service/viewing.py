"""A fight as the Referee pane shows it to one reader. Its size and its cost do not grow with the fight."""

from duelscript import DuelscriptError, Event, Fight, Reader, Waiting
from duelscript.api.events import fighter_named, may_read
from duelscript.api.loading import compiled_of
from duelscript.engine.log import LogEntry
from duelscript.engine.reading import has_secrets
from duelscript.fightfile import Change, FightFile
from duelscript.fightfile.refereed import RefereedFile
from duelscript.i18n.languages import languages
from duelscript.model.story import Act, Queued
from duelscript.model.system import ANY
from duelscript.render.account import event_lines, fight_notes
from duelscript.render.overview import line_up_of
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask

_RECENT_LINES = 40
_RECENT_MOVES = 4
_MOST_OPENERS = 12


def sound_fight(table: FightFile) -> Fight | None:
    """Raises if the story has an error."""
    if table.story.failed:
        raise DuelscriptError(table.story.diagnostics)
    return table.fight


def view(ask: Ask, table: RefereedFile) -> Answer:
    fight, game, lang = sound_fight(table), table.game, ask.lang
    compiled, receipt = compiled_of(game), table.receipt
    # A view that was chosen for a fighter who has since left the file must not turn into the master's.
    reader = Reader.PLAYERS if isinstance(ask.reader, str) and ask.reader not in game.fighters else ask.reader
    orders = views.orders_of(compiled.system) if reader is Reader.MASTER else ()
    log = _seen(table, reader)
    return {
        "version": table.version,
        "last_change": receipt.name if receipt else None,
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "reader": reader.value if isinstance(reader, Reader) else ask.text("reader"),
        "everyone": list(views.fighter_names(game, lang).items()),
        "orders": [(one.label.name, one.label.word(languages()[lang])) for one in orders],
        "has_secrets": has_secrets(compiled.system),
        # Under `dice manual` the fight itself names each die, so none is typed before its move.
        "takes_dice": views.rolls_dice(compiled.system) and not compiled.story.manual_dice,
        "between_fights": table.is_between_fights,
        "fight_count": len(table.story.fights),
        "open_fights": [fight_summary(one, lang) for one in table.open_fights],
        "fight": fight and _fight(table, fight, log, lang, reader),
        "log": _log(table, log, lang, reader, whole=ask.fields.get("whole_log") is True),
    }


def fight_summary(fight: Fight, lang: str) -> Answer:
    """All of it is public."""
    fighters = [name for side in fight.sides for name in side]
    return {
        "number": fight._outcome.number,
        "title": fight.title,
        "line_up": line_up_of(fight, lang),
        "fighters": fighters,
    }


def orders_elsewhere(table: FightFile, made: Change, lang: str, reader: str | Reader) -> list[str]:
    """Those that a change has put outside the log on show."""
    orders = [event for event in made.events(reader) if event.type in ("order", "override")]
    shown = set(map(id, _seen(table, reader))) if orders else set()
    return [event.text(lang) for event in orders if id(event._entry) not in shown]


def _seen(table: FightFile, reader: str | Reader) -> list[LogEntry]:
    """The story's log, or where fights go on side by side, only that of the one in hand. Nothing is worded yet."""
    entries, fight = table.story._transcript.log_entries, table.fight
    if fight and (fight is not table.story.fights[-1] or any(one is not fight for one in table.open_fights)):
        entries = list(fight._outcome.log_entries)
    elif fight and fight.waiting:
        entries = entries[: fight._outcome.log_start + len(fight._outcome.log_entries)]
    if reader is Reader.MASTER:
        return entries
    own = fighter_named(compiled_of(table.game), reader) if isinstance(reader, str) else None
    return [one for one in entries if one.readers is None or own in one.readers]


def _fight(table: RefereedFile, fight: Fight, log: list[LogEntry], lang: str, reader: str | Reader) -> Answer:
    cards, waiting = views.cards(fight, lang, reader), fight.waiting
    verdicts = (one.text.word(languages()[lang]) for one in reversed(log) if one.type == "verdict")
    return {
        "number": fight._outcome.number,
        "title": fight.title,
        "round": fight.round,
        "notes": fight_notes(fight, lang, reader),
        "sides": [[cards[name]._asdict() for name in side] for side in fight.sides],
        "queued": [declared._asdict() for declared in fight.queued(lang, reader=reader)],
        "verdict": next(verdicts, None) if table.is_between_fights else None,
        "skip": table.skip_line(),
        "waiting": waiting and _decision(table, fight, waiting, lang, reader),
        "openers": [_decision(table, fight, one, lang, reader) for one in _openers(table, fight)],
    }


def _openers(table: FightFile, fight: Fight) -> list[Waiting]:
    """Each takes a replay to find, so a crowd gets the first few of each side."""
    names = (name for side in fight.sides for name in side[: max(1, _MOST_OPENERS // len(fight.sides))])
    return list(filter(None, map(table.opened_by, names))) if fight.waiting else []


def _decision(table: FightFile, fight: Fight, waiting: Waiting, lang: str, reader: str | Reader) -> Answer:
    pause, is_open = waiting._pause, waiting._is_open_to(reader)
    moves = views.legal_moves(waiting, lang, table.game.language or lang) if is_open else ()
    return {
        "fighter": waiting.fighter(),
        "shown": waiting.fighter(lang),
        "chooser": waiting.chooser(lang),
        "is_question": waiting.is_question,
        "die": waiting.dice(lang),
        "faces": views.few_faces(pause.die) if pause.die else [],
        "choices": [move._asdict() for move in moves],
        "more_choices": is_open and pause.more,
        "recent": _recent(fight, waiting, lang, reader),
    }


def _recent(fight: Fight, waiting: Waiting, lang: str, reader: str | Reader) -> list[tuple[str, str | None]]:
    """The moves that this fighter has made lately, latest first. They may have been made in secret."""
    fighter = waiting._pause.decision.fighter
    if fighter is None or not may_read(waiting._compiled, [fighter], reader):
        return []
    forms = (
        form.line if isinstance(form, Queued) else form for form, _ in fight._outcome.fight.lines[:-_RECENT_LINES:-1]
    )
    plays = (form.readings[0] for form in forms if isinstance(form, Act) and form.actor == fighter)
    named = (
        views.named_parts(waiting._system, play, languages()[lang])
        for play in plays
        if play.argument not in (None, ANY)
    )
    return list(dict.fromkeys(named))[:_RECENT_MOVES]


def _log(table: FightFile, log: list[LogEntry], lang: str, reader: str | Reader, *, whole: bool) -> Answer:
    end = len(log) - bool(log and log[-1].type == "round")
    start = 0 if whole else max(0, end - _RECENT_LINES)
    shown = [Event(compiled_of(table.game), entry, reader) for entry in log[start:end]]
    lines = zip(event_lines(shown, lang, explain=False), shown, strict=True)
    return {
        "earlier": start,
        "lines": [{"style": line.style, "text": line.text, "why": event.why(lang)} for line, event in lines],
    }
