"""The `-o` of `import` and `export`. What they write is edited afterwards, so neither overwrites a file."""

from pathlib import Path

import click

from duelscript.diagnostics import Mistake, error_boundary

new_file = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    callback=lambda _context, _parameter, name: None if name == "-" else Path(name),
    help="Writes to that file, in place of standard output. It must not exist yet.",
)


@error_boundary()
def create(path: Path, content: str | bytes) -> None:
    try:
        mode, encoding = ("x", "utf-8") if isinstance(content, str) else ("xb", None)
        with path.open(mode, encoding=encoding) as stream:
            stream.write(content)
    except OSError as error:
        code = "output-exists" if isinstance(error, FileExistsError) else "cannot-write-page"
        raise Mistake(code, name=str(path), cause=error.strerror) from None
