"""What an analysis found, as the page's charts take it, in one language."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from duelscript import Diagnostic
from duelscript.analysis.asking import named
from duelscript.analysis.moves import Moves, Weighed
from duelscript.analysis.results import Balance, Odds, Outcome, Variation, Varied
from duelscript.analysis.tuning import Tuning
from duelscript.i18n.numbers import number
from duelscript.render import measures
from duelscript.render import moves as plays_text
from duelscript.render import words as render_words
from duelscript.render.advice import tuning_summary
from duelscript.render.balance import findings, heat_rows, legend, own_rows
from duelscript.render.odds import (
    caption,
    measure_notes,
    noise_notes,
    odds_heading,
    odds_notes,
    percent,
    precision,
    unused_notes,
)
from duelscript.web import words
from duelscript.web.service.asking import Answer, page_message

Chart = Callable[[str], Answer]


def _messages(diagnostics: Iterable[Diagnostic], lang: str) -> list[str]:
    return [page_message(one, lang) for one in diagnostics]


def _method(found: Odds, lang: str) -> list[str]:
    """The terminal's note on a rough estimate names a flag, so the page has its own."""
    return [odds_heading(found, lang), *[words("odds-are-rough", lang)] * found.chances.rough]


def odds(found: Odds, lang: str) -> Answer:
    notes = [*_method(found, lang), *odds_notes(replace(found, chances=replace(found.chances, rough=False)), lang)]
    outcomes = [
        {
            "name": caption(one, lang),
            "result": one.result,
            "p": one.p,
            "shown": percent(one.p, lang, 1),
            "precision": precision(one, lang),
        }
        for one in found.outcomes(lang)
    ]
    return {"outcomes": outcomes, "notes": notes + _messages(found.diagnostics, lang)}


def plays(found: Moves, written_in: str | None, lang: str) -> Answer:
    """A play's `line` is in the language of the file that it may go to."""
    decision, doubtful = found.decision, {one.play for one in found.in_doubt}

    def row(one: Weighed) -> Answer:
        undecided = (each for each in one.odds.outcomes(lang) if each.result != "won")
        notes = [f"{caption(each, lang)} {percent(each.p, lang, 1)}" for each in undecided]
        return {
            "name": decision.move(one.play, lang).replace(" -> ", " → "),
            "line": decision.line(one.play, written_in or lang),
            "score": one.score,
            "shown": "≈ " * (one.play in doubtful) + percent(one.score, lang, 1),
            "note": " · ".join(filter(None, [*notes, plays_text.margin(one, lang)])),
        }

    return {
        "heading": plays_text.heading(found, lang) if found.plays else None,
        "plays": list(map(row, found.plays)),
        "notes": plays_text.notes(found, lang) + _messages(found.diagnostics, lang),
    }


def measure(found: Odds, lang: str) -> Answer:
    (measured,) = found.measured
    margin = f" ± {number(measured.margin, ',.2f', lang)}" if measured.margin else ""
    mean = measured.is_number and measures.mean_of(measured, lang)
    values = [{"name": name, "p": p, "shown": percent(p, lang, 1)} for name, p in measures.bars(measured, lang)]
    return {
        "mean": mean and words("measure-on-average", lang, mean=mean + margin),
        "values": values,
        "notes": [*_method(found, lang), *measure_notes(found, lang)],
    }


def vary(found: Varied, lang: str) -> Answer:
    """The game as it is has a row of its own, unless its value is among those that were asked for."""

    def by_name(one: Odds) -> dict[str, Outcome]:
        return {caption(outcome, lang): outcome for outcome in one.outcomes(lang)}

    usual = by_name(found.usual)
    every = {
        name: end
        for one in (found.usual, *(v.odds for v in found.variations))
        if one
        for name, end in by_name(one).items()
    }
    names = sorted(every, key=lambda name: every[name].result != "won")

    def shares(one: Odds) -> list[Answer]:
        def share(name: str) -> Answer:
            p, before = (ends[name].p if name in ends else 0.0 for ends in (outcomes, usual))
            change = round(100 * (p - before), 1)
            return {"p": p, "shown": percent(p, lang, 1), "change": f"({number(change, '+.1f', lang)})" * bool(change)}

        outcomes = by_name(one)
        return list(map(share, names))

    def row(one: Variation) -> Answer:
        name = f"{named(one.option, lang)} = {named(one.reading, lang)}"
        chart = (
            {"shares": shares(one.odds)}
            if one.odds
            else {"obstacle": one.obstacle and page_message(one.obstacle, lang)}
        )
        return {"name": name, "is_now": one.reading == one.instead_of, **chart}

    rows = list(map(row, found.variations))
    if not any(one["is_now"] for one in rows):
        rows.insert(0, {"name": "", "is_now": True, "shares": shares(found.usual)})
    changes = [words("vary-changes", lang)] * any(share["change"] for one in rows for share in one.get("shares", ()))
    is_estimated = any(one.odds and one.odds.chances.method == "estimated" for one in found.variations)
    estimate = [render_words("odds-best-estimated", lang)] * is_estimated
    return {
        "outcomes": [{"name": name, "result": every[name].result} for name in names],
        "rows": rows,
        "notes": [*changes, *unused_notes(found, lang), *noise_notes(found.variations, lang), *estimate],
    }


def balance(found: Balance, lang: str) -> Answer:
    """The heat map of everyone, or one fighter's bars."""
    only, tuning = found.table.only, found.tuning
    chart = {"rows": heat_rows(found, lang), "legend": legend(found, lang)} if only is None else _own(found, only, lang)
    told = findings(replace(found, tuning=None) if tuning and tuning.changes else found, lang)
    return {**chart, "findings": told, "tuning": _tuning(found, tuning, lang) if tuning and tuning.changes else None}


def _own(found: Balance, only: int, lang: str) -> Answer:
    notes, rows = own_rows(found, only, lang)
    bars = [
        {
            "label": name,
            "share": found.table.score_against(only, other),
            "shown": score,
            "note": words("balance-both-ways", lang, opening=opening, answering=answering),
        }
        for other, (name, opening, answering, score) in rows.items()
    ]
    return {"bars": bars, "legend": notes}


def _tuning(found: Balance, tuning: Tuning, lang: str) -> Answer:
    trait = named(tuning.trait.label, lang)

    def row(fighter: int) -> Answer:
        scores = [table.score(fighter) or 0 for table in (found.table, tuning.after)]
        change = tuning.changes.get(fighter)
        return {
            "name": found.name(fighter, lang),
            "change": change and f"{trait} {change[0]} → {change[1]}",
            "scores": scores,
            "shown": " → ".join(percent(one, lang, 1) for one in scores),
        }

    return {
        "heading": render_words("tuning-found", lang, trait=trait),
        "rows": [row(one) for one in found.table.ranking if one in found.table.judged],
        "notes": tuning_summary(found.table, tuning.after, lang),
    }
