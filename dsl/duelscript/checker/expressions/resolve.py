"""What a bare name can mean. Where it can mean several things, the type that is wanted decides."""

from collections.abc import Callable, Iterator, Sequence

from duelscript.checker.context import Checker, Scope
from duelscript.checker.naming import loosely_named
from duelscript.diagnostics import Mistake, phrase
from duelscript.diagnostics.suggesting import MOST_GUESSED, in_another_case
from duelscript.i18n.languages import spellings_of, vocabulary
from duelscript.i18n.phrasebook import Text
from duelscript.model import slots
from duelscript.model.ir import MISSING, Call, Const, Op, Routine, Slot, Typed
from duelscript.model.phrases import Outline, Phrase, Word
from duelscript.model.system import Entry, Trait
from duelscript.model.types import FIGHTERS, NUMBER, RESULT, EntryOf, ListOf, Primitive, Type
from duelscript.syntax.ast.names import Name

_VALUES = {
    "round": Typed(Slot(None, slots.ROUND), NUMBER),
    "result": Typed(Slot(None, slots.RESULT), RESULT),
    "fighting": Typed(Slot(None, slots.FIGHTING), Primitive.FLAG),
    "fighters": Typed(Slot(None, slots.LINE_UP), FIGHTERS),
    "sides": Typed(Slot(None, slots.SIDES), ListOf(FIGHTERS)),
    "turn_order": Typed(Slot(None, slots.ORDER), FIGHTERS),
    "everyone": Typed(Op("everyone"), FIGHTERS),
}
_WORDS = {
    "yes": Typed(Const(True), Primitive.FLAG),
    "no": Typed(Const(False), Primitive.FLAG),
    "nothing": Typed(MISSING, Primitive.NOTHING),
}


def result_of(checker: Checker, routine: Routine, name: Name) -> Type:
    """What a call gives. A routine that gives no value tells whether it ran to its end, uncancelled."""
    if routine in checker.inferring:
        if routine not in checker.unchecked:
            raise Mistake("recursion", name.place, name=routine.label)
        checker.unchecked.pop(routine)()
    return routine.gives or Primitive.FLAG


def trait_of(trait: Trait, owner: Typed | None) -> Typed:
    if trait.derived and trait.formula:
        return Typed(Call(trait.formula, (owner.node if owner else MISSING,)), trait.type)
    return Typed(Slot(owner.node if owner else None, trait.slot), trait.type)


def entries_named(checker: Checker, key: str) -> Sequence[Entry]:
    """The entries with that name, or else those that it names after their kind."""
    symbols = checker.symbols
    if found := symbols.entries.all(key):
        return found
    words = key.split(" ", 6)
    return [
        entry
        for length in range(1, min(len(words), 6))
        for kind in symbols.kinds.all(" ".join(words[:length]))
        for entry in symbols.entries.all(" ".join(words[length:]))
        if entry.kind in kind.concrete
    ]


def the_entry(entries: Sequence[Entry], name: Name) -> Entry:
    """The one that is meant, of several that would fit. A user's own wins over the starter content."""
    entries = [entry for entry in entries if not entry.starter] or entries
    if len(entries) > 1:
        kinds = [entry.kind.label for entry in entries]
        raise Mistake("ambiguous-entry", name.place, name=name.text, kinds=kinds, kind=kinds[0])
    return entries[0]


def meanings(scope: Scope, name: Name) -> Iterator[Typed]:
    """Innermost first: locals, then the system's words, the language's, and last what the users declare."""
    checker, symbols, key = scope.checker, scope.checker.symbols, name.key
    if local := scope.get(key):
        yield local
    yield from (trait_of(trait, None) for trait in symbols.fight_traits.all(key))
    yield from (Typed(Const(option.value), option.type) for option in symbols.options.all(key))
    for routine in symbols.functions.all(key):
        if not routine.parameters:
            yield Typed(Call(routine, ()), result_of(checker, routine, name))
    if value := _VALUES.get(vocabulary("values").get(key, "")) or _WORDS.get(vocabulary("words").get(key, "")):
        yield value
    yield from symbols.choice_values.all(key)
    yield from (Typed(Const(fighter), Primitive.FIGHTER) for fighter in symbols.fighters.all(key))
    yield from (Typed(Const(entry.index), EntryOf((entry.kind,))) for entry in entries_named(checker, key))
    yield from (Typed(Const(kind.label.name), Primitive.KIND) for kind in symbols.kinds.all(key))
    yield from (Typed(Const(effect.label.name), Primitive.EFFECT) for effect in symbols.effects.all(key))
    yield from (Typed(Const(tactic), Primitive.TACTIC) for tactic in symbols.tactics.all(key))
    yield from (Typed(Const(trait.label.name), Primitive.TRAIT) for trait in symbols.traits.all(key))
    if checker.registry.notation.names_a_die(name.text):
        yield Typed(Const(checker.registry.notation.read(name.text)), Primitive.DICE)
    yield from (Typed(Const(time), Primitive.DURATION) for time in symbols.durations.all(key))


