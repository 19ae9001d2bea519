"""What a release promises, as data. `python tests/promise/freezing.py` adds what is new, and changes nothing old."""

import inspect
import json
from enum import Enum
from pathlib import Path

import click
from click.testing import CliRunner

import duelscript
from duelscript.cli import cli
from duelscript.plugging.hooks import Hooks

HERE = Path(__file__).parent
SURFACE = HERE / "surface.txt"
FIGHTS = sorted((HERE / "files").rglob("*.fight"))
KEYS = HERE / "keys.json"
# Commands whose JSON keeps its keys. The second word is a file here.
QUESTIONS = (
    "status files/day/open-fights.fight",
    "odds files/day/toss.fight --best",
    "odds files/day/toss.fight --moves",
    "odds files/day/toss.fight --moves --sample 20 --seed s",
    "odds files/day/toss.fight --measure Ann.life",
    "odds files/day/toss.fight --measure Ann.life --sample 20 --seed s",
    "odds files/day/toss.fight --vary Ann.life=1,3",
    "balance files/day/toss.fight --best --for Ann",
    "balance files/day/camp.rules --tune hits",
    "import exports/camp.xlsx --system schools",
)
SEEDS = ("first", "второе зерно")
KEPT_OF_AN_EVENT = ("type", "fighter", "play", "dice", "faces", "total")
NOT_PROMISED = ("Diagnostic.hints", "Diagnostic.place", "Diagnostic.values")
SMALL_FIGHT = "system s\nmove wait\nfighter A\nfighter B\nfight A vs B"


def parameters(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {position}"
        star = "*" * (parameter.kind is parameter.VAR_POSITIONAL)
        default = "required" if parameter.default is parameter.empty else f"default {parameter.default!r}"
        yield f"{name}({star}{parameter.name}): {where}, {default}"


def samples():
    """An object of each class that only the API makes, since some of their members are set on the object."""
    game = duelscript.loads(SMALL_FIGHT)
    story = game.run()
    fight = story.fights[0]
    return {
        type(one): one for one in (game, story, fight, fight.waiting, fight.events()[0], duelscript.DuelscriptError([]))
    }


def api():
    made = samples()
    for name in duelscript.__all__:
        thing = getattr(duelscript, name)
        yield name
        if inspect.isfunction(thing) or hasattr(thing, "_fields"):
            yield from parameters(name, thing)
        elif inspect.isclass(thing):
            members = {*vars(thing), *getattr(thing, "__annotations__", ()), *vars(made.get(thing, thing))}
            for member in sorted(thing.__members__ if issubclass(thing, Enum) else members):
                if not member.startswith("_") and f"{name}.{member}" not in NOT_PROMISED:
                    yield f"{name}.{member}"
                    if inspect.isfunction(method := getattr(thing, member, None)):
                        yield from parameters(f"{name}.{member}", method)
    yield from (f"hook {name}" for name in vars(Hooks) if not name.startswith("_"))


def commands():
    context = click.Context(cli)
    for name in cli.list_commands(context):
        yield f"command {name}"
        for parameter in cli.get_command(context, name).params:
            for flag in parameter.opts if isinstance(parameter, click.Option) else ():
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {choice}" for choice in getattr(parameter.type, "choices", ()))


def surface():
    return [*api(), *commands()]


def printed(*arguments):
    result = CliRunner().invoke(cli, [*map(str, arguments), "--format", "json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def played(path):
    """For each seed, the fights with their plays and dice. The narration may be worded better later."""
    results = {}
    for seed in SEEDS:
        results[seed] = printed("run", path, "--seed", seed)["fights"]
        for fight in results[seed]:
            del fight["file"]
            deeds = [event for event in fight["events"] if event["type"] in ("move", "answer", "order", "roll")]
            fight["events"] = [
                " | ".join(str(event[key]) for key in KEPT_OF_AN_EVENT if key in event) for event in deeds
            ]
    return results


def paths_in(value, path=""):
    """The path of each key in a JSON value. The items of a list share one."""
    if isinstance(value, dict):
        return {one for key, part in value.items() for one in (f"{path}/{key}", *paths_in(part, f"{path}/{key}"))}
    return {one for item in value for one in paths_in(item, path)} if isinstance(value, list) else set()


def keys_of(question):
    command, file, *flags = question.split()
    return paths_in(printed(command, HERE / file, *flags))


def main():
    keys = json.loads(KEYS.read_text(encoding="utf-8")) if KEYS.exists() else {}
    keys |= {question: sorted({*keys.get(question, ()), *keys_of(question)}) for question in QUESTIONS}
    KEYS.write_text(f"{json.dumps(keys, ensure_ascii=False, indent=1)}\n", encoding="utf-8")
    old = SURFACE.read_text(encoding="utf-8").splitlines() if SURFACE.exists() else []
    SURFACE.write_text("".join(f"{line}\n" for line in dict.fromkeys([*old, *surface()])), encoding="utf-8")
    for path in FIGHTS:
        if not path.with_suffix(".json").exists():
            text = json.dumps(played(path), ensure_ascii=False, indent=1)
            path.with_suffix(".json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
