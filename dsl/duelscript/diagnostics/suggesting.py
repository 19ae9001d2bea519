"""Guesses what a mistyped name was meant to be."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from duelscript.diagnostics.model import phrase
from duelscript.i18n.folding import fold, look_alikes, script_of
from duelscript.i18n.languages import languages
from duelscript.i18n.phrasebook import Sentence

# A guess reads every known name, so a file with thousands of errors gets guesses for the first of them.
MOST_GUESSED = 100
LEAST_LIKENESS = 0.62
_LONGEST_NAME = 200
_SHORTEST_STEM = 2
_SHORTEST_PREFIX = 5
_MOST_LISTED = 12
_NUMBER = re.compile(r"[0-9]+|(?<= )[ivx]+$")


def suggestions(
    typed: str, known: Iterable[str], *, declines: bool = False, likeness: float = LEAST_LIKENESS
) -> tuple[Sentence, ...]:
    """Hints for a name that is none of the known ones. A name that `declines` may be a known one in another case."""
    if len(typed) > _LONGEST_NAME:
        return ()
    spelt = {fold(name): name for name in reversed(list(known))}
    spelt = {key: spelt[key] for key in reversed(spelt) if key != fold(typed)}
    if retyped := next((spelt[key] for key in map(fold, in_other_layouts(typed)) if key in spelt), None):
        return (phrase("wrong-layout", name=retyped),)
    if twin := next((spelt[key] for key in look_alikes(fold(typed)) if key in spelt), None):
        return (phrase("other-alphabet", name=twin),)
    if declines and (plain := in_another_case(fold(typed), spelt)):
        return (phrase("another-case", name=plain, form=typed),)
    if numbered := _with_any_number(fold(typed), spelt):
        return (phrase("other-numbers", names=numbered),)
    close = _completed(fold(typed), spelt) or closest(fold(typed), list(spelt), likeness)
    if close and _NUMBER.findall(close) != _NUMBER.findall(fold(typed)) and _NUMBER.search(close):
        return (phrase("other-numbers", names=_with_any_number(close, spelt) or [spelt[close]]),)
    return (phrase("did-you-mean", name=spelt[close]),) if close else ()


def _completed(typed: str, known: Iterable[str]) -> str | None:
    """The first name that begins so. Whole words come before a word that is cut short."""
    longer = [key for key in known if key.startswith(typed)]
    by_words = (key for key in longer if key[len(typed)] == " ")
    return next(by_words, longer[0] if longer and len(typed) >= _SHORTEST_PREFIX else None)


def _with_any_number(key: str, spelt: Mapping[str, str]) -> list[str]:
    """The names that differ from this one in their numbers alone. Another number is another thing, and no slip."""
    words, numbers = _NUMBER.sub(" ", key).split(), _NUMBER.findall(key)
    alike = [other for other in spelt if _NUMBER.sub(" ", other).split() == words] if words else []
    if key not in spelt and any(_NUMBER.findall(other) == numbers for other in alike):
        return []
    return [spelt[other] for other in alike[:_MOST_LISTED]] + ["…"] * (len(alike) > _MOST_LISTED)


def closest(typed: str, known: Sequence[str], likeness: float = LEAST_LIKENESS) -> str | None:
    """The known word that the fewest slips would turn into this one, if they are few for its length."""
    from rapidfuzz import distance, process

    best = process.extractOne(typed, known, scorer=distance.OSA.normalized_similarity, score_cutoff=likeness)
    return best[0] if best else None


def in_other_layouts(typed: str) -> Iterator[str]:
    """What the same keys would have typed in each other keyboard layout."""
    typed = typed.lower()
    for used, meant in permutations(languages().values(), 2):
        if len(used.keyboard) == len(meant.keyboard):
            retyped = typed.translate(str.maketrans(used.keyboard, meant.keyboard))
            if retyped != typed:
                yield retyped


def in_another_case(typed: str, spelt: Mapping[str, str]) -> str | None:
    script = script_of(typed)
    endings = [ending for one in languages().values() if one.script == script for ending in one.case_endings]
    stems = [_stems(word, endings) for word in typed.split()]
    for key, name in spelt.items() if endings else ():
        words = key.split() if key[:_SHORTEST_STEM] == typed[:_SHORTEST_STEM] else ()
        if len(words) == len(stems) and all(_stems(word, endings) & stems[at] for at, word in enumerate(words)):
            return name
    return None


def _stems(word: str, endings: Sequence[str]) -> set[str]:
    """The word without each ending that it may have, and without a vowel that drops out, as in Павел, Павла."""
    stems = {word, *(word.removesuffix(ending) for ending in endings if len(word) - len(ending) >= _SHORTEST_STEM)}
    return stems | {word[:-2] + word[-1]} if word[-2:-1] in endings else stems
