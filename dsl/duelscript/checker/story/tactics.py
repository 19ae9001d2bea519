"""Checks tactics, and the `forbid` lines whose conditions see the same names."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from duelscript.checker.context import Checker, Scope
from duelscript.checker.declarations.actions import scope_of, sibling
from duelscript.checker.declarations.variants import with_variants
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.messages import plain_saying, text_of
from duelscript.checker.story.plays import any_readings, readings
from duelscript.diagnostics import AlreadyReported, Mistake, Span, phrase
from duelscript.i18n.languages import Language, languages, vocabulary
from duelscript.i18n.phrasebook import Text
from duelscript.model.ir import Clause, Const, Node, Op, Require, Return, Routine, Step, Typed, walk
from duelscript.model.labels import built_in
from duelscript.model.system import ANY, Action, Play, TacticLine
from duelscript.model.types import EntryOf, Maybe, Primitive
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import story
from duelscript.syntax.lexer import key_of_tokens, span


def check_tactic(
    checker: Checker, lines: Iterable[story.TacticLine], among: list[Action] | None = None
) -> tuple[TacticLine, ...]:
    """For a default move or answer, `among` has the only actions that its lines may name."""
    checked: list[TacticLine] = []
    for line in lines:
        with checker.report:
            place = span(line.play.phrase)
            if vocabulary("words").get(key_of_tokens(line.play.phrase)) == "random":
                checked.append(
                    TacticLine(None, checker.leniently(partial(_random_condition, checker, line.condition)), place)
                )
                continue
            plays = any_readings(checker, line.play, ("move", "answer"))
            plays = [play for play in plays if among is None or checker.system.actions[play.action] in among]
            if not plays:
                raise Mistake("default-elsewhere", place, name=place.text)
            checked += checker.leniently(partial(_lines, checker, plays, line.condition, place))
    return tuple(checked)


def _lines(checker: Checker, plays: list[Play], condition: e.Expression | None, place: Span) -> list[TacticLine]:
    """A name may mean several actions. Gives one line for each action in whose scope the condition checks."""
    if condition is None:
        return [TacticLine(play, None, place) for play in plays]
    lines, mistakes = [], []
    for play in plays:
        action = checker.system.actions[play.action]
        routine = sibling(checker, action, "condition", condition.place, Primitive.FLAG)
        try:
            routine.body = (Step(Return(_test(checker, action, routine, condition)), condition.place),)
            lines.append(TacticLine(play, routine, place))
        except Mistake as mistake:
            mistakes.append(mistake)
    if not lines:
        raise mistakes[0]
    return lines


def _random_condition(checker: Checker, condition: e.Expression | None) -> Routine | None:
    if condition is None:
        return None
    actor = checker.variable("actor", Primitive.FIGHTER)
    routine = checker.routine("condition", built_in("words", "random"), condition.place, [actor], Primitive.FLAG)
    routine.body = (Step(Return(infer.condition(Scope.of(checker, routine), condition)), condition.place),)
    checker.must_be_pure.append((routine.body, condition.place))
    return routine


def _test(checker: Checker, action: Action, routine: Routine, condition: e.Expression) -> Node:
    scope = replace(scope_of(checker, routine, action.question), part="forbid")
    _, argument, target, *_ = routine.parameters
    if isinstance(argument.type, EntryOf):
        for kind in argument.type.concrete:
            narrowed = Typed(Op("if_of_kind", (argument.local, Const(kind))), Maybe(EntryOf((kind,))))
            scope.names = dict.fromkeys(kind.label.keys, narrowed) | scope.names
    if action.aim == "many":
        scope.bind(built_in("words", "target"), Typed(Op("first", (target.local,)), Maybe(Primitive.FIGHTER)))
    elif target.label is None:
        scope.bind(built_in("words", "target"), Typed(target.local, Maybe(Primitive.FIGHTER)))
    test = infer.condition(scope, condition)
    if target.label is None and any(part is target.local for part in walk(test)):
        checker.report.warning("no-target-here", condition.place, name=action.label)
    checker.must_be_pure.append((test, condition.place))
    return test


def note_outright_bans(checker: Checker) -> None:
    """For `always forbidden`, which is checked before the bans are. Their mistakes are left to `check_forbid`."""
    for item in checker.loaded.items(d.Forbid):
        if item.form.condition is None:
            with suppress(Mistake, AlreadyReported):
                banned = _banned(checker, _play_and_reason(checker, item.form)[0])
                checker.symbols.outright_bans.extend((way, one.argument) for one, way in banned if one.target is ANY)


def _play_and_reason(checker: Checker, form: d.Forbid) -> tuple[story.Play, Text | None]:
    play, reason = form.play, text_of(form.reason.strings) if form.reason else None
    if form.condition is None and len(play.phrase) > 1 and play.phrase[-1].type == "STRING" and not play.targets:
        return _split_reason(checker, play, reason)
    return play, reason


def _banned(checker: Checker, play: story.Play) -> list[tuple[Play, Action]]:
    plays = any_readings(checker, play, ("move", "answer"))
    return [(one, way) for one in plays for way in with_variants(checker, checker.system.actions[one.action])]


def check_forbid(checker: Checker, form: d.Forbid, place: Span) -> None:
    system = checker.system
    play, reason = _play_and_reason(checker, form)
    for reading, action in _banned(checker, play):
        defaults = action.question.default if action.question else system.default_move
        if any(line.play and line.play.action == action.index and not line.condition for line in defaults):
            raise Mistake("default-forbidden", span(play.phrase), name=action.label)
        _, argument, target, *_ = (parameter.local for parameter in action.routine.parameters)
        pairs = ((argument, reading.argument), (target, reading.target))
        tests: list[Node] = [Op("=", (local, Const(value))) for local, value in pairs if value is not ANY]
        if form.condition:
            tests.append(checker.leniently(partial(_test, checker, action, action.routine, form.condition)))
        clause = Clause("house", "", "", Text((place.text,)))
        allowed = Op("not", (Op("and", (Const(True), *tests)),))
        action.routine.guards.append((Step(Require(allowed, plain_saying(_refusal(reason), (clause,))), place),))


def _refusal(reason: Text | None) -> Text:
    def worded(language: Language) -> str:
        said = phrase("forbidden-because", reason=reason.word(language).rstrip(".")) if reason else phrase("forbidden")
        return said.word(language)

    return Text(tuple(map(worded, languages().values())), tuple(languages()))


def _split_reason(checker: Checker, play: story.Play, reason: Text | None) -> tuple[story.Play, Text | None]:
    """With no condition between them, a quoted reason and a quoted name look alike."""
    try:
        readings(checker, play, ("move", "answer"), open_argument=True)
    except Mistake:
        quoted = 1
        while quoted < len(play.phrase) - 1 and _is_reason(checker, play, quoted + 1):
            quoted += 1
        return replace(play, phrase=play.phrase[:-quoted]), text_of(play.phrase[-quoted:])
    return play, reason


def _is_reason(checker: Checker, play: story.Play, from_end: int) -> bool:
    token = play.phrase[-from_end]
    return token.type == "STRING" and not checker.symbols.entries.get(key_of_tokens([token]))
