"""What `odds`, `solve` and `balance` share: their flags, a progress bar, and what to do on Ctrl-C."""

import sys
from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import Any, Protocol, TypeVar

import click

from duelscript import Diagnostic
from duelscript.analysis.questions import MOST_STATES, Interrupted
from duelscript.cli.printing import INTERRUPTED, Printer, echo
from duelscript.cli.usage import say
from duelscript.i18n.numbers import number
from duelscript.render import words

_LAYOUT = "{desc}  |{bar:24}|  {unit}"  # `unit` carries our own counts, written for the language.
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_DRAWINGS = 0.1

exact = click.option("--exact", is_flag=True, help="Works the odds out exactly, or refuses.")
best = click.option("--best", is_flag=True, help="Both sides play their best, and not by their tactics.")
sample = click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimates the odds from N fights.")
jobs = click.option(
    "--jobs", type=click.IntRange(min=1, max=60), metavar="N", help="Processes to use. Default: one for each core."
)
max_states = click.option(
    "--max-states",
    type=click.IntRange(min=1),
    default=MOST_STATES,
    show_default=True,
    metavar="N",
    help="The most states for exact odds or best play.",
)


class _Result(Protocol):
    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]: ...


R = TypeVar("R", bound=_Result)


def one_method(exact: bool, sample: int | None) -> None:
    if exact and sample is not None:
        raise click.UsageError(say("exact-with-sample"))


class _Bar:
    """Shows only on a terminal, and only once the work has turned out to be long. The total may change."""

    def __init__(self, label: str, lang: str) -> None:
        self._label, self._lang = words(label, lang), lang
        self._due = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: Any = None

    def draw(self, done: int, total: int) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + _SECONDS_BETWEEN_DRAWINGS
        counts = f"{number(done, ',', self._lang)} / {number(total, ',', self._lang)}"
        if self._bar is None:
            from tqdm import tqdm  # Slow to import.

            self._bar = tqdm(desc=self._label, total=1, unit="", bar_format=_LAYOUT, ncols=79, nrows=24, leave=False)
        self._bar.n, self._bar.unit = min(done / max(total, 1), 1), counts
        self._bar.refresh()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def with_bar(printer: Printer, label: str, work: Callable[..., R]) -> R:
    """Calls `work(progress=...)` under a bar, and reports its diagnostics. After Ctrl-C, gives the result so far."""
    try:
        with closing(_Bar(label, printer.lang)) as bar:
            result = work(progress=bar.draw)
    except Interrupted as stop:
        result, printer.status = stop.known, INTERRUPTED
        echo(words("analysis-interrupted", printer.lang), err=True)
    printer.report(result.diagnostics)
    return result
