"""The chances after each legal play, for a terminal, with the sentences that the page shows too."""

from collections.abc import Sequence

from duelscript.analysis.moves import Moves, Weighed
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.escaping import one_line
from duelscript.render.layout import columns, styled
from duelscript.render.odds import caption, percent

_BAR = 20


def heading(moves: Moves, lang: str) -> str:
    return words("moves-heading", lang, fighter=one_line(moves.decision.name(moves.decision.decider, lang)))


def margin(one: Weighed, lang: str) -> str:
    """For a sampled play, the widest reach of its outcomes' intervals, in points."""
    found = one.odds.chances.endings.values()
    reaches = [abs(bound - each.p) for each in found for bound in each.interval or ()]
    return f"±{number(100 * max(reaches), '.1f', lang)}" if reaches else ""


def notes(moves: Moves, lang: str) -> list[str]:
    """How the figures were found, and what they leave out."""
    decision = moves.decision
    if not (decision.pause and decision.plays):
        return [words("moves-die-wanted" if decision.pause else "moves-none", lang)]
    if not moves.plays:
        return []
    first, sizes = moves.plays[0].odds, [one.odds.chances.size for one in moves.plays]
    said = [words("moves-by-best-play" if first.chances.best else "moves-by-tactics", lang)]
    if first.secrets_seen and decision.as_refereed:
        said.append(words("odds-secrets-seen" if first.chances.best else "odds-tactic-peeks", lang))
    if first.chances.method == "estimated":
        said.append(words("odds-best-estimated", lang))
    if first.chances.method == "sampled":
        fewest, most = (number(size, ",", lang) for size in (min(sizes), max(sizes)))
        key = "moves-sampled" if fewest == most else "moves-raced"
        said.append(words(key, lang, fewest=fewest, most=most, count=max(sizes)))
    if moves.in_doubt:
        said.append(words("moves-in-doubt", lang, count=len(moves.in_doubt)))
    if decision.pause.more:
        said.append(words("moves-more", lang, shown=number(len(decision.plays), ",", lang)))
    if decision.outcome.queue.held and decision.as_refereed:
        said.append(words("moves-queue", lang))
    return said


def moves_text(
    moves: Moves, lang: str, *, numbered: bool = False, most: int | None = None, seed_is_said: bool = True
) -> str:
    """The plays are whole lines or, at the prompt, `numbered` as its choices are. It lists the `most` that are best."""
    decision, shown = moves.decision, moves.plays[:most]
    lines = []
    if shown:
        lines = [styled(heading(moves, lang), "bold"), *(f"  {row}" for row in _table(moves, shown, lang, numbered))]
    if len(shown) < len(moves.plays):
        lines.append(words("moves-rest", lang, count=len(moves.plays) - len(shown)))
    lines += notes(moves, lang)
    is_move = shown and decision.pause and not decision.pause.decision.question
    if is_move and not numbered and (opener := decision.session.opener_to_state(decision.actor)):
        lines.append(words("moves-opener", lang, line=one_line(decision.session.scribe.opener(opener))))
    if shown and not seed_is_said and (seed := shown[0].odds.seed):
        lines.append(words("seed", lang, seed=seed))
    return "\n".join(lines)


def _table(moves: Moves, shown: Sequence[Weighed], lang: str, numbered: bool) -> list[str]:
    """Each outcome gets a column of its own only if the score does not tell them all."""
    decision, doubtful = moves.decision, {one.play for one in moves.in_doubt}
    outcomes = [{caption(each, lang): each.p for each in one.odds.outcomes(lang)} for one in shown]
    captions = list(dict.fromkeys(name for found in sorted(outcomes, key=len, reverse=True) for name in found))
    is_plain = len(captions) <= 2 and all(all(one.odds.chances.endings) for one in shown)
    captions = [] if is_plain else captions
    digits = len(str(len(decision.plays)))
    rows = [] if is_plain else [["", words("moves-score", lang), "", *captions, ""]]
    for one, chances in zip(shown, outcomes, strict=True):
        place = decision.plays.index(one.play) + 1
        play = f"{place:>{digits}}. {decision.move(one.play, lang)}" if numbered else decision.line(one.play, lang)
        error = margin(one, lang) + " ≈" * (one.play in doubtful)
        cells = [percent(chances.get(name, 0), lang) for name in captions]
        rows.append([one_line(play), percent(one.score, lang), error, *cells, "█" * round(one.score * _BAR) * is_plain])
    return columns(rows, f"<><{'>' * len(captions)}<")
