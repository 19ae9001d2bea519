"""Guesses what a mistyped name was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

from duelscript.diagnostics.model import phrase
from duelscript.text.folding import fold
from duelscript.text.phrasebook import Sentence


def suggestions(typed: str, known: Iterable[str]) -> tuple[Sentence, ...]:
    """Hints for a name that is none of the known ones."""
    spelt = {fold(name): name for name in known}
    close = get_close_matches(fold(typed), spelt, n=1, cutoff=0.7)
    return (phrase("did-you-mean", name=spelt[close[0]]),) if close else ()
