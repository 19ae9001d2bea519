"""A live fight whose only store is its file: each change is a small edit, and the state is the file's replay."""

from duelscript.table.spelling import words
from duelscript.table.table import Change, Pinned, Table

__all__ = ["Change", "Pinned", "Table", "words"]
