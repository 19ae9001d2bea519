"""The page's view models: what its buttons and forms show of a game, in the reader's language."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from duelscript.api.events import Reader
from duelscript.api.fight import Fight
from duelscript.api.game import Game
from duelscript.api.loading import compiled_of
from duelscript.api.standing import Moment, Standing
from duelscript.api.waiting import Waiting
from duelscript.diagnostics import error_boundary
from duelscript.dice import Die
from duelscript.engine.reading import ROLLS
from duelscript.engine.writing import Written, as_actor
from duelscript.i18n.languages import Language, languages
from duelscript.loading.uses import Location, read_source
from duelscript.model import slots
from duelscript.model.ir import Op, Routine, walk
from duelscript.model.showing import words
from duelscript.model.system import Action, Play, System
from duelscript.pipeline import CompiledGame, Setting, compile_game
from duelscript.syntax.decoding import source_from_bytes

_MOST_FACES = 20


class Move(NamedTuple):
    """A legal move in its parts. `line` is the whole of it, with its actor."""

    line: str
    action: str
    argument: str | None
    targets: tuple[str, ...]


# Much the same moves are on offer at each turn. A game and its forks share their first routine.
_worded: WeakKeyDictionary[Routine, dict[tuple[str, str, str], dict[Play, Move]]] = WeakKeyDictionary()
_rolling: WeakKeyDictionary[Routine, bool] = WeakKeyDictionary()


class Card(NamedTuple):
    """`notes` are the fighter's state in a few words, and `sheet` has each trait that the reader may see."""

    name: str
    shown: str
    out: bool
    won: bool
    notes: tuple[str, ...]
    sheet: tuple[tuple[str, str], ...]


def fighter_names(game: Game, lang: str) -> dict[str, str]:
    """From each declared fighter's first name to the one that this reader sees."""
    return {one.label.name: one.label.word(languages()[lang]) for one in compiled_of(game).system.fighters.values()}


def legal_moves(waiting: Waiting, lang: str, written_in: str) -> tuple[Move, ...]:
    """The parts are in `lang`, and the lines in the language of the file that they will go to."""
    game, actor = waiting._system, as_actor(waiting.fighter(written_in) or "")
    language, of_file = languages()[lang], languages()[written_in]
    known = _worded.setdefault(game.routines[0], {}).setdefault((actor, lang, written_in), {})
    for play in waiting._pause.plays:
        if play not in known:
            line = f"{actor}: {Written(game, play).word(of_file)}"
            known[play] = Move(line, *named_parts(game, play, language), _targets(game, play, language))
    return tuple(known[play] for play in waiting._pause.plays)


def named_parts(game: System, play: Play, language: Language) -> tuple[str, str | None]:
    """The action's name and the argument's."""
    action = game.actions[play.action]
    if action.argument is None:
        return action.label.word(language), None
    # As the line has it, since that tells apart entries of two kinds which share a name.
    argument = Written(game, play).value(play.argument, action.argument.type, language)
    if argument.startswith('"') and argument.endswith('"'):
        argument = argument[1:-1].replace('""', '"')
    return action.label.word(language), argument


def _targets(game: System, play: Play, language: Language) -> tuple[str, ...]:
    targets = () if play.target is None else play.target if isinstance(play.target, tuple) else (play.target,)
    return tuple(game.fighters[one].label.word(language) for one in targets)


def cards(fight: Fight, lang: str, reader: str | Reader) -> dict[str, Card]:
    """The line-up, by first name."""
    return cards_at(fight._compiled, Moment(fight._outcome.state, fight._outcome.traits), lang, reader)


def cards_at(compiled: CompiledGame, moment: Moment, lang: str, reader: str | Reader) -> dict[str, Card]:
    game, language, standing = compiled.system, languages()[lang], Standing(compiled, moment, reader)
    seen, notes = standing.traits(), standing.notes(language)
    made = {}
    for fighter, values in moment.traits.items():
        label = game.fighters[fighter].label
        name, shown = label.name, label.word(language)
        sheet = tuple(
            (trait.label.word(language), words(game, values[key], trait.type, language))
            for key, trait in game.traits.items()
            if key in seen[name] and values[key] not in (None, ()) and trait.slot not in (slots.OUT, slots.WON)
        )
        made[name] = Card(name, shown, seen[name]["out"], seen[name]["won"], notes[shown], sheet)
    return made


def orders_of(system: System) -> list[Action]:
    return [action for action in system.actions if action.routine.role == "order"]


def rolls_dice(system: System) -> bool:
    key = system.routines[0]
    if key not in _rolling:
        nodes = walk(step for routine in system.routines for step in routine.steps)
        _rolling[key] = any(isinstance(node, Op) and node.name in ROLLS for node in nodes)
    return _rolling[key]


def few_faces(die: Die) -> list[int]:
    """Its faces, if there are few enough for a button each."""
    return sorted(set(die.faces)) if len(die.faces) <= _MOST_FACES else []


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
