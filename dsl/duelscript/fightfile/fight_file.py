"""A fight file that a master plays on, one line at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from duelscript.api.events import Reader, fighter_named
from duelscript.api.fight import Fight
from duelscript.api.game import Game, Story
from duelscript.api.loading import AnyPath, setting_of
from duelscript.api.waiting import Waiting
from duelscript.diagnostics import DuelscriptError, Mistake, Span, error_boundary
from duelscript.fightfile.appending import with_line
from duelscript.fightfile.changes import Change, Pinned, change_between
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.guarding import keep_later_lines_playable, keep_what_follows, refuse_a_past_fight
from duelscript.fightfile.news import logs_to_compare
from duelscript.fightfile.numbering import listing, number_of_fight
from duelscript.fightfile.pinning import Pinning, all_pinned
from duelscript.fightfile.reloading import used_files_changed
from duelscript.fightfile.revision import Revision, Settings
from duelscript.fightfile.rewinding import Undone, last_written, readable_part, undone_to
from duelscript.fightfile.routing import Adder, Addition, added
from duelscript.fightfile.store import Store, version_of
from duelscript.fightfile.typos import marking_typos
from duelscript.fightfile.undoing import undone, without_heading, without_last_part
from duelscript.model import story as m
from duelscript.session.lines import is_masters
from duelscript.session.posting import Post, lines_of_post
from duelscript.session.session import Session
from duelscript.session.spelling import names_in, with_actor
from duelscript.syntax.lexer import key_of


def _leaving_later_fights(before: Revision, after: Revision) -> Revision:
    """What an undo gives, unless that has changed what was played below."""
    refuse_a_past_fight(before.session)
    keep_later_lines_playable(before, after)
    keep_what_follows(before, after.sound())
    return after


class FightFile:
    """The file as it was last read or written. Everything here raises `DuelscriptError`, and then changes nothing.

    Each change locks the file, reads it afresh and replaces it in one step. With `expected_version` it is refused,
    with the code `file-changed`, unless the file is still that `version`. A file with mistakes in it has a `text`
    and can be saved. `seed` beats the file's own, and is written into a file that has none.

    Lines go to the fight in hand. That is the last one, until `turn_to` or a post picks another.
    """

    def __init__(
        self,
        path: AnyPath,
        *,
        options: Mapping[str, str] | None = None,
        plugins: Iterable[AnyPath] = (),
        within: AnyPath | None = None,
        seed: str | None = None,
        strict: bool = False,
    ) -> None:
        self.path = Path(path)
        self._settings = Settings(setting_of(path, options, plugins, within), seed, strict)
        self._store = Store(self.path)
        self._revision: Revision | None = None
        self._before_dice: dict[bytes, bytes] = {}
        self._undone: list[Undone] = []
        self._number: int | None = None
        self._just_ruled: set[str] = set()  # The versions that came of adding a line below the fights.
        self._data = b""
        with self._reporting():
            self._take_up(self._store.read())

    @property
    def version(self) -> str:
        """Stands for the file's bytes."""
        return version_of(self._data)

    @property
    def text(self) -> str:
        with self._reporting():
            return Draft(self._store.name, self._data).text

    @property
    def game(self) -> Game:
        return Game(self._played().game)

    @property
    def story(self) -> Story:
        """As far as it goes: see its `failed` and `diagnostics`."""
        return self._played().story

    @property
    def fight(self) -> Fight | None:
        """The fight in hand, if the file has one and the story gets so far."""
        outcome = self._played().session.outcome
        return self.story.fights[outcome.number - 1] if outcome else None

    @property
    def open_fights(self) -> list[Fight]:
        return [self.story.fights[outcome.number - 1] for outcome in self._played().session.open_fights]

    @property
    def game_to_weigh(self) -> Game:
        """With a story that ends in the fight in hand."""
        return Game(self._played().game.ending_after(self._played().session.position + 1))

    def turn_to(self, fight: int | str | None) -> None:
        """Takes up the fight with that number, or that fighter's latest, or else the last."""
        with self._reporting():
            self._number = number_of_fight(self._played().session, fight) if isinstance(fight, str) else fight
            self._revision = self._revision and self._revision.at(self._number)

    @property
    def language(self) -> str:
        """The code of the language that lines are written in."""
        return self._played().session.scribe.language.code

    def names(self, reader: str | Reader = Reader.MASTER) -> list[str]:
        """What that reader could want to type in a line, in every language."""
        return names_in(self._played().game.system, secrets=reader is Reader.MASTER)

    def numbered_lines(self, *, whole_story: bool = False) -> list[tuple[int, str]]:
        """The lines of the fight in hand or of the story, each with the number that `amend` and `undo_to` take."""
        game, fight = self._played().game, self._played().session.fight
        return listing(game.source, game.story.parts if whole_story or not fight else [fight])

    def begins_with_a_name(self, typed: str) -> bool:
        """Whether the text's first word is that of a move or of a fighter's name."""
        system, first = self._played().game.system, key_of(typed).split()[:1]
        labels = [one.label for one in system.actions] + [one.label for one in system.fighters.values()]
        return any(key.split()[:1] == first for label in labels for key in label.keys)

    def line_for(self, name: str, typed: str) -> str:
        """The line with that fighter as its actor, if it is a move that names none."""
        game = self._played().game
        return with_actor(game, fighter_named(game, name), typed)

    def opened_by(self, name: str) -> Waiting | None:
        """That fighter's choices for the first move, while nobody has made it and the rules let them."""
        session = self._played().session
        outcome = session.opened_by(fighter_named(session.game, name))
        return Waiting(session.game, outcome) if outcome else None

    def refresh(self) -> None:
        """Takes up any change that someone else has made to the file, or to those that it uses."""
        with self._reporting():
            data = self._store.read()
            if data != self._data or (self._revision and used_files_changed(self._revision.game)):
                self._take_up(data)

    def play(self, line: str | Sequence[str], expected_version: str | None = None) -> Change:
        """Adds any line of a fight, or the heading of a new fight; of several lines, all or none.

        The actor may be left out. While the fight waits for a die, a number is that die's face.
        """
        return self._add([line] if isinstance(line, str) else line, expected_version, None)

    def post(
        self, text: str | Sequence[str], expected_version: str | None = None, *, breaks_off: bool = False
    ) -> Change:
        """Adds one post, whole or not at all. Each line goes to its actor's fight, as a `queue` line if it is early."""
        with self._reporting():
            lines = lines_of_post(text)
        return self._add(lines, expected_version, Post(breaks_off=breaks_off))

    def _add(
        self,
        lines: Sequence[str],
        expected_version: str | None,
        post: Post | None,
        add: Adder = with_line,
    ) -> Change:
        with self._locked(expected_version):
            after = before = self._played().sound()
            additions = []
            for typed in lines:
                with marking_typos(after.game):
                    additions.append(added(after, typed, post, add))
                after = additions[-1].steps[-1]
            self._write(after)
            for addition in additions:
                self._remember(addition)
        as_typed = (found for one in additions for found in one.warnings_as_typed)
        logs = logs_to_compare(before.session, after.session, posting=True)
        notes = tuple(note for one in additions for note in one.notes)
        return Change(after.story, logs, (*as_typed, *after.warnings_since(before)), remarks=notes)

    def _remember(self, addition: Addition) -> None:
        """What an undo could not tell from the file."""
        if addition.is_below:
            self._just_ruled.add(version_of(addition.steps[-1].data))
        for earlier, later in pairwise(addition.steps if addition.is_faces else ()):
            if len(earlier.game.source.lines) == len(later.game.source.lines):
                self._before_dice[later.data] = earlier.data

    def start_fight(self, sides: Sequence[Sequence[str]], expected_version: str | None = None) -> Change:
        """Adds a new fight between those sides, each a list of names."""
        return self.play(self._heading(sides), expected_version)

    def _heading(self, sides: Sequence[Sequence[str]]) -> str:
        session = self._played().session
        line_up = [[fighter_named(session.game, name) for name in side] for side in sides]
        with self._reporting():
            if len(line_up) < 2 or not all(line_up):
                raise Mistake("one-side")
        return session.scribe.heading(line_up)

    def undo(self, expected_version: str | None = None, *, heading: bool = False) -> Change:
        """Takes back the last line of the fight in hand, with the dice that it caused, or an order just given below it.

        With `heading`, a last fight that has no lines is taken back itself. Refused if the file is broken above.
        """
        with self._locked(expected_version):
            try:
                before, data = self._played(), self._data
            except DuelscriptError:
                return self._undo_to(last_written(self._settings, self._data) - 1)
            # No seed can tell the dice that were asked for from those that came with their line.
            while data in self._before_dice:
                data = self._before_dice[data]
            if self._undoes_an_order(before.session):
                after, line = without_last_part(before)
                return self._take_back(before, after.sound(), line)
            is_last = not any(isinstance(part, m.Fight) for part in before.session.later_parts)
            take_back = without_heading if heading and is_last and not before.needed_fight().lines else undone
            after, line = take_back(before if data == before.data else before.edited(data))
            return self._take_back(before, _leaving_later_fights(before, after), line)

    def _undoes_an_order(self, session: Session) -> bool:
        """Whether the line that ends the story is more likely the latest than that of the fight in hand."""
        last = session.parts[-1] if session.parts else None
        if not (isinstance(last, m.Line) and is_masters(last.form)):
            return False
        others_open = any(one is not session.outcome for one in session.open_fights)
        return self.version in self._just_ruled or not session.fight or (others_open and self._number is None)

    def undo_to(self, number: int, expected_version: str | None = None) -> Change:
        """Takes back all that is below that line, but for the fights that go on beside the one that was turned to."""
        with self._locked(expected_version):
            return self._undo_to(number)

    @property
    def can_redo(self) -> bool:
        """Whether the file is as an undo made through this object left it."""
        return bool(self._undone) and self._undone[-1].after == self._data

    def redo(self, expected_version: str | None = None) -> Change:
        """Puts back what the last undo took."""
        with self._locked(expected_version):
            if not self.can_redo:
                raise Mistake("nothing-to-redo")
            before = self._played()
            after = before.at(self._undone[-1].number).edited(self._undone[-1].before)
            self._write(after)
            return replace(change_between(before, after), put_back=self._undone.pop().text)

    def amend(self, number: int, text: str, expected_version: str | None = None) -> Change:
        """Puts one or more lines in place of the line with that number, and keeps every other die as it was.

        Later lines that no longer fit become comments. The file may be broken, if this mends it.
        """
        from duelscript.fightfile.amending import amended  # Most commands have no use for it.

        with self._locked(expected_version):
            before = None
            with suppress(DuelscriptError):
                before = self._played()
            after, amendment = amended(self._settings, self._data, before, number, text)
            after = after.at(self._number)
            self._write(after)
        return replace(change_between(before, after), amendment=amendment)

    def pin(self, expected_version: str | None = None) -> Pinned:
        """Writes every rolled die and every decision of the tactics into the file."""
        with self._locked(expected_version):
            before = self._played().sound()
            pinning = Pinning(before.session, before.session.transcript.journal)
            if pinning.dice or pinning.decisions or pinning.lapsed:
                self._write(all_pinned(before, pinning))
        return Pinned(pinning.dice, pinning.decisions, len(pinning.lapsed))

    def save(self, text: str, expected_version: str | None) -> None:
        """Replaces the whole text, mistakes and all, in the file's encoding and with its line ends."""
        with self._locked(expected_version):
            draft = Draft(self._store.name, self._data)
            data = self._data if text.replace("\r\n", "\n") == draft.text else draft.with_text(text)
            self._store.replace(self._data, data)
            self._take_up(data)

    def _undo_to(self, number: int) -> Change:
        try:
            before, unread = self._played(), list[Span]()
        except DuelscriptError as error:
            before, unread = readable_part(self._settings, self._data, error, number)
        fights = [part for part in before.session.parts if isinstance(part, m.Fight) and part.place.line <= number]
        own = [before.session.fight, *(outcome.fight for outcome in before.session.open_fights if self._number)]
        if unread or not any(one is fights[-1] for one in own if fights) or fights[-1] is before.at(None).session.fight:
            return self._take_back(before, *undone_to(before, number, unread))
        before = before.at(len(fights))
        refuse_a_past_fight(before.session)
        after, text = undone_to(before, number, within=fights[-1])
        return self._take_back(before, _leaving_later_fights(before, after), text)

    def _take_back(self, before: Revision, after: Revision, text: str) -> Change:
        earlier, step = (
            self._undone if self.can_redo else [],
            Undone(self._data, after.data, text, before.session.number),
        )
        is_redoable = before.data == self._data and not before.story.failed
        self._write(after)
        self._undone = [*earlier, step] if is_redoable else []
        return replace(change_between(before, after), taken_back=text)

    def _take_up(self, data: bytes) -> None:
        self._data, self._revision = data, None
        self._settings = replace(self._settings, spare_seed=self._store.spare_seed())

    def _played(self) -> Revision:
        if self._revision is None:
            with self._reporting():
                self._revision = Revision.load(self._settings, self._data, self._number)
        return self._revision

    def _write(self, after: Revision) -> None:
        self._store.replace(self._data, after.data)
        self._data, self._revision, self._number = after.data, after, after.session.number

    @contextmanager
    def _locked(self, expected_version: str | None) -> Iterator[None]:
        with self._reporting(), self._store.locked():
            self.refresh()
            if expected_version not in (None, self.version):
                raise Mistake("file-changed", name=self._store.name)
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """The language is read at the end, since the file may be loaded on the way."""
        try:
            yield
        except Mistake:
            with error_boundary(self._revision.game.language if self._revision else None):
                raise
