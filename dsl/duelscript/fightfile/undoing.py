"""Takes the last line of a fight back, with the dice that it caused.

The file does not say who wrote a pin. One that the seed would give anyway is taken for ours, since nothing is lost
with it; any other was rolled elsewhere, and stays on its line.
"""

from collections.abc import Iterable
from itertools import takewhile

from duelscript.diagnostics import Mistake, Span
from duelscript.dice import seeded_face
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.layout import opening_bracket
from duelscript.fightfile.pinning import Pinning, strike
from duelscript.fightfile.revision import Revision
from duelscript.model.story import Act, Expect, Faces, Line, Mover, Opener, Override, Queued, Refused
from duelscript.session.journal import Draw
from duelscript.session.lines import is_masters, pins_of
from duelscript.session.opener import mover_of
from duelscript.session.posting import lines_that_began_its_post
from duelscript.session.session import Session
from duelscript.session.spelling import tokens_of
from duelscript.syntax.ast.story import Face


def undone(before: Revision) -> tuple[Revision, str]:
    """The file without the fight's last line, and that line. Our `master: opener` or `mover` goes with it."""
    fight, session, draft = before.needed_fight(), before.session, before.draft()
    lines, draws = fight.lines, session.fight_draws
    if not lines:
        raise Mistake("nothing-to-undo")
    seeded = _seeded_pins(session, draws)
    typed = [line for line in lines if not (isinstance(line.form, Faces) and set(line.form.faces) <= seeded)]
    last = (typed or lines)[-1]
    draft.remove(last.place.line)
    above = typed[-2].form if len(typed) > 1 else None
    is_usual_opener = isinstance(above, Opener) and above.fighter == fight.sides[0][0]
    began_the_turn = isinstance(above, Mover) and is_masters(last.form)
    if began_the_turn or (is_usual_opener and mover_of(before.game.system, last.form)):
        draft.remove(typed.pop(-2).place.line)
    for line in lines_that_began_its_post(before.game.system, typed):
        draft.remove(line.place.line)
    # The first line of a fight also brought the dice of the set-up into the file.
    since = (fight if len(typed) == 1 else last).place.line
    caused = (draw for draw in draws if draw.cause.line >= since)
    unpin(draft, session, [line for line in lines if line is not last], caused)
    after = before.edited(draft.data())
    said = last.form.line if isinstance(last.form, Queued) else None
    by_master = (
        (isinstance(said, Act | Override) and is_masters(said))
        or is_masters(last.form)
        or isinstance(last.form, Expect | Refused | Opener | Mover)
    )
    return _with_dice_ahead(after) if by_master and len(typed) > 1 else after, last.place.text


def without_heading(before: Revision) -> tuple[Revision, str]:
    """The file without its last fight, which has no lines, and that fight's heading."""
    fight, draft = before.needed_fight(), before.draft()
    heading = fight.place
    draft.remove(heading.line)
    draft.remove(fight.top)
    if heading.line > 1 and not before.game.source.lines[heading.line - 2].strip():
        draft.remove(heading.line - 1)
    return before.edited(draft.data()), heading.text


def without_last_part(before: Revision) -> tuple[Revision, str]:
    """The file without the master's line that ends its story, and that line."""
    place = before.session.parts[-1].place
    strike(draft := before.draft(), place)
    if not before.game.source.lines[place.line - 2].strip():
        draft.remove(place.line - 1)
    return before.edited(draft.data()), place.text


def _with_dice_ahead(revision: Revision) -> Revision:
    """A master's line took the place of the dice that were rolled on the way to the next decision."""
    draws = revision.session.fight_draws
    if any(draw.written is None and not draw.ahead for draw in draws):
        return revision
    pinning, draft = Pinning(revision.session, draws), revision.draft()
    pinning.write(draft)
    return revision.edited(draft.data()) if pinning.dice else revision


def _seeded_pins(session: Session, draws: Iterable[Draw]) -> set[Face]:
    seed = session.transcript.seed
    if seed is None or session.game.story.manual_dice:
        return set()
    return {
        Face(draw.face, draw.written)
        for draw in draws
        if draw.written and draw.face == seeded_face(seed, draw.stream, draw.position, draw.die)
    }


def unpin(draft: Draft, session: Session, lines: Iterable[Line], draws: Iterable[Draw]) -> None:
    """Takes the pins of those draws off the ends of those lines, where the seed gives the same faces."""
    seeded = _seeded_pins(session, draws)
    for form, place in lines:
        faces = pins_of(form)
        going = len(list(takewhile(seeded.__contains__, reversed(faces))))
        if going == len(faces) and isinstance(form, Faces):
            strike(draft, place)
        elif going:
            _cut_pins(draft, place, faces[:-going])


def _cut_pins(draft: Draft, line: Span, kept: tuple[Face, ...]) -> None:
    tokens = tokens_of(line)
    if kept:
        draft.replace(line.line, kept[-1].place.column + kept[-1].place.length, tokens[-2].end, "")
    elif bracket := opening_bracket(tokens):
        draft.replace(line.line, tokens[bracket - 1].end, tokens[-1].end, "")
