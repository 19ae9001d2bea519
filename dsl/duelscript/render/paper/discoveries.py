"""The entries that players must find in play, and so are not told of in their rulebook."""

import re

from duelscript.model.sheets import FOUND
from duelscript.model.system import Entry, Kind, System
from duelscript.model.types import EntryOf
from duelscript.render.paper.descriptions import item_of
from duelscript.syntax.lexer import key_of


def hidden_kinds(system: System) -> set[Kind]:
    """Those that fighters hold in a secret trait, or in private ones and no other."""
    held: dict[str, set[Kind]] = {"secret": set(), "private": set(), "public": set()}
    for trait in system.traits.values():
        if isinstance(item := item_of(trait.type), EntryOf) and not trait.internal and trait.visibility in held:
            held[trait.visibility].update(item.concrete)
    return held["secret"] | (held["private"] - held["public"])


class Discoveries:
    """Nothing is hidden from the master. With `among`, no other entries are."""

    def __init__(self, system: System, *, for_master: bool, among: set[Entry] | None = None) -> None:
        self.kinds = set() if for_master else hidden_kinds(system)
        found = (one for one in system.entries if one.kind in self.kinds or FOUND in one.remarks)
        self.entries: set[Entry] = set() if for_master else {one for one in found if among is None or one in among}
        shown = [one.label for one in system.entries if one not in self.entries]
        shown += [label for choice in system.choices.values() for label in choice.values.values()]
        taken = {key for label in shown for key in label.keys}
        names = {name for one in self.entries for name in one.label.names if key_of(name) not in taken}
        self._names, self._keys = _any_of(names), _any_of(set(map(key_of, names)))

    def are_named_in(self, *texts: str) -> bool:
        return any(self._keys.search(key_of(text)) for text in texts)

    def masked(self, text: str, mask: str) -> str:
        return self._names.sub(lambda _: mask, text)


def _any_of(names: set[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)")
