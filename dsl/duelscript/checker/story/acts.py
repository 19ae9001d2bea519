"""Checks a fighter's line or the master's: by the declared names first, and then in a player's own words."""

from collections.abc import Sequence

from duelscript.checker.context import Checker
from duelscript.checker.naming import ambiguous, the_fighter
from duelscript.checker.story.plays import is_impossible_play, loose_readings, readings, with_answers, words_from
from duelscript.checker.story.spoken import leading_fighters, unquoted
from duelscript.diagnostics import AlreadyReported, Mistake
from duelscript.diagnostics.suggesting import suggestions
from duelscript.i18n.languages import spellings_of, vocabulary
from duelscript.i18n.speech import everyday
from duelscript.model import story as m
from duelscript.syntax.ast import story as s
from duelscript.syntax.ast.names import Name, name_of
from duelscript.syntax.lexer import Token, key_of_tokens, span
from duelscript.syntax.speech import is_mark

_FIGHTERS_ROLES = ("move", "answer")


def check_opener(checker: Checker, line: s.MoveLine) -> m.Opener | None:
    """`master: opener NAME`, unless the words name one of the system's own orders."""
    if not _master_says(checker, line, "opener"):
        return None
    names = _names_after_the_word(line.play)
    if len(names) != 1 or line.pins:
        raise Mistake("opener-needs-fighter", span(line.play.phrase))
    return m.Opener(the_fighter(checker, names[0], subject=True), _is_loose(checker, line, names[0]))


def check_mover(checker: Checker, line: s.MoveLine) -> m.Mover | None:
    """`master: mover NAME`, with a declared name and nothing else. Any other words are left to the system's orders."""
    names = _names_after_the_word(line.play) if _master_says(checker, line, "mover") else ()
    fighter = len(names) == 1 and not line.pins and checker.symbols.fighters.get(names[0].key)
    return m.Mover(fighter, bool(line.unparsed)) if fighter else None


def _master_says(checker: Checker, line: s.MoveLine, word: str) -> bool:
    phrase = line.play.phrase
    if line.actor is not None or vocabulary("words").get(key_of_tokens(phrase[:1])) != word:
        return False
    return not any(
        one.routine.role == "order" for _, found in checker.symbols.actions.starting(phrase) for one in found
    )


def _names_after_the_word(play: s.Play, length: int = 1) -> tuple[Name, ...]:
    return *([name_of(play.phrase[length:])] if play.phrase[length:] else []), *play.more, *play.targets


def _is_loose(checker: Checker, line: s.MoveLine, name: Name) -> bool:
    return bool(line.unparsed) or not checker.symbols.fighters.get(name.key)


def check_refusal(checker: Checker, line: s.MoveLine) -> m.Refused:
    try:
        return m.Refused(check_act(checker, line, refused=True))
    except Mistake as mistake:
        if not is_impossible_play(mistake):
            raise
        return m.Refused(None)


def check_withdrawal(checker: Checker, line: s.MoveLine) -> m.Withdrawal | None:
    """`NAME: nothing`, unless the system has an action by that word."""
    if line.actor is None or line.pins:
        return None
    actor, words = _actor_and_words(checker, line, line.actor)
    is_nothing = vocabulary("words").get(key_of_tokens(words)) == "nothing"
    return m.Withdrawal(actor) if is_nothing and not any(checker.symbols.actions.starting(words)) else None


def check_act(checker: Checker, line: s.MoveLine, *, refused: bool = False) -> m.Act | m.Skip:
    """In a `refused` line, declared names that make an impossible play keep that meaning."""
    phrase = line.play.phrase
    if line.actor is not None:
        actor, words = _actor_and_words(checker, line, line.actor)
        return _act(checker, line, actor, words, refused)
    length = _length_of_skip(phrase)
    if not length or any(checker.symbols.actions.starting(phrase)):
        return _act(checker, line, None, words_from(phrase[0].place, line.play), refused)
    names = _names_after_the_word(line.play)
    if length > 1 and not (names and checker.symbols.fighters.get(names[0].key)):
        names = _names_after_the_word(line.play, length)
    if len(names) != 1:
        raise Mistake("skip-needs-fighter", span(phrase))
    loose = _is_loose(checker, line, names[0]) or key_of_tokens(phrase[:1]) not in vocabulary("words")
    return m.Skip(the_fighter(checker, names[0]), line.pins, loose or names != _names_after_the_word(line.play))


def _length_of_skip(phrase: Sequence[Token]) -> int:
    """How many of the first words say `skip`."""
    is_declared = vocabulary("words").get(key_of_tokens(phrase[:1])) == "skip"
    said = (length for length in (2, 1) if tuple(key_of_tokens(phrase[:length]).split()) in everyday("skip"))
    return next(said, int(is_declared))


def _act(checker: Checker, line: s.MoveLine, actor: int | None, words: Sequence[Token], refused: bool) -> m.Act:
    roles = ("order",) if actor is None else _FIGHTERS_ROLES
    declared = line.actor is None or bool(checker.symbols.fighters.get(line.actor.key))
    strict = None
    if not line.unparsed and words[0] == line.play.phrase[0]:
        try:
            act = m.Act(actor, tuple(readings(checker, line.play, roles)), line.pins, loose=not declared)
            return act if declared else with_answers(checker, act)
        except Mistake as mistake:
            if refused and declared and is_impossible_play(mistake):
                raise
            strict = mistake
    return m.Act(actor, tuple(loose_readings(checker, words, roles, actor, strict)), line.pins, loose=True)


def _actor_and_words(checker: Checker, line: s.MoveLine, name: Name) -> tuple[int, list[Token]]:
    if not line.unparsed and (declared := checker.symbols.fighters.get(name.key)):
        return declared, words_from(line.play.phrase[0].place, line.play)
    tokens = words_from(name.place, line.play)
    found, length = leading_fighters(checker, tokens)
    if not found:
        found, length = leading_fighters(checker, tokens := unquoted(checker, tokens))
    colon = next((at for at, token in enumerate(tokens) if token.type == "_COLON"), 0)
    if not found or (colon > length and not _says_something(checker, tokens[length:colon])):
        raise _no_actor(checker, line, name_of(tokens[: colon or 1]))
    if len(found) > 1:
        raise ambiguous(span(tokens[:length]), (checker.system.fighters[one].label for one in found))
    while length < len(tokens) - 1 and is_mark(tokens[length]):
        length += 1
    return found[0], tokens[length:]


def _says_something(checker: Checker, tokens: Sequence[Token]) -> bool:
    """Whether what stands between a name and a colon belongs to the move, as in `Anna shouts:`, and not to the name."""
    if tokens[0].text[:1].isupper() or tokens[0].type == "NUMBER":
        return False
    return not leading_fighters(checker, [*tokens, tokens[-1].retagged("_COLON")])[0]


def _no_actor(checker: Checker, line: s.MoveLine, name: Name) -> Mistake | AlreadyReported:
    """A line that begins with nothing like a fighter's name is most likely no move at all."""
    fighters = checker.symbols.fighters.spellings
    known = [*fighters, *(word for one in fighters for word in one.split())]
    if line.unparsed and (line.unparsed.code == "mistyped-keyword" or not suggestions(name.text, known)):
        mistake = Mistake(line.unparsed.code)
        mistake.diagnostic = line.unparsed
        return mistake
    hints = suggestions(name.text, spellings_of("keywords", "MASTER"))
    return checker.unknown("unknown-fighter", name, known, *hints)
