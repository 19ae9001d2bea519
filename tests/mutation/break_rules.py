"""Breaks each rule of a bundled system in turn, in a copy, and lists the changes that no fight notices.

\b
    cd tests
    python -m mutation.break_rules hogwarts > survivors.txt
    python -m mutation.break_rules hogwarts --only survivors.txt --against fights/hogwarts/h16-dodge.fight

A survivor needs a new fight, or else its reason in `equivalent.toml`. The exit status is 1 if any has neither.
"""

import gc
import shutil
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from mutation.mutants import Mutant, mutants_of
from mutation.trials import Trial, Verdict

HERE = Path(__file__).parent
FIGHTS = HERE.parent / "fights"
RULESETS = HERE.parent.parent / "rulesets"
LEFT_ALONE = {"starter.rules", "cards.rules", "new"}
CARD_BANDS = "yielding.rules"
FATES = {Verdict.FAILS: "killed", Verdict.PASSES: "survived", Verdict.DOES_NOT_LOAD: "did not load"}
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@contextmanager
def copied_rulesets() -> Iterator[Path]:
    """While it lasts, `use` finds the copy, and the user's cache of parsed files is left as it is."""
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(RULESETS, Path(folder) / "rulesets"))
        with (
            patch("duelscript_plugins.systems.files", lambda _: copy),
            patch("duelscript.caching.cache_file", lambda _: None),
        ):
            yield copy


def name_of(file: str, mutant: Mutant) -> str:
    """It has no line number, so it outlives edits to the rest of the file."""
    change = mutant.new.strip()
    if not change or change.endswith("let removed = 0"):
        change = f"WITHOUT {mutant.old.strip()}"
    return f"{file} | {mutant.where} | {change}"


def known_equivalents() -> set[str]:
    groups = tomllib.loads((HERE / "equivalent.toml").read_text(encoding="utf-8"))["group"]
    return {name for group in groups for name in group["mutants"]}


class Jury:
    """The trials of one system. It remembers who caught a change to each declaration, and asks them first."""

    def __init__(self, trials: list[Trial]) -> None:
        for trial in sorted(trials, key=lambda trial: trial.head):
            if trial.verdict() is not Verdict.PASSES:
                raise click.ClickException(f"{trial.path} fails with no rule broken.")
            trial.trace()
        self._trials = trials
        self._catches: defaultdict[str, Counter[Path]] = defaultdict(Counter)

    def verdict(self, file: str, mutant: Mutant) -> Verdict:
        for trial in self._likeliest_first(file, mutant):
            verdict = trial.verdict()
            if verdict is Verdict.FAILS:
                self._catches[mutant.where][trial.path] += 1
            if verdict is not Verdict.PASSES:
                return verdict
        return Verdict.PASSES

    def _likeliest_first(self, file: str, mutant: Mutant) -> list[Trial]:
        """If some trials run the line, the others cannot notice. Those that share a check of the rules go together."""
        running = [trial for trial in self._trials if (file, mutant.line) in trial.reached]
        rows = tuple(f"{clause[0].lower()}{clause[1:]:0>2}" for clause in mutant.clauses)
        words = {*mutant.old.split(), *mutant.where.split(), Path(file).stem}

        def likelihood(trial: Trial) -> tuple[int, ...]:
            shared = len(words.intersection(trial.path.stem.split("-")))
            return self._catches[mutant.where][trial.path], trial.path.name.startswith(rows), shared

        is_statement = mutant.old.startswith(" ") and not mutant.old.lstrip().startswith(("before ", "after "))
        groups = defaultdict(list)
        for trial in sorted(running if running and is_statement else self._trials, key=likelihood, reverse=True):
            groups[trial.head].append(trial)
        return [trial for group in groups.values() for trial in group]


def broken_in_turn(copy: Path, system: str) -> Iterator[tuple[str, str, Mutant]]:
    """Gives each mutant, after its name and its file, while it stands in the copy."""
    seen = Counter[str]()
    for path in sorted((copy / system).rglob("*.rules")):
        file = path.relative_to(copy)
        if LEFT_ALONE.isdisjoint(file.parts) and file != Path(system, CARD_BANDS):
            text = path.read_text(encoding="utf-8")
            for mutant in mutants_of(text):
                name = name_of(file.as_posix(), mutant)
                seen[name] += 1
                path.write_text(mutant.applied_to(text), encoding="utf-8")
                yield name if seen[name] == 1 else f"{name} ({seen[name]})", file.as_posix(), mutant
            path.write_text(text, encoding="utf-8")


@click.command(help=__doc__)
@click.argument("system", type=click.Choice(["hogwarts", "schools"]))
@click.option("--only", type=FILE, help="Tries only the mutants that an earlier run printed to this file.")
@click.option("--against", type=FILE, multiple=True, help="Plays only this file. It may be repeated.")
def main(system: str, only: Path | None, against: tuple[Path, ...]) -> None:
    gc.set_threshold(100_000)
    wanted = set(only.read_text(encoding="utf-8").splitlines()) if only else None
    paths = against or sorted(path for path in FIGHTS.rglob("*") if path.suffix in (".fight", ".rules"))
    equivalent, counts = known_equivalents(), Counter[str]()
    with copied_rulesets() as copy:
        jury = Jury([trial for path in paths if (trial := Trial(path.resolve(), system)).uses_system()])
        for name, file, mutant in broken_in_turn(copy, system):
            if wanted is None or name in wanted:
                fate = "equivalent" if name in equivalent else FATES[jury.verdict(file, mutant)]
                counts[fate] += 1
                if fate == "survived":
                    click.echo(name)
    click.echo(", ".join(f"{count} {fate}" for fate, count in counts.items()), err=True)
    sys.exit(1 if counts["survived"] else 0)


if __name__ == "__main__":
    main()
