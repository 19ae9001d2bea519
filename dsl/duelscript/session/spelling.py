"""Completes a line that was typed, and words the lines that we write, in the file's own language and manner."""

from collections.abc import Iterable, Sequence

from duelscript.checker.story.spoken import names_its_actor, unquoted
from duelscript.checker.story.subjects import later_subjects
from duelscript.diagnostics import DuelscriptError, Source, Span
from duelscript.engine.driver import Decision
from duelscript.engine.writing import Written, as_actor, quoted
from duelscript.i18n.languages import ENGLISH, Language, languages, spellings_of
from duelscript.model.labels import Label
from duelscript.model.story import Act, Queued
from duelscript.model.system import Play, System
from duelscript.pipeline import CompiledGame
from duelscript.session.journal import Draw, JournalEntry
from duelscript.session.lines import reading_for
from duelscript.syntax.keywords import LINE_KEYWORDS, keywords_at
from duelscript.syntax.lexer import Token, key_of, tokenize
from duelscript.syntax.queueing import begins_with_queue
from duelscript.syntax.speech import is_mark, without_last_marks


def tokens_of(place: Span) -> list[Token]:
    """The tokens of the place's whole line, without the full stops and other marks that may end it."""
    return without_last_marks(tokenize(place.source, place.line))


def _typed_tokens(typed: str) -> list[Token]:
    return tokenize(Source("", (typed,)), 1)


def begins_with_keyword(typed: str) -> bool:
    tokens = _typed_tokens(typed)
    if begins_with_queue(tokens):
        return True
    return bool(tokens) and any(keyword.name in (*LINE_KEYWORDS, "FIGHT") for keyword in keywords_at(tokens, 0))


def with_actor(game: CompiledGame, fighter: int, typed: str) -> str:
    """The line with that fighter as its actor, if it is a move that names none. One named later goes first."""
    tokens = _typed_tokens(typed)
    if not tokens or any(token.type == "_COLON" for token in tokens):
        return typed
    if not any(game.symbols.actions.starting(tokens)):
        checker = game.new_checker()
        if begins_with_keyword(typed) or names_its_actor(checker, tokens):
            return typed
        if subjects := later_subjects(checker, unquoted(checker, tokens)):
            if len(subjects) > 1 or not subjects[0].certain:
                return typed
            fighter = subjects[0].fighter
            for token in sorted(subjects[0].tokens, key=lambda one: -one.column):
                typed = typed[: token.column - 1].rstrip() + typed[token.column - 1 + len(token.text) :]
    return f"{Scribe(game).name(fighter)}: {typed.strip()}"


def names_in(system: System, *, secrets: bool) -> list[str]:
    """Every spelling of what a line may name. Entries are among the `secrets`."""
    labels = [fighter.label for fighter in system.fighters.values()] + [action.label for action in system.actions]
    labels += [entry.label for entry in system.entries if secrets]
    labels += [trait.label for trait in system.traits.values() if not trait.internal]
    keywords = [spelling for name in (*LINE_KEYWORDS, "FIGHT", "VS") for spelling in spellings_of("keywords", name)]
    words = [spelling for name in ("skip", "opener", "queue") for spelling in spellings_of("words", name)]
    return [*(quoted(name) for label in labels for name in label.names), *keywords, *words]


def opener_line(system: System, fighter: int, language: Language) -> str:
    return _statement(system, "opener", fighter, language)


def _statement(system: System, key: str, fighter: int, language: Language) -> str:
    """If the system has an order by the language's word, that of another language is used."""
    taken = {key for action in system.actions if action.routine.role == "order" for key in action.label.keys}
    words = [one.write("words", key) for one in (language, *languages().values())]
    word = next((word for word in words if key_of(word) not in taken), words[0])
    return f"{language.write('keywords', 'MASTER')}: {word} {as_actor(system.fighters[fighter].label.word(language))}"


class Scribe:
    """Pins get the brackets of the last pin in the journal."""

    def __init__(self, game: CompiledGame, journal: Sequence[JournalEntry] = ()) -> None:
        self._game, self._journal = game, journal
        self.language: Language = languages()[game.language or ENGLISH]

    def keyword(self, name: str) -> str:
        return self.language.write("keywords", name)

    def name(self, fighter: int) -> str:
        return as_actor(self._game.system.fighters[fighter].label.word(self.language))

    def pins(self, faces: Iterable[int]) -> str:
        pinned = next((one.written for one in reversed(self._journal) if isinstance(one, Draw) and one.written), None)
        listed = ", ".join(map(str, faces))
        return f"({listed})" if pinned and tokens_of(pinned)[-1].type == "_RPAR" else f"[{listed}]"

    def dice_line(self, faces: Iterable[int]) -> str:
        return f"{self.keyword('DICE')} {self.pins(faces)}"

    def play(self, fighter: int | None, play: Play) -> str:
        actor = self.keyword("MASTER") if fighter is None else self.name(fighter)
        return f"{actor}: {Written(self._game.system, play).word(self.language)}"

    def act(self, act: Act, awaited: Decision | None = None, *, queued: bool = False) -> str | None:
        """The line by the declared names: as the play that was `awaited`, or else with every reading that it has."""
        system = self._game.system
        given = awaited and awaited.fighter == act.actor and reading_for(system, act, awaited.question)
        if given or len(act.readings) == 1:
            return self.play(act.actor, given or act.readings[0])
        wordings = [self.play(act.actor, play) for play in act.readings]
        for play, wording in zip(act.readings, tuple(wordings), strict=True):
            wordings.append(wording.replace(f": {self.named(system.actions[play.action].label)} ", ": ", 1))
        return next((one for one in wordings if self._readings(one, queued) == set(act.readings)), None)

    def _readings(self, text: str, queued: bool) -> set[Play]:
        try:
            form = self._game.fork().line(f"{self.queue} {text}" if queued else text).form
        except DuelscriptError:
            return set()
        act = form.line if isinstance(form, Queued) else form
        return set(act.readings) if isinstance(act, Act) else set()

    def named(self, label: Label) -> str:
        return quoted(label.word(self.language))

    def skip(self, fighter: int) -> str:
        return f"{self.keyword('MASTER')}: {self.language.write('words', 'skip')} {self.name(fighter)}"

    def removal(self, fighter: int) -> str:
        system = self._game.system
        order = next(action for action in system.actions if action.routine is system.built_in["remove"])
        return self.play(None, Play(order.index, None, fighter))

    @property
    def queue(self) -> str:
        return self.language.write("words", "queue")

    def queued(self, typed: str) -> str:
        """The text as a `queue` line, without the marks that may open it."""
        start = next((token.column - 1 for token in _typed_tokens(typed) if not is_mark(token)), 0)
        return f"{self.queue} {typed[start:]}"

    def withdrawal(self, fighter: int) -> str:
        return f"{self.queue} {self.name(fighter)}: {self.language.write('words', 'nothing')}"

    def opener(self, fighter: int) -> str:
        return opener_line(self._game.system, fighter, self.language)

    def mover(self, fighter: int) -> str:
        return _statement(self._game.system, "mover", fighter, self.language)

    def heading(self, sides: Iterable[Iterable[int]]) -> str:
        line_up = f" {self.keyword('VS')} ".join(", ".join(map(self.name, side)) for side in sides)
        return f"{self.keyword('FIGHT')} {line_up}:"
