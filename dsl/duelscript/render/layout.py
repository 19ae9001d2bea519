"""Colours, widths and columns in a terminal. Whoever prints the text drops the colours where they are not wanted."""

import re
from collections.abc import Sequence

_ANSI = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}
# Latin, Cyrillic, punctuation and our bars. Text of only these spares the import of wcwidth's tables.
ONE_CELL_EACH = re.compile("[ -~\xa0-\xac\xae-\u024f\u0400-\u0482\u2010-\u2027\u2588-\u258f]*")
_EIGHTHS = " ▏▎▍▌▋▊▉"


def styled(text: str, *looks: str) -> str:
    return "".join(f"\x1b[{_ANSI[look]}m" for look in looks) + f"{text}\x1b[0m" if looks else text


def bar(cells: float) -> str:
    """A bar of a chart, to an eighth of a cell."""
    whole, part = divmod(round(cells * 8), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def width(text: str) -> int:
    """How many cells of a terminal the text takes. It must have no control characters."""
    if ONE_CELL_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def columns(rows: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> list[str]:
    """`sides` has a `<` or a `>` for each column. A column with nothing in it takes no room."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, cells: int, side: str) -> str:
        room = " " * (cells - width(text))
        return text + room if side == "<" else room + text

    return [gap.join(padded(*one) for one in zip(row, widths, sides, strict=True) if one[1]).rstrip() for row in rows]
