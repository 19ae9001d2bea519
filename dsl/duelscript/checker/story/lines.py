"""Checks the story: the fights, and the master's lines between them."""

from itertools import groupby, pairwise

from duelscript import limits
from duelscript.checker.context import Checker, Scope
from duelscript.checker.entries.sheets import field_value
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.assignments import bounded, settable
from duelscript.checker.expressions.messages import text_of
from duelscript.checker.hints.orphans import report_missing_system
from duelscript.checker.naming import fighters_meant, the_fighter
from duelscript.checker.story.acts import check_act, check_mover, check_opener, check_refusal, check_withdrawal
from duelscript.checker.story.plays import with_answers
from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.i18n.phrasebook import Text
from duelscript.i18n.speech import everyday
from duelscript.model import story as m
from duelscript.model.ir import Blank, Const, Node, Require, Return, Saying, Step, Wording
from duelscript.model.labels import Label
from duelscript.model.system import Trait
from duelscript.model.types import Primitive
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import story as s
from duelscript.syntax.ast.names import Name, Tokens, name_of
from duelscript.syntax.lexer import key_of_tokens, tokenize
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse
from duelscript.syntax.titles import hinting_at_titles

STORY_FORMS = (s.Fight, s.MoveLine, s.Refusal, s.Expectation, s.Override)


def check_story(checker: Checker) -> m.Story:
    parts: list[m.Fight | m.Line] = []
    for file in checker.loaded.files:
        for item in file.items:
            form, place = item.form, item.place
            if not isinstance(form, STORY_FORMS):
                continue
            with checker.report:
                if file is not checker.loaded.files[-1] or place.source.name.casefold().endswith(".rules"):
                    raise Mistake("story-not-here", place)
                parts.append(check_part(checker, form, place))
    seeds = [item.form.text for item in checker.loaded.items(d.Seed)]
    places = [item.place for item in checker.loaded.items(d.Seed)]
    for first, second in pairwise(places):
        if first.source is second.source:
            checker.report.error("given-twice", second, name=second.text.split()[0], line=first.line)
    report_missing_system(checker)
    return m.Story(tuple(parts), seeds[-1] if seeds else None, bool(checker.loaded.items(d.ManualDice)))


def check_part(checker: Checker, form: s.Fight | s.StoryForm, place: Span) -> m.Fight | m.Line:
    return check_fight(checker, form, place) if isinstance(form, s.Fight) else check_line(checker, form, place)


def check_fight(checker: Checker, form: s.Fight, place: Span) -> m.Fight:
    sides: list[tuple[int, ...]] = []
    seen: set[int] = set()
    strangers: list[Name] = []
    for position, names in enumerate(form.sides):
        side = []
        for name in (one for listed in names for one in _separated(checker, listed)):
            strangers.append(name)
            with checker.report:
                side.append(the_fighter(checker, name, subject=not position))
                strangers.pop()
                if side[-1] in seen:
                    label = checker.system.fighters[side[-1]].label
                    hints = [phrase("same-fighter", name=label.name)] * (name.key != label.keys[0])
                    raise Mistake("listed-twice", name.place, *hints, name=name.text)
                seen.add(side[-1])
        sides.append(tuple(side))
    if len(sides) == 1 and not strangers:
        checker.report.error("one-side", place)
    if len(seen) > limits.FIGHTERS_IN_A_FIGHT:
        checker.report.error("too-many-fighters", place, limit=limits.FIGHTERS_IN_A_FIGHT)
    lines = []
    checker.line_up = [fighter for side in sides for fighter in side]
    with checker.excusing(strangers):
        for line in form.lines:
            with checker.report, hinting_at_titles(line.place):
                lines.append(check_line(checker, line.form, line.place))
    checker.line_up = ()
    return m.Fight(tuple(sides), tuple(lines), place, form.title)


