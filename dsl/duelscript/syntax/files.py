"""Reads a whole file into its syntax tree, reporting each line that cannot be read."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from duelscript.diagnostics import Mistake, Report, Source, Span
from duelscript.i18n.folding import script_of
from duelscript.i18n.languages import languages
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import story
from duelscript.syntax.blocks import read_block, read_members, read_sheet, read_story, read_tactic, refuse_children
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.keyboards import with_arrow
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.lexer import key_of_tokens, tokenize
from duelscript.syntax.misreads import warn_of_lost_end
from duelscript.syntax.outline import SourceLine, outline
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse
from duelscript.syntax.recovery.indent_recovery import with_indent_restored
from duelscript.syntax.titles import split_title

_WITH_FORMULA = {"FUNCTION", "EVENT", "MODIFIER"}
_DECLARING = (d.Kind, d.ExtendKinds, d.Traits, d.Routine, d.Rule)


def read_file(source: Source, report: Report) -> d.File:
    items: list[d.Item[d.Form]] = []
    unread: list[str] = []
    doubtful: list[str] = []
    tally: Counter[str] = Counter()
    for line in with_indent_restored(outline(source, report), report):
        reported = len(report.diagnostics)
        try:
            items.append(_item(line, report, tally))
        except Mistake as mistake:
            if mistake.diagnostic.code == "lost-indent" and line.children and line.tokens[0].type == "WORD":
                report.error("colon-before-name", line.place)
            else:
                report.add(mistake.diagnostic)
            unread.append(key_of_tokens(line.tokens))
            if _is_a_line_up(line):
                items.append(d.Item(_with_body(story.Fight(()), line, report, tally), line.place))
        else:
            if isinstance(items[-1].form, _DECLARING):
                errors = (found for found in report.diagnostics[reported:] if found.severity == "error")
                doubtful += [_subject(found.place) for found in errors if found.place]
    language = max(tally, key=tally.__getitem__, default=None)
    return d.File(source, tuple(items), language or _language_of_entries(items), tuple(unread), tuple(doubtful))


def _is_a_line_up(line: SourceLine) -> bool:
    begins = any(keyword.name == "FIGHT" for keyword in keywords_at(line.tokens, 0))
    return begins and len(line.tokens) > 1 and line.tokens[1].type != "_COLON"


def _subject(place: Span) -> str:
    """What a line has before its `:` or `=`."""
    tokens = tokenize(place.source, place.line)
    return key_of_tokens(takewhile(lambda token: token.type not in ("_COLON", "EQ"), tokens))


def _language_of_entries(items: list[d.Item[d.Form]]) -> str | None:
    """A file of nothing but entries has no keywords, so the script of its first kind has to tell."""
    script = next((script_of(item.form.phrase[0].text) for item in items if isinstance(item.form, d.Entry)), None)
    return next((language.code for language in languages().values() if language.script == script), None)


def _item(line: SourceLine, report: Report, tally: Counter[str]) -> d.Item[d.Form]:
    if _has_open_parameters(line):
        line = line.joined()
    if _has_formula(line):
        line = line.joined()
        warn_of_lost_end(line.tokens, report)
        form = parse("top", with_dice(line.tokens), tally=tally)
    else:
        if _heading_words(line) & {"EXPECT", "FORBID", "SET", "OPTION"}:
            warn_of_lost_end(line.tokens, report)
        tokens = with_arrow(line.tokens) if _heading_words(line) & {"MOVE", "ORDER"} else line.tokens
        form = parse("top", tokens, AUTHORS_KEYWORDS if _is_masters(line) else frozenset(), tally)
    replaces = isinstance(form, d.Replacement)
    return d.Item(_with_body(form.form if replaces else form, line, report, tally), line.place, replaces)


def _heading_words(line: SourceLine) -> set[str]:
    words = {keyword.name for keyword in keywords_at(line.tokens, 0)}
    if "REPLACE" in words and len(line.tokens) > 1:
        return {keyword.name for keyword in keywords_at(line.tokens, 1)}
    return words


def _has_open_parameters(line: SourceLine) -> bool:
    """Whether a heading breaks off at a comma inside its brackets."""
    kinds = [token.type for token in line.tokens]
    return kinds[-1] == "_COMMA" and kinds.count("_LPAR") > kinds.count("_RPAR")


def _has_formula(line: SourceLine) -> bool:
    return bool(_heading_words(line) & _WITH_FORMULA) and any(token.type == "EQ" for token in line.tokens)


def _is_masters(line: SourceLine) -> bool:
    return bool(_heading_words(line) & {"EXPECT", "FORBID"})


def _with_body(form: d.Form, line: SourceLine, report: Report, tally: Counter[str]) -> d.Form:
    match form:
        case d.Entry():
            own = Report()
            return replace(form, sheet=read_sheet(line.children, own), errors=tuple(own.diagnostics))
        case d.Fighter():
            return replace(form, sheet=read_sheet(line.children, report))
        case story.Fight():
            title, lines = split_title(line.children, report)
            return replace(form, title=title, lines=read_story(lines, report, tally))
        case d.Tactic():
            return replace(form, lines=read_tactic(line.children, report))
        case d.Traits() | d.Kind() | d.ExtendKinds():
            return replace(form, members=read_members(line.children, report))
        case d.ExtendActions():
            return replace(form, body=read_block(line.children, report))
        case d.System() | d.ExtendEffects() | d.Option() | d.Routine() | d.Rule() | d.Message() | d.Clause():
            return replace(form, body=form.body + read_block(line.children, report))
    with report:
        refuse_children(line)
    return form
