"""What `balance` tells a designer to change: the causes of draws, and the changes that `--tune` proposes."""

from duelscript.analysis.asking import named
from duelscript.analysis.balance import ESTIMATED, Matrix
from duelscript.analysis.cast import Balance
from duelscript.analysis.draws import LONGEST_FIGHT, Cause
from duelscript.analysis.tuning import Tuning, spread
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.escaping import one_line
from duelscript.render.layout import columns, styled
from duelscript.render.odds import percent
from duelscript.render.sheets import as_text, csv_text

_MANY_MORE_DRAWS = 0.1


def _cause(cause: Cause, lang: str) -> str:
    moves = ", ".join(named(move, lang) for move in cause.moves)
    figures = {"share": percent(cause.share, lang, 0), "rounds": number(cause.rounds, ".0f", lang)}
    sentences = [words(f"draws-{cause.kind}", lang, moves=moves, longest=LONGEST_FIGHT, **figures)]
    shifts = [
        words(
            "draws-shift",
            lang,
            trait=named(trait, lang),
            start=number(start, ".1f", lang),
            end=number(end, ".1f", lang),
        )
        for trait, start, end in cause.shifts
    ]
    if shifts and cause.kind not in ("held", "fallen"):
        sentences.append(words("draws-shifts", lang, shifts="; ".join(shifts)))
    return one_line(" ".join([*sentences, words(f"draws-{cause.kind}-advice", lang)]))


def why_draws(balance: Balance, lang: str) -> list[str]:
    """A heading and a paragraph for each cause, or nothing."""
    return [words("draws-why", lang), *(_cause(one, lang) for one in balance.draws)] if balance.draws else []


def _scores(balance: Balance, tuning: Tuning, fighter: int) -> list[float]:
    return [table.score(fighter) or 0 for table in (balance.table, tuning.after)]


def _judged(table: Matrix) -> list[int]:
    return [one for one in table.ranking if one in table.judged]


def _rows(balance: Balance, tuning: Tuning, lang: str) -> list[list[str]]:
    """Each fighter's name, change, score before and score after."""
    return [
        [
            one_line(balance.name(one, lang)),
            " → ".join(map(str, tuning.changes.get(one, ()))),
            *(percent(score, lang, 1) for score in _scores(balance, tuning, one)),
        ]
        for one in _judged(balance.table)
    ]


def tuning_summary(before: Matrix, after: Matrix, lang: str) -> list[str]:
    spreads = [number(100 * spread(table), ".1f", lang) for table in (before, after)]
    draws = {"draws_before": percent(before.opener[1], lang, 1), "draws_after": percent(after.opener[1], lang, 1)}
    lines = [words("tuning-spread", lang, before=spreads[0], after=spreads[1], **draws)]
    if after.opener[1] - before.opener[1] >= _MANY_MORE_DRAWS:
        lines.append(words("tuning-by-draws", lang))
    if estimated := sum(match.method == ESTIMATED for match in after.matches.values()):
        lines.append(words("tuning-estimated", lang, count=estimated, total=len(after.matches)))
    return lines


def proposal(balance: Balance, lang: str, *, as_table: bool = False) -> list[str]:
    """The changes that tuning has found, with the scores before and after: in sentences, or else in columns."""
    tuning = balance.tuning
    if tuning is None:
        return []
    trait = one_line(named(tuning.trait.label, lang))
    if not tuning.changes:
        return [words("tuning-none", lang, trait=trait)] if tuning.complete else []
    rows = _rows(balance, tuning, lang)
    if as_table:
        headings = [words("balance-fighter", lang), trait, *words("tuning-columns", lang).split("|")]
        heading, *body = columns([headings, *rows], "<>>>")
        lines = ["", styled(heading, "bold"), *body, ""]
    else:
        lines = [
            words("tuning-row", lang, name=name, trait=trait, values=values, before=before, after=after)
            if values
            else words("tuning-same-row", lang, name=name, before=before, after=after)
            for name, values, before, after in rows
        ]
    return [words("tuning-found", lang, trait=trait), *lines, *tuning_summary(balance.table, tuning.after, lang)]


def proposal_csv(balance: Balance, tuning: Tuning, lang: str) -> str:
    """A row for each fighter. The values are blank for one who is left as they are."""
    rows = [words("tuning-csv-columns", lang).split("|")]
    for one in _judged(balance.table):
        scores = (number(score, ".6f", lang) for score in _scores(balance, tuning, one))
        rows.append([as_text(balance.name(one, lang)), *map(str, tuning.changes.get(one, ("", ""))), *scores])
    return csv_text(rows, lang)
