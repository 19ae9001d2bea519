"""Runs long work in processes of its own, so that it cannot slow the page and can be stopped at any moment."""

import multiprocessing
import secrets
import signal
import time
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Any

from duelscript.diagnostics import cause_of
from duelscript.web import Refusal
from duelscript.web.service.answering import job_for
from duelscript.web.service.asking import Answer, Ask, Question, Work

MOST_RUNNING = 4
_MOST_KEPT = 16
_SECONDS_BETWEEN_REPORTS = 0.1
# A background tab may be allowed to ask only once a minute.
_SECONDS_UNWATCHED = 180


class Job:
    """`news` has a `state`, which is `running`, `done`, `failed` or `cancelled`, and what goes with it."""

    def __init__(self, work: Work) -> None:
        self._news: dict[str, Any] = {"state": "running"}
        self._watched = time.monotonic()
        self._cancelled = False
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_work_and_report, args=(work, sender), daemon=True)
        self._process.start()
        sender.close()
        Thread(target=self._follow, args=(receiver,), daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._cancelled and self._news["state"] == "running"

    def news(self) -> dict[str, Any]:
        self._watched = time.monotonic()
        return {"state": "cancelled"} if self._cancelled else self._news

    def cancel(self) -> None:
        if self.running:
            self._cancelled = True
            self._process.terminate()

    def _follow(self, receiver: "Connection[Any, Any]") -> None:
        with receiver, suppress(EOFError, OSError):
            while True:
                if receiver.poll(1):
                    self._news = receiver.recv()
                if time.monotonic() - self._watched > _SECONDS_UNWATCHED:
                    self.cancel()
        self._process.join()
        if self.running:
            self._news = {"state": "failed", "cause": f"exit status {self._process.exitcode}"}


def _work_and_report(work: Work, sender: "Connection[Any, Any]") -> None:
    """If the server has gone, the next report fails, and that ends the work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    last = 0.0

    def tell(progress: dict[str, Any]) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            sender.send({"state": "running", **progress})

    with suppress(BrokenPipeError):
        try:
            sender.send({"state": "done", **work(tell)})
        except Exception as error:
            sender.send({"state": "failed", "cause": cause_of(error)})


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()

    def questions(self) -> dict[str, Question]:
        """What the server answers besides the service's own questions."""
        return {
            **{name: partial(self._started, name) for name in ("odds", "plays", "measure", "vary", "balance", "hint")},
            "job": lambda ask: self.named(ask.text("job")).news(),
            "cancel": self._cancelled,
        }

    def _started(self, question: str, ask: Ask) -> Answer:
        return {"job": self.start(job_for(question, ask))}

    def _cancelled(self, ask: Ask) -> Answer:
        job = self.named(ask.text("job"))
        job.cancel()
        return job.news()

    def start(self, work: Work) -> str:
        """Gives the job's name. The work must be something that `pickle` can send."""
        with self._lock:
            ended = [name for name, job in self._jobs.items() if not job.running]
            if len(self._jobs) - len(ended) >= MOST_RUNNING:
                raise Refusal(429, "too-many-jobs", limit=MOST_RUNNING)
            for name in ended[:-_MOST_KEPT]:
                del self._jobs[name]
            name = secrets.token_urlsafe(8)
            self._jobs[name] = Job(work)
        return name

    def named(self, name: str) -> Job:
        job = self._jobs.get(name)
        if job is None:
            raise Refusal(404, "no-such-job")
        return job

    def cancel_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancel()
