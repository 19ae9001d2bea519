"""Finds the fights that a change to a file would break."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from duelscript.api.game import Game
from duelscript.api.loading import AnyPath, load, loads, setting_of
from duelscript.diagnostics import Diagnostic, DuelscriptError, error_boundary
from duelscript.i18n.languages import Language
from duelscript.loading.uses import Location, read_source
from duelscript.pipeline import compile_game
from duelscript.syntax.decoding import source_from_text


def first_error(loading: Callable[[], Game]) -> Diagnostic | None:
    try:
        found = loading().check()
    except DuelscriptError as error:
        found = error.diagnostics
    return next((one for one in found if one.severity == "error"), None)


def broken_by(path: Path, text: str, plugins: Iterable[AnyPath]) -> Iterator[Diagnostic]:
    """A warning for each fight that plays now, and would not if that file had the text.

    It looks in the file's folder, in the folders directly inside that, and in the current one.
    """
    near = [path, *path.parent.glob("*.fight"), *path.parent.glob("*/*.fight"), *Path().glob("*.fight")]
    for fight in sorted({one.resolve(): one for one in near if one.suffix.casefold() == ".fight"}.values()):
        error = first_error(partial(_with_text, fight, path, text, plugins))
        if error and not first_error(partial(load, fight, plugins=plugins)):
            yield Diagnostic("warning", "update-breaks", error.place, {"name": str(fight), "cause": _Cause(error)})


@dataclass(frozen=True)
class _Cause:
    error: Diagnostic

    def word(self, language: Language) -> str:
        return self.error.message(language.code)


@error_boundary()
def _with_text(fight: Path, path: Path, text: str, plugins: Iterable[AnyPath]) -> Game:
    if fight.resolve() == path.resolve():
        return loads(text, path=path, plugins=plugins)
    unsaved = ((path.resolve(), source_from_text(str(path), text)),)
    setting = setting_of(fight, None, plugins, None)._replace(unsaved=unsaved)
    return Game(compile_game(read_source(Location(fight, str(fight))), setting))
