"""The languages in `grammar/languages/`: their spellings and plural rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from duelscript.i18n.folding import fold, script_of
from duelscript.toml_files import read_toml_folder

ENGLISH = "en"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    script: str
    quotes: str
    plurals: Sequence[Mapping[str, Sequence[int]]]
    spellings: Mapping[str, Mapping[str, Sequence[str]]]
    unit_forms: Mapping[str, Sequence[str]]
    keyboard: str = ""
    case_endings: Sequence[str] = ()

    def plural_form(self, number: int) -> int:
        """Which of a word's forms goes with the number: the first rule that fits, else the last form."""
        number = abs(number)
        for form, rule in enumerate(self.plurals):
            if (
                number in rule.get("is", (number,))
                and number % 10 in rule.get("last_digit", range(10))
                and number % 100 not in rule.get("last_two_not", ())
            ):
                return form
        return len(self.plurals)

    def write(self, section: str, word: str) -> str:
        """The usual spelling of one of the language's own words."""
        return self.spellings[section][word][0]

    def pick(self, texts: Sequence[str], codes: Sequence[str] = ()) -> str:
        """The version for a reader of this language. `codes` has each version's language, or "" where none is given.

        One marked with this language wins, then an unmarked one in its script, then any in its script, then the first.
        """
        if self.code in codes:
            return texts[codes.index(self.code)]
        unmarked = [text for text, code in zip(texts, codes, strict=False) if not code]
        return next((text for text in (*unmarked, *texts) if script_of(text) == self.script), texts[0])


class _Languages(dict[str, Language]):
    def __missing__(self, code: str) -> Language:
        raise KeyError(f"There is no language {code!r}. There are: {', '.join(self)}.")


@cache
def languages() -> Mapping[str, Language]:
    """Every language by its code, English first."""
    found = read_toml_folder(files("duelscript.grammar") / "languages")
    codes = sorted(found, key=lambda code: (code != ENGLISH, code))
    return _Languages({code: _language(code, found[code]) for code in codes})


def _language(code: str, data: dict[str, Any]) -> Language:
    spellings = {
        section: {word: [part.strip() for part in spelt.split(",")] for word, spelt in words.items()}
        for section, words in data["spellings"].items()
    }
    typing = data.get("keyboard", ""), data.get("case_endings", ())
    return Language(code, data["script"], data["quotes"], data["plurals"], spellings, data["unit_forms"], *typing)


@cache
def vocabulary(section: str) -> Mapping[str, str]:
    """From each folded spelling, in any language, to the word of that section which it stands for."""
    return {
        " ".join(map(fold, spelling.split())): word
        for language in languages().values()
        for word, spellings in language.spellings[section].items()
        for spelling in spellings
    }


def spellings_of(section: str, word: str) -> tuple[str, ...]:
    """Every spelling of the word, English first."""
    every = (spelling for language in languages().values() for spelling in language.spellings[section][word])
    return tuple(dict.fromkeys(every))


def language_by_script(*texts: str) -> str | None:
    """The language of the first text that is not in Latin script, since Latin names are common in any language."""
    codes = {one.script: code for code, one in reversed(list(languages().items()))}
    return next((code for text in texts if (code := codes.get(script_of(text), ENGLISH)) != ENGLISH), None)
