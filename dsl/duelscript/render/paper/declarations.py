"""What the loaded files say of their own rules, and which of those are house rules."""

from collections.abc import Iterator
from itertools import takewhile

from duelscript.checker.expressions.messages import description
from duelscript.checker.symbols import label_of
from duelscript.diagnostics import Report, Source, Span
from duelscript.i18n.languages import Language, vocabulary
from duelscript.model.ir import Clause
from duelscript.model.labels import Label
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast.node import Node
from duelscript.syntax.blocks import read_block

Item = d.Item[d.Form]


class Declarations:
    def __init__(self, compiled: CompiledGame) -> None:
        self._clauses, self._house = compiled.symbols.clauses, compiled.loaded.house_sources
        self._items = {_key(item.place): item for file in compiled.loaded.files for item in file.items}
        every = self._items.values()
        self.house = [item for item in every if self.is_house(item.place) or isinstance(item.form, d.Forbid)]
        self._system: dict[tuple[str, str], Item] = {}  # By sort and name: the one that the system itself ends up with.
        self._first: dict[tuple[str, str], Item] = {}
        named = [item for item in self._items.values() if not isinstance(item.form, d.DisableRule)]
        for item in named:
            if not item.replaces:
                self._first |= dict.fromkeys(_names(item), item)
        for item in sorted(named, key=lambda one: one.replaces):
            if not self.is_house(item.place):
                self._system |= dict.fromkeys(_names(self._first_of(item)), item)

    def at(self, place: Span) -> Item | None:
        return self._items.get(_key(place))

    def is_house(self, place: Span) -> bool:
        return place.source in self._house

    def of_the_system(self) -> list[Item]:
        """The system's rules and routines, less those that it has itself replaced."""
        return list({_key(item.place): item for item in self._system.values()}.values())

    def displaced_by(self, item: Item) -> Item | None:
        """What a house rule replaces or switches off in the system."""
        if item.replaces or isinstance(item.form, d.DisableRule):
            return next(filter(None, map(self._system.get, _names(item))), None)
        return None

    def label(self, item: Item) -> Label:
        """With the names of what it replaces or switches off."""
        return label_of(getattr(self._first_of(item).form, "names", ()))

    def _first_of(self, item: Item) -> Item:
        return next(filter(None, map(self._first.get, _names(item))), item)

    def sources_of_traits(self, keys: set[str]) -> set[Source]:
        """The system's files that declare a trait with one of those names."""
        return {
            item.place.source
            for item in self._items.values()
            if isinstance(item.form, d.Traits) and not item.replaces
            if any(name.key in keys for member in item.form.members.members for name in member.names)
        } - self._house

    def cited(self, item: Item) -> list[Clause]:
        names = (name for one in _parts(item) if isinstance(one, s.Citation) for name in one.clauses)
        return list(dict.fromkeys(filter(None, (self._clauses.get(name.key) for name in names))))

    def served_by(self, item: Item) -> list[Clause]:
        """The clauses that it cites, or else those that the system cites where it calls it."""
        if (cited := self.cited(item)) or not isinstance(item.form, d.Routine):
            return cited
        keys, found = self.label(item).keys, []
        for user in self.of_the_system():
            citation = None
            for one in _parts(user):
                citation = one if isinstance(one, s.Citation) else citation
                if citation and isinstance(one, e.Invocation) and one.name.key in keys:
                    found += [self._clauses.get(name.key) for name in citation.clauses]
        return list(dict.fromkeys(filter(None, found)))


def _key(place: Span) -> tuple[str, int, str]:
    """Rules that were checked at an earlier load point into that load's copy of the file."""
    return place.source.name, place.line, place.line_text


def is_later(node: Node) -> bool:
    return isinstance(node, s.Setting) and vocabulary("settings").get(node.name.key) == "later"


def _parts(node: Node) -> Iterator[Node]:
    """All its nodes, with those of a `later` block, which the syntax tree keeps unread."""
    for one in node.walk():
        yield one
        if isinstance(one, s.Setting) and is_later(one) and not one.value:
            for step in read_block(list(one.lines), Report()):
                yield from step.walk()


def _names(item: Item) -> Iterator[tuple[str, str]]:
    match item.form:
        case d.DisableRule(name):
            yield "rule", name.key
        case d.Rule(names):
            yield from (("rule", name.key) for name in names)
        case d.Routine(role, names):
            yield from (("event" if role == "function" else role, name.key) for name in names)


def account_of(item: Item, language: Language) -> str:
    """The declaration's lines in quotes, and the clauses that are written out in it."""
    lines = []
    for step in getattr(item.form, "body", ()):
        match step.form:
            case s.Texts():
                lines.append(step.form)
            case s.Setting(name, value) if vocabulary("settings").get(name.key) == "text":
                lines.append(s.Texts(value))
    stated = [one.texts for one in item.walk() if isinstance(one, s.InlineClause)]
    texts = [description(lines), *(description([one]) for one in stated)]
    return " ".join(text.word(language) for text in texts if text)


def lines_of(place: Span) -> tuple[str, ...]:
    """The declaration that begins there, as it was typed."""
    first, *rest = place.source.lines[place.line - 1 :]
    return (first, *takewhile(lambda line: not line[:1].strip(), rest))
