"""The checker's working state, and the scope of one line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from duelscript.checker.entries.dice import dice_from_text
from duelscript.checker.hints.guessing import guesses
from duelscript.checker.symbols import Declared, Namespace, SymbolTable, without_duplicates
from duelscript.diagnostics import AlreadyReported, Mistake, Report, Span, phrase
from duelscript.diagnostics.suggesting import MOST_GUESSED
from duelscript.dice import Dice
from duelscript.dice.reach import shared_totals
from duelscript.i18n.phrasebook import Sentence
from duelscript.loading.uses import Loaded
from duelscript.model.ir import Clause, Local, Routine, Tree, Typed, Variable
from duelscript.model.labels import Label, built_in
from duelscript.model.phrases import Phrasing
from duelscript.model.system import Entry, Fighter, System
from duelscript.model.types import EntryOf, Type
from duelscript.plugins.registry import PluginRegistry
from duelscript.syntax.ast.declarations import F, Item
from duelscript.syntax.ast.names import Name, Names

T = TypeVar("T")

_LONGEST_EXCUSED = 8


def _word_runs(key: str) -> Iterator[str]:
    """Every run of consecutive words that could be a name."""
    words = key.split(" ")[: 4 * _LONGEST_EXCUSED]
    for start in range(len(words)):
        for length in range(1, _LONGEST_EXCUSED + 1):
            yield " ".join(words[start : start + length])


class Checker:
    """The working state of one check: of a set of files, or of one more line. It fills in `system` and `symbols`."""

    def __init__(self, system: System, symbols: SymbolTable, report: Report) -> None:
        self.system = system
        self.symbols = symbols
        self.report = report
        self.unchecked: dict[Routine, Callable[[], None]] = {}  # Checks the body of each routine that is still unread.
        self.inferring: set[Routine] = set()  # Routines whose result type must be inferred from their body.
        self.must_be_pure: list[tuple[Tree | Sequence[Tree], Span]] = []
        self.known_dice: dict[str, Dice] = {}
        self.totals_of = shared_totals()
        self.depth = 0  # Of the expression being checked.
        self.damaged: set[Entry | Fighter] = set()  # Their sheets have errors, so their constraints are not tested.
        self.line_up: Sequence[int] = ()  # The fighters of the fight whose lines are being read.
        self.lenient = False  # Whether a name in an expression or a value may be cut short, or in another case.
        self.respelt: dict[Span, Label] = {}  # The names that were, with what they name.
        self.phrasings: dict[int, Sequence[Phrasing]] = {}  # Those that have been read, by their action's index.
        self._locals_used = symbols.locals_used
        self._broken: set[str] = set()  # Names whose declaration failed. Their uses are not reported again.
        for file in self.loaded.files:
            for line in (*file.unread, *file.doubtful):
                self.excuse(line)

    @classmethod
    def of_files(cls, loaded: Loaded, registry: PluginRegistry, report: Report) -> "Checker":
        return cls(System(lru_cache(partial(dice_from_text, registry.notation))), SymbolTable(loaded, registry), report)

    @property
    def loaded(self) -> Loaded:
        return self.symbols.loaded

    @property
    def registry(self) -> PluginRegistry:
        return self.symbols.registry

    def aside(self) -> "Checker":
        """A checker of the same game, whose mistakes nobody sees."""
        return Checker(self.system, self.symbols, Report())

    def leniently(self, attempt: Callable[[], T]) -> T:
        """Reads by the declared names, and only if that fails by their other forms too."""
        try:
            return attempt()
        except Mistake:
            self.lenient = True
            return attempt()
        finally:
            self.lenient = False

    def final_symbols(self) -> SymbolTable:
        """The symbol table from which a later check can go on."""
        return replace(self.symbols, locals_used=self._locals_used)

    def new_slot(self, *, of_fighter: bool = True) -> int:
        """The offset of one more slot in each fighter's state, or in the fight's."""
        system = self.system
        if of_fighter:
            self.system = replace(system, fighter_slots=system.fighter_slots + 1)
            return system.fighter_slots
        self.system = replace(system, fight_slots=system.fight_slots + 1)
        return system.fight_slots

    def declared(self, sort: type[F]) -> list[Declared[F]]:
        """The named declarations of one sort, in the order loaded."""
        items: Sequence[Any] = self.loaded.items(sort)
        return [self.declaration(item, item.form.names) for item in items]

    def renamed(self, declarations: Iterable[Declared[T]]) -> list[Declared[T]]:
        """Entries, fighters or tactics without duplicates. For these a replacement brings its own first name."""
        kept = without_duplicates(declarations, self.report, renames=True)
        self.symbols.replaced.update({one.place: one.replaced for one in kept if one.replaced})
        return kept

    def declaration(self, item: Item[Any], names: Names) -> Declared[Any]:
        return Declared(names, item.form, item.place, item.replaces, item.place.source in self.loaded.starters)

    @contextmanager
    def declaring(self, names: Names) -> Iterator[None]:
        """Reports a mistake raised in the block, and then suppresses errors about later uses of those names."""
        done = False
        with self.report:
            yield
            done = True
        if not done:
            self._broken.update(name.key for name in names)

    @contextmanager
    def excusing(self, names: Iterable[Name]) -> Iterator[None]:
        """Suppresses errors about those names in the block."""
        before = self._broken
        if keys := {name.key for name in names}:
            self._broken = before | keys
        try:
            yield
        finally:
            self._broken = before

    def excuse(self, key: str) -> None:
        """Suppresses errors about any name that may stand in a line whose error has been reported."""
        self._broken.update(_word_runs(key))

    def unknown(
        self, code: str, name: Name, known: Iterable[str], *otherwise: Sentence, **values: object
    ) -> Mistake | AlreadyReported:
        """The error for an unknown name, with a guess at what was meant. With no guess, the hints are `otherwise`."""
        if name.key in self._broken:
            return AlreadyReported()
        hints = guesses(code, name, known) if self.report.errors < MOST_GUESSED else ()
        return Mistake(code, name.place, *(hints or otherwise), name=name.text, **values)

    def unknown_entry(self, name: Name, type_: EntryOf) -> Mistake | AlreadyReported:
        """An entry that needs nothing but its name is most likely just not declared yet."""
        kinds = type_.concrete
        spelt = (one for entry in self.system.entries if entry.kind in kinds for one in entry.label.names)
        bare = len(kinds) == 1 and len(kinds[0].fields) == 1
        hints = [phrase("declare-it", kind=kinds[0].label, name=name.place.text)] if bare else []
        return self.unknown("unknown-entry", name, spelt, *hints, kinds=[kind.label for kind in kinds])

    def find(self, namespace: Namespace[T], name: Name, code: str) -> T:
        found = namespace.get(name.key)
        if found is None:
            raise self.unknown(code, name, namespace.spellings)
        return found

    def local(self) -> Local:
        self._locals_used += 1
        return Local(self._locals_used)

    def variable(self, label: Label | str | None, type_: Type) -> Variable:
        """A new variable. A string names one of the language's own words."""
        return Variable(built_in("words", label) if isinstance(label, str) else label, type_, self.local())

    def routine(
        self, role: str, label: Label, place: Span, parameters: Iterable[Variable], gives: Type | None = None
    ) -> Routine:
        routine = Routine(len(self.system.routines), role, label, place, tuple(parameters), gives, self.local())
        self.system.routines.append(routine)
        return routine


