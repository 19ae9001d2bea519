"""Follows `use` lines, so that each file is read once and stands after the files that it uses."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from duelscript import limits
from duelscript.diagnostics import Mistake, Report, Source, Span
from duelscript.diagnostics.suggesting import suggestions
from duelscript.i18n.languages import spellings_of, vocabulary
from duelscript.i18n.phrasebook import Spelling
from duelscript.loading.tree_cache import cached_file
from duelscript.loading.yielding import without_yielded
from duelscript.plugins.additions import System
from duelscript.plugins.loader import PluginLoader
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.files import read_file

SUFFIXES = (".rules", ".fight")
_STARTER_FILE = "starter.rules"


class Location(NamedTuple):
    """Where a file is, and how messages name it."""

    path: Path
    name: str
    in_system: bool = False


@dataclass(eq=False, repr=False)
class Loaded:
    """`complete` is false if a file is missing, when checking the rest would only bring a cascade of errors."""

    files: list[d.File] = field(default_factory=list)
    starters: set[Source] = field(default_factory=set)
    in_systems: set[Source] = field(default_factory=set)
    paths: dict[Path, str] = field(default_factory=dict)  # Each file's real path, and its name in messages.
    systems: list[System] = field(default_factory=list)
    used_at: dict[Source, Span] = field(default_factory=dict)  # The user's line that brought in each system's file.
    complete: bool = True

    def items(self, sort: type[d.F]) -> Sequence[d.Item[d.F]]:
        """The top-level items whose form is of that class, in the order loaded."""
        return self._items_by_class.get(sort, ())

    @cached_property
    def house_sources(self) -> set[Source]:
        """The files of house rules. A user's own system is the file that declares it, and those loaded before that."""
        files = self.files
        declares = (at for at, file in enumerate(files) if any(isinstance(one.form, d.System) for one in file.items))
        position = next(declares, len(files) - 1)
        later = files[1:] if files[position].source in self.in_systems else files[position + 1 :]
        return {file.source for file in later} - self.in_systems

    @cached_property
    def _items_by_class(self) -> Mapping[type, list[d.Item[Any]]]:
        items: dict[type, list[d.Item[Any]]] = {}
        for file in self.files:
            for item in file.items:
                items.setdefault(type(item.form), []).append(item)
        return items


class _Open(NamedTuple):
    location: Location
    file: d.File
    items: Iterator[d.Item[d.Form]]


def read_source(location: Location, used_at: Span | None = None) -> Source:
    try:
        if not location.path.is_file():
            if location.path.exists():
                raise Mistake("not-a-file", used_at, name=location.name)
            beside = (path.name for path in location.path.parent.glob("*.*") if path.suffix in SUFFIXES)
            raise Mistake(
                "file-not-found", used_at, *suggestions(location.path.name, sorted(beside)), name=location.name
            )
        with location.path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Mistake("file-unreadable", used_at, name=location.name, cause=error.strerror) from None
    return source_from_bytes(location.name, data)


def load_files(
    source: Source,
    path: Path,
    within: Path | None,
    loader: PluginLoader,
    report: Report,
    unsaved: Mapping[Path, Source],
    first: Location | None = None,
) -> Loaded:
    """The prelude, the files that the source uses, and the source. `path` is where it is, or would be.

    `first` is one more file of a system, loaded as if the source began by using it.
    """
    prelude = source_from_bytes("prelude.rules", (files("duelscript.loading") / "prelude.rules").read_bytes())
    loaded = Loaded([cached_file(prelude, report, lasting=True)])
    chain = [_opened(Location(_real(path), source.name), read_file(source, report), loaded)]
    if first:
        chain.append(_opened(first, cached_file(read_source(first), report, lasting=True), loaded))
    while chain:
        item = next(chain[-1].items, None)
        if item is None:
            loaded.files.append(chain.pop().file)
            continue
        try:
            location = _used(item, chain, loader, loaded)
            if location and location.path not in loaded.paths:
                if within and not location.in_system and not _is_inside(location.path, _real(within)):
                    raise Mistake("outside-folder", item.place, name=location.name)
                if len(loaded.paths) >= limits.FILES:
                    raise Mistake("too-many-files", item.place, limit=limits.FILES)
                used = unsaved.get(location.path) or read_source(location, item.place)
                file = cached_file(used, report, lasting=location.in_system)
                if location.in_system:
                    loaded.used_at[file.source] = loaded.used_at.get(item.place.source, item.place)
                chain.append(_opened(location, file, loaded))
        except Mistake as mistake:
            report.add(mistake.diagnostic)
            loaded.complete = False
    loaded.files = without_yielded(loaded.files, loaded.in_systems)
    return loaded


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def on_disk(typed: str) -> str:
    """The path that a `use` line means. One that the locale cannot encode is looked for in UTF-8."""
    name = typed.replace("\\", "/")
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode(errors="replace"))
    return name


