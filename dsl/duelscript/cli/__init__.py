"""The `duelscript` command. Each subcommand is the function `command` in the module of its name."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

from duelscript import Diagnostic
from duelscript.cli import usage
from duelscript.cli.printing import INTERRUPTED, Printer
from duelscript.diagnostics import cause_of
from duelscript.i18n.languages import languages

_COMMANDS = {
    "run": "run",
    "check": "check",
    "test": "test",
    "play": "play",
    "status": "status",
    "pin": "pin",
    "new": "new",
    "standings": "standings",
    "odds": "odds",
    "solve": "solve",
    "balance": "balance",
    "roll": "roll",
    "book": "book",
    "cards": "cards",
    "schema": "schema",
    "export": "export",
    "import": "import_",
    "plugins": "plugins",
    "serve": "serve",
}
_OUR_BUG = 70


class _Commands(click.Group):
    """Imports a subcommand only when it is used, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_COMMANDS[cmd_name]}").command
        return usage.translated(command)

    def main(self, args: Sequence[str] | None = None, *others: Any, **named: Any) -> Any:
        with usage.speaking(usage.language_of(sys.argv[1:] if args is None else args)):
            return click.Group.main(usage.translated(self), args, *others, **named)

    def invoke(self, ctx: click.Context) -> Any:
        wants_json = "--format=json" in ctx.args or ("--format", "json") in pairwise(ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if wants_json:
                printer = Printer("json", usage.spoken.get())
                printer.report([Diagnostic("error", "wrong-command-line", None, {"cause": error.format_message()})])
                printer.print_json()
            raise
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if os.environ.get("DUELSCRIPT_DEBUG"):
                raise
            printer = ctx.meta.get(Printer.KEY) or Printer("text", usage.spoken.get())
            printer.report([Diagnostic("error", "our-bug", None, {"cause": cause_of(error)})])
            printer.print_json()
            ctx.exit(_OUR_BUG)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="duelscript", message="duelscript %(version)s")
@click.option("--lang", type=click.Choice(list(languages())), help="The language of the help and of the command.")
@click.pass_context
def cli(ctx: click.Context, /, lang: str | None) -> None:
    """A rules language and referee for turn-based fights."""
    if lang:
        ctx.default_map = {name: {"lang": lang} for name in _COMMANDS}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="duelscript", windows_expand_args=False)
