"""Times one analysis of a loaded file, as the peers time theirs. Compiling the rules for the fight is included."""

import argparse
import sys

from peers.timing import report

import duelscript

try:
    from duelscript.analysis import questions
except ImportError:  # The release that is measured beside us has them here.
    from duelscript.api import weighing as questions


def peak_megabytes(*, of_workers: bool = False) -> float:
    """Of this process, or of its largest worker. 0 where the system does not tell."""
    if sys.platform == "win32":
        return 0
    import resource

    whose = resource.RUSAGE_CHILDREN if of_workers else resource.RUSAGE_SELF
    return resource.getrusage(whose).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def work(game: duelscript.Game, what: str, fights: int | None, jobs: int | None) -> object:
    if what == "solve":
        return questions.solve(game).to_json()["result"]
    if what == "best":
        return questions.odds(game, best=True, exact=True, max_states=2_000_000).outcomes()[0].p, peak_megabytes()
    if what == "cast":
        matches = questions.balance(game, jobs=jobs).table.matches
        return len(matches), peak_megabytes() + peak_megabytes(of_workers=True)
    if what == "balance":
        return len(questions.balance(game, jobs=jobs).table.matches)
    chance = questions.odds(game, exact=what == "exact", sample=fights, jobs=jobs, seed="bench").outcomes()[0].p
    return peak_megabytes() if what == "memory" else chance


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("exact", "sample", "memory", "solve", "best", "balance", "cast"))
    parser.add_argument("file")
    parser.add_argument("fights", type=int, nargs="?")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    loaded = duelscript.load(given.file)
    report("duelscript", given.fights or 0, lambda: work(loaded, given.what, given.fights, given.jobs))
