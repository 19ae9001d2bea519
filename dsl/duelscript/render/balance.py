"""Every fighter against every other: as a table for a terminal, as CSV, and as a page with a heat map."""

import textwrap

from duelscript.analysis.balance import BEST_PLAY, ESTIMATED, Match
from duelscript.analysis.cast import Balance
from duelscript.engine.taint import hides_anything
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.advice import proposal, proposal_csv, why_draws
from duelscript.render.escaping import one_line
from duelscript.render.html import fill
from duelscript.render.layout import columns, styled
from duelscript.render.odds import percent
from duelscript.render.sheets import as_text, csv_text

_METHODS = (BEST_PLAY, "exact", "sampled", ESTIMATED)
_PAIRS_IN_A_TERMINAL = 5
_WIDTH = 80
_ORANGE, _WHITE, _BLUE = (241, 163, 64), (247, 247, 247), (103, 169, 207)


def mark(match: Match | None) -> str:
    if match is None:
        return ""
    shown = "-=+"[round(2 * match.score)] if match.is_verdict else f"{100 * match.score:.0f}"
    return f"{shown}?" if match.method == ESTIMATED else shown


def _score(balance: Balance, fighter: int, lang: str) -> str:
    score = balance.table.score(fighter)
    return "" if score is None else percent(score, lang, 1)


def legend(balance: Balance, lang: str) -> list[str]:
    return [words("balance-how-to-read", lang), *_marks_explained(balance, lang, "balance")]


def _marks_explained(balance: Balance, lang: str, prefix: str, name: str = "") -> list[str]:
    matches = balance.table.matches.values()
    margins = [one.margin for one in matches if one.method == "sampled"]
    lines = [words(f"{prefix}-best-play", lang, name=name)] if any(one.is_verdict for one in matches) else []
    if not all(one.is_verdict for one in matches):
        lines.append(words(f"{prefix}-best-with-dice" if balance.best else f"{prefix}-exact", lang, name=name))
    if (balance.best or any(one.is_verdict for one in matches)) and hides_anything(balance.system):
        lines.append(words("solve-secrets-seen", lang))
    if margins:
        lines.append(words("balance-sampled", lang, count=len(margins), margin=number(50 * max(margins), ".1f", lang)))
    if estimated := sum(one.method == ESTIMATED for one in matches):
        lines.append(words("balance-estimated", lang, count=estimated, total=len(matches)))
    return [*lines, words("balance-score-means", lang)]


def _shares(win: float, draw: float, loss: float, lang: str) -> dict[str, str]:
    return {"win": percent(win, lang, 1), "draw": percent(draw, lang, 1), "loss": percent(loss, lang, 1)}


def _wrapped(lines: list[str]) -> list[str]:
    return [textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False) for line in lines]


def _names(balance: Balance, fighters: list[int], lang: str) -> str:
    return ", ".join(one_line(balance.name(fighter, lang)) for fighter in fighters)


def _lists(balance: Balance, lang: str, *, brief: bool) -> list[str]:
    """If they are `brief`, only the first pairs are named."""
    table, only = balance.table, balance.table.only
    if only is None:
        named = [[_names(balance, [one], lang) for one in pair] for pair in table.only_draw]
        pairs = [words("balance-pair", lang, one=one, other=other) for one, other in named]
        if brief and len(pairs) > _PAIRS_IN_A_TERMINAL:
            pairs[_PAIRS_IN_A_TERMINAL:] = [words("balance-more", lang, count=len(pairs) - _PAIRS_IN_A_TERMINAL)]
        found = {
            "balance-beats-everyone": _names(balance, table.beat_everyone, lang),
            "balance-beats-nobody": _names(balance, table.beat_nobody, lang),
            "balance-only-draw": "; ".join(pairs),
        }
    else:
        leads = {one: table.beats(only, one) - table.beats(one, only) for one in table.opponents(only)}
        found = {
            f"balance-for-{key}": _names(balance, [one for one in leads if leads[one] == lead], lang)
            for key, lead in (("beats", 1), ("loses", -1), ("even", 0))
        }
    nobody = words("balance-none", lang) if table.complete else ""
    return [words(key, lang, names=names or nobody) for key, names in found.items() if names or nobody]


def _overall(balance: Balance, lang: str) -> list[str]:
    table, (win, draw, loss) = balance.table, balance.table.opener
    advantage = number(100 * (win - loss), "+z.1f", lang)
    lines = [words("balance-opener", lang, advantage=advantage, **_shares(win, draw, loss, lang))]
    if table.only is not None:
        name, score = _names(balance, [table.only], lang), _score(balance, table.only, lang)
        lines.insert(0, words("balance-for-score", lang, name=name, score=score))
    return lines if balance.seed is None else [*lines, words("seed", lang, seed=balance.seed)]


def _even_by_tactics(balance: Balance) -> bool:
    """Whether tactics played every fight, and nobody came out ahead of anyone."""
    table = balance.table
    if balance.best or not table.complete or any(one.is_verdict for one in table.matches.values()):
        return False
    return not any(table.beats(*pair) for pair in table.matches)


