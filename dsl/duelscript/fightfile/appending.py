"""Adds what the master types to a file: a line of the fight in hand, a die that was asked for, or a new fight."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from duelscript.diagnostics import DuelscriptError, Mistake, Span
from duelscript.engine.driver import Decision
from duelscript.fightfile.guarding import keep_later_lines_playable, refuse_a_past_fight
from duelscript.fightfile.layout import end_of, indent_in, indent_of
from duelscript.fightfile.pinning import Pinning, add_seed
from duelscript.fightfile.revision import Revision
from duelscript.fightfile.rewording import reword
from duelscript.fightfile.titling import typed_title, with_title
from duelscript.fightfile.undoing import unpin
from duelscript.model.story import Fight, Line
from duelscript.session.journal import Draw
from duelscript.session.posting import Post
from duelscript.session.spelling import tokens_of
from duelscript.syntax.ast import story as s
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.parser import parse
from duelscript.syntax.queueing import parse_story


def with_face(before: Revision, face: int) -> Revision:
    """The file with the die that it waits for, pinned where it is rolled. Raises if the die has no such face."""
    *earlier, wanted = before.session.fight_draws
    if wanted.face is not None:
        raise Mistake("no-die-wanted", face=face)
    draft = before.draft()
    same_move = (draw for draw in earlier if draw.move == wanted.move)
    Pinning(before.session, [*same_move, wanted._replace(face=face)]).write(draft)
    return before.edited(draft.data()).sound()


def with_line(before: Revision, typed: str, *, pinning: bool = True) -> Revision:
    """The file with one more line, in the file's language. With `pinning`, also the dice that it set rolling."""
    if (title := typed_title(typed)) is not None:
        return with_title(before, title)
    text = before.session.with_actor(typed).strip()
    form = parsed(text)
    try:
        is_heading = isinstance(form, s.Fight)
        trial = (with_last_part(before.at(None), text) if is_heading else _with_text(before, text, form)).sound()
    except DuelscriptError as error:
        # The file loaded without this line, so the errors are the line's, and the warnings were there before.
        errors = [found for found in error.diagnostics if found.severity == "error"]
        raise DuelscriptError(errors, error.language) from None
    fight = trial.needed_fight()
    if isinstance(form, s.Fight):
        return _finished(trial, fight, [])
    pause = before.session.outcome and before.session.outcome.pause
    draws = new_draws(before, trial) if pinning and not isinstance(form, s.Auto) else []
    after = _finished(trial, fight.lines[-1], draws, pause.decision if pause and not pause.die else None)
    of_reading = (found for found in trial.warnings_since(after) if found.code == "taken-for-scenery")
    return replace(after, warnings_as_typed=tuple(of_reading))


def lines_posted(before: Revision, typed: str, post: Post) -> list[str]:
    """The lines to add for one line of that post."""
    session = before.session
    if typed_title(typed) is not None:
        return [typed]
    if not session.faces_in(typed) and isinstance(parsed(session.with_actor(typed).strip()), s.Fight):
        return [typed]
    before.needed_fight()
    return session.posted(typed, post)


def parsed(text: str) -> s.StoryForm | s.Fight:
    source = source_from_text("<line>", text)
    tokens = tokens_of(Span(source))
    if len(source.lines) > 1 or not tokens:
        raise Mistake("not-one-line", Span(source))
    if any(keyword.name == "FIGHT" for keyword in keywords_at(tokens, 0)):
        with suppress(Mistake):
            if isinstance(heading := parse("top", tokens), s.Fight):
                return heading
    return parse_story(tokens)


def with_last_part(before: Revision, text: str) -> Revision:
    """The file with a heading, or a line of the master's, below all its fights."""
    draft, items = before.draft(), before.game.loaded.files[-1].items
    end = max((number for number, line in enumerate(before.game.source.lines, 1) if line.strip()), default=1)
    draft.add_after(end, "")
    draft.add_after(end, (indent_of(items[-1].place.line_text) if items else "") + text)
    return before.edited(draft.data())


def with_line_below(before: Revision, text: str) -> Revision:
    """The file with a line of the master's below all its fights, in the file's language."""
    trial = with_last_part(before, text).sound()
    add_seed(draft := trial.draft(), trial)
    reword(draft, trial.session.scribe, trial.session.parts[-1])
    return trial.edited(draft.data()).sound()


def _is_masters(form: s.StoryForm | s.Fight) -> bool:
    return isinstance(form, s.Override | s.Expectation | s.Refusal) or (isinstance(form, s.MoveLine) and not form.actor)


def _with_text(before: Revision, text: str, form: s.StoryForm | s.Fight) -> Revision:
    fight, session = before.needed_fight(), before.session
    refuse_a_past_fight(session)

    def with_lines(*lines: str) -> Revision:
        draft = before.draft()
        for line in lines:
            draft.add_after(end_of(fight, before.game.source), indent_in(fight) + line)
        if _is_masters(form) or (isinstance(form, s.Queued) and _is_masters(form.line) and not session.turn_is_open):
            # The master speaks before the next turn begins, so the dice rolled on the way to it may now be others.
            unpin(draft, session, fight.lines, (draw for draw in session.fight_draws if draw.ahead))
        after = before.edited(draft.data(), firm=True)
        keep_later_lines_playable(before, after)
        return after

    trial = with_lines(text)
    needed = session.lines_needed_before(trial.needed_fight().lines[-1])
    return with_lines(*needed, text) if needed else trial


def new_draws(before: Revision, trial: Revision) -> list[Draw]:
    """The dice that the last line set rolling, from the start of their move. A first line brings the set-up's too."""
    draws = trial.session.fight_draws
    settled = sum(not draw.ahead for draw in before.session.fight_draws) if before.needed_fight().lines else 0
    first = next((draw for draw in draws[settled:] if draw.written is None and draw.face is not None), None)
    return [draw for draw in draws if draw.move >= first.move] if first else []


def _finished(trial: Revision, line: Fight | Line, draws: Sequence[Draw], awaited: Decision | None = None) -> Revision:
    """With the seed, the line's spelling and the pins. Pins that would change the story are left to the seed."""
    for pinned in (draws, ()):
        draft = trial.draft()
        add_seed(draft, trial)
        reword(draft, trial.session.scribe, line, awaited)
        Pinning(trial.session, pinned).write(draft)
        if after := trial.retold(draft):
            return after
    raise Mistake("other-seed" if trial.settings.seed is not None else "cannot-write-line", line.place)
