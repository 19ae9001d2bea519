"""Loads a file again by checking only the lines of one fight that have changed, and the story below them."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from duelscript.checker.story.lines import STORY_FORMS
from duelscript.diagnostics import DuelscriptError, Mistake, Report, Source
from duelscript.fightfile.layout import indent_in, indent_of
from duelscript.loading.uses import Location, read_source
from duelscript.model.story import Fight
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import story as s
from duelscript.syntax.blocks import read_story
from duelscript.syntax.files import read_file
from duelscript.syntax.outline import outline


def used_files(game: CompiledGame) -> list[Source]:
    """The user's own files that the game's file uses, as they were read. The first file of all is the prelude."""
    return [file.source for file in game.loaded.files[1:-1] if file.source not in game.loaded.in_systems]


def used_files_changed(game: CompiledGame) -> bool:
    try:
        return any(read_source(Location(Path(one.name), one.name)).lines != one.lines for one in used_files(game))
    except Mistake:
        return True


def reloaded(game: CompiledGame, source: Source, position: int) -> CompiledGame | None:
    """What loading the source would give, if it differs in the fight at that position of the story.

    It shares the lines above the change with the game. None if only a full load can tell.
    """
    old, parts = game.source, game.story.parts
    rest = game.loaded.files[-1].items[position - len(parts) :]
    if position >= len(parts) or not all(isinstance(item.form, STORY_FORMS) for item in rest):
        return None
    fight, *later = parts[position:]
    assert isinstance(fight, Fight)
    below = old.lines[later[0].place.line - 1 :] if later else ()
    old_end, new_end = len(old.lines) - len(below), len(source.lines) - len(below)
    pairs = enumerate(zip(old.lines[:old_end], source.lines[:new_end], strict=False))
    same = next((at for at, (was, now) in pairs if was != now), min(old_end, new_end))
    warned = (one.place for one in game.warnings if one.place and one.place.source.name == old.name)
    if same < fight.top or source.lines[new_end:] != below or any(place.line > same for place in warned):
        return None
    report, fork = Report(), game.fork()
    _, keywords_gone = _read(_only(old, same, old_end), report)
    lines, keywords_come = _read(_only(source, same, new_end), report)
    indent = indent_in(fight)
    if any(indent_of(line.place.line_text) != indent for line in lines):
        return None
    keywords_come.subtract(keywords_gone)
    if max([0, *keywords_come.values()]) > keywords_come[game.language or ""]:
        return None  # The file's language is that of most of its keywords, and may now be another.
    try:
        checked = (*(line for line in fight.lines if line.place.line <= same), *fork.checked(lines, report, fight))
        if later:  # They have moved, so each of their places is another.
            later = fork.checked_parts(read_file(_only(source, new_end, len(source.lines)), report).items, report)
    except DuelscriptError:
        return None
    if report.diagnostics or not checked:
        return None
    story = game.story._replace(parts=(*parts[:position], fight._replace(lines=checked), *later))
    return replace(fork, source=source, story=story)


def _only(source: Source, after: int, last: int) -> Source:
    """Those lines, with their own numbers."""
    return Source(source.name, ("",) * after + source.lines[after:last])


def _read(source: Source, report: Report) -> tuple[tuple[s.StoryLine, ...], Counter[str]]:
    """A fight's lines, and how many keywords of each language they have."""
    keywords: Counter[str] = Counter()
    return read_story(outline(source, report), report, keywords), keywords
