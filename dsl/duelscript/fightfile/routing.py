"""Finds the place of a posted line among several open fights: its actor's fight, or for an order, its fighters'."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from duelscript.checker.story.spoken import leading_fighters, unquoted
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Source, Span, phrase
from duelscript.fightfile.appending import lines_posted, parsed, with_face, with_line_below
from duelscript.fightfile.guarding import keep_what_follows
from duelscript.fightfile.revision import Revision
from duelscript.fightfile.titling import typed_title
from duelscript.model import slots
from duelscript.model.story import Act, Fight, Override, Queued
from duelscript.session.notes import Note, notes_on
from duelscript.session.open_fights import fight_of, first_to_name, named_in
from duelscript.session.posting import Post
from duelscript.session.queue import noted
from duelscript.session.records import Outcome
from duelscript.session.session import Session
from duelscript.session.spelling import tokens_of, with_actor
from duelscript.syntax.ast import story as s

Adder = Callable[[Revision, str], Revision]


class Addition(NamedTuple):
    """One typed line, added. `steps` are the file before it, with its fight in hand, and after each line or die."""

    steps: tuple[Revision, ...]
    notes: tuple[Note, ...] = ()
    is_faces: bool = False
    is_below: bool = False

    @property
    def warnings_as_typed(self) -> list[Diagnostic]:
        return [found for step in self.steps[1:] for found in step.warnings_as_typed]


def added(before: Revision, typed: str, post: Post | None, add: Adder) -> Addition:
    """With no post, the line goes to the fight in hand."""
    session = before.session
    if post is None or session.faces_in(typed) or typed_title(typed) is not None:
        return _in_hand(before, typed, post, add)
    waited = session.outcome and session.outcome.pause and session.outcome.pause.decision.fighter
    anyone = waited or (session.fight and session.fight.sides[0][0])
    text = (with_actor(before.game, anyone, typed) if anyone else typed).strip()
    form = parsed(text)
    if isinstance(form, s.Fight):
        addition = _in_hand(before, typed, post, add)
        if not post.breaks_off:
            _refuse_the_busy(session, named_in(before.game.system, addition.steps[-1].needed_fight()))
        going_on = {one.number for one in addition.steps[-1].session.open_fights}
        broken = (one.number for one in session.open_fights if one.number not in going_on)
        return addition._replace(notes=tuple(Note(noted("broken-off", number=number)) for number in broken))
    line = form.line if isinstance(form, s.Queued) else form
    if isinstance(line, s.MoveLine) and line.actor:
        return _in_hand(_at_fight_of(before, _actor(session, line.actor.place, text)), typed, post, add)
    if isinstance(line, s.MoveLine | s.Override):
        return _ruled(before, text, post, add)
    return _in_hand(before, typed, post, add)


def _in_hand(before: Revision, typed: str, post: Post | None, add: Adder) -> Addition:
    steps, faces = [before], before.session.faces_in(typed)
    for face in faces:
        steps.append(with_face(steps[-1], face))
    for text in [] if faces else lines_posted(before, typed, post) if post else [typed]:
        steps.append(add(steps[-1], text))
    new_parts = steps[-1].session.parts[len(before.session.parts) :]
    if not new_parts:
        keep_what_follows(before, steps[-1])
    notes = () if faces else tuple(notes_on(before.session, steps[-1].session))
    is_below = any(not isinstance(part, Fight) for part in new_parts)
    return Addition(tuple(steps), notes, bool(faces), is_below)


def _all_in_one(session: Session) -> Fight | None:
    """Short names are first tried on the fighters of every open fight."""
    sides = tuple(one.state[slots.LINE_UP] for one in session.open_fights)
    return Fight(sides, (), Span(Source(""))) if sides else session.fight


def _actor(session: Session, name: Span, text: str) -> int | None:
    if all(one is session.outcome for one in session.open_fights):
        return None
    checker, together = session.game.new_checker(), _all_in_one(session)
    checker.line_up = named_in(session.game.system, together) if together else ()
    tokens = [token for token in tokens_of(name) if token.column >= name.column]
    found = leading_fighters(checker, tokens)[0] or leading_fighters(checker, unquoted(checker, tokens))[0]
    if len(found) > 1:
        session.game.fork().line(text, together)  # It raises, and lists them.
    return next(iter(found), None)


def _at_fight_of(before: Revision, fighter: int | None) -> Revision:
    outcome = fighter and fight_of(fighter, before.session.open_fights)
    return before.at(outcome.number) if outcome else before


def _refuse_the_busy(session: Session, fighters: Sequence[int], but: Outcome | None = None) -> None:
    """An order that waits for a turn to end holds those whom it names, since it has yet to change them."""
    system = session.game.system
    for outcome in (one for one in session.open_fights if one is not but):
        awaited = [fighter for held in outcome.queue.of(None) for fighter in named_in(system, Queued(held.form))]
        for fighter in fighters:
            label, number = system.fighters[fighter].label, outcome.number
            if fighter in outcome.state[slots.LINE_UP]:
                way_out = phrase("end-the-fight", line=session.scribe.removal(fighter))
                raise Mistake("still-fighting", None, way_out, name=label, number=number)
            if fighter in awaited:
                raise Mistake("order-still-waits", name=label, number=number)


def _ruled(before: Revision, text: str, post: Post, add: Adder) -> Addition:
    """An order goes to the first open fight of its fighters in which it leaves all below as it is, else below them."""
    session, system = before.session, before.game.system
    form = before.game.fork().line(text, _all_in_one(session)).form
    order, named = form.line if isinstance(form, Queued) else form, named_in(system, form)
    if isinstance(order, Act) and system.actions[order.readings[0].action].routine is system.built_in["join"]:
        return _in_hand(_ready_for(_at_fight_of(before, named[-1]), named[0]), text, post, add)
    if not isinstance(order, Act | Override) or (not named and session.outcome and session.outcome.pause):
        return _in_hand(_at_fight_of(before, next(iter(named), None)), text, post, add)
    if session.parts and all(one.fight is session.parts[-1] for one in session.open_fights):
        last = before.at(None)
        if last.session.fight is session.parts[-1]:
            return _in_hand(last, text, post, add)
    own = [one for one in session.open_fights if any(fighter in one.state[slots.LINE_UP] for fighter in named)]
    refusal: DuelscriptError | Mistake | None = None
    for outcome in own:
        if _may_take(there := before.at(outcome.number), named):
            try:
                return _with_late_notes(_in_hand(there, text, post, add), own[: own.index(outcome)], named)
            except (DuelscriptError, Mistake) as error:
                refusal = refusal or (None if _is_about_later_lines(error) else error)
    bare = text.split(maxsplit=1)[-1] if isinstance(form, Queued) else text
    try:
        return _with_late_notes(Addition((before, with_line_below(before, bare)), is_below=True), own, named)
    except (DuelscriptError, Mistake) as error:
        raise refusal or error from None


def _is_about_later_lines(error: DuelscriptError | Mistake) -> bool:
    found = error.diagnostics[0] if isinstance(error, DuelscriptError) else error.diagnostic
    return found.code == "changes-what-follows"


def _may_take(there: Revision, named: Sequence[int]) -> bool:
    """An order that waits for the turn to end cannot be tried now, so it may name nobody who has been busy below."""
    session = there.session
    assert session.outcome
    outsiders = [fighter for fighter in named if fighter not in session.outcome.state[slots.LINE_UP]]
    return not (session.turn_is_open and first_to_name(there.game.system, session.later_parts, outsiders))


def _with_late_notes(addition: Addition, above: Sequence[Outcome], named: Sequence[int]) -> Addition:
    """The open fights above the order's line go on without it."""
    fighters = addition.steps[0].game.system.fighters
    late = (
        Note(noted("counts-after-fight", fighter=fighters[fighter].label, number=outcome.number), frozenset([fighter]))
        for fighter in dict.fromkeys(named)
        if (outcome := fight_of(fighter, above))
    )
    return addition._replace(notes=(*addition.notes, *late))


def _ready_for(before: Revision, newcomer: int) -> Revision:
    """A newcomer enters a fight as they were at its place in the file, which must be as they are now."""
    session, system = before.session, before.game.system
    _refuse_the_busy(session, [newcomer], but=session.outcome)
    is_outside = session.outcome and newcomer not in session.outcome.state[slots.LINE_UP]
    if is_outside and (later := first_to_name(system, session.later_parts, [newcomer])):
        raise Mistake("joins-too-late", name=system.fighters[newcomer].label, line=later.place.line)
    return before
