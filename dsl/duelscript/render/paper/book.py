"""The rulebook of a loaded game: its options, house rules, clauses, moves and entries."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from duelscript.checker.symbols import label_of
from duelscript.engine.log import said
from duelscript.i18n.folding import script_of
from duelscript.i18n.languages import Language
from duelscript.model import showing
from duelscript.model.ir import Routine
from duelscript.model.labels import Label
from duelscript.model.phrases import for_reader
from duelscript.model.system import Action, Effect, Entry, Kind, Option
from duelscript.model.types import Choice
from duelscript.pipeline import CompiledGame
from duelscript.render.paper import steps
from duelscript.render.paper.blocks import Block, Heading, Items, Paragraph
from duelscript.render.paper.conditions import UnwordedError
from duelscript.render.paper.declarations import account_of
from duelscript.render.paper.descriptions import Descriptions, capitalised
from duelscript.render.paper.house_rules import ended
from duelscript.render.paper.played import PlayedClause, PlayedRules
from duelscript.render.paper.tables import RollTable

_BUNDLED_EFFECTS = ("eliminates", "brings back", "raises", "lowers")
_BLANKS = str.maketrans("<>[]", "‹›()")


class Book:
    """The players' edition has no orders, no remarks, and nothing that must be found in play."""

    def __init__(self, compiled: CompiledGame, language: Language, *, for_master: bool) -> None:
        self._system, self._language, self._for_master = compiled.system, language, for_master
        self._played = played = PlayedRules(compiled, language, for_master=for_master)
        self._declared, self._hidden, self._words = played.declared, played.hidden, played.words
        self._descriptions = Descriptions(compiled, played.describer, language, secrets=for_master)
        self._house = {rule.item.place: rule for rule in played.house}

    @property
    def title(self) -> str:
        label = self._system.label
        return self._words("book", system=capitalised(label.word(self._language))) if label else self._words("rules")

    def blocks(self) -> Iterator[Block]:
        system = self._system
        yield Heading(1, self.title)
        yield Paragraph(self._words("masters-edition" if self._for_master else "players-edition"))
        if system.text:
            yield Paragraph(system.text.word(self._language), slanted=True)
        yield from self._section("options", _listed(map(self._option, system.options.values())))
        yield from self._section("house-rules", self._house_rules())
        yield from self._section("rules", self._rules())
        for role in ("move", "answer", "order") if self._for_master else ("move", "answer"):
            yield from self._section(f"{role}s", _listed(self._actions(role)))
        yield from self._section("effects", _listed(map(self._effect, self._effects())))
        for kind in system.kinds.values():
            yield from self._kind(kind)
        if kinds := [kind.label for kind in system.kinds.values() if kind in self._hidden.kinds]:
            yield from self._section("discoveries", [Paragraph(self._words("hidden-kinds", kinds=kinds))])

    def _section(self, key: str, blocks: Iterable[Block]) -> list[Block]:
        found = list(blocks)
        return [Heading(2, self._words(key)), *found] if found else []

    def _option(self, option: Option) -> Paragraph:
        value, default = (showing.Value(self._system, one, option.type) for one in (option.value, option.default))
        parts = [option.text.word(self._language)] if option.text else []
        if option.value != option.default:
            parts.append(self._words("option-chosen", default=default))
        elif self._for_master and isinstance(option.type, Choice):
            others = [label for name, label in option.type.values.items() if name != option.value]
            parts.append(self._words("option-others", others=others))
        return Paragraph(" ".join(parts), capitalised(self._words("option", name=option.label, value=value)))

    def _house_rules(self) -> Iterator[Block]:
        if self._played.house:
            yield Paragraph(self._words("house-rules-first"), slanted=True)
        for rule in self._played.house:
            see = self._see(one for one in self._played.clauses if one.clause in rule.bears_on)
            yield Paragraph(f"{rule.text} {see}".strip(), rule.lead)
        if self._played.withheld:
            yield Paragraph(self._words("rules-withheld"), slanted=True)

    def _see(self, clauses: Iterable[PlayedClause]) -> str:
        labels = [one.clause.label for one in clauses]
        return self._words("see", clauses=labels) if labels else ""

    def _clause(self, played: PlayedClause) -> Paragraph:
        clause = played.clause
        origin = said(f"origin-{'house' if self._played.is_house(clause) else clause.origin}").word(self._language)
        origin = " ".join(filter(None, (origin, clause.reference)))
        name = capitalised(clause.label.word(self._language) if clause.label else clause.name)
        lead = self._words("clause-changed" if played.changed else "clause", name=name, origin=origin)
        rules = " ".join(rule.sentence for rule in played.overruled_by)
        if played.text:
            return Paragraph(self._words("overruled", text=played.text, rules=rules) if rules else played.text, lead)
        return Paragraph(f"{self._words('not-in-force')} {rules}".strip() if played.changed else "", lead)

    def _rules(self) -> Iterator[Block]:
        """The named clauses, then the system's rules and statuses that describe themselves."""
        yield from map(self._clause, self._played.clauses)
        places = [one.place for one in self._system.rules] + [one.place for one in self._system.statuses]
        places += [one.place for one in self._system.questions]
        places += [one.place for one in self._system.routines if one.role in ("event", "function")]
        for item in filter(None, map(self._declared.at, places)):
            if not self._declared.is_house(item.place) and (text := account_of(item, self._language)):
                name = capitalised(self._declared.label(item).word(self._language))
                is_foreign = script_of(name) != script_of(text)
                yield Paragraph(text, "" if is_foreign else f"{name}.")

    def _is_told(self, routine: Routine) -> bool:
        return not self._declared.is_house(routine.place) or routine.place in self._house

    def _actions(self, role: str) -> Iterator[Paragraph]:
        """Answers of one name to several questions are listed once."""
        banned = {action for rule in self._played.house if rule.is_total_ban for action in rule.actions}
        alike: dict[str, list[Action]] = {}
        for action in self._system.actions:
            if action.routine.role == role and action not in banned and self._is_told(action.routine):
                alike.setdefault(self._written(action), []).append(action)
        for lead, actions in alike.items():
            bans = [rule.sentence for rule in self._played.house if actions[0] in rule.actions and not rule.entry]
            yield Paragraph(" ".join(["—", self._explained([one.routine for one in actions]), *bans]), lead)

    def _written(self, action: Action) -> str:
        labels = [action.argument.label] if action.argument else []
        if action.parts and (item := self._declared.at(action.routine.place)):
            labels = [label_of(one.names) for one in getattr(item.form, "parameters", ())] or labels
        parts = [action.label.word(self._language), *self._blanks(labels)]
        if action.aim != "none":
            parts += ["→"] * bool(action.argument)
            parts.append(f"‹{self._words('targets' if action.aim == 'many' else 'target')}›")
        return " ".join(parts)

    def _blanks(self, labels: Iterable[Label | None]) -> list[str]:
        return [f"‹{label.word(self._language)}›" for label in labels if label]

    def _effects(self) -> Iterator[Effect]:
        """Those of plugins are listed only if a printed entry has them."""
        hidden = {entry.index for entry in self._hidden.entries}
        used = {use.effect for row in self._system.rows if row.cause not in hidden for use in row.uses}
        effects = self._system.effects.values()
        return (one for one in effects if (one in used if one.plugin else self._is_told(one.routine)))

    def _effect(self, effect: Effect) -> Paragraph:
        labels = [one.label for one in effect.parameters]
        lead = " ".join([effect.label.word(self._language), *self._blanks(labels)])
        if effect.phrases:
            names = [label.word(self._language) if label else "" for label in labels]
            lead = for_reader(effect.phrases, self._language)[0].outline(names).translate(_BLANKS)
        if effect.plugin and effect.label.name in _BUNDLED_EFFECTS:
            return Paragraph(f"— {self._words('effect-' + effect.label.name.replace(' ', '-'))}", lead)
        return Paragraph(f"— {self._explained([effect.routine])}", lead)

    def _explained(self, routines: list[Routine]) -> str:
        if rule := self._house.get(routines[0].place):
            return rule.text
        items = list(filter(None, (self._declared.at(one.place) for one in routines)))
        texts = dict.fromkeys(account_of(item, self._language) for item in items)
        cited = {clause for item in items for clause in self._declared.cited(item)}
        see = self._see(one for one in self._played.clauses if one.clause in cited)
        return " ".join(filter(None, (*texts, see))) or self._worked_out(routines[0])

    def _worked_out(self, routine: Routine) -> str:
        with suppress(UnwordedError):
            phrases = steps.in_words(self._played.conditions.wording(routine), routine, routine.body)
            return " ".join(map(ended, phrases)) or self._words("no-effect")
        return self._words("ask-the-master")

    def _kind(self, kind: Kind) -> Iterator[Block]:
        entries = [entry for entry in self._system.entries if entry.kind is kind and entry not in self._hidden.entries]
        if entries:
            yield Heading(2, capitalised(kind.label.word(self._language)))
        for entry in entries:
            yield from self._entry(entry)

    def _entry(self, entry: Entry) -> Iterator[Block]:
        described = self._descriptions.entry(entry)
        yield Heading(3, described.name)
        if described.text:
            yield Paragraph(self._masked(capitalised(described.text)), slanted=True)
        lines = [Paragraph(self._masked(line)) for line in described.lines]
        lines += [Paragraph(rule.text, rule.lead) for rule in self._played.house if rule.entry is entry]
        for label, text in entry.remarks.items() if self._for_master else ():
            lines.append(Paragraph(text.word(self._language), f"{capitalised(label.word(self._language))}:"))
        yield from _listed(lines)
        yield from map(self._masked_table, described.tables)

    def _masked(self, text: str) -> str:
        return self._hidden.masked(text, self._words("a-discovery"))

    def _masked_table(self, table: RollTable) -> RollTable:
        tiers = (
            tier._replace(effects=self._masked(tier.effects), text=tier.text and self._masked(tier.text))
            for tier in table.tiers
        )
        return table._replace(tiers=tuple(tiers))


def _listed(items: Iterable[Paragraph]) -> list[Block]:
    found = tuple(items)
    return [Items(found)] if found else []