@dataclass(eq=False, repr=False)
class Scope:
    """The names visible to a line. `part` is `body`, `before`, `after` or `forbid`. Only a Variable can be set.

    `observed` collects the values that a condition reads, for an `expect` to show. `blame` is the row that a
    failed constraint points at.
    """

    checker: Checker
    routine: Routine
    names: dict[str, Variable | Typed] = field(default_factory=dict)
    clauses: tuple[Clause, ...] = ()
    part: str = "body"
    observed: dict[str, Typed] | None = None
    blame: Local | None = None

    @classmethod
    def of(cls, checker: Checker, routine: Routine, part: str = "body") -> "Scope":
        scope = cls(checker, routine, clauses=routine.clauses if part == "body" else (), part=part)
        for parameter in routine.parameters:
            if parameter.label:
                scope.bind(parameter.label, parameter)
        return scope

    @property
    def is_condition(self) -> bool:
        """A condition only looks at the fight, so it cannot roll."""
        return self.part == "forbid" or self.routine.role in ("condition", "expectation")

    def inner(self) -> "Scope":
        return Scope(self.checker, self.routine, dict(self.names), self.clauses, self.part, self.observed, self.blame)

    def bind(self, label: Label, meaning: Variable | Typed) -> None:
        self.names.update(dict.fromkeys(label.keys, meaning))

    def declare(self, name: Name, type_: Type) -> Variable:
        variable = self.names[name.key] = self.checker.variable(Label((name.text,)), type_)
        return variable

    def get(self, key: str) -> Typed | None:
        found = self.names.get(key)
        return Typed(found.local, found.type) if isinstance(found, Variable) else found
