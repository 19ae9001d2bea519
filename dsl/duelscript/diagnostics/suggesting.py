"""Guesses what a mistyped name was meant to be."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from duelscript.diagnostics.model import phrase
from duelscript.text.folding import fold, look_alikes, script_of
from duelscript.text.languages import languages
from duelscript.text.phrasebook import Sentence

# A guess reads every known name, so a file with thousands of errors gets guesses for the first of them.
MOST_GUESSED = 100
_LEAST_LIKENESS = 0.62
_LONGEST_NAME = 200
_SHORTEST_STEM = 2


def suggestions(typed: str, known: Iterable[str], *, declines: bool = False) -> tuple[Sentence, ...]:
    """Hints for a name that is none of the known ones. A name that `declines` may be a known one in another case."""
    if len(typed) > _LONGEST_NAME:
        return ()
    spelt = {fold(name): name for name in reversed(list(known))}
    spelt = {key: spelt[key] for key in reversed(spelt) if key != fold(typed)}
    if retyped := next((spelt[key] for key in map(fold, in_other_layouts(typed)) if key in spelt), None):
        return (phrase("wrong-layout", name=retyped),)
    if twin := next((spelt[key] for key in look_alikes(fold(typed)) if key in spelt), None):
        return (phrase("other-alphabet", name=twin),)
    if declines and (plain := _in_another_case(fold(typed), spelt)):
        return (phrase("another-case", name=plain, form=typed),)
    close = closest(fold(typed), list(spelt)) or next((key for key in spelt if key.startswith(f"{fold(typed)} ")), None)
    return (phrase("did-you-mean", name=spelt[close]),) if close else ()


def closest(typed: str, known: Sequence[str]) -> str | None:
    """The known word that the fewest slips would turn into this one, if they are few for its length."""
    from rapidfuzz import distance, process

    best = process.extractOne(typed, known, scorer=distance.OSA.normalized_similarity, score_cutoff=_LEAST_LIKENESS)
    return best[0] if best else None


def in_other_layouts(typed: str) -> Iterator[str]:
    """What the same keys would have typed in each other keyboard layout."""
    typed = typed.lower()
    for used, meant in permutations(languages().values(), 2):
        if len(used.keyboard) == len(meant.keyboard):
            retyped = typed.translate(str.maketrans(used.keyboard, meant.keyboard))
            if retyped != typed:
                yield retyped


def _in_another_case(typed: str, spelt: Mapping[str, str]) -> str | None:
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
