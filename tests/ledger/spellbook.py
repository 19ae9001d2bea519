"""Spells and wizards as plain data, drawn at random and written out as entries."""

from dataclasses import dataclass
from itertools import pairwise

from ledger.table import block, names


@dataclass(frozen=True)
class Dice:
    text: str
    count: int
    sides: int
    keep: slice | None = None
    plus: int = 0
    adds_year: bool = False

    def kept(self, faces):
        return sorted(faces)[self.keep] if self.keep else faces

    def totals(self):
        count = len(self.kept([1] * self.count))
        least, most = (1, 7) if self.adds_year else (0, 0)
        return range(count + self.plus + least, count * self.sides + self.plus + most + 1)


@dataclass(frozen=True)
class Duration:
    amount: int
    unit: str

    def __str__(self):
        return f"{self.amount} {self.unit}"


@dataclass(frozen=True)
class Row:
    totals: range
    # Each is a word and its argument: a duration, a number, a spell's name or None.
    effects: tuple[tuple[str, object], ...]

    def has(self, word):
        return any(word == effect for effect, _ in self.effects)


@dataclass(frozen=True, eq=False)
class Spell:
    name: str
    kind: str
    dice: Dice
    # A spell with no rows rolls as a hex does.
    rows: tuple[Row, ...] = ()
    year: int = 1
    finite: bool = True
    target: str = "enemy"
    dodge: bool = True
    # None lets every shield work.
    shields: tuple["Spell", ...] | None = None
    adults_only: bool = False

    def entry(self):
        fields = [("finite", None if self.finite else "no")]
        if self.rows:
            fields += [
                ("year", self.year if self.year > 1 else None),
                ("target", self.target if self.target != "enemy" else None),
                ("dodge", None if self.dodge else "no"),
                ("shields", None if self.shields is None else names(self.shields) or "no"),
                ("rank", "adult" if self.adults_only else None),
                ("roll", self.dice.text),
            ]
        for row in self.rows:
            totals = f"{row.totals[0]}-{row.totals[-1]}" if len(row.totals) > 1 else row.totals[0]
            effects = (word if argument is None else f"{word} {argument}" for word, argument in row.effects)
            fields.append((totals, ", ".join(effects)))
        return block(f"{self.kind} {self.name}", fields)


@dataclass(frozen=True)
class Wizard:
    name: str
    adult: bool
    year: int
    spells: tuple[Spell, ...]

    def knows(self, spell):
        """H4, H11, H42."""
        if not spell.rows:
            return True
        allowed = self.adult or (spell.year <= self.year and not spell.adults_only)
        return allowed and (not self.spells or spell in self.spells)

    def entry(self):
        fields = [("rank", "adult") if self.adult else ("year", self.year), ("spells", names(self.spells))]
        return block(f"fighter {self.name}", fields)


D6 = Dice("d6", 1, 6)
D10 = Dice("d10", 1, 10)
DICE = [
    D6,
    D10,
    D10,
    Dice("d8 + 2", 1, 8, plus=2),
    Dice("2d6", 2, 6),
    Dice("3d4kh2", 3, 4, keep=slice(1, None)),
    Dice("2d10kl1", 2, 10, keep=slice(0, 1)),
    Dice("d6 + year", 1, 6, adds_year=True),
]
DURATIONS = [
    *(Duration(seconds, "seconds") for seconds in (4, 5, 30, 300, 301)),
    *(Duration(minutes, "minutes") for minutes in (2, 5, 7, 10, 15)),
    Duration(2, "turns"),
]

HEX_DEFLEX = Spell("Hex Deflex", "shield", D6)
FINITE = Spell("Finite Incantatem", "spell", D6, target="ally")
NAMED_HEXES = [Spell(name, "hex", D6, finite=False) for name in ("Dantisimus", "Furunculus", "Eructo", "Vespetilios")]
CORE = [*NAMED_HEXES, HEX_DEFLEX, FINITE]

LASTING = ["lasts", "immobilises", "silences"]
HARMS = [*LASTING, "lasts", "knocks down", "disarms", "penalty", "knocks out", "knocks out", "kills", "hits"]


def draw_effects(rng, words, liftable):
    arguments = {"penalty": [1, 2, 5], "bonus": [1, 2, 5], "lifts": liftable} | dict.fromkeys(LASTING, DURATIONS)
    chosen = [rng.choice(words)]
    # The rule pages do not say what becomes of other effects in a row that puts its target out or brings them back.
    mixable = [word for word in words if word in {*arguments, "knocks down", "disarms"}]
    if chosen[0] in mixable and rng.random() < 0.3:
        chosen.append(rng.choice(mixable))
    return tuple((word, rng.choice(arguments.get(word, [None]))) for word in dict.fromkeys(chosen))


def draw_spell(rng, name, kind, words, liftable=(), **fields):
    dice = rng.choice(DICE)
    totals = dice.totals()
    first = rng.randint(1, len(totals) // 3)
    more = rng.randint(0 if kind == "shield" else 1, 3)
    cuts = [0, first, *sorted(rng.sample(range(first + 1, len(totals)), more)), len(totals)]
    rows = [
        Row(totals[start:stop], draw_effects(rng, words, liftable) if start else (("fails", None),))
        for start, stop in pairwise(cuts)
    ]
    return Spell(name, kind, dice, tuple(rows), year=rng.choice([1, 1, 1, 2, 4, 7]), **fields)


def draw_spellbook(rng):
    shields = [draw_spell(rng, f"Guard {number}", "shield", ["holds", "holds", "reflects"]) for number in (1, 2, 3)]
    attacks = [
        draw_spell(
            rng,
            f"Bolt {number}",
            "spell",
            HARMS,
            finite=rng.random() < 0.8,
            target="all opponents" if number > 6 else "enemy",
            dodge=rng.random() < 0.85,
            shields=rng.choice([None, None, None, None, (), tuple(shields[:1]), tuple(shields[1:])]),
            adults_only=rng.random() < 0.1,
        )
        for number in range(1, 9)
    ]
    # `lifts` is aimed only at spells whose effects all last: whether it undoes a fall or a penalty is left open.
    snare = draw_spell(rng, "Snare", "spell", LASTING, finite=rng.random() < 0.5)
    liftable = ["Snare", "Snare", "Eructo", "Itch"]
    return [
        *shields,
        *attacks,
        snare,
        draw_spell(rng, "Salve", "spell", ["lifts", "lifts", "bonus"], liftable, target="ally"),
        draw_spell(rng, "Mend", "spell", ["revives", "revives", "revives", "hits"], target="ally"),
        draw_spell(rng, "Focus", "spell", ["bonus", "bonus", "lasts", "silences", "disarms"], target="self"),
        Spell("Itch", "hex", D6),
    ]


def draw_wizards(rng, spellbook):
    tabled = [spell for spell in spellbook if spell.rows]
    return [
        Wizard(name, rng.random() < 0.3, rng.randint(1, 7), tuple(rng.sample(tabled, rng.choice([0, 0, 0, 8]))))
        for name in ("Ada", "Bob", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal")
    ]
