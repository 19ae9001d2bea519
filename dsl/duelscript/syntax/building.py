"""Builds the syntax tree as the parser reduces each rule of the grammar. A method is named after its rule."""

from typing import Any

from duelscript import limits
from duelscript.diagnostics import Mistake, Place
from duelscript.syntax import declarations as d
from duelscript.syntax import expressions as e
from duelscript.syntax import statements as s
from duelscript.syntax import story
from duelscript.syntax.names import Name, Names, Tokens, name_of
from duelscript.syntax.rolls import ended_at_next_roll
from duelscript.syntax.tokens import Token, span
from duelscript.text.languages import vocabulary

Parts = list[Any]

_LONGEST_BALANCED = 1_000
_BEGIN_EXPRESSIONS = ("ROLL", "ASK", "SETTLE", "EACH", "NOT")
_OPERATORS = {
    "PLUS": "+",
    "MINUS": "-",
    "STAR": "*",
    "SLASH": "/",
    "EQ": "=",
    "NE": "!=",
    "LT": "<",
    "LE": "<=",
    "GT": ">",
    "GE": ">=",
    "IN": "in",
    "NOT IN": "not in",
    "MORE_THAN": ">",
    "LESS_THAN": "<",
    "NOT MORE_THAN": "<=",
    "NOT LESS_THAN": ">=",
}


def whole_number(token: Token, *, negative: bool = False) -> int:
    digits = token.text.lstrip("0") or "0"
    if len(digits) > len(str(limits.LARGEST_NUMBER)) or int(digits) > limits.LARGEST_NUMBER + negative:
        raise Mistake("number-too-large", token.place, limit=limits.LARGEST_NUMBER)
    return -int(digits) if negative else int(digits)


def _around(parts: Parts) -> Place:
    """From the first part to the last, with any closing brackets that belong to them."""
    present = [part for part in parts if part is not None]
    place: Place = present[0].place.through(present[-1].place)
    if place.length > _LONGEST_BALANCED:
        return place
    text, start, end = place.line_text, place.column - 1, place.column - 1 + place.length
    for opener, closer in ("()", "[]"):
        while text.count(opener, start, end) > text.count(closer, start, end) and (at := text.find(closer, end)) >= 0:
            end = at + 1
        while (
            text.count(opener, start, end) < text.count(closer, start, end)
            and (at := text.rfind(opener, 0, start)) >= 0
        ):
            start = at
    return Place(place.source, place.line, start + 1, end - start)


def _inline(form: s.Form | None) -> s.Block:
    """The statement after a colon. Its place is its line's, which the reader of blocks fills in."""
    return () if form is None else (s.Statement(form, None),)  # type: ignore[arg-type]


def _described(texts: s.Texts | None) -> s.Block:
    return () if texts is None else (s.Statement(texts, span(texts.strings)),)


class _Names:
    def bare_name(self, parts: Parts) -> Name:
        return name_of(parts)

    def quoted_name(self, parts: Parts) -> Name:
        return name_of(parts)

    def names(self, parts: Parts) -> Names:
        return tuple(parts)

    def phrase(self, parts: Parts) -> Tokens:
        return tuple(parts)

    def texts(self, parts: Parts) -> s.Texts:
        return s.Texts(tuple(parts))

    def signed(self, parts: Parts) -> story.Face:
        sign, digits = parts
        value = whole_number(digits)
        return story.Face(-value if sign and sign.type == "MINUS" else value, span([sign or digits, digits]))


