"""Reachability, for routines that call routines and files that use files."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)


def reachable(start: Iterable[Vertex], neighbours: Callable[[Vertex], Iterable[Vertex]]) -> set[Vertex]:
    """The start is included."""
    reached, waiting = set(), list(start)
    while waiting:
        if (vertex := waiting.pop()) not in reached:
            reached.add(vertex)
            waiting += neighbours(vertex)
    return reached
