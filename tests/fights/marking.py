"""Reads the diagnostics that a file marks, with `# error` or `# warning` at the end of a line."""

import re

MARK = re.compile(r"\S\s+# (error|warning)$")


def marks(name: str, text: str) -> set[tuple[str, str, int]]:
    """The severity, file name and line of each."""
    lines = enumerate(text.splitlines(), start=1)
    return {(found[1], name, number) for number, line in lines if (found := MARK.search(line))}
