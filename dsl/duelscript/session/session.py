"""A story as far as its lines go. The API, `play` and the page all take a fight on through a `Session`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report
from duelscript.model import slots
from duelscript.model.story import Fight, Line, Skip
from duelscript.pipeline import CompiledGame, State
from duelscript.session.journal import Draw
from duelscript.session.news import tell_the_same
from duelscript.session.open_fights import open_fights
from duelscript.session.opener import mover_of, opener_of, written_opener
from duelscript.session.posting import Post, lines_of_post
from duelscript.session.records import Outcome, Transcript
from duelscript.session.runner import StoryRunner
from duelscript.session.spelling import Scribe, begins_with_keyword, with_actor

_FACES = re.compile(r"[\[(]?\s*[-+]?[0-9]{1,18}([\s,]+[-+]?[0-9]{1,18})*\s*[\])]?")


@dataclass(frozen=True, eq=False)
class Session:
    """The `parts` of a story, played from the state `start`. A change gives a new session, and this one stays good.

    `diagnostics` are those of playing, without the warnings of loading. Lines are added to the fight in hand, which is
    the one with that `number`, or else the last.
    """

    game: CompiledGame
    parts: tuple[Fight | Line, ...]
    start: State
    first_number: int
    transcript: Transcript
    diagnostics: tuple[Diagnostic, ...] = ()
    undo_lengths: tuple[int, ...] = ()  # How many lines the last fight had before each `play`.
    number: int | None = None

    @classmethod
    def of_story(
        cls,
        game: CompiledGame,
        seed: str | None,
        parts: Sequence[Fight | Line] | None = None,
        *,
        firm: bool = False,
        number: int | None = None,
    ) -> "Session":
        """Plays the file's story, or those parts in its place, from the start. For `firm`, see `revised`."""
        story = game.story.parts if parts is None else tuple(parts)
        return cls(game, story, game.start, 1, Transcript(seed), number=number)._played(firm=firm)

    @classmethod
    def of_fight(cls, game: CompiledGame, outcome: Outcome, seed: str | None) -> "Session":
        """One fight of a story that has been played, to be taken on by itself."""
        transcript = Transcript(seed, [outcome], list(outcome.log_entries))
        return cls(game, (outcome.fight,), outcome.before, outcome.number, transcript)

    def at(self, number: int | None) -> "Session":
        """With another fight in hand."""
        other = replace(self, number=number)
        is_same = other.fight is self.fight
        return other if is_same else replace(other, transcript=replace(self.transcript, checkpoints=[]))

    @cached_property
    def position(self) -> int:
        """That of the fight in hand among the parts. With no fight, it is past them."""
        fights = [at for at, part in enumerate(self.parts) if isinstance(part, Fight)]
        return fights[: self.number][-1] if fights else len(self.parts)

    @cached_property
    def fight(self) -> Fight | None:
        """The one in hand."""
        return next((part for part in self.parts[self.position :] if isinstance(part, Fight)), None)

    @property
    def later_parts(self) -> tuple[Fight | Line, ...]:
        return self.parts[self.position + 1 :]

    @cached_property
    def outcome(self) -> Outcome | None:
        """That of the fight in hand, if the story got so far."""
        return next((one for one in reversed(self.transcript.outcomes) if one.fight is self.fight), None)

    @cached_property
    def open_fights(self) -> list[Outcome]:
        return open_fights(self.transcript.outcomes)

    @cached_property
    def draws(self) -> list[Draw]:
        return [entry for entry in self.transcript.journal if isinstance(entry, Draw)]

    @property
    def fight_draws(self) -> list[Draw]:
        """Those of the fight in hand."""
        outcome = self.outcome
        return [draw for draw in self.draws if draw.stream == outcome.number] if outcome else []

    @property
    def scribe(self) -> Scribe:
        return Scribe(self.game, self.transcript.journal)

    @property
    def turn_is_open(self) -> bool:
        """Whether the fight in hand waits in the middle of a turn, for an answer or a die."""
        pause = self.outcome and self.outcome.pause
        return bool(pause and (pause.decision.question or pause.die))

    def sound(self) -> "Session":
        """Raises if playing met an error."""
        if any(found.severity == "error" for found in self.diagnostics):
            raise DuelscriptError(self.diagnostics, self.game.language)
        return self

    # Changes

    def play(self, typed: str) -> "Session":
        """With one more line in the fight in hand. The game must be a fork. Raises if it is refused."""
        assert self.fight
        if faces := self.faces_in(typed):
            typed = self.scribe.dice_line(faces)
        line = self.game.line(typed if begins_with_keyword(typed) else self.with_actor(typed), self.fight)
        new = (*map(self.game.line, self.lines_needed_before(line)), line)
        after = self.revised(self.game, (*self.fight.lines, *new), firm=True).sound()
        return replace(after, undo_lengths=(*self.undo_lengths, len(self.fight.lines)))

    def post(self, text: str) -> "Session":
        """With a post's lines, each played or queued. One `undo` takes them all back."""
        assert self.fight
        post, after = Post(), self
        for typed in lines_of_post(text):
            for line in after.posted(typed, post):
                after = after.play(line)
        return replace(after, undo_lengths=(*self.undo_lengths, len(self.fight.lines)))

    def undo(self) -> "Session":
        """As it was before the last `play`."""
        if not (self.fight and self.undo_lengths):
            raise Mistake("no-play-to-undo")
        before = self.revised(self.game, self.fight.lines[: self.undo_lengths[-1]]).sound()
        return replace(before, undo_lengths=self.undo_lengths[:-1])

    def revised(
        self,
        game: CompiledGame,
        lines: Sequence[Line],
        later: Sequence[Fight | Line] | None = None,
        *,
        firm: bool = False,
    ) -> "Session":
        """With those lines in the fight in hand, and those parts below it. With `firm`, its last line may not lapse.

        Play goes on from the last checkpoint above the first line that is not the very object that stood there.
        """
        assert self.fight
        below = self.later_parts if later is None else later
        parts = (*self.parts[: self.position], self.fight._replace(lines=tuple(lines)), *below)
        return replace(self, game=game, parts=parts)._played(firm=firm, resuming=self.outcome)

    def _played(self, *, firm: bool = False, resuming: Outcome | None = None, opener: int | None = None) -> "Session":
        fight, earlier = self.fight, self.transcript
        place = fight.lines[-1].place if firm and fight and fight.lines else None
        runner = StoryRunner(self.game.narrated, Report(), earlier.seed, manual=self.game.story.manual_dice, firm=place)
        resumed = resuming and runner.resume(earlier, resuming, self.parts, self.position)
        transcript = resumed or runner.run(self.parts, fight, self.start, self.first_number, opener)
        return replace(self, transcript=transcript, diagnostics=tuple(runner.report.diagnostics))

    # What was typed

    def faces_in(self, typed: str) -> list[int]:
        """The numbers in the text, if it has nothing else and the fight is waiting for a die."""
        pause = self.outcome and self.outcome.pause
        is_faces = pause and pause.die and _FACES.fullmatch(typed.strip())
        return [int(face) for face in re.findall(r"[-+]?[0-9]+", typed)] if is_faces else []

    def read(self, text: str) -> Line:
        """What the text would be as the fight's next line. The game stays as it is."""
        return self.game.fork().line(text, self.fight)

    def posted(self, typed: str, post: Post) -> list[str]:
        """The lines to play for one line of that post."""
        if self.faces_in(typed):
            return [typed]
        text = self.with_actor(typed)
        return post.lines_for(self, text, self.read(text))

    def with_actor(self, typed: str) -> str:
        """A move that names no actor is that of whoever must decide."""
        pause = self.outcome and self.outcome.pause
        return with_actor(self.game, pause.decision.fighter, typed) if pause and pause.decision.fighter else typed

    # Who opens

    def lines_needed_before(self, line: Line) -> list[str]:
        """What was shown stands: a first move by the fighter who is waited for does not make them the opener."""
        mover, outcome = mover_of(self.game.system, line.form), self.outcome
        if not (mover and outcome):
            return []
        opener = self.opener_to_state(mover) if mover == outcome.state[slots.TURN] else None
        if outcome.queue.served and not written_opener(self.game.system, outcome.fight):
            opener = opener_of(self.game.system, outcome.fight)
        # A skip stands for a declared move of that fighter's, so each that has been shown needs one of its own.
        is_skip = isinstance(line.form, Skip) and outcome.pause and outcome.pause.decision.fighter == mover
        skips = [self.scribe.skip(mover)] * outcome.queue.served_last.count(mover) if is_skip else []
        return [self.scribe.opener(opener), *skips] if opener else skips

    def opener_to_state(self, mover: int) -> int | None:
        """The fight's opener, if a first move by that fighter would otherwise change how the fight began."""
        ours, theirs = self.outcome, self._if_opened_by(mover)
        return opener_of(self.game.system, ours.fight) if ours and theirs and not is_same_fight(ours, theirs) else None

    def opened_by(self, fighter: int) -> Outcome | None:
        """The fight as it would wait for that fighter's first move, if that move is theirs for the taking."""
        outcome = self._if_opened_by(fighter)
        if outcome and self.outcome and self.outcome.state[slots.TURN] == fighter:
            outcome = self.outcome
        pause = outcome and outcome.pause
        return outcome if pause and pause.decision.fighter == fighter and pause.plays else None

    def _if_opened_by(self, fighter: int) -> Outcome | None:
        """None if the lines already say who opens."""
        outcome, system = self.outcome, self.game.system
        if outcome is None or outcome.queue.served or written_opener(system, outcome.fight):
            return None
        if fighter == opener_of(system, outcome.fight):
            return outcome
        return Session.of_fight(self.game, outcome, self.transcript.seed)._played(opener=fighter).outcome


def is_same_fight(one: Outcome, other: Outcome) -> bool:
    return one.state == other.state and tell_the_same(one.log_entries, other.log_entries)
