"""Offers the systems that `index.toml` lists among the bundled rulesets."""

import tomllib
from importlib.resources import files
from pathlib import Path

from duelscript import System, hookimpl


@hookimpl
def duelscript_systems() -> list[System]:
    rulesets = Path(str(files("duelscript.rulesets")))
    index = tomllib.loads((rulesets / "index.toml").read_text(encoding="utf-8"))
    return [System((folder, *names), rulesets / folder) for folder, names in index.items()]