def resolve(scope: Scope, name: Name, suits: Callable[[Type], bool]) -> Typed:
    """The innermost meaning whose type suits. With none, the innermost of all, for the caller to report."""
    nearest = None
    for meaning in meanings(scope, name):
        if suits(meaning.type):
            if isinstance(meaning.type, EntryOf) and isinstance(meaning.node, Const):
                fitting = [one for one in entries_named(scope.checker, name.key) if suits(EntryOf((one.kind,)))]
                entry = the_entry(fitting, name)
                return Typed(Const(entry.index), EntryOf((entry.kind,)))
            return meaning
        nearest = nearest or meaning
    if found := nearest or _loosely(scope.checker, name, suits):
        return found
    raise _unknown(scope, name)


def _loosely(checker: Checker, name: Name, suits: Callable[[Type], bool]) -> Typed | None:
    kinds = [kind for kind in checker.system.kinds.values() if suits(EntryOf((kind,)))]
    found = loosely_named(checker, name, fighters=suits(Primitive.FIGHTER), kinds=kinds)
    if isinstance(found, Entry):
        return Typed(Const(found.index), EntryOf((found.kind,)))
    return None if found is None else Typed(Const(found), Primitive.FIGHTER)


def quoted_text(name: Name) -> Typed:
    return Typed(Const(Text((name.text,))), Primitive.TEXT)


def _phrases_like(checker: Checker, name: Name) -> list[Outline]:
    """How the functions are written that have a word of their own in this name. Prepositions do not count."""
    words = {word for word in name.key.split(" ") if len(word) > 2}
    alike: dict[Routine, list[Phrase]] = {}
    for routine, worded in checker.symbols.function_phrases:
        if any(isinstance(piece, Word) and piece.keys & words for piece in worded.pieces):
            alike.setdefault(routine, []).append(worded)
    return [Outline(phrases, routine.parameters) for routine, phrases in alike.items()]


def _unknown(scope: Scope, name: Name) -> Exception:
    checker, symbols = scope.checker, scope.checker.symbols
    if checker.report.errors >= MOST_GUESSED:
        return checker.unknown("unknown-name", name, ())
    namespaces = (symbols.fight_traits, symbols.options, symbols.choice_values, symbols.fighters, symbols.entries)
    known = [*scope.names, *vocabulary("values"), *symbols.kinds.spellings, *symbols.functions.spellings]
    known += [*spellings_of("words", "yes"), *spellings_of("words", "no"), *symbols.effects.spellings]
    known += symbols.durations.spellings
    known += [spelling for namespace in namespaces for spelling in namespace.spellings]
    line, start = name.place.line_text.casefold(), name.place.column - 1
    for spelling in (*symbols.fighters.spellings, *symbols.entries.spellings):
        at = line.find(spelling.casefold(), max(0, start - len(spelling)))
        if 0 <= at <= start and at + len(spelling) >= start + name.place.length and len(spelling) > len(name.text):
            return Mistake("name-needs-quotes", name.place, name=spelling)
    if symbols.functions.get(name.key):
        return Mistake("arguments-missing", name.place, name=name.text)
    if local := in_another_case(name.key, {key: key for key in scope.names}):
        return Mistake("unknown-name", name.place, phrase("never-declined", name=local), name=name.text)
    if vocabulary("words").get(name.key) in ("actor", "target", "owner"):
        return Mistake("unknown-name", name.place, phrase("nobody-here"), name=name.text)
    if outlines := _phrases_like(checker, name):
        return checker.unknown("unknown-name", name, known, phrase("phrases-are", outlines=outlines))
    error = checker.unknown("unknown-name", name, known, *[phrase("habit-yes-no")] * (name.key in ("true", "false")))
    if "-" in name.text and isinstance(error, Mistake):
        return Mistake("unknown-name", name.place, *error.diagnostic.hints, phrase("space-the-minus"), name=name.text)
    return error
