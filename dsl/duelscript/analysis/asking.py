"""What every question of analysis needs: its seed, the words that it is given, and the names in its answer."""

from collections.abc import Callable
from typing import TypeVar

from duelscript.analysis.odds import Interrupted
from duelscript.api.game import new_seed
from duelscript.diagnostics import Source, Span
from duelscript.i18n.languages import languages
from duelscript.model.labels import Label
from duelscript.pipeline import CompiledGame
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.lexer import Token, tokenize

T = TypeVar("T")


def seed_for(compiled: CompiledGame, seed: str | None) -> str:
    return next(one for one in (seed, compiled.story.seed, new_seed()) if one is not None)


def named(label: Label, lang: str | None) -> str:
    """With no language it is the first name, as JSON has it."""
    return label.word(languages()[lang]) if lang else label.name


def flag_tokens(flag: str, typed: str) -> tuple[list[Token], Span]:
    """The tokens of what a flag was given, and the place of the whole. Messages name the flag in place of a file."""
    text = " ".join(source_from_text(flag, typed).lines).strip()
    source = Source(flag, (text,))
    return tokenize(source, 1), Span(source, length=max(1, len(text)))


def passing_on(work: Callable[[], T], answer: Callable[[T], object]) -> T:
    """The work's result. If it is interrupted, what it knew is passed on in the form of an answer."""
    try:
        return work()
    except Interrupted as stop:
        raise Interrupted(answer(stop.known)) from None
