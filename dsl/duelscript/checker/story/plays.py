"""Splits `MOVE [ARGUMENT] [-> TARGETS]` by what is declared. The longest name that fits wins."""

from collections.abc import Sequence
from typing import Any

from duelscript.checker.context import Checker
from duelscript.checker.entries.literals import look_up, not_found, read_whole
from duelscript.checker.story.spoken import Unheard, aimed_at, answers_like, heard_plays, unquoted
from duelscript.diagnostics import AlreadyReported, Diagnostic, Mistake, Span, phrase
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import vocabulary
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.story import Act
from duelscript.model.system import ANY, Action, Play
from duelscript.model.types import Choice, EntryOf, Number, Primitive, Several, Type
from duelscript.syntax.ast import story
from duelscript.syntax.ast.names import Name, name_of
from duelscript.syntax.lexer import Token, key_of_tokens, span, tokenize

# Errors in a line whose names are all known. They satisfy `refused`, since such a move can never be made.
_IMPOSSIBLE_PLAYS = frozenset({"wrong-kind", "takes-no-target", "one-target", "argument-left-out", "target-twice"})
_ABOUT_THE_WHOLE = frozenset({"masters-order", "not-an-order", "ambiguous-entry"})
_LONGEST_NAME = 30


def is_impossible_play(mistake: Mistake) -> bool:
    values = mistake.diagnostic.values
    beyond_bounds = isinstance(values.get("wanted"), Number) and str(values.get("text")).lstrip("-").isdigit()
    return mistake.diagnostic.code in _IMPOSSIBLE_PLAYS or beyond_bounds


def readings(checker: Checker, play: story.Play, roles: Sequence[str], *, open_argument: bool = False) -> list[Play]:
    """What the words can mean, longest action name first. A target that is left out is ANY."""
    found: dict[int, Play] = {}
    mistakes: list[Mistake] = []
    for length, actions in checker.symbols.actions.starting(play.phrase):
        for action in actions:
            if action.routine.role in roles and action.index not in found:
                try:
                    found[action.index] = _reading(checker, action, play, length, open_argument)
                except Mistake as mistake:
                    mistakes.append(mistake)
    if found:
        return list(found.values())
    raise mistakes[0] if mistakes else _no_action(checker, play, roles)


def any_readings(checker: Checker, play: story.Play, roles: Sequence[str]) -> list[Play]:
    """The same for a tactic or a ban, by the declared names or else in a player's words."""
    try:
        return readings(checker, play, roles, open_argument=True)
    except Mistake as mistake:
        words = words_from(play.phrase[0].place, play)
        plays = loose_readings(checker, words, roles, None, mistake, open_argument=True)
        # The first of several arguments may pass for a filler, as `A` does for the article.
        if mistake.diagnostic.code == "value-missing" and any(one.argument is ANY for one in plays):
            checker.report.warning("argument-passed-over", span(play.phrase), phrase("all-arguments-or-none"))
        return plays


def words_from(start: Span, play: story.Play) -> list[Token]:
    """The tokens from that place to the end of the play, if they are on one line."""
    last = [play.phrase[-1].place, *(name.place for name in (*play.more, *play.targets))][-1]
    same_line = last.line == start.line
    return tokenize(start.source, start.line, start.column - 1, last.column - 1 + last.length) if same_line else []


def loose_readings(
    checker: Checker,
    words: Sequence[Token],
    roles: Sequence[str],
    actor: int | None,
    strict: Mistake | None,
    *,
    open_argument: bool = False,
) -> list[Play]:
    """`strict` is why the declared names did not do. It stands if it is about the word that cannot be read."""
    if strict and not words:
        raise strict
    try:
        return heard_plays(checker, unquoted(checker, words), roles, actor, open_argument=open_argument)
    except Unheard as unheard:
        raise (strict if strict and _is_about(strict, unheard) else unheard.mistake) from None


