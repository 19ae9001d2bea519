"""Imports exported JSON, a spreadsheet or a pasted list as the checked text of a `.rules` file."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from duelscript.api.loading import AnyPath, compiled_of, loads
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, Span, phrase
from duelscript.exchange.drafts import ImportedText, kind_named
from duelscript.exchange.from_csv import write_spreadsheet
from duelscript.exchange.from_json import read_export, write_export
from duelscript.exchange.from_list import write_list
from duelscript.exchange.games import is_a_path, load_system, names_in
from duelscript.exchange.list_layout import MARKUP
from duelscript.exchange.spreadsheets import Spreadsheet, read_spreadsheet
from duelscript.exchange.writing import as_typed
from duelscript.i18n.folding import script_of
from duelscript.i18n.languages import ENGLISH, Language, languages, vocabulary
from duelscript.model.labels import Label
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.lexer import in_quotes, key_of

# Indented JSON is about ten times as long as the text that it was exported from.
IMPORT_BYTES = 100 * 1024 * 1024
_DRAFT = "<import>"
_SAMPLE_LINES, _SAMPLE_LETTERS = 50, 5_000  # How much of the data is read to guess its language.
_UNDECLARED = ("unknown-entry", "unknown-tactic")


class Imported(NamedTuple):
    text: str
    language: str
    warnings: tuple[Diagnostic, ...]
    report: tuple[str, ...] = ()  # What was read in a pasted list, line by line.


def import_data(
    data: bytes,
    name: str,
    system: str | None = None,
    kind: str | None = None,
    lang: str | None = None,
    plugins: Iterable[AnyPath] = (),
    *,
    ignore: Sequence[str] = (),
    folder: Path | None = None,
    like: str | None = None,
) -> Imported:
    """Exported JSON or a spreadsheet's CSV as the text of a `.rules` file, which has been checked.

    `name` is what messages call the data. `system` may be left out for JSON, which names its own.
    `ignore` has the headings of columns to leave out. `folder` is where the text will be kept, if not in this one.
    """
    report, plugins, guessed = Report(), tuple(plugins), None
    try:
        source = source_from_bytes(name, data, IMPORT_BYTES)
        guessed = language_by_script(" ".join(source.lines[:_SAMPLE_LINES])[:_SAMPLE_LETTERS])
        if _is_a_list(source, ignore):
            return _import_list(source, system, kind, like, lang or guessed or ENGLISH, plugins, folder)
        parsed = read_export(source) if is_json(source) else read_spreadsheet(source, ignore)
        own = parsed.language.code if isinstance(parsed, Spreadsheet) else str(parsed.get("language"))
        lang = lang or (own if own in languages() else ENGLISH)
        if like is not None:
            raise Mistake("like-needs-a-list", Span(source))
        if ignore and not isinstance(parsed, Spreadsheet):
            raise Mistake("no-such-column", Span(source), name=ignore[0])
        system = system or (None if isinstance(parsed, Spreadsheet) else parsed.get("system"))
        if not system:
            raise Mistake("system-not-given", Span(source))
        draft = _draft(system, languages()[lang], plugins, report)
        if kind is not None:
            kind_named(draft.compiled, kind, None)
        if isinstance(parsed, Spreadsheet):
            write_spreadsheet(draft, parsed, kind)
        else:
            write_export(draft, parsed, kind)
    except Mistake as mistake:
        raise DuelscriptError([mistake.diagnostic], lang or guessed) from None
    return _finished(draft, system, lang, plugins, folder)


def import_pasted(text: str, system: str, *, like: str | None = None, lang: str | None = None) -> Imported:
    """A list as forums write it. `like` names the entry whose table goes to those that have none."""
    return import_data(text.encode(), "<pasted>", system, lang=lang, like=like)


def _is_a_list(source: Source, ignore: Sequence[str]) -> bool:
    if ignore or is_json(source) or Path(source.name).suffix.casefold() in (".csv", ".tsv"):
        return False
    try:
        read_spreadsheet(source)
    except Mistake as mistake:
        return mistake.diagnostic.code == "no-header"
    return False


def _import_list(
    source: Source,
    system: str | None,
    kind: str | None,
    like: str | None,
    lang: str,
    plugins: Iterable[AnyPath],
    folder: Path | None,
) -> Imported:
    if not system:
        raise Mistake("system-not-given", Span(source))
    draft = _draft(system, languages()[lang], plugins, Report())
    try:
        report = write_list(draft, source, kind, like)
    except Mistake as mistake:  # The warnings so far may show its cause.
        raise DuelscriptError([*draft.report.diagnostics, mistake.diagnostic], lang) from None
    imported = _finished(draft, system, lang, plugins, folder)
    return imported._replace(warnings=(*draft.report.diagnostics, *imported.warnings), report=tuple(report))


def _finished(draft: ImportedText, system: str, lang: str, plugins: Iterable[AnyPath], folder: Path | None) -> Imported:
    warnings = _checked(draft, lang, plugins)
    if folder and is_a_path(system) and not Path(system).is_absolute():
        draft.use(_quoted_path(_seen_from(folder, Path(system))))
    return Imported(draft.text, lang, warnings)


def language_by_script(*texts: str) -> str | None:
    """The language of the first text that is not in Latin script, since Latin names are common in any language."""
    codes = {one.script: code for code, one in reversed(list(languages().items()))}
    return next((code for text in texts if (code := codes.get(script_of(text), ENGLISH)) != ENGLISH), None)


def _seen_from(folder: Path, path: Path) -> Path:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # They are on different drives.
        return path.resolve()


def _quoted_path(path: Path) -> str:
    return in_quotes(path.as_posix())


def is_json(source: Source) -> bool:
    start = next((line.lstrip() for line in source.lines if line.strip()), "")
    suffix = Path(source.name).suffix.casefold()
    opens = start.startswith(("{", "[")) and not MARKUP.match(start)
    return suffix == ".json" or (suffix not in (".csv", ".tsv") and opens)


def _draft(system: str, language: Language, plugins: Iterable[AnyPath], report: Report) -> ImportedText:
    compiled = compiled_of(load_system(system, plugins))
    if is_a_path(system):
        return ImportedText(compiled, language, [_quoted_path(Path(system))], report)
    uses = [_in_language(name, compiled.system.label, language) for name in names_in(system)]
    return ImportedText(compiled, language, uses, report)


def _in_language(typed: str, label: Label | None, language: Language) -> str:
    """What stands after a `use` that has loaded."""
    name, _, part = as_typed(typed).partition(".")
    own = label.word(language) if label and name in label.names else name
    known = vocabulary("parts").get(key_of(part))
    return f"{own}.{language.write('parts', known)}" if known else own


def _checked(draft: ImportedText, lang: str, plugins: Iterable[AnyPath]) -> tuple[Diagnostic, ...]:
    """Gives the warnings. A draft that lacks a cell is not loaded, since the gap would only bring more errors."""
    if draft.report.errors:
        raise DuelscriptError(draft.report.diagnostics, lang)
    try:
        game = loads(draft.text, path=_DRAFT, plugins=plugins)
    except DuelscriptError as error:
        raise DuelscriptError(draft.traced(map(_with_advice, error.diagnostics), _DRAFT), lang) from None
    return tuple(draft.traced(game.warnings, _DRAFT))


def _with_advice(found: Diagnostic) -> Diagnostic:
    if found.code not in _UNDECLARED or any(hint.key == "repeat-the-name" for hint in found.hints):
        return found
    return replace(found, hints=(*found.hints, phrase("declare-it-yourself")))
