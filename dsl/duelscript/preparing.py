"""Takes a file from its text to a game that is ready to play: load, check, compile, and hold to the constraints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from duelscript import limits
from duelscript.checking.assembly import check_game
from duelscript.checking.context import Checker
from duelscript.compiling.program import Program
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Place, Report, Source
from duelscript.drivers.records import State
from duelscript.engine.constraints import check_constraints
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.loading.uses import Loaded, load_files
from duelscript.model.game import Game
from duelscript.model.story import Story
from duelscript.plugging.toolkit import load_toolkit


class Setting(NamedTuple):
    """All but the source that a game is prepared from. Another process can prepare the same game from the two."""

    path: Path
    options: Mapping[str, str]
    plugins: tuple[Path, ...] = ()
    within: Path | None = None


@dataclass
class Prepared:
    """`start` is the state before the story's first line. `lock` guards the checker, for lines that come later."""

    source: Source
    setting: Setting
    checker: Checker
    story: Story
    narrated: Program
    start: State
    warnings: tuple[Diagnostic, ...]
    lock: Lock = field(default_factory=Lock)

    @property
    def game(self) -> Game:
        return self.checker.game

    @property
    def language(self) -> str | None:
        return self.checker.loaded.files[-1].language

    @cached_property
    def quiet(self) -> Program:
        return Program(self.game, narrated=False)


def prepare(source: Source, setting: Setting) -> Prepared:
    report, toolkit = Report(), load_toolkit()
    loaded = load_files(source, setting.path, setting.within, toolkit, report)
    try:
        checker = Checker(loaded, toolkit, report)
        story = check_game(checker, setting.options) if loaded.complete else Story()
        if not report.errors:
            program = Program(checker.game, narrated=True)
            machine = Machine(program, Idle())
            check_constraints(machine, report)
    except Mistake as mistake:
        report.add(mistake.at(Place(source)).diagnostic)
    except RecursionError:
        report.error("expression-too-deep", Place(source), limit=limits.EXPRESSION_DEPTH)
    found = _in_reading_order(report.diagnostics, loaded)
    if report.errors:
        raise DuelscriptError(found, loaded.files[-1].language)
    return Prepared(source, setting, checker, story, program, tuple(machine.state), found)


def _in_reading_order(diagnostics: list[Diagnostic], loaded: Loaded) -> tuple[Diagnostic, ...]:
    order = {file.source: position for position, file in enumerate(loaded.files)}

    def position(found: Diagnostic) -> tuple[int, ...]:
        return (order.get(found.place.source, -1), found.place.line, found.place.column) if found.place else (-1,)

    return tuple(sorted(diagnostics, key=position))
