"""Reads the lines under a heading, each sort of block from its own start symbol."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from duelscript.diagnostics import Mistake, Report, Span
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import vocabulary
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast import story
from duelscript.syntax.ast.names import name_of
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.keyboards import with_square_tags
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.misreads import warn_of_lost_end, warn_of_rolled_ranges
from duelscript.syntax.outline import SourceLine
from duelscript.syntax.parser import AUTHORS_KEYWORDS, mistyped_keyword, parse
from duelscript.syntax.queueing import parse_story
from duelscript.syntax.recovery.foreign_syntax import foreign_syntax_error
from duelscript.syntax.titles import hinting_at_titles, is_title

_BOUNDS = {"FROM", "UP_TO", "MORE_THAN", "LESS_THAN"}
_BULLETS = {*DASHES, "•", "*", "·"}
_PARITIES = {"ODD", "EVEN"}
_CONSTRAINT_KEYWORDS = {"REQUIRE", "ADVISE", "FOR_EACH", "IF", "ELSE", "PER"}
_ORIGINS = {"CLAUSE", "RULING", "EXTRA"}
# The same few totals head nearly every row, so each is parsed once.
_known_totals: dict[object, tuple[d.Totals, ...]] = {}
_MOST_KNOWN_TOTALS = 4096


def refuse_children(line: SourceLine) -> None:
    if line.children:
        raise Mistake("unexpected-indent", line.children[0].place)


def read_story(lines: Iterable[SourceLine], report: Report, tally: Counter[str]) -> tuple[story.StoryLine, ...]:
    read = []
    for line in _flattened(lines):
        with report:
            if line.opens_block and _begins_with(line, {"FIGHT", "FIGHTER", "TACTIC"}):
                raise Mistake("heading-indented", line.place)
            if is_title(line.tokens):
                raise Mistake("title-not-first", line.place)
            if _begins_with(line, {"SET", "EXPECT"}):
                warn_of_lost_end(line.tokens, report)
            with hinting_at_titles(line.place):
                read.append(story.StoryLine(parse_story(line.tokens, tally), line.place))
    return tuple(read)


def _flattened(lines: Iterable[SourceLine]) -> Iterable[SourceLine]:
    """People indent an answer under its move. It means nothing more."""
    for line in lines:
        yield line
        yield from _flattened(line.children)


def read_tactic(lines: Iterable[SourceLine], report: Report) -> tuple[story.TacticLine, ...]:
    read = []
    for line in lines:
        with report:
            goes_on = line.children and _begins_with(line.children[0], {"IF", "AND", "OR"})
            if goes_on or _begins_with(SourceLine(line.tokens[-1:], []), {"IF", "AND", "OR"}):
                line = line.joined()
            refuse_children(line)
            warn_of_lost_end(line.tokens, report)
            read.append(parse("tactic_line", line.tokens, AUTHORS_KEYWORDS))
    return tuple(read)


def _begins_with(line: SourceLine, keywords: set[str]) -> bool:
    return any(keyword.name in keywords for keyword in keywords_at(line.tokens, 0))


def read_sheet(lines: Iterable[SourceLine], report: Report) -> d.Sheet:
    fields: list[d.Field] = []
    rows: list[d.Row] = []
    errors = report.errors
    waiting = list(lines)[::-1]
    while waiting:
        line = _without_bullet(waiting.pop())
        with report:
            if line.tokens[-1].type == "_COMMA":
                line = line.joined()
            is_row = _is_row(line)
            has_value = is_row or not line.opens_block
            if line.children and has_value and _has_colon(line.children[0]):
                report.error("unexpected-indent", line.children[0].place)
                waiting += line.children[::-1]
                line = SourceLine(line.tokens, [])
            warn_of_lost_end(line.tokens, report)
            if is_row:
                rows.append(_row(line))
            else:
                fields.append(_field(line))
    return d.Sheet(tuple(fields), tuple(rows), damaged=report.errors > errors)


def _without_bullet(line: SourceLine) -> SourceLine:
    """A dash with a space after it is a list's mark, and no minus."""
    first = line.tokens[0]
    is_bullet = first.text in _BULLETS and len(line.tokens) > 1 and line.tokens[1].column > first.end
    return SourceLine(line.tokens[1:], line.children) if is_bullet else line


def _has_colon(line: SourceLine) -> bool:
    """The colon of a link does not count."""
    text = line.tokens[0].place.line_text
    return any(token.type == "_COLON" and not text.startswith("//", token.column) for token in line.tokens)


