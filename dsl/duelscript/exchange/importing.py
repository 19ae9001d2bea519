"""Imports exported JSON, a workbook, a CSV or a pasted list as the checked text of a `.rules` file."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duelscript.api.loading import AnyPath, compiled_of, loads
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, Span, phrase
from duelscript.exchange.breakage import broken_by
from duelscript.exchange.drafts import ImportedText, kind_named
from duelscript.exchange.from_csv import write_spreadsheet
from duelscript.exchange.from_json import choose_keys, read_export, write_export
from duelscript.exchange.from_list import write_list
from duelscript.exchange.from_workbook import write_workbook
from duelscript.exchange.games import is_a_path, load_system, names_in
from duelscript.exchange.list_layout import MARKUP
from duelscript.exchange.spreadsheets import read_spreadsheet
from duelscript.exchange.updating import Update
from duelscript.exchange.workbooks import SYSTEM, is_a_workbook, read_workbook
from duelscript.exchange.writing import as_typed
from duelscript.i18n.languages import ENGLISH, Language, language_by_script, languages, vocabulary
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
    report: tuple[str, ...] = ()  # What was read in a pasted list or a workbook, and what an update changed.


class Wishes(NamedTuple):
    """How to read the data. `ignore` and `keep` have the headings of columns to leave out, and to put in the notes."""

    kind: str | None = None
    like: str | None = None
    sheets: Sequence[str] = ()
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()


class _Data(NamedTuple):
    """`write` puts it into a draft, and gives a report. `system` is the one that it names itself."""

    place: Span
    language: str
    system: str | None
    write: Callable[[ImportedText], Sequence[str] | None]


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
    keep: Sequence[str] = (),
    sheets: Sequence[str] = (),
) -> Imported:
    """A workbook, a CSV, a pasted list or exported JSON as the text of a `.rules` file, which has been checked.

    `name` is what messages call the data. `system` may be left out for an export, which names its own.
    `folder` is where the text will be kept, if not in this one.
    """
    plugins, read = tuple(plugins), _read(data, name, Wishes(kind, like, sheets, ignore, keep), lang)
    lang, system = lang or read.language, system or read.system
    if not system:
        raise DuelscriptError([Mistake("system-not-given", read.place).diagnostic], lang)
    draft = _draft(system, languages()[lang], plugins, Report())
    report = _write(read, draft, kind)
    warnings = _checked(draft, lang, plugins)
    if folder and is_a_path(system) and not Path(system).is_absolute():
        draft.use(_quoted_path(_seen_from(folder, Path(system))))
    return Imported(draft.text, lang, (*draft.report.diagnostics, *warnings), report)


def update_text(
    data: bytes, name: str, wishes: Wishes, path: Path, text: str, lang: str | None, plugins: Sequence[AnyPath]
) -> Imported:
    """The `text` of the file at `path`, brought up to date. The report tells what changed."""
    load = partial(loads, path=path, plugins=plugins)
    game = load(text)
    own = game.language or lang or ENGLISH
    draft, language = Update(game, languages()[own]), languages()[lang or own]
    report = _write(_read(data, name, wishes, language.code), draft, wishes.kind)
    updated = draft.merged(text, str(path), load)
    changes = [one if isinstance(one, str) else one.word(language) for one in draft.changes()]
    broken = broken_by(path, updated, plugins) if updated != text else ()
    return Imported(updated, language.code, (*draft.report.diagnostics, *broken), (*report, *changes))


def _read(data: bytes, name: str, wishes: Wishes, lang: str | None) -> _Data:
    kind, like, sheets, ignore, keep = wishes
    place, guessed = Span(Source(name)), None
    try:
        if is_a_workbook(name, data):
            book = read_workbook(name, data)
            write = partial(write_workbook, book=book, chosen=sheets, kind=kind, ignored=ignore, kept=keep)
            read = _Data(place, book.language, book.properties.get(SYSTEM), write)
        else:
            source = source_from_bytes(name, data, IMPORT_BYTES)
            place, guessed = Span(source), language_by_script(" ".join(source.lines[:_SAMPLE_LINES])[:_SAMPLE_LETTERS])
            if sheets:
                raise Mistake("sheet-needs-a-workbook", place)
            if _is_a_list(source, [*ignore, *keep]):
                return _Data(place, guessed or ENGLISH, None, lambda draft: write_list(draft, source, kind, like))
            read = _read_json(source, wishes) if is_json(source) else _read_csv(source, wishes)
        guessed = read.language
        if like is not None:
            raise Mistake("like-needs-a-list", place)
    except Mistake as mistake:
        raise DuelscriptError([mistake.diagnostic], lang or guessed) from None
    return read


def _read_json(source: Source, wishes: Wishes) -> _Data:
    export = read_export(source)
    choose_keys(export, wishes.ignore, wishes.keep)
    own = export["language"] if export.get("language") in languages() else ENGLISH
    return _Data(Span(source), own, export.get("system"), lambda draft: write_export(draft, export, wishes.kind))


def _read_csv(source: Source, wishes: Wishes) -> _Data:
    sheet = read_spreadsheet(source, wishes.ignore, wishes.keep)
    return _Data(Span(source), sheet.language.code, None, lambda draft: write_spreadsheet(draft, sheet, wishes.kind))


def _write(read: _Data, draft: ImportedText, kind: str | None) -> tuple[str, ...]:
    try:
        if kind is not None:
            kind_named(draft.compiled, kind, None)
        return tuple(read.write(draft) or ())
    except Mistake as mistake:  # The warnings so far may show its cause.
        raise DuelscriptError([*draft.report.diagnostics, mistake.diagnostic], draft.writer.language.code) from None


def _is_a_list(source: Source, ignore: Sequence[str]) -> bool:
    if ignore or is_json(source) or Path(source.name).suffix.casefold() in (".csv", ".tsv"):
        return False
    try:
        read_spreadsheet(source)
    except Mistake as mistake:
        return mistake.diagnostic.code == "no-header"
    return False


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
        needless = _needless_repeats(draft, error.diagnostics, plugins)
        advised = (_with_advice(found, found.line in needless) for found in error.diagnostics)
        raise DuelscriptError([*draft.report.diagnostics, *draft.traced(advised, _DRAFT)], lang) from None
    return tuple(draft.traced(game.warnings, _DRAFT))


def _counted(found: Diagnostic) -> str | None:
    """The name in a count such as `Stone x2`."""
    return next((str(hint.values["name"]) for hint in found.hints if hint.key == "repeat-the-name"), None)


def _needless_repeats(draft: ImportedText, diagnostics: Sequence[Diagnostic], plugins: Iterable[AnyPath]) -> set[int]:
    """The lines on which a repeated name would draw the system's own objection. Only trying it can tell."""
    counts = [(found.place, name) for found in diagnostics if found.place and (name := _counted(found))]

    def objections(times: int) -> Counter[int]:
        lines = draft.text.split("\n")
        for (_, line, column, length), name in sorted(counts, key=lambda one: -one[0].column):
            text = lines[line - 1]
            lines[line - 1] = text[: column - 1] + ", ".join([name] * times) + text[column - 1 + length :]
        try:
            found = loads("\n".join(lines), path=_DRAFT, plugins=plugins).warnings
        except DuelscriptError as error:
            found = error.diagnostics
        return Counter(one.line or 0 for one in found)

    return set(objections(2) - objections(1)) if counts else set()


def _with_advice(found: Diagnostic, is_needless: bool) -> Diagnostic:
    if name := _counted(found):
        return replace(found, hints=(phrase("name-it-once", name=name),)) if is_needless else found
    return replace(found, hints=(*found.hints, phrase("declare-it-yourself"))) if found.code in _UNDECLARED else found
