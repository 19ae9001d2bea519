"""The page's view models: what its buttons and forms show of a game, in the reader's language."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from duelscript.api.events import Reader
from duelscript.api.fight import Fight
from duelscript.api.game import Game
from duelscript.api.loading import compiled_of
from duelscript.api.waiting import Waiting, summary
from duelscript.diagnostics import error_boundary
from duelscript.engine.writing import Written, as_actor, quoted
from duelscript.i18n.languages import Language, languages
from duelscript.loading.uses import Location, read_source
from duelscript.model import slots
from duelscript.model.labels import Label
from duelscript.model.showing import words
from duelscript.model.system import ANY, Play, System
from duelscript.model.types import Choice, Primitive, Type, definite
from duelscript.pipeline import Setting, compile_game
from duelscript.syntax.decoding import source_from_bytes
from duelscript.syntax.lexer import in_quotes


class Move(NamedTuple):
    """A legal move in its parts. `line` is the whole of it, with its actor."""

    line: str
    action: str
    argument: str | None
    targets: tuple[str, ...]


class Card(NamedTuple):
    """`notes` are the fighter's state in a few words, and `sheet` has each trait that the reader may see."""

    name: str
    shown: str
    out: bool
    won: bool
    notes: tuple[str, ...]
    sheet: tuple[tuple[str, str], ...]


class Settable(NamedTuple):
    """A trait that the master may overrule. `values` lists them where they are few, as they are typed."""

    name: str
    shown: str
    values: tuple[str, ...]


def fighter_names(game: Game, lang: str) -> dict[str, str]:
    """From each declared fighter's first name to the one that this reader sees."""
    return {one.label.name: one.label.word(languages()[lang]) for one in compiled_of(game).system.fighters.values()}


def legal_moves(waiting: Waiting, lang: str, written_in: str, reader: str | Reader) -> tuple[Move, ...]:
    """The parts are in `lang`, and the lines in the language of the file that they will go to."""
    if not summary(waiting, reader=reader).moves:
        return ()
    game, actor = waiting._system, as_actor(waiting.fighter(written_in) or "")
    language, of_file = languages()[lang], languages()[written_in]
    return tuple(
        Move(f"{actor}: {Written(game, play).word(of_file)}", *_parts(game, play, language))
        for play in waiting._pause.plays
    )


def _parts(game: System, play: Play, language: Language) -> tuple[str, str | None, tuple[str, ...]]:
    action = game.actions[play.action]
    name = action.label.word(language)
    argument = None
    if action.argument:
        # As the line has it, since that tells apart entries of two kinds which share a name.
        unaimed = Written(game, play._replace(target=ANY)).word(language)
        argument = unaimed.removeprefix(quoted(name)).strip()
        if argument.startswith('"') and argument.endswith('"'):
            argument = argument[1:-1].replace('""', '"')
    targets = () if play.target is None else play.target if isinstance(play.target, tuple) else (play.target,)
    return name, argument, tuple(game.fighters[one].label.word(language) for one in targets)


def cards(fight: Fight, lang: str, reader: str | Reader) -> dict[str, Card]:
    """The line-up, by first name."""
    game, language = fight._compiled.system, languages()[lang]
    seen, notes = fight.fighters(reader), fight.standing(lang, reader=reader)
    made = {}
    for fighter, values in fight._outcome.traits.items():
        label = game.fighters[fighter].label
        name, shown = label.name, label.word(language)
        sheet = tuple(
            (trait.label.word(language), words(game, values[key], trait.type, language))
            for key, trait in game.traits.items()
            if key in seen[name] and values[key] not in (None, ()) and trait.slot not in (slots.OUT, slots.WON)
        )
        made[name] = Card(name, shown, seen[name]["out"], seen[name]["won"], notes[shown], sheet)
    return made


def settable_traits(game: Game, lang: str) -> tuple[Settable, ...]:
    language = languages()[lang]
    return tuple(
        Settable(trait.label.name, trait.label.word(language), _values(trait.type, language))
        for trait in compiled_of(game).system.traits.values()
        if trait.settable and not trait.derived and not trait.internal
    )


def _values(type_: Type, language: Language) -> tuple[str, ...]:
    if type_ is Primitive.FLAG:
        return language.write("words", "yes"), language.write("words", "no")
    inner = definite(type_)
    return tuple(quoted(one.word(language)) for one in inner.values.values()) if isinstance(inner, Choice) else ()


def override_line(game: Game, fighter: str, trait: str, value: str, reason: str) -> str:
    """A `set` line in the file's language, for a fighter and a trait by their first names."""
    declared, language = compiled_of(game).system, languages()[game.language or "en"]
    label = declared.traits[trait].label if trait in declared.traits else Label((trait,))
    owner = fighter_names(game, language.code).get(fighter, fighter)
    why = f" {in_quotes(reason.strip())}" if reason.strip() else ""
    return f"{language.write('keywords', 'SET')} {quoted(owner)}.{quoted(label.word(language))} = {value}{why}"


def orders(game: Game, lang: str) -> dict[str, str]:
    """From the start of each of the master's lines to the order's name."""
    language = languages()[lang]
    names = [one.label.word(language) for one in compiled_of(game).system.actions if one.routine.role == "order"]
    master = language.write("keywords", "MASTER")
    return {f"{master}: {quoted(name)}": name for name in (*names, language.write("words", "skip"))}


def load_with_unsaved(
    path: Path, unsaved: Mapping[Path, str], options: Mapping[str, str], plugins: Sequence[str], within: Path
) -> Game:
    """Like `load`, with those texts in place of the used files at those paths."""
    with error_boundary():
        source = read_source(Location(path, str(path)))
        typed = tuple(
            (used.resolve(), source_from_bytes(used.as_posix(), text.encode("utf-8", "surrogatepass")))
            for used, text in unsaved.items()
        )
    return Game(compile_game(source, Setting(path, options, tuple(map(Path, plugins)), within, unsaved=typed)))


def system_words(game: Game) -> list[str]:
    """Every spelling of the kinds, moves, answers, orders and effects."""
    declared = compiled_of(game).system
    labels = [one.label for one in declared.actions]
    labels += [one.label for one in declared.kinds.values()] + [one.label for one in declared.effects.values()]
    return sorted({name for label in labels for name in label.names})