def findings(balance: Balance, lang: str) -> list[str]:
    """All that follows the table on a page, a paragraph each. It names no flag of the command."""
    lists = _lists(balance, lang, brief=False)
    even = [words("balance-even-by-tactics", lang)] if _even_by_tactics(balance) else []
    return [*lists, *_overall(balance, lang), *even, *why_draws(balance, lang), *proposal(balance, lang)]


def _whole_table(balance: Balance, lang: str) -> tuple[list[str], list[str]]:
    """The legend and the rows."""
    table, ranking = balance.table, balance.table.ranking
    numbers = [str(rank) for rank, _ in enumerate(ranking, 1)]
    rows = [["", words("balance-fighter", lang), words("balance-score", lang), " ", *numbers]]
    for rank, one in zip(numbers, ranking, strict=True):
        marks = ("·" if other == one else mark(table.matches.get((one, other))) for other in ranking)
        rows.append([rank, one_line(balance.name(one, lang)), _score(balance, one, lang), " ", *marks])
    return legend(balance, lang), columns(rows, "><>>" + ">" * len(ranking), gap=" ")


def own_rows(balance: Balance, only: int, lang: str) -> tuple[list[str], dict[int, list[str]]]:
    """One fighter's legend, and a row for each opponent, the hardest first. All marks are from that fighter's side."""
    table, name = balance.table, _names(balance, [only], lang)
    rows = {}
    for other in sorted(table.opponents(only), key=lambda one: round(table.score_against(only, one), 9)):
        answering = table.matches[other, only]
        marks = mark(table.matches[only, other]), mark(answering._replace(win=answering.loss, loss=answering.win))
        rows[other] = [_names(balance, [other], lang), *marks, percent(table.score_against(only, other), lang, 1)]
    notes = [words("balance-for", lang, name=name), *_marks_explained(balance, lang, "balance-for", name)]
    return notes, rows


def _own_table(balance: Balance, only: int, lang: str) -> tuple[list[str], list[str]]:
    notes, rows = own_rows(balance, only, lang)
    return notes, columns([words("balance-for-columns", lang).split("|"), *rows.values()], "<>>>")


def balance_text(balance: Balance, lang: str) -> str:
    only = balance.table.only
    notes, (heading, *body) = _whole_table(balance, lang) if only is None else _own_table(balance, only, lang)
    if any(match.method == ESTIMATED for match in balance.table.matches.values()):
        notes.insert(-1, words("balance-how-to-firm-up", lang))
    even = [f"{words('balance-even-by-tactics', lang)} {words('balance-try-best', lang)}"]
    parts = [
        notes,
        [styled(heading, "bold"), *body],
        [*_wrapped(_lists(balance, lang, brief=True)), *_overall(balance, lang)],
        _wrapped(even) if _even_by_tactics(balance) else [],
        _wrapped(why_draws(balance, lang)),
        proposal(balance, lang, as_table=True),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def balance_csv(balance: Balance, lang: str) -> str:
    """A row for each opening, or else the changes that tuning proposes."""
    if balance.tuning:
        return proposal_csv(balance, balance.tuning, lang)
    methods = dict(zip(_METHODS, words("balance-methods", lang).split("|"), strict=True))
    rows = [words("balance-columns", lang).split("|")]
    for pair, match in sorted(balance.table.matches.items()):
        chances = (number(chance, ".6f", lang) for chance in (match.win, match.draw, match.loss))
        rows.append([*(as_text(balance.name(one, lang)) for one in pair), *chances, methods[match.method]])
    return csv_text(rows, lang)


def _colour(score: float) -> str:
    """From orange to blue, which colour-blind readers tell apart too."""
    far, share = _BLUE if score > 0.5 else _ORANGE, abs(2 * score - 1)
    return "#" + "".join(f"{round(near + (end - near) * share):02x}" for near, end in zip(_WHITE, far, strict=True))


def _cell(balance: Balance, one: int, other: int, lang: str) -> dict[str, str] | None:
    match = balance.table.matches.get((one, other))
    if match is None:
        return None
    names = {"one": balance.name(one, lang), "other": balance.name(other, lang)}
    title = words("balance-cell", lang, **names, **_shares(match.win, match.draw, match.loss, lang))
    return {"colour": _colour(match.score), "title": title, "mark": mark(match)}


def heat_rows(balance: Balance, lang: str) -> list[tuple[str, str, list[dict[str, str] | None]]]:
    """Each fighter's name, score and cells, the best first. A cell has a `colour`, a `title` and a `mark`."""
    ranking = balance.table.ranking
    return [
        (balance.name(one, lang), _score(balance, one, lang), [_cell(balance, one, other, lang) for other in ranking])
        for one in ranking
    ]


def balance_html(balance: Balance, lang: str) -> str:
    """A whole page that needs no other file and runs no script."""
    rows = heat_rows(balance, lang)
    notes = [] if balance.complete else [words("analysis-interrupted", lang)]
    notes += legend(balance, lang)
    return fill("balance.html", lang=lang, words=words, notes=notes, rows=rows, findings=findings(balance, lang))
