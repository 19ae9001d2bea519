"""Why a move or a target is not on offer, in the rules' own words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from duelscript import Reader, Waiting
from duelscript.api.events import may_read
from duelscript.diagnostics import error_boundary
from duelscript.engine.decisions import Refusal
from duelscript.engine.describing import Describer
from duelscript.engine.reading import has_secrets
from duelscript.i18n.languages import languages
from duelscript.model import slots
from duelscript.model.system import ANY, Action, Play
from duelscript.model.types import Choice, EntryOf, ListOf, definite
from duelscript.web.service import views


def absent_moves(waiting: Waiting, lang: str, reader: str | Reader) -> list[tuple[str, str]]:
    """Pairs of a move's name and the reason."""
    pause, system, language = waiting._pause, waiting._system, languages()[lang]
    offered, question = {play[:2] for play in pause.plays}, pause.decision.question
    plays = [
        Play(action.index, argument, ANY)
        for action in (question.answers if question else system.moves)
        for argument in _arguments(waiting, action, reader)
        if (action.index, argument) not in offered and not pause.more
    ]
    names = (" ".join(filter(None, views.named_parts(system, play, language))) for play in plays)
    return list(_refused(waiting, zip(names, plays, strict=True), lang, reader))


def absent_targets(waiting: Waiting, position: int, lang: str, reader: str | Reader) -> list[tuple[str, str]]:
    """For the move at that position among those on offer: pairs of a fighter's name and the reason."""
    system, language = waiting._system, languages()[lang]
    aimed = (
        (system.fighters[one].label.word(language), play._replace(target=(one,) if aim == "many" else one))
        for play in waiting._pause.plays[position : position + 1]
        if (aim := system.actions[play.action].aim) != "none"
        for one in waiting._state[slots.LINE_UP]
    )
    return list(_refused(waiting, aimed, lang, reader))


def _arguments(waiting: Waiting, action: Action, reader: str | Reader) -> Sequence[Any]:
    """Numbers are left out, being too many. In a game with secrets, a player is told only of entries that they hold."""
    system = waiting._system
    if action.argument is None:
        return [None]
    if not isinstance(type_ := action.argument.type, EntryOf | Choice):
        return []
    values = system.values_of(type_)
    if reader is Reader.MASTER or isinstance(type_, Choice) or not has_secrets(system):
        return values
    held = set(_entries_held(waiting))
    return [value for value in values if value in held]


def _entries_held(waiting: Waiting) -> Iterator[int]:
    fighter = waiting._pause.decision.fighter or 0
    for trait in waiting._system.traits.values():
        is_list = isinstance(type_ := definite(trait.type), ListOf) and isinstance(type_.item, EntryOf)
        if is_list and not (trait.derived or trait.internal) and trait.visibility != "secret":
            yield from waiting._state[fighter + trait.slot] or ()


def _refused(
    waiting: Waiting, plays: Iterable[tuple[str, Play]], lang: str, reader: str | Reader
) -> Iterator[tuple[str, str]]:
    """In a game with secrets, a reason is only for the master and the fighter whose move it is."""
    compiled, decision = waiting._compiled, waiting._pause.decision
    if has_secrets(compiled.system) and not may_read(compiled, [decision.fighter or 0], reader):
        return
    describer = Describer(compiled.narrated, waiting._state)
    for name, play in plays:
        with error_boundary(compiled.language), describer.running():
            verdict = describer.decisions.judge(decision, play)
        if isinstance(verdict, Refusal):
            yield name, verdict.reason.word(languages()[lang])
