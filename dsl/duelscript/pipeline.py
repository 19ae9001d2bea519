"""Takes a file from its text to a game that is ready to play: load, check, compile, and test the constraints."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from duelscript import limits
from duelscript.checker.call_graph import check_purity
from duelscript.checker.context import Checker
from duelscript.checker.entries.edits import Edit
from duelscript.checker.hints.late import with_hints
from duelscript.checker.passes import check_game
from duelscript.checker.story.lines import check_line, check_part, check_story
from duelscript.checker.symbols import SymbolTable
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, Span
from duelscript.engine.constraints import check_constraints
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.engine.program import Program
from duelscript.loading.uses import Loaded, Location, load_files
from duelscript.model.story import Fight, Line, Story
from duelscript.model.system import System
from duelscript.plugins.loader import PluginLoader
from duelscript.syntax.ast.declarations import Item
from duelscript.syntax.ast.story import StoryLine
from duelscript.syntax.blocks import read_story
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.outline import outline

State: TypeAlias = tuple[Any, ...]
T = TypeVar("T")


class Setting(NamedTuple):
    """All but the source that a game is compiled from. Another process can compile the same game from the two."""

    path: Path
    options: Mapping[str, str]
    plugins: tuple[Path, ...] = ()
    within: Path | None = None
    unsaved: tuple[tuple[Path, Source], ...] = ()  # An editor's text, in place of the used file at that real path.
    edits: tuple[Edit, ...] = ()
    parts_kept: int | None = None  # The story ends after so many parts.


@dataclass(eq=False, repr=False)
class CompiledGame:
    """A loaded game never changes, so any number of fights can share it. `start` is the state before the story."""

    source: Source
    setting: Setting
    system: System
    symbols: SymbolTable
    story: Story
    narrated: Program
    start: State
    warnings: tuple[Diagnostic, ...]
    forked: bool = False

    @property
    def loaded(self) -> Loaded:
        return self.symbols.loaded

    @property
    def language(self) -> str | None:
        return self.loaded.files[-1].language

    @cached_property
    def quiet(self) -> Program:
        return self.narrated.quieted()

    def new_checker(self) -> Checker:
        """A checker for reading names and values in this game's terms. What it adds is thrown away with it."""
        return Checker(self.system.fork(), self.symbols, Report())

    def edited(self, *edits: Edit) -> "CompiledGame":
        """The game that the files would give with those lines in their sheets. Raises if they would have an error."""
        return compile_game(self.source, self.setting._replace(edits=(*self.setting.edits, *edits)))

    def ending_after(self, count: int) -> "CompiledGame":
        """With only the first parts of its story, so that an earlier fight is the last and can be weighed."""
        story = self.story._replace(parts=self.story.parts[:count])
        return replace(self, story=story, setting=self.setting._replace(parts_kept=count))

    def fork(self) -> "CompiledGame":
        """A cheap copy that can take more lines. What they add is not seen by this game, or by its other forks."""
        system = self.system.fork()
        return replace(self, system=system, narrated=self.narrated.extended(system), forked=True)

    def line(self, text: str, fight: Fight | None = None) -> Line:
        """Reads and checks one more line for a fight. Only a fork may, since the line's code is added to it."""
        report, lines = Report(), list[StoryLine]()
        with report:
            source = source_from_text("<line>", text.strip())
            lines += read_story(outline(source, report), report, Counter())
            if len(lines) != 1 and not report.errors:
                raise Mistake("not-one-line", Span(source))
        return self.checked(() if report.errors else lines, report, fight)[0]

    def checked(self, lines: Iterable[StoryLine], report: Report, fight: Fight | None = None) -> list[Line]:
        """The same for lines that are already parsed. Raises if the report then has any error.

        Short names are those of the fighters in `fight`, or else in the story's last.
        """
        fight = fight or next((part for part in reversed(self.story.parts) if isinstance(part, Fight)), None)
        line_up = [fighter for side in fight.sides for fighter in side] if fight else []
        return self._checked(lines, check_line, report, line_up)

    def checked_parts(self, items: Iterable[Item[Any]], report: Report) -> list[Fight | Line]:
        """The same for whole fights, and the lines between them."""
        return self._checked(items, check_part, report, [])

    def _checked(
        self, items: Iterable[StoryLine | Item[Any]], check: Callable[..., T], report: Report, line_up: list[int]
    ) -> list[T]:
        assert self.forked, "a loaded game is frozen: fork it first"
        checker = Checker(self.system.fork(), self.symbols, report)
        checker.line_up = line_up
        with report:
            checked = [check(checker, item.form, item.place) for item in items]
            check_purity(checker)
        if report.errors:
            raise DuelscriptError(report.diagnostics, self.language)
        self.system.routines[:], self.system.rows[:] = checker.system.routines, checker.system.rows
        self.symbols = checker.final_symbols()
        return checked