def _is_about(strict: Mistake, unheard: Unheard) -> bool:
    found, word = strict.diagnostic, unheard.place
    if isinstance(unheard.mistake, AlreadyReported) or found.place is None:
        return False
    if found.code == "move-left-out":
        return word is None
    own = unheard.mistake.diagnostic
    if own.code == "negated-move" or (found.code == "unknown-move" and _guesses(own) and not _guesses(found)):
        return False
    if word is None or is_impossible_play(strict) or found.code in _ABOUT_THE_WHOLE:
        return True
    within = found.place.column <= word.column < found.place.column + found.place.length
    return within and (found.place.column == word.column or _guesses(found) or found.code == "left-over")


def _guesses(diagnostic: Diagnostic) -> bool:
    return any(hint.key not in ("there-are", "shape-of-story") for hint in diagnostic.hints)


def with_answers(checker: Checker, act: Act) -> Act:
    """The line with the answers that its move's words could also be."""
    asked = {checker.system.actions[play.action].question for play in act.readings}
    answers = [answer for play in act.readings for answer in answers_like(checker, play, act.actor)]
    new = {
        question: one
        for one in reversed(answers)
        if (question := checker.system.actions[one.action].question) not in asked
    }
    return act._replace(readings=(*act.readings, *new.values()))


def _no_action(checker: Checker, play: story.Play, roles: Sequence[str]) -> Exception:
    if other := next(checker.symbols.actions.starting(play.phrase), None):
        place = span(play.phrase[: other[0]])
        return Mistake("not-an-order" if "order" in roles else "masters-order", place, name=place.text)
    labels = list(dict.fromkeys(action.label for action in checker.system.actions if action.routine.role in roles))
    starts = range(1, min(len(play.phrase), _LONGEST_NAME))
    argument = next((at for at in starts if _begins_a_name(checker, play.phrase[at:])), None)
    name = name_of(play.phrase[: argument or (len(play.phrase) if len(play.phrase) == 2 else 1)])
    code = "unknown-order" if "order" in roles else "unknown-move"
    if fitting := _actions_for(checker, play.phrase, roles):
        whole = span(play.phrase)
        return Mistake("move-left-out", whole, text=whole.text, move=fitting[0].label)
    spelt = [one for label in labels for one in label.names]
    return checker.unknown(code, name, spelt, *[phrase("there-are", names=labels)] * bool(labels))


def _actions_for(checker: Checker, tokens: Sequence[Token], roles: Sequence[str]) -> list[Action]:
    """The actions that could take the entry which the tokens begin with."""
    kinds = {entry.kind for _, entries in checker.symbols.entries.starting(tokens) for entry in entries}
    return [
        action
        for action in checker.system.actions
        if action.routine.role in roles and action.argument and isinstance(action.argument.type, EntryOf)
        if not kinds.isdisjoint(action.argument.type.concrete)
    ]


def _begins_a_name(checker: Checker, tokens: Sequence[Token]) -> bool:
    return (
        any(checker.symbols.entries.starting(tokens))
        or any(checker.symbols.fighters.starting(tokens))
        or _is_arrow(tokens[0])
    )


def _is_arrow(token: Token) -> bool:
    return token.type == "WORD" and vocabulary("words").get(fold(token.text)) == "arrow"


def _reading(checker: Checker, action: Action, play: story.Play, length: int, open_argument: bool) -> Play:
    words, place = play.phrase[length:], span(play.phrase)
    splits: list[tuple[Sequence[Token], tuple[Name, ...]]] = [] if play.more else [(words, play.targets)]
    if not play.targets:
        arrows = [at for at in reversed(range(min(len(words) - 1, _LONGEST_NAME))) if _is_arrow(words[at])]
        if words and not action.argument:
            splits = [((), (name_of(words), *play.more))]
        splits += [(words[:at], (name_of(words[at + 1 :]), *play.more)) for at in arrows]
    if not splits:
        raise Mistake("left-over", play.more[0].place, text=play.more[0].text)
    # If every split fails, report the error of the one that got furthest.
    mistakes: list[tuple[int, Mistake]] = []
    for argument, targets in splits:
        try:
            value = _argument(checker, action, argument, place, open_argument)
        except Mistake as mistake:
            aimed = any(checker.symbols.fighters.get(name.key) for name in targets)
            mistakes.append((2 if aimed else bool(targets and mistake.diagnostic.hints), mistake))
            continue
        try:
            return Play(action.index, value, _targets(checker, action, targets, action.aim))
        except Mistake as mistake:
            mistakes.append((3, mistake))
    raise max(reversed(mistakes) if not action.argument else mistakes, key=lambda ranked: ranked[0])[1]


