"""Writes the files that a master starts from: a system's own `new/LANGUAGE/` folder, or else plain ones."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from duelscript.api.loading import AnyPath, loads
from duelscript.diagnostics import DuelscriptError, Mistake, Report, Source, Span
from duelscript.diagnostics.suggesting import suggestions
from duelscript.fightfile.messages import words
from duelscript.i18n.folding import script_of
from duelscript.i18n.languages import ENGLISH, Language, languages
from duelscript.model.system import Trait
from duelscript.model.types import Choice, Number, Primitive
from duelscript.plugins.additions import System
from duelscript.plugins.loader import PluginLoader
from duelscript.syntax.ast.story import Fight
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.files import read_file
from duelscript.syntax.lexer import key_of

_USUAL_NUMBER = 10
_NAMES_A_COMMAND = re.compile(r"\s*(#|//).*`duelscript ")


def language_of_name(name: str) -> str | None:
    """The language that a name's script points to, unless that is English, which everyone types."""
    found = next((code for code, language in languages().items() if language.script == script_of(name)), None)
    return None if found == ENGLISH else found


def write_starter(name: str, folder: Path, lang: str, plugins: Iterable[AnyPath] = ()) -> list[Path]:
    """Writes all of the files or none, and gives their paths."""
    plugins = tuple(plugins)
    try:
        return _create(folder, _files(system_named(name, plugins), lang, plugins))
    except Mistake as mistake:
        raise DuelscriptError([mistake.diagnostic]) from None


def unplayed_starter(system: System, lang: str, plugins: Iterable[AnyPath] = ()) -> dict[str, bytes]:
    """The same files for those who have no terminal: no comment names a command, and the fight has not begun."""
    return {name: _unplayed(name, data) for name, data in _files(system, lang, tuple(plugins)).items()}


def _unplayed(name: str, data: bytes) -> bytes:
    source = source_from_bytes(name, data)
    lines, items = source.lines, read_file(source, Report()).items
    if items and isinstance(items[-1].form, Fight):
        lines = (*lines[: items[-1].place.line], "")
    return "\n".join(line for line in lines if not _NAMES_A_COMMAND.match(line)).lstrip("\n").encode()


def _files(system: System, lang: str, plugins: tuple[AnyPath, ...]) -> dict[str, bytes]:
    return _own_files(system, lang) or _plain_files(system, languages()[lang], plugins)


def system_named(name: str, plugins: Iterable[AnyPath]) -> System:
    report = Report()
    loader = PluginLoader(map(Path, plugins), report)
    if report.errors:
        raise DuelscriptError(report.diagnostics)
    system = loader.system(key_of(name), Span(Source("SYSTEM", (name,)), length=len(name)))
    if system is None:
        known = loader.system_names()
        raise Mistake("no-system-to-start", None, *suggestions(name, known), name=name, known=known)
    return system


def _own_files(system: System, lang: str) -> dict[str, bytes]:
    folder = Path(system.folder) / "new" / lang
    found = sorted(folder.glob("*.rules")) + sorted(folder.glob("*.fight"))
    return {path.name: path.read_bytes() for path in found}


def _plain_files(system: System, language: Language, plugins: tuple[AnyPath, ...]) -> dict[str, bytes]:
    """Two fighters with what the system requires of them. If it wants more, they are left as comments to fill in."""
    rules = words("plain-rules", language.code, system=language.pick(system.names))
    game = loads(rules, path="house.rules", plugins=plugins)._compiled.system
    sheet = "".join(
        f"    {trait.label.word(language)}: {_some_value(trait, language)}\n"
        for trait in game.traits.values()
        if trait.required
    )
    story = words("plain-story", language.code, sheet=f":\n{sheet}" if sheet else "\n")
    if not _works(rules + story, plugins):
        story = "".join(f"# {line}" if line.strip() else line for line in story.splitlines(keepends=True))
    return {"house.rules": rules.encode(), "duel.fight": (words("plain-fight", language.code) + story).encode()}


def _works(text: str, plugins: tuple[AnyPath, ...]) -> bool:
    try:
        loads(text, path="duel.fight", plugins=plugins).run("trial")
    except DuelscriptError:
        return False
    return True


def _some_value(trait: Trait, language: Language) -> str:
    match trait.type:
        case Number(lowest, highest):
            number = _USUAL_NUMBER if lowest is None else max(lowest, _USUAL_NUMBER)
            return str(number if highest is None else min(number, highest))
        case Choice(values=values):
            return next(iter(values.values())).word(language)
    return language.write("words", "no") if trait.type is Primitive.FLAG else "…"


def _create(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    written: list[Path] = []
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            with (path := folder / name).open("xb") as stream:
                written.append(path)
                stream.write(data)
    except OSError as error:
        for ours in written:
            with suppress(OSError):
                ours.unlink()
        if isinstance(error, FileExistsError):
            raise Mistake("already-there", name=path) from None
        raise Mistake("file-unwritable", name=path, cause=error.strerror or error) from None
    return written
