"""Orders that a system has gained since it was released give way to whatever a user's file calls by the same name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from duelscript.diagnostics import Source
from duelscript.syntax.ast import declarations as d

YIELDING_FILE = "yielding.rules"


def without_yielded(files: Sequence[d.File], yielding: Collection[Source]) -> list[d.File]:
    """Leaves out each such order that another file's declaration would clash with, and its phrasings."""
    others = (item for file in files if file.source not in yielding for item in file.items if not item.replaces)
    taken = {name.key for item in others if isinstance(item.form, d.Routine) for name in item.form.names}
    return [_without(file, taken) if file.source in yielding else file for file in files]


def _without(file: d.File, taken: set[str]) -> d.File:
    gone: set[str] = set()
    for item in file.items:
        if not taken.isdisjoint(keys := _keys(item.form)):
            gone |= keys
    return replace(file, items=tuple(item for item in file.items if gone.isdisjoint(_keys(item.form))))


def _keys(form: d.Form) -> set[str]:
    return {name.key for name in form.names} if isinstance(form, d.Routine | d.ExtendActions) else set()