class _Declarations:
    def use_file(self, parts: Parts) -> d.UseFile:
        return d.UseFile(parts[0].content)

    def use_system(self, parts: Parts) -> d.UseSystem:
        return d.UseSystem(*parts)

    def use_plugin(self, parts: Parts) -> d.UsePlugin:
        return d.UsePlugin(*parts)

    def choose_option(self, parts: Parts) -> d.ChooseOption:
        return d.ChooseOption(parts[0], parts[2].tokens)

    def seed(self, parts: Parts) -> d.Seed:
        tokens = parts[0].tokens
        return d.Seed(tokens[0].content if len(tokens) == 1 else span(tokens).text)

    def manual_dice(self, parts: Parts) -> d.ManualDice:
        return d.ManualDice()

    def forbid(self, parts: Parts) -> d.Forbid:
        return d.Forbid(*parts)

    def fighter_traits(self, parts: Parts) -> d.Traits:
        return d.Traits(of_fighter=True)

    def fight_traits(self, parts: Parts) -> d.Traits:
        return d.Traits(of_fighter=False)

    def replace_fighter_traits(self, parts: Parts) -> d.Replacement:
        return d.Replacement(d.Traits(of_fighter=True))

    def replace_fight_traits(self, parts: Parts) -> d.Replacement:
        return d.Replacement(d.Traits(of_fighter=False))

    def extend_kinds(self, parts: Parts) -> d.ExtendKinds:
        return d.ExtendKinds(*parts)

    def extend_message(self, parts: Parts) -> d.Message:
        return d.Message(tuple(parts), extends=True)

    def disable_rule(self, parts: Parts) -> d.DisableRule:
        return d.DisableRule(*parts)

    def replacement(self, parts: Parts) -> d.Replacement:
        return d.Replacement(*parts)

    def entry(self, parts: Parts) -> d.Entry:
        return d.Entry(parts[0], tuple(parts[1:]))

    def fighter(self, parts: Parts) -> d.Fighter:
        return d.Fighter(*parts)

    def tactic(self, parts: Parts) -> d.Tactic:
        return d.Tactic(*parts)

    def system(self, parts: Parts) -> d.System:
        return d.System(*parts)

    def option(self, parts: Parts) -> d.Option:
        names, readings = parts
        return d.Option(names, readings.value if isinstance(readings, story.Face) else readings)

    def choice(self, parts: Parts) -> d.Choice:
        return d.Choice(*parts)

    def readings(self, parts: Parts) -> tuple[Names, ...]:
        return tuple(parts)

    def kind(self, parts: Parts) -> d.Kind:
        abstract, names, parent = parts
        return d.Kind(names, abstract is not None, parent)

    def modifier(self, parts: Parts) -> d.Modifier:
        names, type_, _, value = parts
        return d.Modifier(names, type_, value)

    def aimed_routine(self, parts: Parts) -> d.Routine:
        word, names, parameters, aim = parts
        return d.Routine(word.type.lower(), names, parameters or (), aim, None)

    def routine(self, parts: Parts) -> d.Routine:
        padded: Parts = [*parts, None, None, None]
        word, names, parameters, gives, _, formula = padded[:6]
        body = (s.Statement(s.Return(formula), formula.place),) if formula else ()
        return d.Routine(word.type.lower(), names, parameters or (), None, gives, body)

    def parameters(self, parts: Parts) -> tuple[e.Parameter, ...]:
        return tuple(parts)

    def parameter(self, parts: Parts) -> e.Parameter:
        return e.Parameter(parts[0], parts[1], parts[-1])

    def aim(self, parts: Parts) -> d.Aim:
        return d.Aim(parts[0], parts[-1])

    def rule(self, parts: Parts) -> d.Rule:
        return d.Rule(*parts)

    def message(self, parts: Parts) -> d.Message:
        return d.Message(parts[0], False, _described(parts[1]))

    def clause(self, parts: Parts) -> d.Clause:
        origin, name, reference, texts = parts
        return d.Clause(origin.type.lower(), (name,), reference.content if reference else "", _described(texts))

    def member(self, parts: Parts) -> d.Member:
        names, type_, _, tags, _, default = parts
        return d.Member(names, type_, tags or (), default.tokens if default else ())

    def maybe_type(self, parts: Parts) -> e.MaybeType:
        return e.MaybeType(*parts)

    def list_type(self, parts: Parts) -> e.ListType:
        return e.ListType(*parts)

    def table_type(self, parts: Parts) -> e.TableType:
        return e.TableType(*parts)

    def named_type(self, parts: Parts) -> e.NamedType:
        return e.NamedType(tuple(parts))

    def bounded_type(self, parts: Parts) -> e.NamedType:
        name, lowest, highest = parts
        return e.NamedType((name,), lowest.value, highest.value if highest else None)

    def condition_type(self, parts: Parts) -> e.NamedType:
        return e.NamedType((parts[0],), parameters=parts[1])


