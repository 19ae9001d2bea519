"""A roll, and a bar chart of its odds, for a terminal."""

from fractions import Fraction

from duelscript.dice import Distribution, Roll
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.layout import bar, styled

_BAR = 40
_MOST_BARS = 60
_LONGEST_FRACTION = 24
_RARE = 20_000  # A total that comes up less often than once in this many rolls belongs to a tail.


def roll_line(dice: str, rolled: Roll) -> str:
    """Dice that were dropped or rolled again stand in brackets."""
    faces = ", ".join(str(one.face) if one.kept else f"({one.face})" for one in rolled.shown)
    steps = f"{faces} → " if faces and faces != str(rolled.total) else ""
    return f"{dice}: {steps}{styled(str(rolled.total), 'bold')}"


def chart(dice: str, chances: Distribution[int], lang: str) -> str:
    bars = _bars(chances)
    exact = [str(chance) if chance.denominator < 10**_LONGEST_FRACTION else "" for _, chance in bars]
    if not all(exact) or max(map(len, exact)) > _LONGEST_FRACTION:
        exact = [""] * len(bars)
    widths, top = (max(len(name) for name, _ in bars), max(map(len, exact))), max(chance for _, chance in bars)
    mean = sum(total * weight for total, weight in chances.weights.items()) / chances.denominator
    lines = [words("odds-of-dice", lang, dice=dice, mean=number(mean, ".2f", lang))]
    for (name, chance), fraction in zip(bars, exact, strict=True):
        drawn = styled(bar(float(chance / top * _BAR)), "cyan")
        share = number(float(chance), "7.2%", lang)
        lines.append(f"{name:>{widths[0]}}  {share}  {fraction:>{widths[1]}}{'  ' * bool(fraction)}{drawn}")
    if chances.left_out:
        lines.append(words("odds-left-out", lang, chance=f"{chances.left_out:.0e}"))
    return "\n".join(lines)


def _bars(chances: Distribution[int]) -> list[tuple[str, Fraction]]:
    """A bar for each total, or with too many of them, for each stretch, and one for each thin tail."""
    weights, denominator, _ = chances
    every = list(weights)
    groups = [[total] for total in every]
    if len(every) > _MOST_BARS:
        likely = [position for position, total in enumerate(every) if weights[total] * _RARE >= denominator]
        first, last = (likely[0], likely[-1] + 1) if likely else (0, len(every))
        size = -(-(last - first) // _MOST_BARS)
        middle = [every[start : min(start + size, last)] for start in range(first, last, size)]
        groups = [group for group in (every[:first], *middle, every[last:]) if group]
    return [
        (
            f"{group[0]}..{group[-1]}" if len(group) > 1 else str(group[0]),
            Fraction(sum(weights[one] for one in group), denominator),
        )
        for group in groups
    ]
