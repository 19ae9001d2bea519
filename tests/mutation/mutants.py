"""Lists the small changes that can be made to a file of rules. Texts, entries and narration are left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

_RULES = re.compile(
    r"(replace |extend |abstract )?"
    r"(system|option|kind|modifier|effect|status|move|question|answer|order|event|function|rule|disable)\b"
    r"|(replace )?(fighter|fight):"
)
_TEXT = re.compile(r'"[^"]*"|«[^»]*»|#.*')
_SPEECH = re.compile(r"(say|announce|per)\b")
_BRANCH = re.compile(r"(if|else|for each)\b[^:]*:\s*")
_NOT_ACTING = re.compile(r"(say|announce|per|let|require|advise|if|else|for each)\b|[^(]*:")
_CHANCE = re.compile(r"\b(roll (?![=!])|ask |settle )")
_CLAUSES = re.compile(r"(?:per|clause|ruling|extra) (.+)")

# The second `=` pattern leaves out the one that gives a name its value.
_SWAPS = {
    r"(?<= )<(?= )": ("<=", ">="),
    r"(?<= )<=(?= )": ("<", ">"),
    r"(?<= )>(?= )": (">=", "<="),
    r"(?<= )>=(?= )": (">", "<"),
    r"(?<= )!=(?= )": ("=",),
    r"(?<= )=(?= )": ("!=",),
    r"(?<= )\+(?= )": ("-",),
    r"(?<= )-(?= )": ("+",),
    r"\band\b": ("or",),
    r"(?<!yes )\bor\b": ("and",),
    r"\bnot ": ("",),
    r"\byes\b(?! or no)": ("no",),
    r"(?:(?<=return )|(?<== )|(?<=: ))no$": ("yes",),
    r"\bmin(?=\()": ("max",),
    r"\bmax(?=\()": ("min",),
    r"\bany(?=\()": ("all",),
    r"\ball(?=\()": ("any",),
    r"(?<=\[)(fight|turn)(?=[],])": ("campaign",),
}
_NUMBER = re.compile(r"(?:(?<=\bd)|\b)\d+\b")
_GIVES_A_VALUE = re.compile(r"(^(?!(if|else|for|return|require|advise) )[^=]*[]):][^=]*|\b(let|set) [^=]*) $")


@dataclass(frozen=True)
class Mutant:
    """`line` counts from 1. `where` names the declaration, and `clauses` are those that its `per` lines cite."""

    line: int
    where: str
    old: str
    new: str
    clauses: tuple[str, ...]

    def applied_to(self, text: str) -> str:
        lines = text.split("\n")
        lines[self.line - 1] = self.new
        return "\n".join(lines)


@dataclass
class _Line:
    """`code` is the line with its texts and comment blanked out, so that its columns are the same."""

    number: int
    text: str
    code: str
    under: list["_Line"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def statement(self) -> str:
        """What follows `if …:` and the like, else the whole line."""
        code = self.code.strip()
        return code[found.end() :] if (found := _BRANCH.match(code)) else code

    def all_lines(self) -> Iterator["_Line"]:
        yield self
        for line in self.under:
            yield from line.all_lines()


def mutants_of(text: str) -> Iterator[Mutant]:
    for declaration in _outline(text):
        if not _RULES.match(declaration.code):
            continue
        where = re.split(r"[,:(]| ->| gives", declaration.code)[0].strip()
        cited = (_CLAUSES.match(line.code.strip()) for line in declaration.all_lines())
        clauses = tuple(name.strip() for found in cited if found for name in found[1].split(","))
        for line, new in _changes(declaration, None):
            yield Mutant(line.number, where, line.text, new, clauses)


def _outline(text: str) -> list[_Line]:
    top: list[_Line] = []
    for number, raw in enumerate(text.split("\n"), start=1):
        line = _Line(number, raw, _TEXT.sub(lambda found: " " * len(found[0]), raw).rstrip())
        if line.code:
            block = top
            while block and block[-1].depth < line.depth:
                block = block[-1].under
            block.append(line)
    return top


def _changes(line: _Line, above: _Line | None) -> Iterator[tuple[_Line, str]]:
    for new in (*_swapped(line, above), *_shortened(line), *_removed(line, above)):
        yield line, new
    for chain in _chains(line.under):
        if not all(map(_only_speaks, chain)):
            for inner in chain:
                yield from _changes(inner, line)


def _chains(block: list[_Line]) -> list[list[_Line]]:
    """The block's statements, each `if` with its `else` lines."""
    starts = [place for place, line in enumerate(block) if not (place and line.code.strip().startswith("else"))]
    return [block[start:end] for start, end in pairwise([*starts, len(block)])]


def _only_speaks(line: _Line) -> bool:
    if _CHANCE.search(line.code):
        return False
    return bool(_SPEECH.match(line.statement)) if line.statement else all(map(_only_speaks, line.under))


def _swapped(line: _Line, above: _Line | None) -> Iterator[str]:
    """One number or one word is changed."""
    code = line.code
    if line.statement and _SPEECH.match(line.statement):
        code = code[: -len(line.statement)]
    if code.strip().startswith(("require ", "advise ")):
        code = code.rpartition(" else ")[0] or code
    found = [(match, str(int(match[0]) + 1)) for match in _NUMBER.finditer(code)]
    for pattern, others in _SWAPS.items():
        found += [(match, other) for match in re.finditer(pattern, code) for other in others]
    for match, other in sorted(found, key=lambda pair: pair[0].start()):
        goes_on = above is not None and above.code.endswith("=")
        if match[0] != "=" or goes_on or not _GIVES_A_VALUE.search(code[: match.start()].lstrip()):
            yield line.text[: match.start()] + other + line.text[match.end() :]


def _shortened(line: _Line) -> Iterator[str]:
    """A handler of several events loses one."""
    found = re.fullmatch(r"(\s+(?:before|after) )([^(:]+,[^(:]+):", line.code)
    for name in (names := found[2].split(", ")) if found else ():
        yield f"{found[1]}{', '.join(other for other in names if other != name)}:"


def _removed(line: _Line, above: _Line | None) -> Iterator[str]:
    """A block may not be empty, so a statement gives way to one that does nothing."""
    statement = line.statement
    if above is None:
        if statement.startswith("disable "):
            yield ""
    elif above.code.strip() in ("tactic:", "default:"):
        yield ""
    elif statement.startswith(("require ", "advise ")):
        yield re.sub(r"\b(require|advise) ", r"\1 yes or ", line.text, count=1)
    elif statement and not line.under and not above.code.endswith("=") and not _NOT_ACTING.match(statement):
        yield line.text[: len(line.code) - len(statement)] + "let removed = 0"
