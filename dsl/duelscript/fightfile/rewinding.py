"""Takes back all of a story that follows one line, and remembers what can be put back."""

from collections.abc import Collection
from typing import NamedTuple

from duelscript.diagnostics import DuelscriptError, Mistake, Span
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.layout import indent_of
from duelscript.fightfile.numbering import line_numbered, story_lines
from duelscript.fightfile.pinning import strike
from duelscript.fightfile.revision import Revision, Settings
from duelscript.fightfile.undoing import unpin
from duelscript.model.story import Fight
from duelscript.syntax.ast import story as s
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.lexer import tokenize


class Undone(NamedTuple):
    """The file's bytes before and after an undo, the lines that it took back, and the fight then in hand."""

    before: bytes
    after: bytes
    text: str
    number: int | None


def undone_to(
    before: Revision, number: int, unread: Collection[Span] = (), *, within: Fight | None = None
) -> tuple[Revision, str]:
    """The file without the lines and the fights below that line, and those lines. Declarations and comments stay.

    The `unread` lines go too: see `readable_part`. Nothing is taken from below the fight that it stays `within`.
    """
    source, session, draft = before.game.source, before.session, before.draft()
    line_numbered(source, number)
    parts = (within,) if within else session.parts
    lines = story_lines(before.game.story._replace(parts=parts))
    fights = [part for part in parts if isinstance(part, Fight) and part.place.line > number]
    going = [line.place for at, line in lines.items() if at > number]
    going += [fight.title.place for fight in fights if fight.title] + [fight.place for fight in fights]
    if not (going or unread):
        raise Mistake("nothing-follows", number=number)
    for place in going:
        strike(draft, place)
    for place in unread:
        draft.remove(place.line)
    for above in (fight.place.line - 1 for fight in fights):
        if above > number and not source.lines[above - 1].strip():
            draft.remove(above)
    caused = (draw for draw in session.draws if draw.cause.line > number)
    unpin(draft, session, [line for at, line in lines.items() if at <= number], caused)
    taken = sorted([*going, *unread], key=lambda place: place.line)
    return before.edited(draft.data()).sound(), "\n".join(place.line_text.strip() for place in taken)


def last_written(settings: Settings, data: bytes) -> int:
    """The number of the last line that is neither blank nor a comment."""
    source = source_from_bytes(str(settings.loading.path), data)
    return next((at for at in range(len(source.lines), 0, -1) if tokenize(source, at)), 0)


def readable_part(settings: Settings, data: bytes, error: DuelscriptError, number: int) -> tuple[Revision, list[Span]]:
    """A file that does not load, with its faulty lines blanked, and those lines.

    Raises the error again unless they are all lines of fights, below that line.
    """
    source = source_from_bytes(str(settings.loading.path), data)
    errors = [found for found in error.diagnostics if found.severity == "error"]
    faulty = {found.line or 0 for found in errors}
    if any(found.file != source.name for found in errors) or min(faulty, default=0) <= number:
        raise error
    draft = Draft(source.name, data)
    for line in faulty:
        draft.replace(line, 1, len(source.lines[line - 1]) + 1, "")
    try:
        rest = Revision.load(settings, draft.data())
    except DuelscriptError:
        raise error from None
    for line in faulty:
        block = next((item for item in reversed(rest.game.loaded.files[-1].items) if item.place.line < line), None)
        in_fight = block and isinstance(block.form, s.Fight)
        if not (block and in_fight and len(indent_of(source.lines[line - 1])) > len(indent_of(block.place.line_text))):
            raise error
    return rest, [Span(source, line) for line in faulty]