class Attempt(NamedTuple):
    """Unless it is `sound`, the game is only what could be checked, and must not be played."""

    compiled: CompiledGame | None
    found: tuple[Diagnostic, ...]
    loaded: Loaded
    sound: bool


def compile_game(source: Source, setting: Setting) -> CompiledGame:
    compiled, found, loaded, sound = attempt(source, setting)
    if compiled is None or not sound:
        from duelscript.checker.hints.modules import with_modules_offered
        from duelscript.checker.hints.synonyms import with_synonyms_offered

        offered = with_modules_offered(found, loaded, lambda first: attempt(source, setting, first).found)
        offered = with_synonyms_offered(offered, lambda texts: _found_with(texts, source, setting, loaded))
        raise DuelscriptError(offered, loaded.files[-1].language)
    return replace(compiled, warnings=found)


def _found_with(texts: Mapping[str, Source], source: Source, setting: Setting, loaded: Loaded) -> Sequence[Diagnostic]:
    """The diagnostics if the files of those names had those texts."""
    used = ((path, texts[name]) for path, name in loaded.paths.items() if name in texts)
    return attempt(texts.get(source.name, source), setting._replace(unsaved=(*setting.unsaved, *used))).found


def attempt(source: Source, setting: Setting, first: Location | None = None) -> Attempt:
    report = Report()
    loader = PluginLoader(setting.plugins, report)
    loaded = load_files(source, setting.path, setting.within, loader, report, dict(setting.unsaved), first)
    checker = compiled = None
    try:
        if loaded.complete and loader.sound:
            checker = Checker.of_files(loaded, loader.registry(), report)
            compiled = _compile(checker, setting)
    except Mistake as mistake:
        report.add(mistake.at(Span(source)).diagnostic)
    except RecursionError:
        report.error("expression-too-deep", Span(source), limit=limits.EXPRESSION_DEPTH)
    found = _in_reading_order(with_hints(checker, report.diagnostics) if checker else report.diagnostics, loaded)
    return Attempt(compiled, found, loaded, not report.errors)


def _compile(checker: Checker, setting: Setting) -> CompiledGame:
    """Checks as much as it can despite errors. If there are any, the result must not be played."""
    runnable = check_game(checker, setting.options, setting.edits)
    program = Program(checker.system, narrated=True)
    start = _checked_start(program, checker) if runnable or not checker.report.errors else ()
    story = check_story(checker)
    story = story._replace(parts=story.parts[: setting.parts_kept])
    check_purity(checker)
    source = checker.loaded.files[-1].source
    return CompiledGame(source, setting, checker.system, checker.final_symbols(), story, program, start, ())


def _checked_start(program: Program, checker: Checker) -> State:
    """The state that the sheets give, tested against the constraints."""
    try:
        machine = Machine(program, Idle())
    except Mistake as mistake:
        if not checker.report.errors:  # Otherwise it probably follows from a sheet whose error is already reported.
            checker.report.add(mistake.diagnostic)
        return ()
    check_constraints(machine, checker.report, checker.damaged)
    return tuple(machine.state)


def _in_reading_order(diagnostics: Iterable[Diagnostic], loaded: Loaded) -> tuple[Diagnostic, ...]:
    order = {file.source.name: position for position, file in enumerate(loaded.files)}

    def position(found: Diagnostic) -> tuple[int, ...]:
        return (order.get(found.place.source.name, -1), found.place.line, found.place.column) if found.place else (-1,)

    return tuple(sorted(diagnostics, key=position))
