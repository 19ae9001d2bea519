"""Small edits to a file's text that leave every other byte as it was."""

import re
from bisect import bisect_right
from collections import defaultdict

from duelscript import limits
from duelscript.diagnostics import Mistake, Source, Span
from duelscript.syntax.decoding import encoding_of, source_from_text

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_MARK = "\ufeff"


def _as_read(text: str) -> str:
    return source_from_text("", text).lines[0]


class Draft:
    """Edits name the lines and columns of the original, and take effect together in `data()`.

    Columns are those of a `Span`, which counts the text as the parser reads it, without invisible characters.
    """

    def __init__(self, name: str, data: bytes) -> None:
        self._name, self._codec = name, encoding_of(data)
        try:
            pieces = _LINE_END.split(self._within_limit(data).decode(self._codec))
        except UnicodeDecodeError:
            raise Mistake("unreadable-text", Span(Source(name))) from None
        self._pieces, self._lines, self._ends = pieces, pieces[::2], pieces[1::2]
        self._changes: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._added: defaultdict[int, list[str]] = defaultdict(list)
        self._removed: set[int] = set()

    @property
    def text(self) -> str:
        """The original, with plain line ends and no byte order mark."""
        return "\n".join(self._lines).removeprefix(_MARK)

    def with_text(self, text: str) -> bytes:
        """Other text, saved as the original was. What that encoding cannot hold makes the file UTF-8."""
        mark = _MARK * self._lines[0].startswith(_MARK)
        whole = mark + self._end_of(1).join(_LINE_END.split(text.removeprefix(_MARK))[::2])
        try:
            data = whole.encode(self._codec)
        except UnicodeEncodeError:
            data = self._encoded(whole, "utf-8")
        return self._within_limit(data)

    def replace(self, line: int, start: int, end: int, text: str) -> None:
        """Puts the text in place of the columns from `start` up to, and not including, `end`."""
        self._changes[line].append((self._offset(line, start), self._offset(line, end), text))

    def add_after(self, line: int, text: str) -> None:
        self._added[line].append(text)

    def add_before(self, line: int, text: str) -> None:
        self.replace(line, 1, 1, text + self._end_of(line))

    def remove(self, line: int) -> None:
        self._removed.add(line)

    def moved(self, line: int) -> int:
        """The number that the line has after the edits."""
        added = sum(len(texts) for at, texts in self._added.items() if at < line)
        put_before = (text for at, changes in self._changes.items() if at <= line for _, _, text in changes)
        removed = sum(at < line for at in self._removed)
        return line + added + sum(len(_LINE_END.findall(text)) for text in put_before) - removed

    def data(self) -> bytes:
        # A line comes and goes with the line end before it, so the file ends as it did, with one or without.
        first = min((*self._changes, *self._added, *self._removed, len(self._lines)))
        pieces = self._pieces[: max(0, 2 * first - 3)]
        for number in range(max(1, first), len(self._lines) + 1):
            if number not in self._removed:
                pieces += [self._end_of(number - 1) if pieces else "", self._edited(number)]
            for text in self._added.get(number, ()):
                pieces += [self._end_of(number), text]
        return self._within_limit(self._encoded("".join(pieces), self._codec))

    def _edited(self, number: int) -> str:
        text = self._lines[number - 1]
        for start, end, new in reversed(sorted(self._changes.get(number, ()), key=lambda change: change[:2])):  # noqa: C413
            text = text[:start] + new + text[end:]
        return text

    def _end_of(self, line: int) -> str:
        return self._ends[min(line, len(self._ends)) - 1] if self._ends else "\n"

    def _offset(self, line: int, column: int) -> int:
        raw = self._lines[line - 1]
        if raw.isascii():
            return column - 1
        return bisect_right(range(len(raw) + 1), column - 1, key=lambda end: len(_as_read(raw[:end]))) - 1

    def _within_limit(self, data: bytes) -> bytes:
        if len(data) > limits.FILE_BYTES:
            raise Mistake("file-too-large", Span(Source(self._name)), limit=limits.FILE_BYTES // 2**20)
        return data

    def _encoded(self, text: str, codec: str) -> bytes:
        try:
            return text.encode(codec)
        except UnicodeEncodeError as error:
            letters = error.object[error.start : error.end].encode("utf-8", "backslashreplace").decode()
            raise Mistake("not-in-encoding", name=self._name, text=letters, encoding=codec) from None
