"""A measure's mean and the bar chart of its values, for a terminal."""

from collections.abc import Sequence
from itertools import accumulate, count, groupby

from duelscript.analysis.measures import Measured, Share
from duelscript.i18n.languages import languages
from duelscript.i18n.numbers import number
from duelscript.model.showing import Value
from duelscript.render import words
from duelscript.render.escaping import one_line

_MOST_BARS = 20
_TAIL = 0.001
_PEAK = 0.1


def mean_of(measured: Measured, lang: str) -> str:
    return "" if measured.mean is None else number(measured.mean, "z,.2f", lang)


def heading(measured: Measured, lang: str) -> str:
    expression = one_line(measured.expression)
    if not measured.is_number or measured.mean is None:
        return words("measure", lang, expression=expression)
    margin = f" ± {number(measured.margin, ',.2f', lang)}" if measured.margin else ""
    return words("measure-mean", lang, expression=expression, mean=mean_of(measured, lang) + margin)


def bars(measured: Measured, lang: str) -> list[tuple[str, float]]:
    """Each bar's name and chance. Too many numbers are gathered in stretches, and other values in one last bar."""
    present = [one for one in measured.shares if one.value is not None]

    def named(shares: Sequence[Share]) -> list[tuple[str, float]]:
        language = languages()[lang]
        return [(one_line(Value(measured.system, one.value, measured.type).word(language)), one.p) for one in shares]

    if len(present) <= _MOST_BARS + 1:
        found = named(present)
    elif measured.is_number:
        found = _stretches(present)
    else:
        likeliest = sorted(present, key=lambda one: -one.p)
        rest = likeliest[_MOST_BARS:]
        others = words("measure-others", lang, count=len(rest))
        found = [*named(likeliest[:_MOST_BARS]), (others, sum(one.p for one in rest))]
    return found + named(measured.shares[len(present) :])


def _bar(group: Sequence[Share], name: str) -> tuple[str, float]:
    lowest, highest = group[0].shown, group[-1].shown
    return name.format(lowest, highest) if len(group) > 1 else str(lowest), sum(one.p for one in group)


def _stretches(shares: list[Share]) -> list[tuple[str, float]]:
    """Stretches of one round width. A thin tail has one bar, and so has a likely extreme, such as no health left."""
    below = list(accumulate(one.p for one in shares))
    first = max(sum(1 for p in below if p < _TAIL * below[-1]), int(shares[0].p >= _PEAK))
    last = min(sum(1 for p in below if p <= (1 - _TAIL) * below[-1]) + 1, len(shares) - (shares[-1].p >= _PEAK))
    middle = shares[first:last]
    reach = middle[-1].shown - middle[0].shown if middle else 0
    width = next(step * 10**power for power in count() for step in (1, 2, 5) if step * 10**power * _MOST_BARS > reach)
    even = [(list(group), "{0}..{1}") for _, group in groupby(middle, lambda one: one.shown // width)]
    groups = (shares[:first], "≤ {1}"), *even, (shares[max(first, last) :], "≥ {0}")
    return [_bar(group, name) for group, name in groups if group]
