"""Measures duelscript beside its peers, and prints the table of docs/benchmarks.md. Name rows to run only those."""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

import inputs

HERE = Path(__file__).resolve().parent
PYTHON = sys.executable
_IN_A_VENV = Path(Path(PYTHON).parent.name, Path(PYTHON).name)
_PEERS = Path(os.environ.get("PEERS", HERE.parent / ".venv-peers"))
PEERS, RELEASE = _PEERS / _IN_A_VENV, _PEERS / "release" / _IN_A_VENV
LONGEST_PEER_SECONDS = 120
# On a busy machine only CPU time means anything. It is counted for one process, so the rows for two cores are left out.
BY_CPU = os.environ.get("CLOCK") == "cpu"


class Row(NamedTuple):
    work: str
    ours: str
    release: str
    peer: str
    ratio: str
    target: str
    met: bool


class Timing(NamedTuple):
    seconds: float
    result: Any = None
    size: int = 0

    @property
    def rate(self) -> float:
        return self.size / self.seconds


Work = Callable[[], Timing]


def _output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _clock() -> float:
    return os.times().children_user + os.times().children_system if BY_CPU else perf_counter()


def process(*command: object) -> Work:
    def timed() -> Timing:
        start = _clock()
        _output(*command)
        return Timing(_clock() - start)

    return timed


def script(*command: object) -> Work:
    def reported() -> Timing:
        found = json.loads(_output(*command))
        return Timing(found["cpu" if BY_CPU else "seconds"], found["result"], found["size"])

    return reported


def ours(what: str, case: str | Path, *more: object) -> list[Work]:
    """This tree, and then the release."""
    return [script(python, HERE / "ours.py", what, HERE / "cases" / case, *more) for python in (PYTHON, RELEASE)]


def commands(*arguments: object) -> list[Work]:
    """This tree's command, and then the release's."""
    return [process(Path(python).with_name("duelscript"), *arguments) for python in (PYTHON, RELEASE)]


def peer(name: str, *arguments: object, python: object = PEERS) -> Work:
    return script(python, HERE / "peers" / f"{name}.py", *arguments)


def best(times: int, *works: Work) -> list[Timing]:
    """The quickest run of each. They take turns, so that a busy spell slows them all."""
    rounds = [[work() for work in works] for _ in range(times)]
    return [min(timings, key=lambda timing: timing.seconds) for timings in zip(*rounds, strict=True)]


