"""The symbol table, and the rule for names that are declared twice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from duelscript.diagnostics import Report, Span
from duelscript.diagnostics.suggesting import MOST_GUESSED, suggestions
from duelscript.loading.uses import Loaded
from duelscript.model.ir import Clause, Routine, Typed
from duelscript.model.labels import Label
from duelscript.model.phrases import Phrase
from duelscript.model.system import Action, Effect, Entry, Kind, Option, Question, Status, Trait
from duelscript.model.types import Duration, Type
from duelscript.plugins.additions import Resolution
from duelscript.plugins.registry import PluginRegistry
from duelscript.syntax.ast.names import Names
from duelscript.syntax.ast.statements import Setting
from duelscript.syntax.lexer import Token, key_of_tokens

T = TypeVar("T")


class Namespace(Generic[T]):
    """The declared things of one sort, by name. Several may share a name; they are kept in the order added."""

    def __init__(self) -> None:
        self._found: dict[str, list[T]] = {}
        self._longest: dict[str, int] = {}  # For each first word, the most words in a name.
        self.spellings: list[str] = []

    def add(self, label: Label, thing: T) -> None:
        self.spellings += label.names
        for key in label.keys:
            self._found.setdefault(key, []).append(thing)
            first = key.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 0), key.count(" ") + 1)

    def all(self, key: str) -> Sequence[T]:
        return self._found.get(key, ())

    def get(self, key: str) -> T | None:
        found = self._found.get(key)
        return found[0] if found else None

    def starting(self, tokens: Sequence[Token]) -> Iterator[tuple[int, Sequence[T]]]:
        """The things whose name the tokens begin with, longest first, each with the number of tokens in it."""
        first = key_of_tokens(tokens[:1])
        for length in range(min(len(tokens), self._longest.get(first.partition(" ")[0], 0)), 0, -1):
            if found := self._found.get(key_of_tokens(tokens[:length]) if length > 1 else first):
                yield length, found


class Message(NamedTuple):
    """Quoted texts, each with the code of its language, or "" if none is given."""

    name: str | None
    versions: tuple[tuple[str, Token], ...]


class Contest(NamedTuple):
    """A function that a plugin adds, with the types of its parameters and result."""

    plugin: str
    resolution: Resolution
    types: tuple[Type, ...]
    gives: Type


@dataclass(frozen=True, eq=False, repr=False)
class SymbolTable:
    """What the names in a game mean, and the files and plugins that declared them.

    `replaced` maps the place of an entry, fighter or tactic that begins with `replace` to that of the one it replaces.
    `locals_used` counts the IR's locals, whose numbers are unique in a game.
    """

    loaded: Loaded
    registry: PluginRegistry
    types: Namespace[Type] = field(default_factory=Namespace)
    kinds: Namespace[Kind] = field(default_factory=Namespace)
    options: Namespace[Option] = field(default_factory=Namespace)
    choice_values: Namespace[Typed] = field(default_factory=Namespace)
    traits: Namespace[Trait] = field(default_factory=Namespace)
    fight_traits: Namespace[Trait] = field(default_factory=Namespace)
    modifiers: Namespace[Routine] = field(default_factory=Namespace)
    statuses: Namespace[Status] = field(default_factory=Namespace)
    durations: Namespace[Duration] = field(default_factory=Namespace)
    questions: Namespace[Question] = field(default_factory=Namespace)
    functions: Namespace[Routine] = field(default_factory=Namespace)
    contests: Namespace[Contest] = field(default_factory=Namespace)
    effects: Namespace[Effect] = field(default_factory=Namespace)
    actions: Namespace[Action] = field(default_factory=Namespace)
    messages: Namespace[Message] = field(default_factory=Namespace)
    clauses: Namespace[Clause] = field(default_factory=Namespace)
    entries: Namespace[Entry] = field(default_factory=Namespace)
    fighters: Namespace[int] = field(default_factory=Namespace)
    tactics: Namespace[str] = field(default_factory=Namespace)
    outright_bans: list[tuple[Action, object]] = field(default_factory=list)  # Each with its argument, or ANY.
    effect_phrases: dict[str, list[tuple[Effect, Phrase]]] = field(default_factory=dict)  # By first word, or "".
    # The bundled systems' `extend effect` phrases. They are read into `spare_phrases` only when a row needs them.
    spare_settings: list[tuple[Effect, Setting]] = field(default_factory=list)
    spare_phrases: dict[str, list[tuple[Effect, Phrase]]] = field(default_factory=dict)
    function_phrases: list[tuple[Routine, Phrase]] = field(default_factory=list)
    variants: dict[Label, Label] = field(default_factory=dict)  # From a move to the one that it counts as.
    replaced: dict[Span, Span] = field(default_factory=dict)
    locals_used: int = 0


@dataclass
class Declared(Generic[T]):
    """A declaration. Names clash only within one `space`. `aliases` find it too, but are never shown."""

    names: Names
    form: T
    place: Span
    replaces: bool = False
    starter: bool = False
    space: object = None
    aliases: Names = ()
    replaced: Span | None = None

    @cached_property
    def label(self) -> Label:
        return label_of(self.names)

    @property
    def lookup(self) -> Label:
        return label_of(self.names + self.aliases) if self.aliases else self.label


def label_of(names: Names) -> Label:
    return Label.of((name.text, name.language) for name in names)


def without_duplicates(
    declarations: Iterable[Declared[T]], report: Report, *, renames: bool = False
) -> list[Declared[T]]:
    """One declaration for each name, in order. A replacement takes the position of the one that it replaces.

    It also keeps that one's first name, unless `renames` is set.
    """
    kept: dict[int, Declared[T]] = {}
    taken: dict[tuple[object, str], int] = {}
    for position, new in sorted(enumerate(declarations), key=lambda pair: (pair[1].replaces, pair[1].starter)):
        clashes = {taken[new.space, name.key]: name for name in reversed(new.names) if (new.space, name.key) in taken}
        if clashes:
            position, name = next(reversed(clashes.items()))
            old = kept[position]
            if new.replaces and len(clashes) == 1:
                names = new.names + old.names if renames else old.names + new.names
                kept[position] = replace(new, names=names, aliases=old.aliases, replaced=old.replaced or old.place)
            else:
                old.aliases += tuple(name for name in new.names if (new.space, name.key) not in taken)
                if new.starter and not old.starter:
                    report.warning("starter-overridden", old.names[0].place, name=name.text)
                else:
                    report.error("declared-twice", name.place, name=name.text, first=old.place)
        else:
            if new.replaces:
                others = kept.values() if report.errors < MOST_GUESSED else ()
                known = [name.text for old in others if old.space == new.space for name in old.names]
                name = new.names[0]
                report.error("nothing-to-replace", name.place, *suggestions(name.text, known), name=name.text)
            kept[position] = new
        for name in new.names:
            taken.setdefault((new.space, name.key), position)
    return [kept[position] for position in sorted(kept)]
