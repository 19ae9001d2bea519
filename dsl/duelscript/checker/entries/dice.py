"""Reads dice as an entry or the `roll` command has them: terms, numbers, arithmetic and the system's modifiers."""

from collections.abc import Callable, Sequence

from duelscript import limits
from duelscript.diagnostics import Mistake, Source, Span, phrase
from duelscript.dice import Arithmetic, Constant, Dice, Notation, with_count
from duelscript.dice.arithmetic import OPERATIONS
from duelscript.dice.expressions import check_first_dice
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast.names import Name
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.lexer import Token, span, tokenize
from duelscript.syntax.parser import parse


def read_dice(tokens: Sequence[Token], notation: Notation, named: Callable[[Name], Dice]) -> Dice:
    """`named` gives the meaning of a word that is no die, or raises."""

    def convert(syntax: e.Expression, depth: int) -> Dice:
        if depth > limits.EXPRESSION_DEPTH:
            raise Mistake("expression-too-deep", syntax.place, limit=limits.EXPRESSION_DEPTH)
        chain: list[e.Operation] = []
        while isinstance(syntax, e.Operation) and syntax.operator in OPERATIONS:
            chain.append(syntax)
            syntax = syntax.operands[0]
        if len(chain) > limits.DICE_IN_A_ROLL:
            raise Mistake("expression-too-deep", syntax.place, limit=limits.DICE_IN_A_ROLL)
        dice = term(syntax)
        for link in reversed(chain):
            dice = Arithmetic(link.operator, dice, convert(link.operands[1], depth + 1))
        return dice

    def term(syntax: e.Expression) -> Dice:
        try:
            match syntax:
                case e.Number(value):
                    return Constant(value)
                case e.DiceTerm(text, None):
                    return notation.read(text)
                case e.DiceTerm(text, e.Number(count)):
                    return with_count(notation.read(text), count)
                case Name(text):
                    return notation.read(text) if notation.names_a_die(text) else named(syntax)
            raise Mistake("dice-unreadable", text=syntax.place.text)
        except Mistake as mistake:
            raise mistake.at(syntax.place) from None

    dice = convert(_parsed(with_dice(tokens, split_hyphens=True)), 0)
    try:
        check_first_dice(dice)
    except Mistake as mistake:
        raise mistake.at(span(tokens)) from None
    return dice


def _parsed(tokens: Sequence[Token]) -> e.Expression:
    """The parser's hints about `%` are for rules, which have `roll` and functions. Dice get their own."""
    try:
        syntax: e.Expression = parse("expression", tokens)
    except Mistake as mistake:
        found = mistake.diagnostic
        habit = next((hint for hint in found.hints if hint.key in ("habit-chance", "habit-remainder")), None)
        if habit is None:
            raise
        if habit.key == "habit-chance":
            hints = [phrase("chance-as-dice", **habit.values)]
        else:
            hints = [phrase("no-remainder-in-dice")]
            if len(tokens) == 3 and tokens[0].type == tokens[2].type == "NUMBER":
                hints.append(phrase("remainder-of-numbers", whole=tokens[0].text, part=tokens[2].text))
        raise Mistake(found.code, found.place, *hints, **found.values) from None
    return syntax


def dice_from_text(notation: Notation, text: str) -> Dice:
    """Dice that stand alone, with no system's words in them."""
    source = Source("dice", (" ".join(text.split()),))

    def refuse(name: Name) -> Dice:
        raise Mistake("unknown-in-dice", name.place, name=name.text)

    tokens = tokenize(source, 1)
    if not tokens:
        raise Mistake("dice-unreadable", Span(source), text=text)
    return read_dice(tokens, notation, refuse)