def _is_inside(path: Path, folder: Path) -> bool:
    return path.is_relative_to(folder) and path.suffix.casefold() in SUFFIXES


def _opened(location: Location, file: d.File, loaded: Loaded) -> _Open:
    loaded.paths[location.path] = file.source.name
    if location.in_system:
        loaded.in_systems.add(file.source)
    if location.in_system and location.path.name == _STARTER_FILE:
        loaded.starters.add(file.source)
    if any(vocabulary("keywords").get(line.partition(" ")[0]) == "USE" for line in file.unread):
        loaded.complete = False
    return _Open(location, file, iter(file.items))


def _used(item: d.Item[d.Form], chain: list[_Open], loader: PluginLoader, loaded: Loaded) -> Location | None:
    match item.form:
        case d.UseFile(typed):
            user, relative = chain[-1].location, typed.replace("\\", "/")
            name = Path(os.path.normpath(Path(user.name).parent / relative)).as_posix()
            location = Location(_real(user.path.parent / on_disk(typed)), name, user.in_system)
        case d.UseSystem():
            system = _system(item.form, loader)
            location = location_of_part(system, _part(item.form, system))
            loaded.systems += [system] * (system not in loaded.systems)
        case d.UsePlugin(plugin):
            loader.take(plugin.text, plugin.place)
            return None
        case _:
            return None
    paths = [link.location.path for link in chain]
    if location.path in paths:
        circle = [link.location.name for link in chain[paths.index(location.path) :]]
        raise Mistake("use-cycle", item.place, chain=" → ".join([*circle, circle[0]]))
    return location


def _system(use: d.UseSystem, loader: PluginLoader) -> System:
    system = loader.system(use.name.key, use.name.place)
    if system is None:
        if use.part and use.part.key in ("rules", "fight"):
            raise Mistake("unquoted-file", use.name.place.through(use.part.place))
        hints = suggestions(use.name.text, loader.system_names()) or loader.broken_hints()
        raise Mistake("unknown-system", use.name.place, *hints, name=use.name.text)
    return system


def _part(use: d.UseSystem, system: System) -> str | None:
    if use.part is None:
        return None
    part, parts = vocabulary("parts").get(use.part.key), parts_in(Path(system.folder))
    if part not in parts:
        hints = suggestions(use.part.text, [spelt for one in parts for spelt in spellings_of("parts", one)])
        known = [Spelling("parts", one) for one in parts]
        raise Mistake("unknown-part", use.part.place, *hints, name=use.part.text, parts=known)
    return part


def location_of_part(system: System, part: str | None) -> Location:
    """With no part, that of the whole system."""
    file = f"{part or 'all'}.rules"
    return Location(_real(Path(system.folder) / file), f"{system.names[0]}/{file}", in_system=True)


def parts_in(folder: Path) -> list[str]:
    """What may follow the dot in `use SYSTEM.PART`, for the system in that folder."""
    parts = dict.fromkeys(vocabulary("parts").values())
    return [part for part in parts if part == "core" or (folder / f"{part}.rules").is_file()]
