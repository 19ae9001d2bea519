"""What a reader who is not the master may learn from a file's mistakes."""

import re
from collections.abc import Iterable
from dataclasses import replace

from duelscript.api.events import Reader, fighter_named
from duelscript.api.game import Game
from duelscript.checker.story.spoken import leading_fighters
from duelscript.diagnostics import Diagnostic, phrase
from duelscript.diagnostics.model import InTypedLine
from duelscript.engine.reading import has_secrets
from duelscript.i18n.languages import languages, vocabulary
from duelscript.i18n.phrasebook import Sentence, Text, show
from duelscript.model.labels import Label
from duelscript.model.sheets import FOUND
from duelscript.model.types import EntryOf, ListOf, definite
from duelscript.pipeline import CompiledGame
from duelscript.session.spelling import names_in
from duelscript.syntax.lexer import key_of, tokenize

# These follow from the order of play, which everyone sees.
_OPEN_REASONS = ("out-of-turn", "fight-is-over", "no-fight", "is-out", "not-in-fight")
# These repeat only what was typed, and the names of moves and kinds.
_TYPOS = {"unknown-fighter", "unknown-entry", "unknown-move", "unknown-word", "unknown-order", "masters-order"}
_TYPOS |= {"no-move-named", "negated-move", "move-left-out", "argument-left-out", "takes-no-argument", "wrong-value"}
_TYPOS |= {"takes-no-target", "one-target", "target-twice", "left-over", "not-one-line", "number-too-large"}
_TYPOS |= {"unexpected-text", "unexpected-instead", "line-ends-early", "unclosed-quote", "mistyped-keyword"}
_TYPOS |= {"forum-markup", "no-such-face"}
_STEM = 4  # Letters, so that a word in another case is still the same word.
_PLAYERS = ("players", "игроки")


def reader_called(name: str) -> str | Reader:
    """The master or the players, in any language, or else the fighter of that name."""
    key = key_of(name)
    if vocabulary("keywords").get(key) == "MASTER":
        return Reader.MASTER
    return Reader.PLAYERS if key in _PLAYERS else name


def check_reader(game: Game, reader: str | Reader) -> None:
    """Raises if the game has no such fighter."""
    if isinstance(reader, str):
        fighter_named(game._compiled, reader)


def diagnostics_for(game: Game | None, found: Iterable[Diagnostic], reader: str | Reader) -> tuple[Diagnostic, ...]:
    """Anyone but the master gets no warnings and no line of the file, and of the errors only why a move is refused.

    They also get the mistakes of a line that they have just typed, with no hint that names what they may not know.
    """
    if reader is Reader.MASTER:
        return tuple(found)
    errors = [one for one in found if one.severity == "error"]
    return tuple(_error_for(game._compiled if game else None, error, reader) for error in errors)


def _error_for(compiled: CompiledGame | None, error: Diagnostic, reader: str | Reader) -> Diagnostic:
    if compiled and isinstance(error, InTypedLine) and error.code in _TYPOS:
        known = _known_names(compiled, reader)
        hints = tuple(hint for hint in error.hints if _tells_nothing(hint, known))
        return Diagnostic("error", error.code, None, error.values, hints)
    if compiled is None or error.code != "move-refused":
        return Diagnostic("error", "hidden-mistake", None)
    reason = error.values["reason"]
    is_open = isinstance(reason, Sentence) and reason.key in _OPEN_REASONS
    if is_open or not has_secrets(compiled.system):
        return replace(error, place=None)
    if _is_line_of(compiled, error, reader):
        return replace(error, place=None, values={"reason": _without_completions(compiled, error, reader)})
    return Diagnostic("error", error.code, None, {"reason": phrase("hidden-reason")})


def _without_completions(compiled: CompiledGame, error: Diagnostic, reader: str | Reader) -> object:
    """The reason for a refusal. If a word of the line was taken for a longer, secret name, that name is left out."""
    reason, typed = error.values["reason"], key_of(error.place.line_text if error.place else "")
    labels = [entry.label for entry in compiled.system.entries]
    in_full = [key for label in labels for key in label.keys if key in typed]
    stems = {word[:_STEM] for word in set(typed.split()).difference(*map(str.split, in_full))}
    known = _known_names(compiled, reader).union(in_full)
    secret = (one for one in labels if known.isdisjoint(one.keys))
    names = [
        name for one in secret for name in one.names if any(word[:_STEM] in stems for word in key_of(name).split())
    ]
    if not names:
        return reason
    completed = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    said = (show(reason, language) for language in languages().values())
    return Text(tuple(completed.sub("…", text) for text in said), tuple(languages()))


def _tells_nothing(hint: Sentence, known: set[str]) -> bool:
    """Its values may be a `name`, several `names`, or a `text` or `form` that was typed."""
    named = [value for key, value in hint.values.items() if key not in ("text", "form")]
    names = (name for value in named for name in (value if isinstance(value, list) else [value]))
    return all(key_of(name.name if isinstance(name, Label) else str(name)) in known for name in names)


def _known_names(compiled: CompiledGame, reader: str | Reader) -> set[str]:
    """As keys. In a game with secrets, the only entries are the starter's and those that the reader's sheet shows."""
    system = compiled.system
    sheet = system.fighters[fighter_named(compiled, reader)].sheet if isinstance(reader, str) else {}
    own: set[int] = set()
    for name, value in sheet.items():
        type_ = definite(system.traits[name].type)
        is_list = isinstance(type_, ListOf)
        item = definite(type_.item) if isinstance(type_, ListOf) else type_
        if isinstance(item, EntryOf) and system.traits[name].visibility != "secret":
            own.update(value or () if is_list else [value])
    is_open = not has_secrets(system)
    entries = (
        one for one in system.entries if one.index in own or one.starter or (is_open and FOUND not in one.remarks)
    )
    return {
        *(key_of(name.strip('"')) for name in names_in(system, secrets=False)),
        *(key for one in entries for key in one.label.keys),
    }


def _is_line_of(compiled: CompiledGame, error: Diagnostic, reader: str | Reader) -> bool:
    if not isinstance(reader, str) or error.place is None:
        return False
    actors = leading_fighters(compiled.new_checker(), tokenize(error.place.source, error.place.line))[0]
    return actors == [fighter_named(compiled, reader)]
