"""Keeps the syntax trees of used files: in memory, and for a system's files in the user's cache folder too."""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from duelscript.caching import cache_file
from duelscript.diagnostics import Diagnostic, Report, Source
from duelscript.syntax.declarations import File
from duelscript.syntax.files import read_file

_MOST_KEPT = 128
_LONGEST_KEPT = 20_000


def remembered_file(source: Source, report: Report, *, lasting: bool) -> File:
    """What `read_file` gives, but its source may be an earlier one with the same name and lines."""
    if len(source.lines) > _LONGEST_KEPT:
        return read_file(source, report)
    file, diagnostics = _read(source.name, source.lines, lasting)
    for found in diagnostics:
        report.add(found)
    return file


@lru_cache(maxsize=_MOST_KEPT)
def _read(name: str, lines: tuple[str, ...], lasting: bool) -> tuple[File, tuple[Diagnostic, ...]]:
    path = cache_file(f"tree-{_digest(name, sys.prefix)}.pickle") if lasting else None
    stamp = _digest(_parser_stamp(), *lines) if path else ""
    if path and (stored := _stored(path, stamp)):
        return stored, ()
    report = Report()
    file = read_file(Source(name, lines), report)
    if path and not report.diagnostics:
        _store(path, stamp, file)
    return file, tuple(report.diagnostics)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode("utf-8", "surrogatepass")).hexdigest()[:32]


@cache
def _parser_stamp() -> str:
    """Changes whenever the code or the grammar that makes a tree does."""
    grammar, package = Path(str(files("duelscript.grammar"))), Path(__file__).parent.parent
    folders = (grammar, grammar / "languages", package / "syntax", package / "text", package / "diagnostics")
    found = [entry for folder in folders for entry in os.scandir(folder) if entry.is_file()]
    return str(sorted((entry.name, entry.stat().st_mtime_ns, entry.stat().st_size) for entry in found))


def _stored(path: Path, stamp: str) -> File | None:
    # The folder is the user's own. A damaged pickle can raise anything, and then the file is simply parsed again.
    with suppress(Exception), path.open("rb") as stream:
        if stream.read(len(stamp)) == stamp.encode():
            file: File = pickle.load(stream)
            return file
    return None


def _store(path: Path, stamp: str, file: File) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError, RecursionError):
        draft.write_bytes(stamp.encode() + pickle.dumps(file))
        draft.replace(path)