class _Sheets:
    def field(self, parts: Parts) -> d.Field:
        return d.Field(parts[0], parts[1].tokens if parts[1] else ())

    def row(self, parts: Parts) -> tuple[tuple[d.Totals, ...], Tokens]:
        return tuple(parts[:-1]), parts[-1].tokens if parts[-1] else ()

    def one_total(self, parts: Parts) -> d.Totals:
        return d.Totals(parts[0].value, parts[0].value)

    def total_range(self, parts: Parts) -> d.Totals:
        lowest, highest = parts[0], parts[-1]
        if lowest.value > highest.value:
            raise Mistake("range-backwards", _around([lowest, highest]), lowest=highest.value, highest=lowest.value)
        return d.Totals(lowest.value, highest.value)

    def totals_beyond(self, parts: Parts) -> d.Totals:
        operator, bound = _OPERATORS[parts[0].type], parts[1].value
        strict = "=" not in operator
        return d.Totals(None, bound - strict) if "<" in operator else d.Totals(bound + strict, None)

    def totals_from(self, parts: Parts) -> d.Totals:
        return d.Totals(parts[0].value, None)

    def totals_up_to(self, parts: Parts) -> d.Totals:
        return d.Totals(None, parts[0].value)

    def odd_totals(self, parts: Parts) -> d.Totals:
        return d.Totals(None, None, 1)

    def even_totals(self, parts: Parts) -> d.Totals:
        return d.Totals(None, None, 0)


class _Story:
    def fight(self, parts: Parts) -> story.Fight:
        return story.Fight(tuple(parts))

    def move_line(self, parts: Parts) -> story.MoveLine:
        return story.MoveLine(parts[0], parts[1], parts[2] or ())

    def order_line(self, parts: Parts) -> story.MoveLine:
        return story.MoveLine(None, parts[1], parts[2] or ())

    def play(self, parts: Parts) -> story.Play:
        phrase, minus, number, more, targets = parts
        return story.Play((*phrase, minus, number) if minus else phrase, more or (), targets or ())

    def pins(self, parts: Parts) -> tuple[story.Face, ...]:
        return tuple(parts[-1])

    def faces(self, parts: Parts) -> Parts:
        return parts

    def refusal(self, parts: Parts) -> story.Refusal:
        return story.Refusal(*parts)

    def dice_line(self, parts: Parts) -> story.DiceLine:
        return story.DiceLine(*parts)

    def auto(self, parts: Parts) -> story.Auto:
        return story.Auto()

    def expectation(self, parts: Parts) -> story.Expectation:
        return story.Expectation(*parts)

    def override(self, parts: Parts) -> story.Override:
        first, second, _, value = parts
        return story.Override(first if second else None, second or first, value.tokens)

    def tactic_line(self, parts: Parts) -> story.TacticLine:
        return story.TacticLine(*parts)


class _Statements:
    def if_line(self, parts: Parts) -> s.If:
        return s.If(parts[0], _inline(parts[1]))

    def else_if_line(self, parts: Parts) -> s.Else:
        return s.Else(parts[0], _inline(parts[1]))

    def else_line(self, parts: Parts) -> s.Else:
        return s.Else(None, _inline(parts[0]))

    def loop(self, parts: Parts) -> s.Loop:
        variable, _, items, condition, order, simple = parts
        if order:
            items = e.Selection(variable, items, None, order, None, _around([items, order]))
        return s.Loop(variable, items, condition, _inline(simple))

    def handler(self, parts: Parts) -> s.Handler:
        when, triggers, holder, simple = parts
        return s.Handler(when.type == "BEFORE", triggers, holder, _inline(simple))

    def citation(self, parts: Parts) -> s.Citation:
        return s.Citation(*parts)

    def inline_clause(self, parts: Parts) -> s.InlineClause:
        origin, reference, texts = parts
        return s.InlineClause(origin.type.lower(), reference.content if reference else "", texts)

    def setting(self, parts: Parts) -> s.Setting:
        return s.Setting(parts[0], parts[1].tokens if parts[1] else ())

    def description(self, parts: Parts) -> s.Texts:
        return s.Texts(parts[0].strings)

    def requirement(self, parts: Parts) -> s.Requirement:
        return s.Requirement(parts[0].type == "REQUIRE", parts[1], parts[2])

    def let(self, parts: Parts) -> s.Let:
        name = parts[0]
        if not name.quoted and vocabulary("keywords").get(name.key.partition(" ")[0]) in _BEGIN_EXPRESSIONS:
            raise Mistake("not-a-name", name.place, name=name.text)
        return s.Let(name, parts[2])

    def assignment(self, parts: Parts) -> s.Change:
        return s.Change("=", parts[0], parts[2])

    def addition(self, parts: Parts) -> s.Change:
        return s.Change("+", parts[1], parts[0])

    def subtraction(self, parts: Parts) -> s.Change:
        return s.Change("-", parts[1], parts[0])

    def return_line(self, parts: Parts) -> s.Return:
        return s.Return(*parts)

    def cancel(self, parts: Parts) -> s.Cancel:
        return s.Cancel()

    def say(self, parts: Parts) -> s.Say:
        return s.Say(parts[0].type == "ANNOUNCE", parts[1], parts[2])

    def apply(self, parts: Parts) -> s.Apply:
        return s.Apply(*parts)

    def put(self, parts: Parts) -> s.Put:
        return s.Put(*parts)

    def clear(self, parts: Parts) -> s.Clear:
        return s.Clear(*parts)

    def count_down(self, parts: Parts) -> s.CountDown:
        return s.CountDown(parts[1], parts[2], oldest_only=parts[0] is not None)

    def call(self, parts: Parts) -> e.Invocation:
        name, arguments = parts[0], parts[1] or ()
        return e.Invocation(name, arguments, _around([name, *arguments]))

    def call_line(self, parts: Parts) -> s.Do:
        return s.Do(self.call(parts))

    def exchange_line(self, parts: Parts) -> s.Do:
        return s.Do(*parts)

    def arguments(self, parts: Parts) -> tuple[e.Expression, ...]:
        return tuple(parts)