def _field(line: SourceLine) -> d.Field:
    tokens = line.tokens
    if len(tokens) > 1 and tokens[0].type == "WORD" and tokens[1].type == "_COLON":
        field = d.Field(name_of(tokens[:1]), tuple(tokens[2:]))
    else:
        field = parse("field", tokens)
    if not line.children:
        return field
    return replace(
        field, value=(), lines=(SourceLine(list(field.value), []),) * bool(field.value) + tuple(line.children)
    )


def _row(line: SourceLine) -> d.Row:
    """Its effects may go on in the lines under it."""
    tokens = line.tokens
    colon = next((at for at, token in enumerate(tokens) if token.type == "_COLON"), len(tokens))
    effects = tokens[colon + 1 :]
    for child in line.children:
        effects += [child.tokens[0].retagged("_COMMA"), *child.joined().tokens]
    key = tuple([(token.type, token.text) for token in tokens[: colon + 1]])
    if (totals := _known_totals.get(key)) is None:
        totals = parse("row", tokens)[0]
        if len(_known_totals) < _MOST_KNOWN_TOTALS:
            _known_totals[key] = totals
    return d.Row(totals, tuple(effects), line.place)


def _is_row(line: SourceLine) -> bool:
    tokens = line.tokens
    if tokens[0].type != "WORD":
        return tokens[0].type != "STRING"
    for keyword in keywords_at(tokens, 0):
        following = [token.type for token in tokens[len(keyword.words) :][:1]]
        if keyword.name in _PARITIES and following != ["WORD"]:
            return True
        if keyword.name in _BOUNDS and following in (["NUMBER"], ["MINUS"], ["PLUS"]):
            return True
    return False


def read_members(lines: Iterable[SourceLine], report: Report) -> d.Members:
    members: list[d.Member] = []
    constraints: list[SourceLine] = []
    for line in lines:
        if _begins_with(line, _CONSTRAINT_KEYWORDS) or _is_a_clause(line):
            constraints.append(line)
            continue
        warn_of_lost_end(line.tokens, report)
        with report:
            if not _has_colon(line) and (mistake := mistyped_keyword("statement", with_dice(line.joined().tokens), 0)):
                raise mistake
            members.append(parse("member", with_square_tags(line.joined().tokens)))
    return d.Members(tuple(members), read_block(constraints, report))


def _is_a_clause(line: SourceLine) -> bool:
    """A trait or a field may have a name such as `extra` too. Its colon is followed by a type, and not by a text."""
    if not _begins_with(line, _ORIGINS):
        return False
    types = [token.type for token in line.joined().tokens]
    return ("_COLON", "WORD") not in pairwise(types)


def read_block(lines: Iterable[SourceLine], report: Report) -> s.Block:
    statements: list[s.Statement] = []
    for line in map(SourceLine.joined, lines):
        form: s.Form = s.Broken()
        warn_of_lost_end(line.tokens, report)
        warn_of_rolled_ranges(line.tokens, report)
        with report:
            cites = _begins_with(line, {"PER"})
            form = _with_body(parse("statement", line.tokens if cites else with_dice(line.tokens)), line, report)
        statements.append(s.Statement(form, line.place))
    return _join_branches(statements, report)


def _with_body(form: s.Form, line: SourceLine, report: Report) -> s.Form:
    match form:
        case s.Setting():
            if form.name.key not in vocabulary("settings"):
                slip = None if form.value else mistyped_keyword("statement", line.tokens, 0)
                if mistake := foreign_syntax_error(line.tokens) or slip:
                    raise mistake
            return replace(form, lines=tuple(line.children))
        case s.If() | s.Else() | s.Loop() | s.Handler():
            inline = tuple(s.Statement(statement.form, line.place) for statement in form.body)
            if not inline and not line.children:
                raise Mistake("empty-block", line.place)
            return replace(form, body=inline or read_block(line.children, report))
    return form


def _join_branches(statements: Sequence[s.Statement], report: Report) -> s.Block:
    """Attaches each `else` to the `if` above it, working from the last line up."""
    joined: list[s.Statement] = []
    tail: s.Block = ()
    stray: Span | None = None
    for statement in reversed(statements):
        form, place = statement.form, statement.place
        if tail and not (isinstance(form, s.If | s.Broken) or (isinstance(form, s.Else) and form.condition)):
            report.error("else-without-if", stray)
            tail = ()
        if isinstance(form, s.Else):
            tail = (s.Statement(s.If(form.condition, form.body, tail), place),) if form.condition else form.body
            stray = place
        else:
            joined.append(s.Statement(replace(form, otherwise=tail) if isinstance(form, s.If) else form, place))
            tail = ()
    if tail:
        report.error("else-without-if", stray)
    return tuple(reversed(joined))
