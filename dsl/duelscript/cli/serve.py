"""`duelscript serve`."""

import webbrowser
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NoReturn

import click

from duelscript.cli import flags
from duelscript.cli.printing import echo, locale_language
from duelscript.i18n.languages import languages
from duelscript.web import words

if TYPE_CHECKING:
    from duelscript.web.server import Server

_PACKAGES = ("ifaddr", "segno", "waitress", "werkzeug")
_EVERY_ADDRESS = "0.0.0.0"


@click.command("serve", epilog="Example: duelscript serve examples/en --port 8000")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8420, or a free one if it is taken.")
@click.option(
    "--host",
    metavar="[ADDRESS]",
    is_flag=False,
    flag_value=_EVERY_ADDRESS,
    help="Lets in a phone on the same network, by a secret link and its QR code. Default: all of this computer's.",
)
@click.option("--no-browser", is_flag=True, help="Prints the link and does not open it.")
@flags.options
@flags.plugins
@click.option("--lang", type=click.Choice(list(languages())), help="The page's language. Default: the browser's.")
def command(
    folder: Path,
    port: int | None,
    host: str | None,
    no_browser: bool,
    options: dict[str, str],
    plugins: tuple[str, ...],
    lang: str | None,
) -> None:
    """Open a page to write, referee, analyse and print the folder's files."""
    spoken = lang or locale_language()
    if missing := [name for name in _PACKAGES if find_spec(name) is None]:
        _give_up(words("extra-missing", spoken, missing=missing))
    if host is not None and (not host or Path(host).is_dir()):
        raise click.BadParameter(words("host-is-no-address", spoken, host=host), param_hint="--host")

    from duelscript.web.listening import LOOPBACK, cause_of
    from duelscript.web.server import Server
    from duelscript.web.service import Loader

    try:
        server = Server(Loader(folder.resolve(), options, plugins), host, port, lang)
    except OSError as error:
        place = ":".join(str(part) for part in (host or LOOPBACK, port) if part)
        _give_up(words("cannot-listen", spoken, place=place, cause=cause_of(error)))
    _announce(server, folder, spoken, shared=host is not None)
    if not no_browser:
        # Some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=(server.links[0],), daemon=True).start()
    server.run()


def _announce(server: "Server", folder: Path, lang: str, *, shared: bool) -> None:
    from duelscript.web.server import qr_code

    echo(words("serving", lang, folder=folder.resolve()))
    for link in server.links:
        echo(f"    {link}")
    if shared:
        for row in qr_code(server.links[0]).splitlines():
            echo(click.style(row, fg="bright_white", bg="black"))
        echo(words("link-is-secret", lang))
    echo(words("how-to-stop", lang))


def _give_up(message: str) -> NoReturn:
    echo(message, err=True)
    click.get_current_context().exit(1)
