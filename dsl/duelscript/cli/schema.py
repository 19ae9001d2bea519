"""`duelscript schema`."""

import json

import click

from duelscript.cli.common import Common, Results, common_flags
from duelscript.exchange import games


@click.command("schema", epilog="Example: duelscript schema house.rules fighter")
@click.argument("system")
@click.argument("kind", required=False)
@common_flags(output=True, on_error={"schema": None})
def command(system: str, kind: str | None, common: Common) -> Results:
    """Print the JSON Schema of a kind of entry.

    SYSTEM is a system's name or a file, and KIND may be `fighter`. With no KIND, it is the schema of a whole export.
    """
    schema = games.schema(games.load_system(system, common.plugins), kind)
    common.printer.say(json.dumps(schema, ensure_ascii=False, indent=2))
    return {"schema": schema}
