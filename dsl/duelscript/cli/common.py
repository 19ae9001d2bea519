"""The flags that most commands share, as one object, and the frame that those commands run in."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, TypeAlias

import duelscript
from duelscript import Game, limits
from duelscript.cli import flags, pages
from duelscript.cli.inputs import STANDARD_INPUT
from duelscript.cli.printing import Printer

Results: TypeAlias = Mapping[str, Any]
"""The keys that a command adds to its JSON output."""
Command: TypeAlias = Callable[..., Results | None]


@dataclass(frozen=True)
class Common:
    """A flag that the command does not take has its default."""

    format_: str = "text"
    lang: str | None = None
    seed: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    plugins: Sequence[str] = ()
    strict: bool = False
    destination: Path | None = None

    @cached_property
    def printer(self) -> Printer:
        return Printer(self.format_, self.lang, strict=self.strict, output=self.destination)

    def load(self, path: str, printer: Printer | None = None) -> Game:
        """Loads a file, or standard input for `-`. The printer takes up the file's language."""
        printer = printer or self.printer
        printer.speak(None)
        if path == STANDARD_INPUT:
            text = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
            game = duelscript.loads(text, path="<stdin>", options=self.options, plugins=self.plugins)
        else:
            game = duelscript.load(path, options=self.options, plugins=self.plugins)
        printer.speak(game.language)
        return game

    def load_up_to(self, path: str, fight: str | None) -> Game:
        """With a story that ends in that fight, if one is named."""
        if fight is None:
            return self.load(path)
        from duelscript.fightfile.numbering import ending_in  # Most commands have no use for it.

        return ending_in(self.load(path), fight, self.seed)


def common_flags(
    *,
    seed: bool = False,
    options: bool = False,
    strict: bool = False,
    output: bool = False,
    formats: Sequence[str] = ("text", "json"),
    on_error: Results | None = None,
) -> Callable[[Command], Callable[..., None]]:
    """Gives a command `--plugin`, `--lang`, `--format` and the flags named, in its parameter `common`.

    The command returns its results, or raises `DuelscriptError`, which is reported with the results `on_error`.
    """
    taken = [*[flags.seed] * seed, *[flags.options] * options, flags.plugins, flags.lang]
    taken += [flags.formats(*formats)] if formats else []
    taken += [flags.strict] * strict + [pages.destination] * output

    def decorate(command: Command) -> Callable[..., None]:
        @wraps(command)
        def framed(**given: Any) -> None:
            shared = {one.name: given.pop(one.name) for one in fields(Common) if one.name in given}
            common = Common(**shared, destination=given.pop("output") if output else None)
            results = on_error
            with common.printer.reporting():
                results = command(common=common, **given)
            common.printer.finish(**results or {})

        result: Callable[..., None] = framed
        for flag in reversed(taken):
            result = flag(result)
        return result

    return decorate
