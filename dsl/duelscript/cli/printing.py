"""Prints a command's results and diagnostics, as text or as one JSON object."""

import json
import locale
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import click

from duelscript import Diagnostic, DuelscriptError
from duelscript.api.game import hardened
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.render.terminal import diagnostic_texts

JSON_FORMAT = 1
INTERRUPTED = 130
_MISTAKE, _WRONG_COMMAND_LINE = 1, 2


def locale_language() -> str:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    code = (named or locale.getlocale()[0] or ENGLISH)[:2].lower()
    return code if code in languages() else ENGLISH


def echo(text: str, *, err: bool = False) -> None:
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def _identity(found: Diagnostic) -> tuple[object, ...]:
    return tuple(found.to_json().values())


class Printer:
    """One command's output. `lang` is the flag's language, else that of the file in hand, else the locale's.

    With an `output`, the results are kept for that file, which `finish` writes.
    """

    KEY = "duelscript.printer"  # Where a failed command's printer is to be found in click's context.

    def __init__(self, format_: str, lang: str | None, *, strict: bool = False, output: Path | None = None) -> None:
        click.get_current_context().meta[self.KEY] = self
        self.as_json = format_ == "json"
        self.lang = lang or locale_language()
        self.errors = self.warnings = 0
        self._flag, self._strict = lang, strict
        self.status = 0
        self._output = output
        self._kept: list[str | bytes] = []
        self._diagnostics: list[dict[str, object]] = []
        self._seen: set[tuple[object, ...]] = set()

    def speak(self, language_of_file: str | None) -> None:
        self.lang = self._flag or language_of_file or locale_language()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Reports a `DuelscriptError` raised in the block, and goes on after the block."""
        try:
            yield
        except DuelscriptError as error:
            if error.language:
                self.speak(error.language)
            self.report(error.diagnostics)

    def _visible(self, diagnostics: Iterable[Diagnostic]) -> Iterable[Diagnostic]:
        """What the reader may see of the diagnostics."""
        return diagnostics

    def pass_over(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Takes them as shown already."""
        self._seen.update(map(_identity, diagnostics))

    def report(self, diagnostics: Iterable[Diagnostic], advice: Iterable[Diagnostic] = ()) -> None:
        """A mistake in a file that several others use is shown once. `--strict` acts here, on all but `advice`."""
        new = []
        for found in self._visible((*(hardened(tuple(diagnostics)) if self._strict else diagnostics), *advice)):
            key = _identity(found)
            if key in self._seen:
                continue
            self._seen.add(key)
            self.errors += found.severity == "error"
            if found.severity == "error":
                self.status = max(self.status, _WRONG_COMMAND_LINE if found.file == "--option" else _MISTAKE)
            self.warnings += found.severity == "warning"
            new.append(found)
        if self.as_json:
            self._diagnostics += [found.to_json(self.lang) for found in new]
        else:
            for text in diagnostic_texts(new, self.lang):
                echo(text, err=True)

    def say(self, text: str | bytes) -> None:
        """A text gets a line end, and bytes go as they are."""
        if self.as_json:
            return
        if self._output:
            self._kept.append(text)
        elif isinstance(text, str):
            echo(text)
        else:
            click.echo(text, nl=False)

    def save(self, path: Path, *parts: str | bytes) -> None:
        """Writes into a file what `say` would print, in UTF-8 and with no colours."""

        def encoded(text: str) -> bytes:
            return f"{click.unstyle(text)}\n".replace("\n", os.linesep).encode(errors="backslashreplace")

        try:
            path.write_bytes(b"".join(part if isinstance(part, bytes) else encoded(part) for part in parts))
        except OSError as error:
            self.report([Diagnostic("error", "cannot-write-page", None, {"name": str(path), "cause": error.strerror})])

    def json_text(self, **results: Any) -> str:
        whole = {"format": JSON_FORMAT, "diagnostics": self._diagnostics, **results}
        return json.dumps(whole, ensure_ascii=False, indent=2)

    def print_json(self, **results: Any) -> None:
        if self.as_json:
            click.echo(self.json_text(**results))

    def finish(self, **results: Any) -> NoReturn:
        """Prints the JSON object, if one is wanted, and exits with the status that the errors call for."""
        if self._output and self.as_json and not self.errors:
            self._kept.append(self.json_text(**results))
        if self._output and self._kept:
            self.save(self._output, *self._kept)
        self.print_json(**results)
        click.get_current_context().exit(self.status)
