"""Stands in for `rpds`, which is compiled and has no build for Pyodide on PyPI: as much of it as jsonschema uses.

These collections copy themselves at each change, which is quick enough for a handful of schemas.
"""

from collections.abc import Iterable
from typing import Any, Self


class HashTrieMap(dict[Any, Any]):
    @classmethod
    def convert(cls, value: Any) -> Self:
        return value if isinstance(value, cls) else cls(value)

    def insert(self, key: Any, value: Any) -> Self:
        return type(self)({**self, key: value})

    def update(self, *others: Any) -> Self:
        return type(self)(item for one in (self, *others) for item in dict(one).items())

    def discard(self, key: Any) -> Self:
        return type(self)(item for item in self.items() if item[0] != key)

    def remove(self, key: Any) -> Self:
        if key not in self:
            raise KeyError(key)
        return self.discard(key)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))


class HashTrieSet(frozenset[Any]):
    def insert(self, value: Any) -> Self:
        return type(self)(self | {value})

    def discard(self, value: Any) -> Self:
        return type(self)(self - {value})

    def update(self, *others: Iterable[Any]) -> Self:
        return type(self)(self.union(*others))


class List(tuple[Any, ...]):
    def push_front(self, value: Any) -> Self:
        return type(self)((value, *self))
