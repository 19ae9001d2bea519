"""The game of the open file, loaded despite its mistakes, and what a change to one of its files would break."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from duelscript import DuelscriptError, Game
from duelscript.api.loading import setting_of
from duelscript.diagnostics import Diagnostic, Mistake, Source, error_boundary
from duelscript.i18n.languages import Language, languages
from duelscript.loading.uses import Location, read_source
from duelscript.pipeline import Attempt, CompiledGame, attempt
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_bytes
from duelscript.web import Refusal
from duelscript.web.service.asking import Ask
from duelscript.web.service.site import Site
from duelscript.web.service.uses import Uses

Texts = Mapping[Path, str]

# A form asks at each key, and saving it asks for the game that its last check has loaded.
_recent: deque[tuple[Site, Path, Attempt]] = deque(maxlen=4)


def _source(path: Path, texts: Texts) -> Source:
    if path in texts:
        return source_from_bytes(path.as_posix(), texts[path].encode("utf-8", "surrogatepass"))
    return read_source(Location(path, path.as_posix()))


def _own_files(loaded: Attempt) -> list[d.File]:
    """The first file of all is the prelude."""
    return [file for file in loaded.loaded.files[1:] if file.source not in loaded.loaded.in_systems]


def load(site: Site, root: Path, texts: Texts) -> Attempt:
    """The file as it would be if those files had those texts."""
    for its_site, its_root, known in list(_recent):
        with suppress(Mistake):
            same = (_source(Path(one.source.name), texts).lines == one.source.lines for one in _own_files(known))
            if its_site is site and its_root == root and all(same):
                return known
    loader = site.loader
    with error_boundary():
        unsaved = tuple((path.resolve(), _source(path, texts)) for path in texts)
        setting = setting_of(root, loader.options, loader.plugins, loader.root)._replace(unsaved=unsaved)
        loaded = attempt(_source(root, texts), setting)
    if loaded.loaded.complete:
        _recent.append((site, root, loaded))
    return loaded


def errors_of(loaded: Attempt) -> list[Diagnostic]:
    """With those that come to light only when its fights are played."""
    found = loaded.found
    if loaded.sound and loaded.compiled:
        try:
            found = Game(loaded.compiled).check()
        except DuelscriptError as error:
            found = error.diagnostics
    return [one for one in found if one.severity == "error"]


class OpenGame:
    """The file that is asked about, with the `text` that the editor has, and all that it uses."""

    def __init__(self, ask: Ask) -> None:
        self.site, self.lang, self._path, self._text = ask.site, ask.lang, ask.path, ask.text("text")
        self._root = Uses(self.site.folder, self._path, self._text).stand_in() or self._path
        self.loaded = load(self.site, self._root, {self._path: self._text})
        self.files = {self.name_of(file.source): file for file in _own_files(self.loaded)}

    @property
    def has_rules(self) -> bool:
        """Whether the rules themselves are sound, whatever is wrong in sheets and fights."""
        return bool(self.loaded.compiled and self.loaded.compiled.start)

    @cached_property
    def compiled(self) -> CompiledGame:
        if not (self.has_rules and self.loaded.compiled):
            raise Refusal(409, "entries-blocked")
        return self.loaded.compiled

    def name_of(self, source: Source) -> str:
        return self.site.folder.name_of(source.name)

    def language_of(self, file: d.File) -> Language:
        return languages()[file.language or self.compiled.language or self.lang]

    def stored(self, file: d.File) -> tuple[str, str | None]:
        """Its text, and its version unless it is the open file, which the editor saves."""
        path = Path(file.source.name)
        if path == self._path:
            return self._text, None
        table = self.site.loader.table(self.site.folder.existing(self.name_of(file.source)))
        if _source(path, {path: table.text}).lines != file.source.lines:
            raise Refusal(409, "stale")
        return table.text, table.version

    def with_text(self, file: d.File, text: str) -> Attempt:
        return load(self.site, self._root, {self._path: self._text, Path(file.source.name): text})

    def broken_by(self, file: d.File, text: str) -> Iterator[Diagnostic]:
        """The errors that the text would bring to its file and to those that use it."""
        path, before = Path(file.source.name), {self._path: self._text}
        uses, seen = Uses(self.site.folder, path, text), set()
        for root in filter(uses.has_system, dict.fromkeys([self._root, *uses.users(), path])):
            with suppress(DuelscriptError):
                if errors := errors_of(load(self.site, root, {**before, path: text})):
                    seen |= set(map(_identity, errors_of(load(self.site, root, before))))
                    yield from (one for one in errors if _identity(one) not in seen)
                    seen |= set(map(_identity, errors))


def _identity(found: Diagnostic) -> tuple[object, ...]:
    """What stays the same when lines are added above it."""
    place = found.place
    return (found.code, place.source.name, place.line_text, place.column) if place else (found.code,)
