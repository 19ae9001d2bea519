"""Divides a list as forums write it into items: a name, what is said of it, and its numbered rows."""

import html
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from duelscript.diagnostics import Mistake, Report, Source, Span
from duelscript.exchange.prose import words
from duelscript.i18n.folding import DASHES, fold, script_of

MARKUP = re.compile(r"\[/?(?:[a-zA-Z]+|\*)(?:=[^\]]*)?\](?<!\[true\])|</?[a-zA-Z]+\b[^<>]*>|\*\*|__")
DICE = r"(?i:\b\d{0,3}[dдк]\d{1,6}\b(?:\s*\+\s*\d{1,6})?)"
_DASH = f"[{re.escape(DASHES)}]"
_WORD = "|".join(sorted(words("tier"), reverse=True))
_ORDER = r"(?:\d|i{1,3}|iv|v)"
# Pictures and struck-out words, with what stands between their tags.
_NOT_TEXT = re.compile(
    r"(?is)\[(img|video|youtube|s|strike|del)(?:[= ][^\]]*)?\](?:(?!\[\1\b).)*?\[/\1\]"
    r"|<(s|strike|del)>(?:(?!<\2>).)*?</\2>"
)
_SPOILER = re.compile(r"(?i)\[spoiler=\"?([^\]\"]*)")
_TIER = re.compile(
    rf"(?i)\b(?:{_ORDER}(?:-?[ыои]?й)?\s*(?:{_WORD})\b|(?:{_WORD})\.?\s*{_ORDER}\b)(?=[\s.:—–-]*(?:\(\d|\d|{DICE}))"
)
_RANGE = rf"\d{{1,6}}(?:\s*{_DASH}\s*\d{{1,6}}|\+)?"
_RANGES = rf"{_RANGE}(?:,\s*{_RANGE})*"
_ROW = re.compile(
    rf"[\s.:—–-]*(?:\d[.)]\s+)?(?P<dice>{DICE})?[\s:]*(?:\((?P<inner>{_RANGES})(?P<note>[^)]*)\)"
    rf"|(?P<plain>{_RANGES})(?=\s*[:=]|\s*{_DASH}\s*[^\d\s]|(?:(?<={_DASH}\d)|(?<={_DASH}\d\d)|(?<=\+))\s))"
    r"[\s.:=—–-]*(?P<text>.*)"
)
_HEAD = re.compile(
    r"(?:\d+[.)]\s*)?[«\"“]?(?P<name>[^\W\d][\w\u0301'’ -]*?)[»\"”!]*(?:\s*/\s*(?P<second>[^\W\d][\w'’ ]*?))?"
    rf"\s*(?:\((?P<more>[^)]*)\))?(?:(?:\s{_DASH}|{_DASH}\s|[—–]|:|(?<=\))\s)\s*(?P<text>.*)|,\s*(?P<tail>.*\d.*))?"
)
# Where the alphabet changes, a name needs no dash after it.
_LATIN_NAME = re.compile(r"^((?:[A-Z][a-z']+ ){0,2}[A-Z][a-z']+) (?=[^\W\dA-Za-z])")
_LATER_NAME = re.compile(rf"\D[.!] (\w+(?: \w+)?)(?: \([^()]*\))? {_DASH} ")
_LONGEST_SURE_NAME, _LONGEST_NAME, _LONGEST_LINE = 3, 5, 5_000


@dataclass
class PastedRow:
    totals: str
    dice: str | None
    note: str
    text: str
    place: Span

    @property
    def bounds(self) -> list[int]:
        return [int(one) for one in re.findall(r"\d+", self.totals)]


@dataclass
class Item:
    """An entry or a heading. `line` is its first line, and `close` says that no empty line stands above that."""

    names: list[str]
    line: str
    place: Span
    close: bool
    notes: list[tuple[str, Span]] = field(default_factory=list)
    rows: list[PastedRow] = field(default_factory=list)
    bare: bool = True  # Its first line is nothing but names.


def read_items(
    source: Source, report: Report, is_field: Callable[[str], bool], is_heading: Callable[[str], bool]
) -> list[Item]:
    """An item with no names is a heading, or a line that belongs to no entry."""
    shown = _NOT_TEXT.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(source.lines))
    lines = [_cleaned(typed) for typed in shown.split("\n")]
    heads = [_head(_TIER.split(line)[0]) for line in lines]
    repeated = Counter(fold(head["name"]) for head in heads if head and head["text"])
    items: list[Item] = []
    for at, (line, head) in enumerate(zip(lines, heads, strict=True)):
        place, close = Span(source, at + 1, 1, len(source.lines[at])), bool(at and lines[at - 1])
        last = items[-1] if items and items[-1].names else None
        if last and last.rows and line.startswith(f"{max(last.rows[-1].bounds) + 1} ") and not is_heading(line):
            line = line if _ROW.fullmatch(line) or _TIER.match(line) else line.replace(" ", ": ", 1)
        lead, *tiers = (part.strip() for part in _TIER.split(line))
        key = fold(head["name"]) if head else ""
        if _ROW.fullmatch(lead) and not is_heading(lead):
            tiers.insert(0, lead)
        elif not lead:
            pass
        elif head and key in words("naming") and (named := _head(head["text"] or "")):
            items.append(_item(named, lead, place, close=False))
            items[-1].bare = False
        elif last and head and (close or head["text"]) and _is_a_label(head, is_field):
            last.notes.append((lead, place))
        elif last and close and head and head["text"] and repeated[key] > 1 and key != fold(last.names[0]):
            last.notes.append((lead, place))
            report.warning("pasted-owner-unsure", place, name=last.names[0])
        elif is_heading(lead) and not (last and close and last.bare and not last.rows and not last.notes):
            items.append(Item([], lead, place, close))
        elif last and close and lead[0].islower() and not last.names[0][0].islower():
            if last.rows:
                last.rows[-1].text += f" {lead}"
            else:
                last.notes.append((lead, place))
        elif head and not is_heading(lead):
            items.append(_item(head, lead, place, close))
        elif last and not last.rows and (close or not last.notes) and not lead.endswith(":"):
            last.notes.append((lead, place))
        elif last and close:
            report.warning("pasted-line-unread", place)
        else:
            items.append(Item([], lead, place, close))
        for tier in tiers:
            _add_row(items, tier, place, report)
    _drop_shared_names(items)
    for item in items:
        _warn_of_names(item, report, is_field)
    return items


