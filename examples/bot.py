"""A chat bot's core, with standard input for the chat. docs/bots.md explains it.

python examples/bot.py GAME.rules SAVE.json Harry Draco,Vincent

A message is `AUTHOR: TEXT`, from a fighter or from `master`. The master also has `undo`, `odds` and `hint`.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duelscript
from duelscript import DuelscriptError, Reader

MASTER, EVERYONE = "master", "everyone"
SAFE_FOR_THE_AUTHOR = ("move-refused", "unknown-move")
Replies = Iterator[tuple[str, str]]  # To whom, and what.


class Bot:
    def __init__(self, rules: Path, save: Path, sides: list[list[str]]) -> None:
        self.rules, self.save = rules, save
        stored = json.loads(save.read_bytes()) if save.exists() else {"sides": sides, "seed": None, "posts": []}
        self.fight = duelscript.load(rules).start(*stored["sides"], seed=stored["seed"])
        self.sides: list[list[str]] = stored["sides"]
        self.posts: list[str] = stored["posts"]
        for post in self.posts:
            self.fight.post(post)

    def hear(self, author: str, text: str) -> Replies:
        try:
            yield from self.hear_master(text) if author == MASTER else self.hear_player(author, text)
        except DuelscriptError as error:
            for mistake in error.diagnostics:
                if author == MASTER or mistake.code in SAFE_FOR_THE_AUTHOR:
                    yield author, mistake.message()
                else:
                    yield author, "I cannot play that. The master has been told why."
                    yield MASTER, f"{author}: {mistake.message()}"

    def hear_player(self, author: str, text: str) -> Replies:
        if author not in self.fight.fighters():
            yield author, "You are not in this fight."
        elif any(bracket in text for bracket in "[［("):
            yield author, "No brackets, please: I roll the dice."
        else:
            yield from self.post("\n".join(f'"{author}": {line}' for line in text.splitlines() if line.strip()))

    def hear_master(self, text: str) -> Replies:
        if text == "undo":
            self.fight.undo()
            self.posts.pop()
            self.store()
            yield EVERYONE, "The last post is taken back."
            yield from self.news()
        elif text in ("odds", "hint") and self.fight.result != "unfinished":
            yield MASTER, "The fight is over."
        elif text == "odds":
            found = self.weigh()
            yield from ((MASTER, one["message"]) for one in found["diagnostics"] if one["severity"] == "error")
            for outcome in found.get("outcomes", []):
                yield MASTER, f"{', '.join(outcome.get('winners', [])) or outcome['result']}: {outcome['p']:.0%}"
        elif text == "hint":
            moves = self.weigh("--moves").get("moves")
            yield MASTER, moves[0]["play"] if moves else "There is no move to suggest."
        else:
            yield from self.post(text)

    def post(self, text: str) -> Replies:
        warnings = self.fight.post(text)
        self.posts.append(text)
        self.store()
        yield from ((MASTER, warning.message()) for warning in warnings)
        yield from self.news()

    def news(self) -> Replies:
        yield from ((EVERYONE, event.text()) for event in self.fight.news(Reader.PLAYERS))
        for name in self.fight.fighters():
            yield from ((name, event.text()) for event in self.fight.news(name) if event.only_to is not None)
        yield from ((MASTER, event.text()) for event in self.fight.news() if event.only_to is not None)
        if self.fight.waiting:
            yield EVERYONE, f"Waiting for {self.fight.waiting.fighter()}."

    def store(self) -> None:
        draft = self.save.with_name(f"{self.save.name}.new")
        draft.write_text(json.dumps({"sides": self.sides, "seed": self.fight.seed, "posts": self.posts}), "utf-8")
        draft.replace(self.save)

    def weigh(self, *flags: str) -> Any:
        """The JSON of `duelscript odds` for the fight as it stands."""
        line_up = " vs ".join(", ".join(f'"{name}"' for name in side) for side in self.sides)
        lines = [f'use "{self.rules.name}"', f"fight {line_up}:", *(f"    {line}" for line in self.fight.lines)]
        command = [sys.executable, "-m", "duelscript", "odds", "-", "--format", "json", "--seed", self.fight.seed]
        done = subprocess.run(
            [*command, *flags], input="\n".join(lines).encode(), cwd=self.rules.parent, capture_output=True, check=False
        )
        return json.loads(done.stdout)


def main(rules: str, save: str, *sides: str) -> None:
    try:
        bot = Bot(Path(rules), Path(save), [side.split(",") for side in sides])
    except DuelscriptError as error:
        sys.exit(str(error))
    for message in filter(str.strip, sys.stdin):
        author, _, text = message.partition(":")
        for reader, reply in bot.hear(author.strip(), text.strip()):
            print(f"to {reader}: {reply}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
