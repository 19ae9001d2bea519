"""One version of a fight file: its bytes, and the session that they give."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from duelscript.api.game import Story
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.reloading import reloaded
from duelscript.model.story import Fight
from duelscript.pipeline import CompiledGame, Setting, compile_game
from duelscript.session.news import tell_the_same
from duelscript.session.session import Session
from duelscript.syntax.decoding import source_from_bytes


@dataclass(frozen=True)
class Settings:
    """All but the bytes that a revision depends on. `seed` beats the file's, which beats `spare_seed`."""

    loading: Setting
    seed: str | None
    strict: bool
    spare_seed: str = ""

    def seed_for(self, game: CompiledGame) -> str:
        return next(seed for seed in (self.seed, game.story.seed, self.spare_seed) if seed is not None)


@dataclass(frozen=True, eq=False)
class Revision:
    settings: Settings
    data: bytes
    session: Session
    warnings_as_typed: tuple[Diagnostic, ...] = ()  # Those of the line just added that its rewording has removed.

    @classmethod
    def load(cls, settings: Settings, data: bytes, number: int | None = None, *, firm: bool = False) -> "Revision":
        """Loads and plays the whole file, with that fight in hand. With `firm`, its last line may not lapse."""
        game = compile_game(source_from_bytes(str(settings.loading.path), data), settings.loading)
        return cls(settings, data, Session.of_story(game, settings.seed_for(game), firm=firm, number=number))

    def edited(self, data: bytes, *, firm: bool = False) -> "Revision":
        """What `load` gives for those bytes. If only the fight in hand differs, it goes on from there."""
        game = reloaded(self.game, source_from_bytes(self.game.source.name, data), self.session.position)
        if game is None:
            return Revision.load(self.settings, data, self.session.number, firm=firm)
        fight, *later = game.story.parts[self.session.position :]
        assert isinstance(fight, Fight)
        return Revision(self.settings, data, self.session.revised(game, fight.lines, later, firm=firm))

    def at(self, number: int | None) -> "Revision":
        """With that fight in hand, or else the last."""
        return self if number == self.session.number else Revision(self.settings, self.data, self.session.at(number))

    def without_given_seed(self) -> "Revision":
        """The file as `run` plays it."""
        settings = replace(self.settings, seed=None)
        seed = settings.seed_for(self.game)
        return self if seed == self.seed else Revision(settings, self.data, Session.of_story(self.game, seed))

    @property
    def game(self) -> CompiledGame:
        return self.session.game

    @property
    def seed(self) -> str:
        return self.settings.seed_for(self.game)

    @cached_property
    def story(self) -> Story:
        return Story(self.session, strict=self.settings.strict)

    def draft(self) -> Draft:
        return Draft(self.game.source.name, self.data)

    def sound(self) -> "Revision":
        """Raises if the story has an error."""
        if self.story.failed:
            errors = [found for found in self.story.diagnostics if found.severity == "error"]
            raise DuelscriptError(errors, self.game.language)
        return self

    def needed_fight(self) -> Fight:
        if self.session.fight is None:
            raise Mistake("no-fight-to-play", name=self.settings.loading.path)
        return self.session.fight

    def warnings_since(self, other: "Revision") -> tuple[Diagnostic, ...]:
        """They go by the text of their line, since an edit may move it."""
        old, new = Counter(map(_kind_and_line, other.story.diagnostics)), []
        for found in self.story.diagnostics:
            old[_kind_and_line(found)] -= 1
            if old[_kind_and_line(found)] < 0:
                new.append(found)
        return tuple(new)

    def retold(self, draft: Draft) -> "Revision | None":
        """The edited file, if `run` would tell the same story from it as this one does."""
        try:
            # A `firm` last line is played even where `run` would drop it with a move that lapsed.
            data, has_lapse = draft.data(), any(found.code == "line-lapsed" for found in self.session.diagnostics)
            after = self.edited(data) if has_lapse or data != self.data else replace(self, warnings_as_typed=())
        except DuelscriptError:
            return None
        run = after.without_given_seed()
        same = tell_the_same(run.session.transcript.log_entries, self.session.transcript.log_entries)
        return after if same and run.story.failed == self.story.failed else None


def _kind_and_line(found: Diagnostic) -> tuple[str, str | None]:
    return found.code, found.place and found.place.line_text