def _separated(checker: Checker, name: Name) -> list[Name]:
    """The names in `Anna and Boris`, unless the whole is one fighter's."""
    place = name.place
    tokens = tokenize(place.source, place.line, place.column - 1, place.column - 1 + place.length)
    if fighters_meant(checker, name.key):
        return [name]
    runs = groupby(tokens, lambda token: (key_of_tokens([token]),) in everyday("and"))
    parts = [(joins, list(run)) for joins, run in runs]
    return [name] if parts[0][0] or parts[-1][0] else [name_of(run) for joins, run in parts if not joins]


def check_line(checker: Checker, form: s.StoryForm, place: Span) -> m.Line:
    checked: m.Form
    checker.respelt = {}
    match form:
        case s.MoveLine():
            checked = check_opener(checker, form) or check_mover(checker, form) or check_act(checker, form)
        case s.Queued():
            checked = _queued(checker, form, place)
        case s.Refusal(line):
            checked = check_refusal(checker, line)
        case s.Expectation(condition):
            checked = _expectation(checker, condition)
        case s.Override():
            checked = _override(checker, form, place)
        case s.DiceLine(faces):
            checked = m.Faces(faces)
        case _:
            checked = m.Auto()
    return m.Line(checked, place)


def _queued(checker: Checker, form: s.Queued, place: Span) -> m.Form:
    line, plain = form.line, form.plain
    if plain and plain.actor and checker.symbols.fighters.get(plain.actor.key):
        return check_act(checker, plain)
    if isinstance(line, s.Override):
        return m.Queued(_override(checker, line, place))
    if check_opener(checker, line) or check_mover(checker, line):
        raise Mistake("cannot-queue", place)
    if withdrawal := check_withdrawal(checker, line):
        return m.Queued(withdrawal)
    act = check_act(checker, line)
    return m.Queued(with_answers(checker, act) if isinstance(act, m.Act) else act)


def _expectation(checker: Checker, condition: e.Expression) -> m.Expect:
    place = condition.place
    routine = checker.routine("expectation", Label((place.text,)), place, [])
    scope = Scope(checker, routine, observed={})
    test = checker.leniently(lambda: infer.condition(scope, condition))
    observed = scope.observed or {}
    pieces = [piece for at, text in enumerate(observed) for piece in (f"{'; ' * bool(at)}{text} = ", Blank(at))]
    wording = Wording(Text(("",)), {"": tuple(pieces)}, tuple(typed.type for typed in observed.values()))
    actual = Saying(wording, tuple(typed.node for typed in observed.values()))
    routine.guards.append((Step(Require(test, actual), place),))
    checker.must_be_pure.append((test, place))
    return m.Expect(routine, tuple(checker.respelt.items()))


def _override(checker: Checker, form: s.Override, place: Span) -> m.Override:
    owner = the_fighter(checker, form.fighter, subject=True) if form.fighter else None
    trait = checker.find(
        checker.symbols.traits if form.fighter else checker.symbols.fight_traits, form.trait, "unknown-trait"
    )
    routine = checker.routine("formula", trait.label, place, [], settable(trait, form.trait).type)
    tokens, quoted = form.value, 0
    while len(tokens) > quoted + 1 and tokens[-quoted - 1].type == "STRING" and tokens[-quoted - 2].type != "_COMMA":
        quoted += 1
    written = tokens[: len(tokens) - quoted]
    value = checker.leniently(lambda: _new_value(Scope(checker, routine), trait, form.trait, written))
    routine.body = (Step(Return(value), place),)
    checker.must_be_pure.append((value, place))
    reason = text_of(tokens[-quoted:]) if quoted else None
    return m.Override(owner, trait, routine, reason, tuple(checker.respelt.items()))


def _new_value(scope: Scope, trait: Trait, name: Name, tokens: Tokens) -> Node:
    """A value as on a sheet, or else an expression."""
    try:
        return Const(field_value(scope.checker, d.Field(name, tokens), trait.type, None))
    except Mistake:
        computed = any(token.type in ("_DOT", "PLUS", "STAR", "_LPAR", "LSQB") for token in tokens)
        if trait.type is Primitive.DURATION or not (computed or any(token.type == "MINUS" for token in tokens[1:])):
            raise
    node = infer.value(scope, parse("condition", tokens, AUTHORS_KEYWORDS), trait.type)
    return bounded(scope, node, trait.type)
