"""Names or renames the fight in hand."""

from duelscript.diagnostics import Span
from duelscript.fightfile.layout import indent_in
from duelscript.fightfile.revision import Revision
from duelscript.session.spelling import tokens_of
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.lexer import in_quotes
from duelscript.syntax.titles import is_title


def typed_title(typed: str) -> str | None:
    source = source_from_text("<line>", typed.strip())
    tokens = tokens_of(Span(source))
    return tokens[1].content if len(source.lines) == 1 and is_title(tokens) else None


def with_title(before: Revision, title: str) -> Revision:
    fight, draft = before.needed_fight(), before.draft()
    if fight.title:
        quoted = tokens_of(fight.title.place)[1]
        draft.replace(fight.top, quoted.column, quoted.end, in_quotes(title))
    else:
        word = before.session.scribe.language.write("headings", "title")
        draft.add_after(fight.top, f"{indent_in(fight)}{word} {in_quotes(title)}")
    return before.edited(draft.data()).sound()
