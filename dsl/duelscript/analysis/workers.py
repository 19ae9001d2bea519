"""Shares numbered tasks among this process and others, and gives the results in order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# Another process takes about a second to load the game, so it is started only for work that looks longer.
SECONDS_WORTH_SHARING = 1.5
_TASKS_IN_HAND = 4


class Job(Protocol[T_co]):
    """It must pickle, and a task must give the same result in any process."""

    def do(self, task: int) -> T_co: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(job: Job[T], tasks: int, jobs: int | None) -> Generator[T, None, None]:
    """The result of each task. Close the iterator to stop the other processes."""
    done, others = 0, min(cores() if jobs is None else jobs, tasks) - 1
    started = monotonic()
    while done < tasks:
        yield job.do(done)
        done, spent = done + 1, monotonic() - started
        if others > 0 and min(spent * 10, spent / done * (tasks - done)) >= SECONDS_WORTH_SHARING:
            yield from _Crew(job, done, tasks).work(others)
            return


class _Crew(Generic[T]):
    """A task on which another process fails or dies is done again here, where its error can be raised."""

    def __init__(self, job: Job[T], first: int, tasks: int) -> None:
        self._job, self._wanted = job, range(first, tasks)
        self._untaken = iter(self._wanted)
        self._results: dict[int, T] = {}
        self._in_hand: dict[Any, deque[int]] = {}

    def work(self, others: int) -> Iterator[T]:
        with _processes(others) as pipes:
            self._in_hand = {pipe: deque() for pipe in pipes}
            for task in self._wanted:
                yield self._result(task)

    def _result(self, task: int) -> T:
        self._collect(0)
        while task not in self._results:
            if not any(task in held for held in self._in_hand.values()):
                self._untaken = iter(range(max(task + 1, next(self._untaken, self._wanted.stop)), self._wanted.stop))
                return self._job.do(task)
            spare = next(self._untaken, None)
            if spare is not None:
                self._try(spare)
            self._collect(0.2 if spare is None else 0)
        return self._results.pop(task)

    def _try(self, task: int) -> None:
        """An error waits for its task's turn, so that the one raised never depends on the number of processes."""
        with suppress(Exception):
            self._results[task] = self._job.do(task)

    def _collect(self, seconds: float) -> None:
        from multiprocessing.connection import wait

        ready: list[Any] = wait(list(self._in_hand), seconds) if self._in_hand else []
        for pipe in ready:
            held = self._in_hand[pipe]
            try:
                while pipe.poll():
                    result = pipe.recv()
                    if held:
                        self._results[held.popleft()] = result
                    else:
                        pipe.send(self._job)
                while len(held) < _TASKS_IN_HAND and (task := next(self._untaken, None)) is not None:
                    held.append(task)
                    pipe.send(task)
            except (EOFError, OSError):
                del self._in_hand[pipe]


@contextmanager
def _processes(count: int) -> Iterator[list[Any]]:
    from multiprocessing import get_context

    context, pipes, processes = get_context("spawn"), [], []
    try:
        with _deaf_to_interrupts(), suppress(OSError):
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                pipes.append(ours)
                processes.append(process)
        yield pipes
    finally:
        for process, pipe in zip(processes, pipes, strict=True):
            process.terminate()
            process.join()
            pipe.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process that starts meanwhile stays deaf, so Ctrl-C cannot break into its imports."""
    in_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, signal.SIG_IGN) if in_main else None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(Exception), pipe:
        pipe.send(None)
        job = pipe.recv()
        while True:
            pipe.send(job.do(pipe.recv()))
