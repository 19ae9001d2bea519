"""Puts a typed line into the file's language and the declared names. Its pins and its comment stay as typed."""

from itertools import pairwise

from duelscript.diagnostics import Span
from duelscript.engine.driver import Decision
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.layout import opening_bracket
from duelscript.i18n.folding import script_of
from duelscript.model.story import (
    Act,
    Expect,
    Fight,
    Form,
    Line,
    Mover,
    Opener,
    Override,
    Queued,
    Refused,
    Skip,
    Withdrawal,
)
from duelscript.session.spelling import Scribe, tokens_of
from duelscript.syntax.keywords import LINE_KEYWORDS, keywords_at
from duelscript.syntax.lexer import Token, span, tokenize


def reword(draft: Draft, scribe: Scribe, line: Fight | Line, awaited: Decision | None = None) -> None:
    """`awaited` is the decision at which the line was played, if that is known."""
    place = line.place
    if isinstance(line, Fight):
        draft.replace(place.line, place.column, place.column + place.length, scribe.heading(line.sides))
    elif isinstance(line.form, Queued):
        _reword_queued(draft, scribe, line.form, place)
    elif isinstance(line.form, Act | Skip | Opener | Mover):
        _reword_play(draft, scribe, line.form, place, awaited)
    else:
        _reword_keyword(draft, scribe, line.form, place)


def _reword_queued(draft: Draft, scribe: Scribe, form: Queued, place: Span) -> None:
    tokens = tokens_of(place)
    if isinstance(form.line, Withdrawal):
        draft.replace(place.line, place.column, tokens[-1].end, scribe.withdrawal(form.line.fighter))
        _drop_last_marks(draft, place)
        return
    if script_of(tokens[0].text) != scribe.language.script:
        draft.replace(place.line, place.column, tokens[0].end, scribe.queue)
    if isinstance(form.line, Override):
        _reword_keyword(draft, scribe, form.line, span(tokens[1:]))
    else:
        _reword_play(draft, scribe, form.line, span(tokens[1:]), queued=True)


def _drop_last_marks(draft: Draft, place: Span) -> None:
    """A full stop or an exclamation mark would be left behind the pins."""
    kept, every = tokens_of(place), tokenize(place.source, place.line)
    if every[len(kept) :]:
        draft.replace(place.line, kept[-1].end, every[-1].end, "")


def _own_tokens(place: Span) -> list[Token]:
    """Those from the place on, which is past the word `queue` if the line has one."""
    return [token for token in tokens_of(place) if token.end > place.column]


def _reword_play(
    draft: Draft,
    scribe: Scribe,
    form: Act | Skip | Opener | Mover,
    place: Span,
    awaited: Decision | None = None,
    *,
    queued: bool = False,
) -> None:
    """The move's own word tells its language, since a fighter may have a name in one language only."""
    tokens = _own_tokens(place)
    tokens = tokens[: opening_bracket(tokens)]
    verbs = (after for token, after in pairwise(tokens) if token.type == "_COLON")
    if not form.loose and script_of(next(verbs).text) == scribe.language.script:
        return
    if isinstance(form, Act):
        wording = scribe.act(form, awaited, queued=queued)
    elif isinstance(form, Mover):
        wording = scribe.mover(form.fighter)
    else:
        wording = scribe.skip(form.fighter) if isinstance(form, Skip) else scribe.opener(form.fighter)
    if wording:
        draft.replace(place.line, place.column, tokens[-1].end, wording)
        if form.loose:
            _drop_last_marks(draft, place)


def _reword_keyword(draft: Draft, scribe: Scribe, form: Form, place: Span) -> None:
    for name, label in form.respelt if isinstance(form, Expect | Override) else ():
        draft.replace(name.line, name.column, name.column + name.length, scribe.named(label))
    if isinstance(form, Refused) and form.line and form.line.loose:
        _reword_play(draft, scribe, form.line, span(_own_tokens(place)[1:]))
    tokens = _own_tokens(place)
    keyword = next(keyword for keyword in keywords_at(tokens, 0) if keyword.name in LINE_KEYWORDS)
    if keyword.language != scribe.language.code:
        draft.replace(place.line, place.column, tokens[len(keyword.words) - 1].end, scribe.keyword(keyword.name))
