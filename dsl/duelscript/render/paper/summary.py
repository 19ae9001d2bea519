"""The main rules on one A4 page, for players, with no clause numbers and nothing on how to write a move."""

from collections.abc import Iterator
from math import ceil
from textwrap import shorten, wrap

from duelscript.i18n.languages import Language
from duelscript.model import showing
from duelscript.pipeline import CompiledGame
from duelscript.render.paper.blocks import Block, Heading, Items, Paragraph
from duelscript.render.paper.declarations import account_of
from duelscript.render.paper.descriptions import capitalised
from duelscript.render.paper.house_rules import HouseRule
from duelscript.render.paper.played import PlayedClause, PlayedRules

# The page as `book.css` lays it out, in points: two columns under a title.
_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)
_WIDTH, _HEIGHT, _LEADING = 250, 2 * 705, 1.3
_LETTER = 0.56  # A generous mean width of a letter, as a share of the size. A capital counts for more.
_HEADING = 2.4  # The lines that a heading takes.
_LONGEST_TITLE, _LONGEST_HEADING = 40, 60

Sections = dict[str, list[str]]


class Summary:
    """`size` is that of the largest type in which it fits. What does not fit in the smallest is left to the book."""

    def __init__(self, compiled: CompiledGame, language: Language) -> None:
        self._system, self._language = compiled.system, language
        self._played = PlayedRules(compiled, language, for_master=False)
        self._words = self._played.words
        self._sections = {heading: lines for heading, lines in self._gathered().items() if lines}
        self.size = next((size for size in _SIZES if self._room(size) >= 0), _SIZES[-1])
        self.is_cut = self._room(self.size) < 0
        if self.is_cut:
            self._cut()

    @property
    def title(self) -> str:
        if (label := self._system.label) is None:
            return self._words("rules")
        return self._words("summary", system=shorten(capitalised(label.word(self._language)), _LONGEST_TITLE))

    def blocks(self) -> Iterator[Block]:
        yield Heading(1, self.title)
        for heading, lines in self._sections.items():
            yield Heading(2, heading)
            yield Items(tuple(map(Paragraph, lines)))
        yield Paragraph(self._words("summary-is-cut" if self.is_cut else "summary-ends"), slanted=True)

    def _gathered(self) -> Sections:
        """A system that marks no clause for its summary has them all there, and the moves that describe themselves."""
        played = self._played
        marks_some = any(one.clause.summary for one in played.clauses if not played.is_house(one.clause))
        sections: Sections = {}
        house = [rule.sentence for rule in played.house if not rule.removes or rule.text or self._is_untold(rule)]
        for one in played.clauses:
            if not one.text:
                continue
            if one.clause.summary:
                heading = shorten(one.clause.summary.word(self._language), _LONGEST_HEADING)
                sections.setdefault(heading, []).append(self._line(one))
            elif played.is_house(one.clause):
                house += [one.text] * (not any(one.text in line for line in house))
            elif one.clause.changed or not marks_some:
                sections.setdefault(self._words("rules"), []).append(self._line(one))
        if not marks_some:
            sections[self._words("moves")] = list(dict.fromkeys(self._moves()))
            sections[self._words("options")] = list(self._options())
        return sections | {self._words("house-rules"): house}

    def _is_untold(self, rule: HouseRule) -> bool:
        """Whether the page would not show by its clauses alone that the rule is gone."""
        touched = [one for one in self._played.clauses if one.clause in rule.bears_on]
        return not touched or any(one.text and one.clause.summary and rule in one.overruled_by for one in touched)

    def _line(self, played: PlayedClause) -> str:
        return self._words("summary-overruled", text=played.text) if played.overruled_by else played.text

    def _moves(self) -> Iterator[str]:
        played = self._played
        banned = {action for rule in played.house if rule.is_total_ban for action in rule.actions}
        for action in self._system.actions:
            item = played.declared.at(action.routine.place)
            if action.routine.role != "order" and action not in banned and item and item not in played.declared.house:
                name, text = capitalised(action.label.word(self._language)), account_of(item, self._language)
                yield f"{name} — {text}" if text else f"{name}."

    def _options(self) -> Iterator[str]:
        for option in self._system.options.values():
            value = showing.Value(self._system, option.value, option.type)
            chosen = capitalised(self._words("option", name=option.label, value=value))
            yield f"{chosen} {option.text.word(self._language)}" if option.text else chosen

    def _room(self, size: float) -> float:
        """The lines that are left over."""
        taken = sum(_HEADING + sum(_lines(line, size) for line in lines) for lines in self._sections.values())
        return _HEIGHT / (size * _LEADING) - taken

    def _cut(self) -> None:
        """Drops lines from the end, so that the system's own rules stay."""
        room = self._room(self.size)
        while room < 0:
            heading, lines = next(reversed(self._sections.items()))
            room += _lines(lines.pop(), self.size)
            if not lines:
                del self._sections[heading]
                room += _HEADING


def _lines(text: str, size: float) -> float:
    """With the gap that follows."""
    capitals = sum(letter.isupper() or ord(letter) > 0x2E7F for letter in text) / max(len(text), 1)
    return len(wrap(text, ceil(_WIDTH / (size * (_LETTER + 0.4 * capitals))))) + 0.25
