"""Plays a line with dice that were rolled at the table: each typed face goes to the next die, and none is made up."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from duelscript.diagnostics import DuelscriptError, Mistake, Span
from duelscript.dice import Pool
from duelscript.dice.expressions import evaluate
from duelscript.fightfile.appending import new_draws, with_line
from duelscript.fightfile.pinning import Pinning
from duelscript.fightfile.revision import Revision
from duelscript.model.story import Faces
from duelscript.session.journal import Draw
from duelscript.session.lines import pins_of
from duelscript.session.session import Session


class FaceWanted(Exception):
    """The typed faces ran out at this die."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw


class FacesSpare(Exception):
    """The turn ends with faces that no die has taken."""


class Hand:
    """The typed faces. After the line, `faces` has those that are left for the answer to it.

    With `every_die`, it is asked for the dice of earlier lines too, though they were given none.
    With `seed_after`, the seed gives the dice that come after the last face.
    """

    def __init__(self, faces: Iterable[int], *, every_die: bool = False, seed_after: bool = False) -> None:
        self.faces, self._every_die, self._seed_after = deque(faces), every_die, seed_after

    def play(self, before: Revision, typed: str) -> Revision:
        """Raises `FaceWanted` or `FacesSpare` unless the faces and the dice come out even."""
        after = self._with_dice_to_come(self._with_dice_rolled(before, with_line(before, typed, pinning=False)))
        if self.faces and not after.session.turn_is_open:
            raise FacesSpare
        draft = after.draft()
        Pinning(after.session, new_draws(before, after)).write(draft)
        return after.retold(draft) or after

    def _with_dice_to_come(self, after: Revision) -> Revision:
        while draws := _first_roll_to_come(after.session):
            is_plain = _is_plain(draws[0])
            given = [draw._replace(face=self._face_for(draw)) for draw in (draws if is_plain else draws[:1])]
            if given[0].face is not None:
                after = _pinned(after, given)
            if is_plain or given[0].face is None:
                break
        return after

    def _with_dice_rolled(self, before: Revision, after: Revision) -> Revision:
        lines = () if self._every_die else before.needed_fight().lines
        left_to_seed = {place.line for form, place in lines if not pins_of(form)}
        position = sum(draw.face is not None for draw in before.session.fight_draws)
        while position < len(draws := after.session.fight_draws):
            draw, position = draws[position], position + 1
            if draw.written or (draw.face is not None and _line_of(draw) in left_to_seed):
                continue
            if (face := self._face_for(draw)) is None:
                break
            since = min(one.move for one in (*new_draws(before, after), draw))
            earlier = (one for one in draws[: draw.position] if one.move >= since)
            after = _pinned(after, [*earlier, draw._replace(face=face)])
        return after

    def _face_for(self, draw: Draw) -> int | None:
        """None leaves the die to the seed or, under `dice manual`, to the fight's own wait for it."""
        if self.faces:
            return self.faces.popleft()
        if self._seed_after or draw.face is None:
            return None
        raise FaceWanted(draw)


def _line_of(draw: Draw) -> int | None:
    return draw.owner.line if isinstance(draw.owner, Span) else None


def _pinned(revision: Revision, draws: Sequence[Draw]) -> Revision:
    draft = revision.draft()
    Pinning(revision.session, draws).write(draft)
    return revision.edited(draft.data(), firm=True).sound()


def _first_roll_to_come(session: Session) -> list[Draw]:
    """A move may roll only once it is answered. These are the dice of its first roll that have no face yet."""
    assert session.fight
    line = next(place.line for form, place in reversed(session.fight.lines) if not isinstance(form, Faces))

    def own_draws(played: Session) -> list[Draw]:
        return [draw for draw in played.fight_draws if _line_of(draw) == line]

    if not session.turn_is_open or own_draws(session):
        return []
    trial = replace(session, game=session.game.fork())
    with suppress(DuelscriptError, Mistake):
        for _ in session.game.system.fighters:
            pause = trial.outcome and trial.outcome.pause
            if not (pause and pause.decision.question and pause.decision.fighter):
                break
            trial = trial.play(trial.scribe.skip(pause.decision.fighter))
            if own := own_draws(trial):
                return [draw for draw in own if draw.roll == own[0].roll and not draw.written]
    return []


def _is_plain(draw: Draw) -> bool:
    """Whether its roll has the same dice whatever they show."""
    assert draw.roll
    return evaluate(
        draw.roll.dice, lambda term: not (isinstance(term, Pool) and term.modifiers), lambda _, a, b: a and b
    )
