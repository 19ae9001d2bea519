"""Tells the mistakes of a line that is being added from those of the lines that the files already had."""

from collections.abc import Iterator
from contextlib import contextmanager

from duelscript.diagnostics import Diagnostic, DuelscriptError, error_boundary
from duelscript.diagnostics.model import InTypedLine
from duelscript.pipeline import CompiledGame


@contextmanager
def marking_typos(before: CompiledGame) -> Iterator[None]:
    def marked(found: Diagnostic) -> Diagnostic:
        if found.place and found.file == before.source.name:
            is_new = found.place.line_text not in before.source.lines
        else:
            is_new = found.file == "<line>"
        return InTypedLine(found.severity, found.code, found.place, found.values, found.hints) if is_new else found

    try:
        with error_boundary(before.language):
            yield
    except DuelscriptError as error:
        raise DuelscriptError(map(marked, error.diagnostics), error.language) from None