class _Expressions:
    def selection(self, parts: Parts) -> e.Selection:
        variable, _, items, condition, order = parts
        return e.Selection(variable, items, condition, order, None, _around(parts))

    def filtering(self, parts: Parts) -> e.Selection:
        return e.Selection(*parts[0])

    def mapping(self, parts: Parts) -> e.Selection:
        return e.Selection(*parts[1])._replace(result=parts[0], place=_around(parts))

    def conditional(self, parts: Parts) -> e.Operation:
        return e.Operation("if", (parts[1], parts[0], parts[2]), _around(parts))

    def disjunction(self, parts: Parts) -> e.Operation:
        return e.Operation("or", tuple(parts), _around(parts))

    def conjunction(self, parts: Parts) -> e.Operation:
        return e.Operation("and", tuple(parts), _around(parts))

    def negation(self, parts: Parts) -> e.Operation:
        return e.Operation("not", (parts[1],), _around(parts))

    def comparison(self, parts: Parts) -> e.Operation:
        return e.Operation(parts[1], (parts[0], parts[2]), _around([parts[0], parts[2]]))

    def comparator(self, parts: Parts) -> str:
        return _OPERATORS[" ".join(part.type for part in parts)]

    def fallback(self, parts: Parts) -> e.Operation:
        return e.Operation("otherwise", tuple(parts), _around(parts))

    def number_range(self, parts: Parts) -> e.Operation:
        return e.Operation("..", tuple(parts), _around(parts))

    def roll(self, parts: Parts) -> e.Expression:
        return ended_at_next_roll(e.Roll(parts[1], parts[2], parts[3], _around(parts), parts[4]))

    def one_roll(self, parts: Parts) -> e.Roll:
        return e.Roll(parts[1], None, None, _around(parts))

    def ask(self, parts: Parts) -> e.Ask:
        return e.Ask(parts[1], parts[2], _around(parts))

    def settle(self, parts: Parts) -> e.Settle:
        return e.Settle(parts[1], parts[2] or (), _around(parts[:2]))

    def arithmetic(self, parts: Parts) -> e.Operation:
        return e.Operation(_OPERATORS[parts[1].type], (parts[0], parts[2]), _around(parts))

    def unary(self, parts: Parts) -> e.Operation:
        sign, operand = parts
        return e.Operation(_OPERATORS[sign.type], (e.Number(0, sign.place), operand), _around(parts))

    def member_of(self, parts: Parts) -> e.MemberOf:
        return e.MemberOf(parts[0], parts[1], _around(parts))

    def item_of(self, parts: Parts) -> e.Operation:
        return e.Operation("[]", (parts[0], parts[2]), _around(parts))

    def invocation(self, parts: Parts) -> e.Invocation:
        return e.Invocation(parts[0], parts[1], _around([parts[0], *parts[1]]))

    def number(self, parts: Parts) -> e.Number:
        return e.Number(whole_number(parts[0]), parts[0].place)

    def quantity(self, parts: Parts) -> e.Quantity:
        return e.Quantity(whole_number(parts[0]), parts[1], _around(parts))

    def dice_term(self, parts: Parts) -> e.DiceTerm:
        return e.DiceTerm(parts[0].text, None, parts[0].place)

    def counted_dice(self, parts: Parts) -> e.DiceTerm:
        return e.DiceTerm(parts[1].text, parts[0], _around(parts))

    def list_of(self, parts: Parts) -> e.ListOf:
        return e.ListOf(tuple(parts[1:]), _around(parts))


class TreeBuilder(_Names, _Declarations, _Sheets, _Story, _Statements, _Expressions):
    """Lark's transformer for the whole grammar."""