def _argument(checker: Checker, action: Action, tokens: Sequence[Token], place: Span, may_be_open: bool) -> Any:
    if action.argument is None:
        if tokens:
            raise Mistake("takes-no-argument", span(tokens), name=action.label, text=span(tokens).text)
        return None
    type_: Type = action.argument.type
    if not tokens:
        if may_be_open:
            return ANY
        raise Mistake("argument-left-out", place, name=action.label, wanted=type_)
    return _value(checker, tokens, type_, place)


def _several(checker: Checker, tokens: Sequence[Token], types: Sequence[Type], place: Span) -> tuple[Any, ...]:
    """Reads several arguments in a row. Each takes the most words that still let the rest be read."""
    if not tokens:
        raise Mistake("value-missing", place, wanted=types[0])
    if len(types) == 1:
        return (_value(checker, tokens, types[0], place),)
    mistake = None
    for length in range(min(len(tokens), _LONGEST_NAME), 0, -1):
        try:
            first = _value(checker, tokens[:length], types[0], place)
        except Mistake as own:
            mistake = mistake or (own if length == 1 else None)
            continue
        try:
            return first, *_several(checker, tokens[length:], types[1:], place)
        except Mistake as later:
            mistake = later
    raise mistake or Mistake("value-missing", place, wanted=types[0])


def _value(checker: Checker, tokens: Sequence[Token], type_: Type, place: Span) -> Any:
    if isinstance(type_, Several):
        return _several(checker, tokens, [part for _, part in type_.parts], place)
    if not (isinstance(type_, EntryOf | Choice) or type_ is Primitive.FIGHTER):
        return read_whole(checker, tokens, type_, place)
    if found := look_up(checker, name_of(tokens), type_):
        return found[0]
    for length in range(1, min(len(tokens), _LONGEST_NAME)):
        if look_up(checker, name_of(tokens[:length]), type_) and (hint := _tail_hint(checker, tokens[length:])):
            raise Mistake("left-over", span(tokens[length:]), hint, text=span(tokens[length:]).text)
    raise not_found(checker, name_of(tokens), type_)


def _tail_hint(checker: Checker, tail: Sequence[Token]) -> Sentence | None:
    """What was meant by words that follow a whole argument: a target with no arrow, or a die with no brackets."""
    for target in (tail, tail[1:]):
        if target and checker.symbols.fighters.get(key_of_tokens(target)):
            return phrase("arrow-before-target", name=span(target).text)
    return phrase("bracket-the-pins", text=span(tail).text) if all(one.type == "NUMBER" for one in tail) else None


def _targets(checker: Checker, action: Action, names: Sequence[Name], aim: str) -> Any:
    if not names:
        return ANY
    if aim == "none" and not checker.symbols.fighters.get(names[0].key):
        hints = [phrase("bracket-the-pins", text=names[0].text)] * names[0].text.isdigit()
        raise Mistake("takes-no-argument", names[0].place, *hints, name=action.label, text=names[0].text)
    fighters = [checker.find(checker.symbols.fighters, name, "unknown-fighter") for name in names]
    if aim == "none":
        raise Mistake("takes-no-target", names[0].place, name=action.label)
    return aimed_at(action, fighters, [name.place for name in names])
