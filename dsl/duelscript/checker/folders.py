"""Decides which files to check. One that names no system is checked through the files that use it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Source
from duelscript.graphs import reachable
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import vocabulary
from duelscript.loading.uses import SUFFIXES, Location, on_disk, read_source
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.lexer import tokenize
from duelscript.syntax.parser import parse

_FIRST_WORD = re.compile(r"(\s*)(\w+)")


class Visit(NamedTuple):
    """A file to load. If `sake` is set, it is loaded only to check that file, which it uses."""

    path: str
    sake: str | None = None


class _Uses(NamedTuple):
    files: tuple[Path, ...]
    has_system: bool


def visits(paths: Sequence[str]) -> list[Visit]:
    """The files that, with all that they use, cover those paths."""
    uses = cache(_uses)

    @cache
    def reach(path: str) -> set[Path]:
        return reachable([real(path)], lambda file: uses(file).files)

    def has_system(path: str) -> bool:
        return any(uses(file).has_system for file in reach(path))

    found = [Visit(path) for path in paths if has_system(path)]
    covered = {file for visit in found for file in reach(visit.path)}
    # Files that use the most others come first, so that those others need no visit of their own.
    for path in sorted(paths, key=lambda path: -len(reach(path))):
        if real(path) not in covered:
            users = (other for other in _beside(path) if real(path) in reach(other) and has_system(other))
            user = next(users, None)
            found.append(Visit(user, path) if user else Visit(path))
            covered |= {real(path)} if user else reach(path)
    order = {path: position for position, path in enumerate(paths)}
    return sorted(found, key=lambda visit: order[visit.sake or visit.path])


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _beside(path: str) -> Iterable[str]:
    with suppress(OSError):
        if Path(path).is_file():
            return sorted(str(other) for other in Path(path).parent.iterdir() if other.suffix.casefold() in SUFFIXES)
    return ()


def _uses(path: Path) -> _Uses:
    """A file that cannot be read uses nothing; loading it will say why."""
    try:
        forms = list(heads(read_source(Location(path, str(path)))))
    except Mistake:
        forms = []
    files = (real(path.parent / on_disk(form.path)) for form in forms if isinstance(form, d.UseFile))
    return _Uses(tuple(files), any(isinstance(form, d.UseSystem | d.System) for form in forms))


def heads(source: Source) -> Iterator[object]:
    """The `use` and `system` lines, without the cost of parsing the rest."""
    margin = None
    for number, text in enumerate(source.lines, 1):
        if start := _FIRST_WORD.match(text):
            margin = len(start[1]) if margin is None else min(margin, len(start[1]))
            if len(start[1]) == margin and vocabulary("keywords").get(fold(start[2])) in ("USE", "SYSTEM"):
                tokens = tokenize(source, number)
                with suppress(Mistake):
                    yield parse("top", tokens[:-1] if tokens[-1].text in (".", ";") else tokens)