def _warn_of_names(item: Item, report: Report, is_field: Callable[[str], bool]) -> None:
    if not item.names:
        return
    if len(item.names[0].split()) > _LONGEST_SURE_NAME and item.notes:
        report.warning("pasted-name-unsure", item.place, name=item.names[0])
    for name in _LATER_NAME.findall(item.line):
        if name[0].isupper() and fold(name).split()[0] not in words("labels") and not is_field(name):
            report.warning("pasted-entry-within", item.place, name=name, above=item.names[0])


def _cleaned(typed: str) -> str:
    shown = MARKUP.sub("", typed).strip() or " ".join(_SPOILER.findall(typed))
    line = " ".join(html.unescape(shown).split()).lstrip("•*·-–—#>►▪●✦★=~_ ").rstrip("=~_* ")
    line = _LATIN_NAME.sub(r"\1 - ", line)
    line = re.sub(r"(?i)^(?:от|from) (\d+) (?:до|to) (\d+)\b", r"\1-\2", line)
    return re.sub(r"(?i)^(\d+) (?:и выше|и больше|или больше|or more|and above)\b", r"\1+", line)


def _head(line: str) -> re.Match[str] | None:
    head = _HEAD.fullmatch(line.strip()) if len(line) < _LONGEST_LINE else None
    return head if head and len(head["name"].split()) <= _LONGEST_NAME else None


def _is_a_label(head: re.Match[str], is_field: Callable[[str], bool]) -> bool:
    """`Range of Fire - …` may be a name, so a label of several words needs its colon."""
    first, *others = fold(head["name"]).split()
    if head["text"] is None:
        return False
    known = first in words("labels") | words("dice") and (not others or head.string.startswith(f"{head['name']}:"))
    return known or (is_field(head["name"]) and bool(head["text"]))


def _item(head: re.Match[str], line: str, place: Span, close: bool) -> Item:
    more = [one.strip() for one in (head["more"] or "").split(",")]
    names = [one for one in more if one[:1].isupper() and len(one) > 2 and not re.search(r"[\d:]", one)]
    text, aside = head["text"] or head["tail"], ", ".join(one for one in more if one not in names)
    said = f"{text.rstrip('.')} ({aside})" if text and aside else text or aside
    every = [head["name"], *filter(None, [head["second"]]), *names]
    return Item(every, line, place, close, [(said, place)] if said else [], bare=not said)


def _add_row(items: list[Item], tier: str, place: Span, report: Report) -> None:
    found = _ROW.fullmatch(tier) or _ROW.fullmatch(re.sub(r"(?<=\d) ", ": ", tier, count=1))
    if not found or not items:
        raise Mistake("pasted-row-unread", place)
    totals = re.sub(rf"\s*{_DASH}\s*", "-", found["inner"] or found["plain"])
    row = PastedRow(totals, found["dice"], (found["note"] or "").strip(), found["text"], place)
    last, above = items[-1], items[-2] if len(items) > 1 else None
    if above and not last.rows and _goes_to_the_item_above(above, last, row):
        above.notes += [(last.line, last.place), *(note for note in last.notes if note[1] != last.place)]
        report.warning("pasted-owner-unsure", items.pop().place, name=above.names[0])
    elif above and above.names and last.names and last.close and not above.rows and not last.rows and above.notes:
        report.warning("pasted-entry-unsure", last.place, name=last.names[0], above=above.names[0])
    if not items[-1].names:
        head = _head(items[-1].line)
        if not head:
            raise Mistake("pasted-row-unread", place)
        items[-1] = _item(head, last.line, last.place, last.close)
    items[-1].rows.append(row)


def _goes_to_the_item_above(above: Item, last: Item, row: PastedRow) -> bool:
    """Whether `last` only interrupts a table, or is a short sentence under a name."""
    if above.rows:
        return min(row.bounds) == max(above.rows[-1].bounds) + 1 and "+" not in above.rows[-1].totals
    sentence = last.bare and len(last.names) == 1 and " " in last.line and last.line[1:].islower()
    return bool(above.names) and last.close and (sentence or not last.names)


def _drop_shared_names(items: list[Item]) -> None:
    """What stands in brackets after several names, in their own alphabet, is a remark and not a second name."""
    counts = Counter(fold(name) for item in items for name in item.names[1:])
    for item in items:
        for name in item.names[1:]:
            if counts[fold(name)] > 1 and script_of(name) == script_of(item.names[0]):
                item.names.remove(name)
                item.notes.append((name, item.place))
