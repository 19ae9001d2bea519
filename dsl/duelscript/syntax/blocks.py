"""Reads the lines under a heading, each sort of block from its own start symbol."""

from collections import Counter
from collections.abc import Iterable, Sequence

from duelscript.diagnostics import Mistake, Place, Report
from duelscript.syntax import declarations as d
from duelscript.syntax import statements as s
from duelscript.syntax import story
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.outline import Line
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse

_ROW_KEYWORDS = {"FROM", "UP_TO", "ODD", "EVEN"}
_CONSTRAINT_KEYWORDS = {"REQUIRE", "ADVISE", "FOR_EACH", "IF", "ELSE", "PER", "CLAUSE", "RULING", "EXTRA"}


def refuse_children(line: Line) -> None:
    if line.children:
        raise Mistake("unexpected-indent", line.children[0].place)


def read_story(lines: Iterable[Line], report: Report, tally: Counter[str]) -> tuple[story.StoryLine, ...]:
    read = []
    for line in _flattened(lines):
        with report:
            read.append(story.StoryLine(parse("story", line.tokens, AUTHORS_KEYWORDS, tally), line.place))
    return tuple(read)


def _flattened(lines: Iterable[Line]) -> Iterable[Line]:
    """People indent an answer under its move. It means nothing more."""
    for line in lines:
        yield line
        yield from _flattened(line.children)


def read_tactic(lines: Iterable[Line], report: Report) -> tuple[story.TacticLine, ...]:
    read = []
    for line in lines:
        with report:
            refuse_children(line)
            read.append(parse("tactic_line", line.tokens, AUTHORS_KEYWORDS))
    return tuple(read)


def read_sheet(lines: Iterable[Line], report: Report) -> d.Sheet:
    fields: list[d.Field] = []
    rows: list[d.Row] = []
    errors = report.errors
    for line in lines:
        with report:
            if line.tokens[-1].type == "_COMMA":
                line = line.joined()
            if _is_row(line):
                refuse_children(line)
                totals, effects = parse("row", line.tokens)
                rows.append(d.Row(totals, effects, line.place))
            else:
                field: d.Field = parse("field", line.tokens)
                if field.value:
                    refuse_children(line)
                fields.append(field._replace(lines=tuple(line.children)) if line.children else field)
    return d.Sheet(tuple(fields), tuple(rows), damaged=report.errors > errors)


def _is_row(line: Line) -> bool:
    tokens = line.tokens
    if tokens[0].type != "WORD":
        return tokens[0].type != "STRING"
    return any(
        keyword.name in _ROW_KEYWORDS and tokens[len(keyword.words) :][:1] and tokens[len(keyword.words)].type != "WORD"
        for keyword in keywords_at(tokens, 0)
    )


def read_members(lines: Iterable[Line], report: Report) -> d.Members:
    members: list[d.Member] = []
    constraints: list[Line] = []
    for line in lines:
        if any(keyword.name in _CONSTRAINT_KEYWORDS for keyword in keywords_at(line.tokens, 0)):
            constraints.append(line)
            continue
        with report:
            members.append(parse("member", line.joined().tokens))
    return d.Members(tuple(members), read_block(constraints, report))


def read_block(lines: Iterable[Line], report: Report) -> s.Block:
    statements: list[s.Statement] = []
    for line in map(Line.joined, lines):
        form: s.Form = s.Broken()
        with report:
            form = _with_body(parse("statement", with_dice(line.tokens)), line, report)
        statements.append(s.Statement(form, line.place))
    return _join_branches(statements, report)


def _with_body(form: s.Form, line: Line, report: Report) -> s.Form:
    match form:
        case s.Setting():
            return form._replace(lines=tuple(line.children))
        case s.If() | s.Else() | s.Loop() | s.Handler():
            inline = tuple(s.Statement(statement.form, line.place) for statement in form.body)
            if not inline and not line.children:
                raise Mistake("empty-block", line.place)
            return form._replace(body=inline or read_block(line.children, report))
    return form


def _join_branches(statements: Sequence[s.Statement], report: Report) -> s.Block:
    """Hangs each `else` on the `if` above it, working from the last line up."""
    joined: list[s.Statement] = []
    tail: s.Block = ()
    stray: Place | None = None
    for form, place in reversed(statements):
        if tail and not (isinstance(form, s.If | s.Broken) or (isinstance(form, s.Else) and form.condition)):
            report.error("else-without-if", stray)
            tail = ()
        if isinstance(form, s.Else):
            tail = (s.Statement(s.If(form.condition, form.body, tail), place),) if form.condition else form.body
            stray = place
        else:
            joined.append(s.Statement(form._replace(otherwise=tail) if isinstance(form, s.If) else form, place))
            tail = ()
    if tail:
        report.error("else-without-if", stray)
    return tuple(reversed(joined))
