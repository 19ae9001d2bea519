"""Decides what a line of a post becomes: itself if the fight is waiting for it, and else a `queue` line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from duelscript.diagnostics import Mistake, Source
from duelscript.engine.log import said
from duelscript.model import slots
from duelscript.model.labels import Label
from duelscript.model.story import Act, Expect, Form, Line, Override, Queued, Skip, Withdrawal
from duelscript.model.system import System
from duelscript.session.lines import reading_for, repeated_default
from duelscript.session.opener import written_opener
from duelscript.session.queue import owner_of
from duelscript.session.records import Outcome
from duelscript.syntax.lexer import tokenize

if TYPE_CHECKING:
    from duelscript.session.session import Session


def lines_of_post(post: str | Sequence[str]) -> list[str]:
    """Without the blank lines and the comments."""
    lines = [line.strip() for text in ([post] if isinstance(post, str) else post) for line in text.splitlines()]
    if lines := [line for line in lines if tokenize(Source("<line>", (line,)), 1)]:
        return lines
    raise Mistake("empty-post")


class Post:
    """One post, line by line. Unless it `breaks_off` their fight, a heading may not name those who are in one."""

    def __init__(self, *, breaks_off: bool = False) -> None:
        self.breaks_off = breaks_off
        self._movers: set[int] = set()  # Those who have declared a move in this post.

    def lines_for(self, session: "Session", text: str, line: Line) -> list[str]:
        """What to add to the fight for that text, which reads as that line."""
        outcome, form = session.outcome, line.form
        if outcome is None or outcome.pause is None:
            return [text]
        if isinstance(form, Expect) and outcome.pause.decision.question:
            raise Mistake("post-at-question", line.place, fighter=_label(session, outcome.pause.decision.fighter))
        if isinstance(form, Queued):
            return [*self._withdrawal(session, outcome, form), text]
        if not isinstance(form, Act | Skip | Override) or _is_awaited(session, outcome, form):
            return [text]
        queued = session.scribe.queued(text)
        declared = session.read(queued).form
        if answer := _as_answer(session, outcome, declared):
            return [answer]
        return [*self._withdrawal(session, outcome, declared), queued]

    def _withdrawal(self, session: "Session", outcome: Outcome, form: Form) -> list[str]:
        """Moves of an earlier post that stand right above would count as this one's. The answer is declared anew."""
        system, queue, scribe = session.game.system, outcome.queue, session.scribe
        if not (isinstance(form, Queued) and isinstance(act := form.line, Act) and act.actor):
            return []
        if act.actor in self._movers or not reading_for(system, act, None):
            return []
        self._movers.add(act.actor)
        own = queue.of(act.actor)
        together, apart = (one.declared(system, form, outcome.fight.place) for one in (queue, queue._replace(post=())))
        if len(together.held) == len(apart.held):
            return []
        kept = [one.place.text for one in own if any(one is other for other in apart.held)]
        return [scribe.withdrawal(act.actor), *kept]


def lines_that_began_its_post(system: System, lines: Sequence[Line]) -> Sequence[Line]:
    """Those that a `Post` puts above the last line, if that is a move which replaces one declared just before it."""
    last = lines[-1].form if lines else None
    if not (isinstance(last, Queued) and isinstance(last.line, Act) and reading_for(system, last.line, None)):
        return ()
    for at in range(len(lines) - 2, max(len(lines) - 4, 0), -1):
        form = lines[at].form
        if not (isinstance(form, Queued) and last.line.actor and owner_of(form) == last.line.actor):
            break
        if isinstance(form.line, Withdrawal):
            return lines[at:-1] if isinstance(lines[at - 1].form, Queued) else ()
        if isinstance(form.line, Act) and not any(system.actions[play.action].question for play in form.line.readings):
            break
    return ()


def _is_awaited(session: "Session", outcome: Outcome, form: Act | Skip | Override) -> bool:
    assert outcome.pause
    system, (waited, question, *_) = session.game.system, outcome.pause.decision
    in_turn = session.turn_is_open
    if isinstance(form, Skip):
        return not in_turn or (form.fighter == waited and not outcome.pause.die)
    if isinstance(form, Override) or form.actor is None:
        # As a plain line it would come before the declared moves that have been played since the last one.
        return not (in_turn or outcome.queue.served_last)
    if form.actor not in outcome.state[slots.LINE_UP]:
        raise Mistake("move-refused", reason=said("not-in-fight", fighter=_label(session, form.actor)))
    if outcome.pause.die:
        return False
    if form.actor == waited and reading_for(system, form, question):
        return True
    if repeated_default(system, outcome.unasked, form) is not None:
        return True
    is_unopened = not (question or outcome.queue.served or written_opener(system, outcome.fight))
    return bool(is_unopened and reading_for(system, form, None) and session.opened_by(form.actor))


def _as_answer(session: "Session", outcome: Outcome, declared: Form) -> str | None:
    """The answer to the open question, where the line as it was typed might be read as a move."""
    act, pause = declared.line if isinstance(declared, Queued) else None, outcome.pause
    if not (pause and pause.decision.question and isinstance(act, Act) and act.actor == pause.decision.fighter):
        return None
    play, scribe = reading_for(session.game.system, act, pause.decision.question), session.scribe
    pins = f" {scribe.pins(face.value for face in act.pins)}" if act.pins else ""
    return play and scribe.play(act.actor, play) + pins


def _label(session: "Session", fighter: int | None) -> Label | None:
    return session.game.system.fighters[fighter].label if fighter else None
