"""Takes a file from its text to a game that is ready to play: load, check, compile, and hold to the constraints."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from duelscript import limits
from duelscript.checking.assembly import check_game
from duelscript.checking.calling import check_purity
from duelscript.checking.context import Checker
from duelscript.checking.story import check_line
from duelscript.compiling.program import Program
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Place, Report, Source
from duelscript.drivers.records import State
from duelscript.engine.constraints import check_constraints
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.loading.uses import Loaded, load_files
from duelscript.model.game import Game
from duelscript.model.story import Line, Story
from duelscript.plugging.shelf import Shelf
from duelscript.syntax.blocks import read_story
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.outline import outline

_UNKNOWN_WORDS = ("unknown-effect", "unknown-function", "unknown-in-dice", "dice-unknown-die", "dice-unknown-modifier")


class Setting(NamedTuple):
    """All but the source that a game is prepared from. Another process can prepare the same game from the two."""

    path: Path
    options: Mapping[str, str]
    plugins: tuple[Path, ...] = ()
    within: Path | None = None


@dataclass
class Prepared:
    """`start` is the state before the story's first line."""

    source: Source
    setting: Setting
    checker: Checker
    story: Story
    narrated: Program
    start: State
    warnings: tuple[Diagnostic, ...]

    @property
    def game(self) -> Game:
        return self.checker.game

    @property
    def language(self) -> str | None:
        return self.checker.loaded.files[-1].language

    @cached_property
    def quiet(self) -> Program:
        return Program(self.game, narrated=False)

    def line(self, text: str) -> Line:
        """Reads and checks one more line for a fight."""
        report, read = Report(), []
        with self.game.lock, report:
            self.checker.report = report
            source = source_from_text("<line>", text.strip())
            lines = read_story(outline(source, report), report, Counter())
            if len(lines) != 1 and not report.errors:
                raise Mistake("not-one-line", Place(source))
            read = [check_line(self.checker, form, place) for form, place in lines]
            check_purity(self.checker)
        if report.errors:
            raise DuelscriptError(report.diagnostics, self.language)
        return read[0]


def prepare(source: Source, setting: Setting) -> Prepared:
    report = Report()
    shelf = Shelf(setting.plugins, report)
    loaded = load_files(source, setting.path, setting.within, shelf, report)
    loaded.complete = loaded.complete and shelf.sound
    try:
        checker = Checker(loaded, shelf.toolkit(), report)
        story = check_game(checker, setting.options) if loaded.complete else Story()
        if not report.errors:
            program = Program(checker.game, narrated=True)
            machine = Machine(program, Idle())
            check_constraints(machine, report)
    except Mistake as mistake:
        report.add(mistake.at(Place(source)).diagnostic)
    except RecursionError:
        report.error("expression-too-deep", Place(source), limit=limits.EXPRESSION_DEPTH)
    found = _in_reading_order([_with_plugin_hints(one, shelf) for one in report.diagnostics], loaded)
    if report.errors:
        raise DuelscriptError(found, loaded.files[-1].language)
    return Prepared(source, setting, checker, story, program, tuple(machine.state), found)


def _with_plugin_hints(found: Diagnostic, shelf: Shelf) -> Diagnostic:
    if found.place and found.code in _UNKNOWN_WORDS:
        return replace(found, hints=tuple(shelf.toolkit().hints_for(found.place.text)) or found.hints)
    return found


def _in_reading_order(diagnostics: list[Diagnostic], loaded: Loaded) -> tuple[Diagnostic, ...]:
    order = {file.source: position for position, file in enumerate(loaded.files)}

    def position(found: Diagnostic) -> tuple[int, ...]:
        return (order.get(found.place.source, -1), found.place.line, found.place.column) if found.place else (-1,)

    return tuple(sorted(diagnostics, key=position))
