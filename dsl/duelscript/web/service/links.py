"""The `use` lines between files: which files belong together, and how the lines follow a file that moves."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from duelscript.checker.folders import heads
from duelscript.diagnostics import Mistake, Source, error_boundary
from duelscript.fightfile.draft import Draft
from duelscript.graphs import reachable
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.lexer import Token, in_quotes, tokenize
from duelscript.web import Refusal
from duelscript.web.service.folder import Folder


def used_by(name: str, data: bytes) -> list[str]:
    """The files that it names, as the folder would name them."""
    return [used for _, used in _use_lines(name, data)]


def following(name: str, data: bytes, moves: Mapping[str, str]) -> bytes:
    """The file with its `use` lines as they must be after those moves. Every other byte stays."""
    beside, draft = posixpath.dirname(moves.get(name, name)), None
    with error_boundary():
        for token, used in _use_lines(name, data):
            if (wanted := moves.get(used, used)) != _resolved(beside, token.content):
                draft = draft or Draft(name, data)
                path = posixpath.relpath(f"/{wanted}", f"/{beside}")
                draft.replace(token.line, token.column, token.end, in_quotes(path))
        return draft.data() if draft else data


def _use_lines(name: str, data: bytes) -> Iterator[tuple[Token, str]]:
    """A file that cannot be read has none."""
    with suppress(Mistake):
        source = source_from_bytes(name, data)
        for number, line in enumerate(source.lines, 1):
            if any(isinstance(head, d.UseFile) for head in heads(Source(name, (line,)))):
                path = next(token for token in tokenize(source, number) if token.type == "STRING")
                yield path, _resolved(posixpath.dirname(name), path.content)


def _resolved(beside: str, typed: str) -> str:
    return posixpath.normpath(posixpath.join(beside, typed.replace("\\", "/")))


class Links:
    """Those of a folder as it now stands."""

    def __init__(self, folder: Folder) -> None:
        self.names = folder.names()
        self.uses: dict[str, list[str]] = {name: [] for name in self.names}
        for name in self.names:
            with suppress(Refusal, OSError):
                self.uses[name] = used_by(name, folder.read(name))

    def users(self, names: Iterable[str]) -> list[str]:
        """The other files that need any of these, at first hand or not."""
        names = set(names)
        return [name for name in self._reach(names, self._direct_users) if name not in names]

    def with_used(self, names: Iterable[str]) -> list[str]:
        return self._reach(names, self.uses.__getitem__)

    def game(self, name: str) -> list[str]:
        """The files of its top folder. For a file that is in none, its neighbours that `use` lines join it to."""
        if top := top_folder(name):
            return [one for one in self.names if top_folder(one) == top]
        joined = self._reach([name], lambda one: [*self.uses[one], *self._direct_users(one)] * (not top_folder(one)))
        return [one for one in joined if not top_folder(one)]

    def _direct_users(self, name: str) -> list[str]:
        return [user for user, used in self.uses.items() if name in used]

    def _reach(self, names: Iterable[str], step: Callable[[str], Iterable[str]]) -> list[str]:
        reached = reachable(names, lambda name: step(name) if name in self.uses else ())
        return [name for name in self.names if name in reached]


def top_folder(name: str) -> str | None:
    return name.partition("/")[0] if "/" in name else None
