"""Every fighter against every other: as a table for a terminal, as CSV, and as a page with a heat map."""

import textwrap

from duelscript.analysis.balance import BEST_PLAY, Match
from duelscript.analysis.results import Balance
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.escaping import one_line
from duelscript.render.html import fill
from duelscript.render.layout import columns, styled
from duelscript.render.odds import percent
from duelscript.render.sheets import as_text, csv_text

_METHODS = (BEST_PLAY, "exact", "sampled")
_PAIRS_IN_A_TERMINAL = 5
_WIDTH = 80
_ORANGE, _WHITE, _BLUE = (241, 163, 64), (247, 247, 247), (103, 169, 207)


def mark(match: Match | None) -> str:
    if match is None:
        return ""
    return "-=+"[round(2 * match.score)] if match.method == BEST_PLAY else f"{100 * match.score:.0f}"


def _score(balance: Balance, fighter: int, lang: str) -> str:
    score = balance.table.score(fighter)
    return "" if score is None else percent(score, lang, 1)


def legend(balance: Balance, lang: str) -> list[str]:
    matches = balance.table.matches.values()
    methods, margins = {one.method for one in matches}, [one.margin for one in matches if one.method == "sampled"]
    lines = [words("balance-how-to-read", lang)]
    lines += [words("balance-best-play", lang)] if BEST_PLAY in methods else []
    lines += [words("balance-exact", lang)] if methods - {BEST_PLAY} else []
    if margins:
        lines.append(words("balance-sampled", lang, count=len(margins), margin=number(50 * max(margins), ".1f", lang)))
    return [*lines, words("balance-score-means", lang)]


def _shares(win: float, draw: float, loss: float, lang: str) -> dict[str, str]:
    return {"win": percent(win, lang, 1), "draw": percent(draw, lang, 1), "loss": percent(loss, lang, 1)}


def findings(balance: Balance, lang: str, *, brief: bool = False) -> list[str]:
    """For a terminal they are `brief`: only the first pairs are named, and the lists are wrapped."""
    table, (win, draw, loss) = balance.table, balance.table.opener

    def name(fighter: int) -> str:
        return one_line(balance.name(fighter, lang))

    pairs = [words("balance-pair", lang, one=name(one), other=name(other)) for one, other in table.only_draw]
    if brief and len(pairs) > _PAIRS_IN_A_TERMINAL:
        pairs[_PAIRS_IN_A_TERMINAL:] = [words("balance-more", lang, count=len(pairs) - _PAIRS_IN_A_TERMINAL)]
    found = {
        "balance-beats-everyone": ", ".join(map(name, table.beat_everyone)),
        "balance-beats-nobody": ", ".join(map(name, table.beat_nobody)),
        "balance-only-draw": "; ".join(pairs),
    }
    nobody = words("balance-none", lang) if table.complete else ""
    lines = [words(key, lang, names=names or nobody) for key, names in found.items() if names or nobody]
    if brief:
        lines = [textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False) for line in lines]
    advantage = number(100 * (win - loss), "+z.1f", lang)
    lines.append(words("balance-opener", lang, advantage=advantage, **_shares(win, draw, loss, lang)))
    return lines if balance.seed is None else [*lines, words("seed", lang, seed=balance.seed)]


def balance_text(balance: Balance, lang: str) -> str:
    table, ranking = balance.table, balance.table.ranking
    numbers = [str(rank) for rank, _ in enumerate(ranking, 1)]
    rows = [["", words("balance-fighter", lang), words("balance-score", lang), " ", *numbers]]
    for rank, one in zip(numbers, ranking, strict=True):
        marks = ("·" if other == one else mark(table.matches.get((one, other))) for other in ranking)
        rows.append([rank, one_line(balance.name(one, lang)), _score(balance, one, lang), " ", *marks])
    heading, *body = columns(rows, "><>>" + ">" * len(ranking), gap=" ")
    found = findings(balance, lang, brief=True)
    return "\n".join([*legend(balance, lang), "", styled(heading, "bold"), *body, "", *found])


def balance_csv(balance: Balance, lang: str) -> str:
    """A row for each opening."""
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
    notes = [] if balance.table.complete else [words("analysis-interrupted", lang)]
    notes += legend(balance, lang)
    return fill("balance.html", lang=lang, words=words, notes=notes, rows=rows, findings=findings(balance, lang))
