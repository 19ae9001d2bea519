"""Shares numbered tasks among this process and others, and gives the results in order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# Another process takes about a second to load the game, so it is started only for work that looks longer.
SECONDS_WORTH_SHARING = 1.5
_TASKS_IN_HAND = 4


class Job(Protocol[T_co]):
    """It must pickle, and a task must give the same result in any process."""

    def do(self, task: int) -> T_co: ...


_worker_job: Job[Any]  # Set only in a worker process.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(job: Job[T], tasks: int, jobs: int | None, ahead: dict[int, T] | None = None) -> Generator[T, None, None]:
    """The result of each task. Close the iterator to stop the other processes.

    Results wait in `ahead` for their turn, so a caller who is interrupted can still take them from there.
    """
    done, others = 0, min(cores() if jobs is None else jobs, tasks) - 1
    started = monotonic()
    while done < tasks:
        yield job.do(done)
        done, spent = done + 1, monotonic() - started
        if others > 0 and min(spent * 10, spent / done * (tasks - done)) >= SECONDS_WORTH_SHARING:
            yield from _in_pool(job, range(done, tasks), others, {} if ahead is None else ahead)
            return


def _in_pool(job: Job[T], tasks: range, others: int, results: dict[int, T]) -> Iterator[T]:
    """This process never waits: it works ahead, and at the very end repeats a task that is still out.

    A task that failed is done again here in its turn, so the error never depends on the number of processes.
    """
    untaken = deque(tasks)
    sent: dict[int, Future[T]] = {}
    with _pool(job, others) as submit:
        for task in tasks:
            while True:
                for number in [number for number, future in sent.items() if future.done()]:
                    with suppress(Exception):
                        results[number] = sent.pop(number).result()
                while untaken and len(sent) < others * _TASKS_IN_HAND and (future := submit(untaken[0])):
                    sent[untaken.popleft()] = future
                if task not in sent or not untaken:
                    break
                spare = untaken.popleft()
                with suppress(Exception):
                    results[spare] = job.do(spare)
            if untaken and untaken[0] == task:
                untaken.popleft()
            yield results.pop(task) if task in results else job.do(task)


@contextmanager
def _pool(job: Job[T], size: int) -> Iterator[Callable[[int], "Future[T] | None"]]:
    """Gives a function that submits a task, or gives None while the pool is starting and if it has broken."""
    # Imported here since a browser has no processes.
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    def submit(task: int) -> "Future[T] | None":
        with suppress(BrokenExecutor, OSError):
            if any(probe.done() for probe in probes):
                return pool.submit(_do, task)
        return None

    context, probes = get_context("spawn"), []
    watched, lifeline = context.Pipe(duplex=False)
    with ExitStack() as stack:
        with _ignoring_interrupts(), suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(size, context, _start_worker, (job, watched))
            stack.callback(pool.shutdown, cancel_futures=True)
            probes += [pool.submit(os.getpid) for _ in range(size)]
        stack.callback(watched.close)
        stack.callback(lifeline.close)
        yield submit


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """A process started meanwhile inherits the setting, so Ctrl-C cannot break into its imports."""
    in_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, signal.SIG_IGN) if in_main else None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


def _start_worker(job: Job[Any], lifeline: Any) -> None:
    """The worker ends, even in mid-task, when the other end of `lifeline` is closed or its owner dies."""

    def watch() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    global _worker_job
    _worker_job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _do(task: int) -> Any:
    return _worker_job.do(task)
