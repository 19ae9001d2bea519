"""Builds the syntax tree as the parser reduces each rule of the grammar. A method is named after its rule."""

from dataclasses import replace

from duelscript.diagnostics import Mistake
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast import story
from duelscript.syntax.ast.names import Name, Names, Tokens, name_of
from duelscript.syntax.lexer import Token, span
from duelscript.syntax.parts import OPERATORS, Parts, around, described, language_code, whole_number
from duelscript.syntax.rule_transformer import Expressions, Statements


class _Names:
    def bare_name(self, parts: Parts) -> Name:
        return name_of(parts)

    def quoted_name(self, parts: Parts) -> Name:
        return name_of(parts)

    def names(self, parts: Parts) -> Names:
        return tuple(parts)

    def own_name(self, parts: Parts) -> Name:
        name: Name = parts[0]
        return replace(name, language=parts[1]) if parts[1] else name

    def language(self, parts: Parts) -> str:
        return language_code(parts[0])

    def text(self, parts: Parts) -> Token:
        string: Token = parts[0]
        return string._replace(language=parts[1]) if parts[1] else string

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

    def extend_effects(self, parts: Parts) -> d.ExtendEffects:
        return d.ExtendEffects(parts[1])

    def extend_actions(self, parts: Parts) -> d.ExtendActions:
        return d.ExtendActions(parts[0].type.lower(), parts[1])

    def extend_message(self, parts: Parts) -> d.Message:
        return d.Message(tuple(parts), extends=True)

    def disable_rule(self, parts: Parts) -> d.DisableRule:
        return d.DisableRule(*parts)

    def replacement(self, parts: Parts) -> d.Replacement:
        return d.Replacement(*parts)

    def entry(self, parts: Parts) -> d.Entry:
        return d.Entry(parts[0], tuple(parts[2:]), parts[1] or "")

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
        return d.Message(parts[0], False, described(parts[1]))

    def clause(self, parts: Parts) -> d.Clause:
        origin, names, reference, texts = parts
        return d.Clause(origin.type.lower(), names, reference.content if reference else "", described(texts))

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
            raise Mistake("range-backwards", around([lowest, highest]), lowest=highest.value, highest=lowest.value)
        return d.Totals(lowest.value, highest.value)

    def totals_beyond(self, parts: Parts) -> d.Totals:
        operator, bound = OPERATORS[parts[0].type], parts[1].value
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


class Transformer(_Names, _Declarations, _Sheets, _Story, Statements, Expressions):
    """Lark's transformer for the whole grammar."""
