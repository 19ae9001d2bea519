"""Ways to settle a contest that belong to no one game."""

from collections.abc import Sequence

from duelscript import Resolution, hookimpl


@hookimpl
def duelscript_resolutions() -> list[Resolution]:
    return [
        Resolution(("reaches", "достигает"), "total: number, needed: number", "yes or no", reaches),
        Resolution(("beats", "превосходит"), "mine: number, theirs: number, wins ties: yes or no", "yes or no", beats),
        Resolution(
            ("advantage", "перевес"),
            "mine: anything, theirs: anything, ranking: list of anything, circular: yes or no",
            "number",
            advantage,
        ),
    ]


def reaches(total: int, needed: int) -> bool:
    return total >= needed


def beats(mine: int, theirs: int, wins_ties: bool) -> bool:
    return mine > theirs or (wins_ties and mine == theirs)


def advantage(mine: object, theirs: object, ranking: Sequence[object], circular: bool) -> int:
    """1 if mine is the stronger, -1 if theirs is, else 0. In a circle, only neighbours differ."""
    if mine not in ranking or theirs not in ranking:
        return 0
    lead = ranking.index(theirs) - ranking.index(mine)
    if circular and lead:
        return (lead % len(ranking) == 1) - (-lead % len(ranking) == 1)
    return (lead > 0) - (lead < 0)
