"""Starts `duelscript serve` on loopback as a user would, and talks to it as the page does."""

import http.client
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

# A whole game of a user's own, which is also quick to load.
GAME = """\
system brawl, драка:
    default move: wait
    tactic:
        throw

kind trick, приём:
    roll, бросок: dice
    rows, строки: table of roll

effect misses, мимо

effect hurts, ранит (amount: number):
    apply lowers(stamina, amount) to target
    if target.stamina = 0: apply eliminates to target

fighter:
    stamina, силы: number from 0 [fight] = 4
    plan, замысел: text [private] = "none"

move throw, проводит (trick: trick) -> fighter in actor.enemies:
    clause "7": "A trick does what its table says."
    require not target.out else "{target} is already down."
    apply row(trick.rows, roll trick.roll) to target
    say "{target} has {target.stamina} left." "{target}: осталось {target.stamina}."

move wait, ждёт

trick Jab, Тычок:
    roll: d6
    1-3: misses
    4-6: hurts 2
"""
FIGHTERS = 'use "game.rules"\nseed "test"\n\nfighter Ann, Анна:\n    plan: "feint left"\nfighter Bob, Боб\n'
DUEL = f"{FIGHTERS}\nfight Ann vs Bob:\n    Ann: throw Jab -> Bob [4]\n"


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Served:
    """`said` is what the command printed."""

    folder: Path
    link: str
    said: str

    @property
    def port(self) -> int:
        return urlsplit(self.link).port

    def sync(self) -> None:
        """The server reads the folder itself."""

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Reply:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, {name.replace("_", "-"): one for name, one in headers.items()})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ask(self, question: str, headers: Mapping[str, str] | None = None, **fields: object) -> Reply:
        body = json.dumps(fields).encode()
        return self.request("POST", f"/api/{question}", body, Content_Type="application/json", **(headers or {}))


@dataclass(frozen=True)
class Desk:
    """One test's own folder inside the served one, or with no `name` the whole of it."""

    served: Served
    name: str

    @property
    def path(self) -> Path:
        self.sync()
        return self.served.folder / self.name

    def sync(self) -> None:
        """Call it after changing something under `path` by other means than `write` and `ask`."""
        self.served.sync()

    def named(self, file: str) -> str:
        """As the page names the file."""
        return f"{self.name}/{file}" if self.name else file

    def write(self, file: str, text: str) -> None:
        (self.path / file).write_bytes(text.encode())
        self.sync()

    def read(self, file: str = "duel.fight") -> str:
        return (self.path / file).read_text(encoding="utf-8")

    def ask(self, question: str, file: str = "duel.fight", **fields: object) -> Reply:
        return self.served.ask(question, file=self.named(file), **fields)

    def change(self, question: str, file: str = "duel.fight", **fields: object) -> Reply:
        """Made to the file as it now is."""
        return self.ask(question, file, version=self.ask("read", file).json["version"], **fields)

    def address(self, tab: str, file: str = "duel.fight") -> str:
        return f"{self.served.link}#{tab}/{quote(self.named(file), safe='')}"


@contextmanager
def serving(folder: Path, *flags: str, port: int = 0) -> Iterator[Served]:
    command = [sys.executable, "-m", "duelscript", "serve", str(folder), "--port", str(port), "--no-browser", *flags]
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            said = ""
            while "Ctrl+C" not in said:
                line = process.stdout.readline()
                assert line, f"the server stopped, having said {said!r}"
                said += line
            yield Served(folder, next(word for word in said.split() if word.startswith("http://")), said)
        finally:
            process.terminate()
