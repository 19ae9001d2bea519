"""Loads a game from a file or from text."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from duelscript.api.game import Game
from duelscript.diagnostics import DuelscriptError, Mistake
from duelscript.loading.uses import Location, read_source
from duelscript.preparing import prepare
from duelscript.syntax.decoding import source_from_bytes


def load(path: str | PathLike[str], *, options: Mapping[str, str] | None = None) -> Game:
    """Reads and checks a `.rules` or `.fight` file with all that it uses. `options` beat the files' own."""
    try:
        source = read_source(Location(Path(path), str(path)))
    except Mistake as mistake:
        raise DuelscriptError([mistake.diagnostic]) from None
    return Game(prepare(source, Path(path), options or {}))


def loads(text: str | bytes, *, path: str | PathLike[str] = "<text>", options: Mapping[str, str] | None = None) -> Game:
    """The same for text. `path` is what messages call it, and where its `use` lines start from; it need not exist."""
    try:
        source = source_from_bytes(str(path), text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text)
    except Mistake as mistake:
        raise DuelscriptError([mistake.diagnostic]) from None
    return Game(prepare(source, Path(path), options or {}))
