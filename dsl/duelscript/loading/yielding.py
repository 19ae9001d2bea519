"""Names that a system has gained since it was released give way to the same names in a user's files."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from duelscript.diagnostics import Source
from duelscript.syntax.ast import declarations as d

_YIELDING_FILE = "yielding.rules"

_Key = tuple[type, str]  # A sort of declaration, and the key of a name.


def without_yielded(files: Sequence[d.File], in_systems: Collection[Source]) -> list[d.File]:
    """Leaves out what would clash: the orders and rules of a system's yielding files, and its clauses' other names."""
    yielding = {source for source in in_systems if Path(source.name).name == _YIELDING_FILE}
    taken = _declared(file for file in files if file.source not in yielding)
    files = [_without_items(file, taken) if file.source in yielding else file for file in files]
    own = {key for sort, key in _declared(file for file in files if file.source not in in_systems) if sort is d.Clause}
    return [
        replace(file, items=tuple(_without_aliases(item, own) for item in file.items))
        if own and file.source in in_systems
        else file
        for file in files
    ]


def _declared(files: Iterable[d.File]) -> set[_Key]:
    items = (item for file in files for item in file.items if not item.replaces)
    return {key for item in items if not isinstance(item.form, d.ExtendActions) for key in _keys(item.form)}


def _without_items(file: d.File, taken: set[_Key]) -> d.File:
    """An order takes its phrasings with it."""
    gone = {key for item in file.items if not taken.isdisjoint(keys := _keys(item.form)) for key in keys}
    return replace(file, items=tuple(item for item in file.items if gone.isdisjoint(_keys(item.form))))


def _without_aliases(item: d.Item[Any], taken: set[str]) -> d.Item[Any]:
    if not isinstance(item.form, d.Clause):
        return item
    first, *others = item.form.names
    return replace(item, form=replace(item.form, names=(first, *(one for one in others if one.key not in taken))))


def _keys(form: d.Form) -> set[_Key]:
    if not isinstance(form, d.Routine | d.ExtendActions | d.Rule | d.Clause):
        return set()
    return {(d.Routine if isinstance(form, d.ExtendActions) else type(form), name.key) for name in form.names}