def shown(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def agree(one: Timing, other: Timing, tolerance: float) -> None:
    if abs(one.result - other.result) > tolerance:
        raise SystemExit(f"The two sides did not do the same work: {one.result} against {other.result}.")


def beside(mine: float, release: float) -> tuple[str, str]:
    return shown(mine), f"{shown(release)} ({release / mine:.2f}×)"


def rates_beside(mine: Timing, release: Timing) -> tuple[str, str]:
    agree(mine, release, 2.5 * sqrt(1 / mine.size + 1 / release.size))
    return f"{mine.rate:,.0f} fights/s", f"{release.rate:,.0f} ({mine.rate / release.rate:.2f}×)"


def slower(work: str, mine: float, release: float, name: str, theirs: float) -> Row:
    ratio = mine / theirs
    return Row(
        work, *beside(mine, release), f"{name}: {shown(theirs)}", f"{ratio:.1f}× as long", "at most 4×", ratio <= 4
    )


def faster(work: str, mine: Timing, release: Timing, name: str, theirs: Timing) -> Row:
    over, ratio = "over " * (theirs.result is None), theirs.seconds / mine.seconds
    against = f"{name}: {over}{shown(theirs.seconds)}"
    return Row(work, *beside(mine.seconds, release.seconds), against, f"{over}{ratio:.1f}× as fast", "10×", ratio >= 10)


def rates(work: str, mine: Timing, release: Timing, name: str, theirs: Timing, target: float) -> Row:
    agree(mine, theirs, 2.5 * sqrt(1 / mine.size + 1 / theirs.size))
    ratio, against = mine.rate / theirs.rate, f"{name}: {theirs.rate:,.0f}"
    return Row(work, *rates_beside(mine, release), against, f"{ratio:.2f}× the rate", f"{target:.2g}×", ratio >= target)


def start_up(_: Path) -> Iterator[Row]:
    duel = commands("run", HERE.parent / "examples" / "en" / "duel.fight", "--seed", "bench")
    mine, release, bare = (one.seconds for one in best(20, *duel, process(PYTHON, "-c", "import click, lark, pluggy")))
    yield slower("`run` of a short duel, whole process", mine, release, "importing click, lark, pluggy", bare)


def first_answer(_: Path) -> Iterator[Row]:
    asked = "odds", HERE / "cases" / "hogwarts.fight", "--seed", "bench", "--format", "json", *["--jobs", 1] * BY_CPU
    outcomes = json.loads(_output(Path(PYTHON).with_name("duelscript"), *asked))["outcomes"]
    margin = max(abs(bound - one["p"]) for one in outcomes for bound in one.get("interval", [one["p"]]))
    ours_now, released = commands(*asked)
    mine, bare = (one.seconds for one in best(5, ours_now, process(PYTHON, "-c", "import click, lark, pluggy")))
    yield Row(
        f"Default `odds` of a 3 v 3, good to {100 * margin:.1f} points, whole process",
        *beside(mine, released().seconds),
        f"importing click, lark, pluggy: {shown(bare)}",
        f"{mine / bare:.0f}× as long",
        "at most 30×, and 2 points",
        mine <= 30 * bare and margin <= 0.02,
    )


def check(folder: Path) -> Iterator[Row]:
    many, one = folder / "many.rules", folder / "one.rules"
    many.write_text(inputs.spells(1000), encoding="utf-8")
    one.write_text(inputs.spells(1), encoding="utf-8")
    *checks, lark = best(8, *commands("check", many), *commands("check", one), peer("spells_lark", many, python=PYTHON))
    agree(lark, Timing(0, 1000), 0)
    mine, release = (whole.seconds - start.seconds for whole, start in zip(checks[:2], checks[2:], strict=True))
    yield slower("`check` of 1,000 spells, less start-up", mine, release, "Lark's tree", lark.seconds)


def duel(_: Path) -> Iterator[Row]:
    sampled = ours("sample", "duel.fight", 1_000_000, "--jobs", 1)
    mine, release, plain, d20 = best(3, *sampled, peer("duel_random", 200_000), peer("duel_d20", 5_000))
    yield rates("Sampling a duel, one core", mine, release, "plain Python", plain, 2)
    yield rates("The same", mine, release, "with `d20`", d20, 2)


def hogwarts(_: Path) -> Iterator[Row]:
    mine, release = best(3, *ours("sample", "hogwarts.fight", 10_000, "--jobs", 1))
    work, met = "Sampling a 3 v 3 `hogwarts`, one core", mine.rate >= 2 * release.rate
    yield Row(work, *rates_beside(mine, release), "", "", "2× the release", met)


def skirmish(_: Path) -> Iterator[Row]:
    one_core, two_cores = (ours("sample", "three-on-three.fight", 100_000, "--jobs", jobs) for jobs in (1, 2))
    one, release, plain = best(1, *one_core, peer("skirmish_random", 100_000))
    yield rates("Sampling a 3 v 3 `skirmish`, one core", one, release, "plain Python", plain, 1 / 3)
    if not BY_CPU:
        two, release = best(1, *two_cores)
        agree(one, two, 0)
        yield rates("The same on two cores", two, release, "one core", one, 1.7)


def two_on_two(_: Path) -> Iterator[Row]:
    mine, release = best(3, *ours("exact", "two-on-two.fight"))
    agree(mine, peer("two_on_two_iteration", 2)(), 1e-9)
    icepool = peer("two_on_two_icepool", 2, "--limit", min(101 * mine.seconds, LONGEST_PEER_SECONDS))()
    if icepool.result is not None:
        agree(mine, icepool, 1e-9)
    yield faster("Exact odds of a 2 v 2", mine, release, "icepool", icepool)


def fantasy(_: Path) -> Iterator[Row]:
    mine, release, icepool = best(10, *ours("exact", "fantasy.fight"), peer("fantasy_icepool", 24))
    agree(mine, icepool, 1e-9)
    yield faster("Exact odds of Fighting Fantasy, 24 v 24", mine, release, "icepool", icepool)


def solve(_: Path) -> Iterator[Row]:
    (mine, release), minimax = best(3, *ours("solve", "hands.fight")), peer("hands_minimax", 5)()
    if mine.result != minimax.result:
        raise SystemExit(f"The verdicts differ: {mine.result} against {minimax.result}.")
    yield faster("`solve`, five techniques of each sort", mine, release, "memoised minimax", minimax)


def pig(_: Path) -> Iterator[Row]:
    mine, plain = best(1, ours("best", "pig.fight")[0], peer("pig_iteration", 100, python=PYTHON))
    (chance, megabytes), ratio = mine.result, mine.seconds / plain.seconds
    agree(mine._replace(result=chance), plain, 1e-9)
    work, against = f"`odds --best` of Pig to 100: {chance:.4f}", f"value iteration: {shown(plain.seconds)}"
    figures = f"{shown(mine.seconds)}, {megabytes:.0f} MB", "", against, f"{ratio:.1f}× as long"
    yield Row(work, *figures, "at most 5×", ratio <= 5)


def balance(folder: Path) -> Iterator[Row]:
    path = folder / "characters.rules"
    path.write_text(inputs.characters(40), encoding="utf-8")
    cores = 1 if BY_CPU else 2
    mine, release = (one.seconds for one in best(1, *ours("balance", path, "--jobs", cores)))
    work = f"`balance` of 40 characters, {'one core' if BY_CPU else 'two cores'}"
    yield Row(work, *beside(mine, release), "", "", "about 60 s on two cores", mine * cores <= 2 * 70)


def ten_characters(_: Path) -> Iterator[Row]:
    cores = 1 if BY_CPU else 2
    mine = ours("cast", "ten-characters.rules", "--jobs", cores)[0]()
    matches, megabytes = mine.result
    work = f"`balance` of ten characters too large to solve, {'one core' if BY_CPU else 'two cores'}"
    met = matches == 90 and mine.seconds * cores <= 2 * 30 and megabytes <= 500
    yield Row(work, f"{shown(mine.seconds)}, {megabytes:.0f} MB", "refuses", "", "", "30 s on two cores, 500 MB", met)


def memory(_: Path) -> Iterator[Row]:
    few = ours("memory", "duel.fight", 10**6, "--jobs", 1)[0]().result
    many, release = (work().result for work in ours("memory", "duel.fight", 10**7, "--jobs", 1))
    if few:
        figures = f"{many:.1f} MB", f"{release:.1f} MB", f"one million: {few:.1f} MB", f"{many / few:.2f}×"
        yield Row("Peak memory for ten million fights", *figures, "no more", many <= few * 1.02)


ROWS = {
    "run": start_up,
    "first-answer": first_answer,
    **{
        row.__name__.replace("_", "-"): row
        for row in (check, duel, hogwarts, skirmish, two_on_two, fantasy, solve, pig, balance, ten_characters, memory)
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{'CPU' if BY_CPU else 'Wall'} time. CPython {platform.python_version()}, {machine}.\n")
    print(
        "| Work | duelscript | The release | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|---|",
        flush=True,
    )
    with TemporaryDirectory() as folder:
        for row in (row for name in names for row in ROWS[name](Path(folder))):
            print(f"| {' | '.join(row[:-1])} | {'yes' if row.met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
