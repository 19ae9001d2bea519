"""The flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from duelscript.cli.usage import say
from duelscript.i18n.languages import languages

F = TypeVar("F", bound=Callable[..., Any])
# Only for the shell's completion: a file that cannot be read gets one of our own diagnostics.
PATH = click.Path(readable=False, allow_dash=True)


def _pairs(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    for one in typed:
        if "=" not in one:
            raise click.BadParameter(say("not-a-pair", value=repr(one)))
    return {name.strip(): value.strip() for name, _, value in (one.partition("=") for one in typed)}


seed = click.option("--seed", metavar="TEXT", help="Fixes the dice that are not pinned.")
options = click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", callback=_pairs, help="Chooses a reading of the rules."
)
lang = click.option(
    "--lang",
    type=click.Choice(list(languages())),
    help="Without it, the file's keywords decide, or else the locale.",
)
plugins = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, exists=True),
    help="Loads a plugin from a Python file.",
)
strict = click.option("--strict", is_flag=True, help="Makes every warning an error.")


def formats(*names: str) -> Callable[[F], F]:
    """`--format`, whose first choice is the default."""
    return click.option(
        "--format",
        "format_",
        type=click.Choice(names),
        default=names[0],
        show_default=True,
        help="The form of the output.",
    )


fight = click.option(
    "--fight", metavar="N|NAME", help="Takes the fight with that number or that fighter, and not the last."
)
