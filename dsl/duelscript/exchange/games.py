"""Exports a loaded game as data, gives its JSON Schemas, and validates it against them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from duelscript.api.game import Game
from duelscript.api.loading import AnyPath, compiled_of, load, loads
from duelscript.checker.folders import real
from duelscript.diagnostics import Diagnostic, DuelscriptError, Report, error_boundary
from duelscript.exchange.drafts import kind_named
from duelscript.exchange.records import Exporter
from duelscript.exchange.schemas import fighter_schema, kind_schema, system_schema
from duelscript.exchange.validating import CommunitySchema, validate_by_own_schemas
from duelscript.i18n.languages import languages
from duelscript.loading.uses import SUFFIXES, Location, read_source


def is_a_path(system: str) -> bool:
    return Path(system).suffix.casefold() in SUFFIXES or Path(system).is_file()


def names_in(system: str) -> list[str]:
    return [" ".join(name.split()) for name in system.split(",")]


def load_system(system: str, plugins: Iterable[AnyPath] = ()) -> Game:
    """A system by its name, as it stands after `use`, or a file. Commas part several names."""
    if is_a_path(system):
        return load(system, plugins=plugins)
    return loads("\n".join(f"use {name}" for name in names_in(system)), path="<system>", plugins=plugins)


def schema(game: Game, kind: str | None = None) -> dict[str, Any]:
    """The JSON Schema of a kind or of a `fighter`; with none, of the whole export."""
    compiled = compiled_of(game)
    if kind is None:
        return system_schema(compiled.system)
    with error_boundary():
        found = kind_named(compiled, kind, None)
    return kind_schema(compiled.system, found) if found else fighter_schema(compiled.system)


def export(game: Game, *, everything: bool = False) -> dict[str, Any]:
    """The entries, fighters and tactics of the users' files; with `everything`, the system's too."""
    return Exporter(compiled_of(game), everything=everything).document()


@error_boundary()
def workbook(game: Game, lang: str, *, everything: bool = False) -> bytes:
    """The same as an `.xlsx` file, in that language."""
    from duelscript.exchange.to_workbook import workbook_of

    return workbook_of(compiled_of(game), languages()[lang], everything=everything)


@error_boundary()
def community_schema(path: AnyPath) -> CommunitySchema:
    return CommunitySchema(read_source(Location(Path(path), str(path))))


def validate(game: Game, schemas: Iterable[CommunitySchema] = ()) -> tuple[Diagnostic, ...]:
    """Validates each entry and fighter against its kind's schema, and the users' against the community's schemas."""
    compiled, report = compiled_of(game), Report()
    exporter = Exporter(compiled, everything=True)
    validate_by_own_schemas(compiled.system, chain(exporter.entries(), exporter.fighters()), report)
    for one in schemas:
        one.validate(compiled, report)
    return tuple(report.diagnostics)


def check_through(
    user: str, used: str, options: Mapping[str, str], plugins: Iterable[AnyPath], schemas: Iterable[CommunitySchema]
) -> tuple[str | None, Sequence[Diagnostic]]:
    """The language and the diagnostics of a file that names no system, found by loading one that uses it.

    `user` is the file that has the `use` line. Its own errors are given only if they may have cut the check short.
    """
    try:
        game = load(user, options=options, plugins=plugins)
        language, found, failed = game.language, (*game.warnings, *validate(game, schemas)), False
    except DuelscriptError as error:
        language, found, failed = error.language, error.diagnostics, True
    own = [one for one in found if one.place and real(one.place.source.name) == real(used)]
    return language, found if failed and not any(one.severity == "error" for one in own) else own
