"""The odds of a fight, its other readings and its best line, for a terminal."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from duelscript.analysis.measures import Measured
from duelscript.analysis.odds import ENOUGH_FIGHTS
from duelscript.analysis.results import Odds, Outcome, Solution, Variation, Varied, named
from duelscript.i18n.languages import languages
from duelscript.i18n.numbers import number
from duelscript.render import measures, words
from duelscript.render.escaping import one_line
from duelscript.render.layout import bar, columns, styled

_BAR = 20
_LONGEST_FRACTION = 25
_NO_CHANGE = 1e-9


def percent(chance: float, lang: str, places: int = 2) -> str:
    """A chance that is neither none nor certain is never rounded to look so."""
    step = 10.0 ** -(places + 2)
    if 0 < chance < step / 2:
        return f"<{percent(step, lang, places)}"
    if _NO_CHANGE < 1 - chance < step / 2:
        return f">{percent(1 - step, lang, places)}"
    return number(chance, f".{places}%", lang)


def caption(outcome: Outcome, lang: str) -> str:
    names = [one_line(name) for name in outcome.winners]
    return words(f"odds-{outcome.result}", lang, names=names, several=len(names) > 1)


def precision(outcome: Outcome, lang: str) -> str:
    if outcome.interval:
        return " – ".join(percent(bound, lang) for bound in outcome.interval)
    fraction = "" if outcome.fraction is None or outcome.fraction == 1 else str(outcome.fraction)
    return fraction if len(fraction) <= _LONGEST_FRACTION else ""


def odds_text(odds: Odds, lang: str) -> str:
    chances = odds.chances
    rows = [
        (caption(one, lang), percent(one.p, lang), precision(one, lang), "█" * round(one.p * _BAR))
        for one in odds.outcomes(lang)
    ]
    if chances.undecided:
        rows.append((words("odds-undecided", lang), percent(chances.undecided, lang), "", ""))
    lines = [styled(odds_heading(odds, lang), "bold"), *(f"  {line}" for line in columns(rows, "<><<"))]
    lines += odds_notes(odds, lang)
    if odds.seed is not None:
        lines.append(words("seed", lang, seed=odds.seed))
    return "\n".join([*lines, *_charts(odds, lang), *measure_notes(odds, lang)])


def odds_heading(odds: Odds, lang: str) -> str:
    chances = odds.chances
    return words(f"odds-{chances.method}", lang, count=chances.size, shown=number(chances.size, ",", lang))


def odds_notes(odds: Odds, lang: str) -> Iterator[str]:
    chances = odds.chances
    if chances.mean_rounds is not None:
        yield words("odds-rounds", lang, rounds=number(chances.mean_rounds, ".2f", lang))
    if chances.rough:
        yield words("odds-rough", lang, margin=ceil(98 / sqrt(chances.size)), enough=ENOUGH_FIGHTS)
    if chances.best:
        yield words("odds-best", lang)
    if chances.method == "estimated":
        yield words("odds-best-estimated", lang)
    if odds.secrets_seen:
        yield words("odds-secrets-seen" if chances.best else "odds-tactic-peeks", lang)


def _charts(odds: Odds, lang: str) -> Iterator[str]:
    for measured in odds.measured if odds.chances.values else ():
        found = measures.bars(measured, lang)
        top = max(p for _, p in found)
        rows = [(name, percent(p, lang), bar(p / top * _BAR)) for name, p in found]
        yield from ("", styled(measures.heading(measured, lang), "bold"))
        yield from (f"  {line}" for line in columns(rows, ">><" if measured.is_number else "<><"))


def measure_notes(odds: Odds, lang: str) -> Iterator[str]:
    if odds.measures and not odds.chances.values:
        yield words("measure-unfinished" if odds.chances.undecided else "measure-no-end", lang)
        return
    if odds.measures and None in odds.chances.endings:
        yield words("measure-of-ended", lang)
    if odds.measures and odds.chances.best:
        yield words("measure-of-best", lang)


def _setting(variation: Variation, lang: str) -> str:
    return one_line(f"{named(variation.option, lang)} = {named(variation.reading, lang)}")


def _differs(variation: Variation, usual: Odds) -> bool:
    def shares(odds: Odds) -> dict[tuple[str, str], float]:
        return {(one.expression, repr(share.shown)): share.p for one in odds.measured for share in one.shares}

    before, after = shares(usual), shares(variation.odds or usual)
    shifts = (abs(after.get(value, 0) - before.get(value, 0)) for value in {*before, *after})
    return max([variation.shift(usual) or 0, *shifts]) > _NO_CHANGE


def varied_text(varied: Varied, lang: str) -> str:
    usual, lines = varied.usual, [odds_text(varied.usual, lang), ""]
    moved = [one for one in varied.variations if one.odds and (one.listed or _differs(one, usual))]
    still = [_setting(one, lang) for one in varied.variations if one.odds and one not in moved]
    if moved:
        heading = "vary-heading-values" if moved[0].listed else "vary-heading"
        lines += [styled(words(heading, lang), "bold"), *_shifts(usual, moved, lang)]
    if still:
        lines.append(words("vary-no-change", lang, readings="; ".join(still)))
    for one in varied.variations:
        if found := one.obstacle:
            place = found.place.word(languages()[lang]) if found.place else ""
            lines.append(
                words("vary-obstacle", lang, reading=_setting(one, lang), place=place, reason=found.message(lang))
            )
    lines += unused_notes(varied, lang)
    lines += noise_notes(varied.variations if usual.chances.best else moved, lang)
    if varied.complete and not varied.variations:
        lines.append(words("vary-nothing", lang))
    return "\n".join(lines).rstrip()


def unused_notes(varied: Varied, lang: str) -> Iterator[str]:
    """Says why values that were asked for may all give the same odds, unless the fight is simply decided."""
    usual, tried = varied.usual, [one for one in varied.variations if one.odds and one.listed]
    is_open = not usual.chances.best and sum(one.p > 0 for one in usual.outcomes(lang)) > 1
    if len(tried) > 1 and is_open and not any(_differs(one, usual) for one in tried):
        yield words("vary-unused", lang)


def noise_notes(variations: Sequence[Variation], lang: str) -> Iterator[str]:
    if samples := [one.odds.chances.size for one in variations if one.odds and one.odds.chances.method == "sampled"]:
        yield words("vary-noise", lang, margin=number(196 * sqrt(0.5 / min(samples)), ".1f", lang))
    if guessed := [_setting(one, lang) for one in variations if one.odds and one.odds.chances.method == "estimated"]:
        yield words("vary-estimated", lang, readings="; ".join(guessed))


def _shifts(usual: Odds, variations: Sequence[Variation], lang: str) -> list[str]:
    def chances(odds: Odds | None) -> dict[str, float]:
        return {caption(one, lang): one.p for one in odds.outcomes(lang)} if odds else {}

    before, others = chances(usual), [chances(one.odds) for one in variations]
    captions = list(dict.fromkeys(one for found in (before, *others) for one in found))
    rows = [["", *captions], [words("vary-usual", lang), *(_cell(before.get(one, 0), None, lang) for one in captions)]]
    for variation, after in zip(variations, others, strict=True):
        cells = (_cell(after.get(one, 0), before.get(one, 0), lang) for one in captions)
        rows.append([_setting(variation, lang), *cells])
    for position, measured in enumerate(usual.measured):
        if measured.has_mean:
            rows[0].append(words("measure-column", lang, expression=one_line(measured.expression)))
            rows[1].append(_mean(measured, None, lang))
            for row, variation in zip(rows[2:], variations, strict=True):
                row.append(_mean(variation.odds.measured[position], measured.mean, lang) if variation.odds else "")
    return [f"  {line}" for line in columns(rows, "<" * len(rows[0]))]


def _mean(measured: Measured, usual: float | None, lang: str) -> str:
    if measured.mean is None:
        return ""
    if not measured.is_number:
        return _cell(measured.mean, usual, lang)
    change = "" if usual is None else f" ({number(measured.mean - usual, '+z,.2f', lang)})"
    return f"{measures.mean_of(measured, lang):>7}{change}"


def _cell(chance: float, usual: float | None, lang: str) -> str:
    change = "" if usual is None else f" ({number(100 * (chance - usual), '+z.2f', lang)})"
    return f"{percent(chance, lang):>7}{change}"


def solution_text(solution: Solution, lang: str) -> str:
    """All but the line itself is in comments, so the whole can be pasted under the fight."""
    names, line = [one_line(name) for name in solution.winners(lang)], solution.line(lang)
    verdict = words("solve-won" if names else "solve-draw", lang, names=names, several=len(names) > 1)
    lines = [styled(f"# {verdict}", "bold")]
    lines += [f"# {words('solve-secrets-seen', lang)}"] if solution.secrets_seen else []
    lines += [f"# {words('solve-line', lang)}", *line] if line else []
    lines += [f"# {words('solve-endless', lang)}"] if solution.endless else []
    return "\n".join(lines)
