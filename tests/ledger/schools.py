"""A referee for the three schools, row by row, and the random campaigns that it writes."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from ledger.table import Fight, Move, Record, Story, block, choose_options, draw_sides, names

READINGS = {"schools": ["cycle", "ladder"], "defending": ["optional", "compulsory"], "wounds": ["heal", "stay"]}
SHAPES = [(1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (1, 3), (1, 1, 1), (2, 1, 2)]
WEIGHTS = {"attack": 12, "use": 4, "pass": 2, "surrender": 0.15, "defend": 3, "amulet": 2, "give": 2, "remove": 0.4}
# S3, S4: each pair is a stronger school and a weaker.
STRONGER = {
    "cycle": {("Storm", "Sun"), ("Sun", "Shadow"), ("Shadow", "Storm")},
    "ladder": {("Storm", "Sun"), ("Sun", "Shadow"), ("Storm", "Shadow")},
}
LISTS = ("attack", "defence", "special", "amulet", "item", "fate")
TAKE = Move("take")


@dataclass(frozen=True)
class Technique:
    kind: str
    name: str
    school: str
    level: int

    def entry(self):
        return block(f"{self.kind} {self.name}", [("school", self.school), ("level", self.level)])


@dataclass(frozen=True)
class Thing:
    kind: str
    name: str
    effect: str = ""
    # What a special deals or heals, or what an amulet absorbs.
    amount: int | None = None

    def entry(self):
        effect = f"{self.effect} {self.amount or ''}".strip()
        return block(f"{self.kind} {self.name}", [("effect", effect) if self.effect else ("absorbs", self.amount)])


@dataclass(frozen=True)
class Fate:
    name: str
    when: str
    holds: Callable
    then: str
    kind: str = "fate"

    def entry(self):
        return block(f"fate {self.name}", [("when", self.when), ("then", self.then)])


TECHNIQUES = [
    Technique(kind, f"{school} {noun} {level}", school, level)
    for kind, noun in (("attack", "Strike"), ("defence", "Guard"))
    for school in ("Sun", "Storm", "Shadow")
    for level in range(1, 6)
]
KEY = Thing("item", "Key")
THINGS = [
    Thing("special", "Dart", "deals", 2),
    Thing("special", "Spear", "deals", 5),
    Thing("special", "Balm", "heals", 3),
    Thing("special", "Rest", "refreshes"),
    Thing("amulet", "Charm"),
    Thing("amulet", "Chip", amount=1),
    Thing("amulet", "Plate", amount=3),
    KEY,
]
FATES = [
    Fate("Locked", "Key in enemy.items", lambda _, enemy: KEY in enemy.holds, "dies"),
    Fate("Frail", "owner.hits < 2", lambda owner, _: owner.hits < 2, "dies"),
    Fate("Sunburn", "owner.wound.school = Sun", lambda owner, _: owner.wound and owner.wound.school == "Sun", "dies"),
    Fate("Pity", "enemy.hits = 0", lambda _, enemy: enemy.hits == 0, "dies"),
    Fate("Martyr", "owner.hits = 0", lambda owner, _: owner.hits == 0, "wins"),
    Fate("Hunter", "enemy.hits * 3 < enemy.full hits", lambda _, enemy: enemy.hits * 3 < enemy.full_hits, "wins"),
    Fate("Chosen", "Key in owner.items", lambda owner, _: KEY in owner.holds, "wins"),
]


@dataclass(eq=False)
class Character:
    name: str
    full_hits: int
    hits: int
    # Techniques, things and fates, in the order that they were listed or came.
    holds: list
    dead: bool = False
    out: bool = False
    wound: Technique | None = None
    spent: list[Technique] = field(default_factory=list)
    just_taught: list[Technique] = field(default_factory=list)

    def listed(self, kind):
        return [each for each in self.holds if each.kind == kind]

    def ready(self, kind):
        """S8, S9. Several of one name are one choice."""
        return [each for each in dict.fromkeys(self.listed(kind)) if each not in self.spent + self.just_taught]

    def enter(self, options):
        """S8, S9, S20, S22."""
        self.out, self.wound, self.spent, self.just_taught = False, None, [], []
        if options["wounds"] == "heal":
            self.hits = self.full_hits

    def can_enter(self, options):
        """S18, S20."""
        return not self.dead and (self.hits > 0 or options["wounds"] == "heal")

    def entry(self):
        lists = [(f"{kind}s", names(self.listed(kind))) for kind in LISTS]
        return block(f"fighter {self.name}", [("hits", self.full_hits), *lists])


def provisions(characters):
    """The master's orders that work in a fight and between fights alike: S9, S15, S23."""
    orders = []
    for each in characters:
        orders += [Move("teach", technique, each) for technique in TECHNIQUES if technique not in each.holds]
        orders += [Move("give", thing, each) for thing in THINGS if thing.kind == "amulet" or thing not in each.holds]
        orders += [Move("take away", thing, each) for thing in THINGS if thing in each.holds]
        orders += [Move("reveal", fate, each) for other in characters for fate in other.listed("fate")]
        orders.append(Move("heal", each))
    return orders


def provide(order):
    match order.verb:
        case "teach":
            order.target.holds.append(order.argument)
            order.target.just_taught.append(order.argument)
        case "give":
            order.target.holds.append(order.argument)
        case "take away":
            order.target.holds.remove(order.argument)
        case "heal":
            order.argument.hits = order.argument.full_hits


class Bout(Fight):
    def set_up(self):
        self.passed = set()
        for fighter in self.fighters:
            fighter.enter(self.options)
        self.test_fates()
        self.test_end()

    def weight(self, verb):
        return WEIGHTS.get(verb, 1)

    def orders(self):
        return self.common_orders() + provisions(self.standing)

    def obey(self, order):
        if order.verb == "join":
            order.argument.enter(self.options)
        provide(order)

    def state(self, fighter):
        state = {f"{kind}s": sorted(each.name for each in fighter.listed(kind)) for kind in LISTS}
        state |= {"hits": fighter.hits, "full hits": fighter.full_hits, "dead": fighter.dead}
        state |= {"spent": sorted(each.name for each in fighter.spent), "wound": fighter.wound and fighter.wound.name}
        # S17 does not say whether those on 0 hits are still put out once a fate has ended the fight.
        return state if fighter.hits == 0 and not fighter.out else state | {"out": fighter.out}

    def moves(self, fighter):
        """S7, S8, S11, S21."""
        enemies = self.enemies(fighter)
        moves = [Move("pass"), Move("surrender")]
        moves += [Move("attack", attack, enemy) for attack in fighter.ready("attack") for enemy in enemies]
        for special in fighter.ready("special"):
            moves += [Move("use", special, target) for target in (enemies if special.effect == "deals" else [None])]
        return moves

    def turn(self, fighter):
        move = self.decide(fighter, self.moves(fighter)).move
        self.passed = self.passed | {fighter} if move.verb == "pass" else set()
        match move.verb:
            case "attack":
                self.attack(fighter, move.argument, move.target)
            case "use":
                self.use(fighter, move.argument, move.target)
            case "surrender":
                fighter.out = True
        self.test_fates()

    def attack(self, attacker, attack, defender):
        """S1, S5, S6, S22."""
        attacker.spent.append(attack)
        answers = [Move("defend", defence) for defence in defender.ready("defence")]
        sufficient = [answer for answer in answers if self.stops(answer.argument, attack)]
        if sufficient and self.options["defending"] == "compulsory":
            default = sufficient[0]
        else:
            default = TAKE
            answers.append(TAKE)
        answer = self.ask(defender, answers, default, ("defend", "take")).move
        if answer != TAKE:
            defender.spent.append(answer.argument)
        if answer not in sufficient and self.hurt(defender, attack.level):
            defender.wound = attack

    def stops(self, defence, attack):
        """S2."""
        stronger = STRONGER[self.options["schools"]]
        edge = ((defence.school, attack.school) in stronger) - ((attack.school, defence.school) in stronger)
        return defence.level + edge >= attack.level

    def use(self, user, special, target):
        """S10, S11."""
        user.holds.remove(special)
        match special.effect:
            case "deals":
                self.hurt(target, special.amount)
            case "heals":
                user.hits = min(user.full_hits, user.hits + special.amount)
            case "refreshes":
                user.spent = []

    def hurt(self, victim, damage):
        """S12, S13, S18. Returns the hits lost."""
        answers = [*(Move("amulet", amulet) for amulet in victim.ready("amulet")), TAKE]
        if amulet := self.ask(victim, answers, TAKE, ("amulet", "take")).move.argument:
            victim.holds.remove(amulet)
            damage = 0 if amulet.amount is None else max(0, damage - amulet.amount)
        lost = min(damage, victim.hits)
        victim.hits -= lost
        return lost

    def test_fates(self):
        """S14, S17, and then S18."""
        struck = [
            (owner, fate.then)
            for owner in self.standing
            for fate in owner.listed("fate")
            if any(fate.holds(owner, enemy) for enemy in self.enemies(owner))
        ]
        for owner, outcome in struck:
            if outcome == "dies":
                owner.dead = owner.out = True
        victors = [owner for owner, outcome in struck if outcome == "wins" and not owner.dead]
        if victors:
            self.finish([side for side in self.sides if any(victor in side for victor in victors)])
        else:
            for fighter in self.standing:
                fighter.out = fighter.hits == 0

    def test_end(self):
        """S19."""
        super().test_end()
        if self.result == "unfinished" and self.passed >= set(self.standing):
            self.finish([])


def draw_character(rng, name):
    hits = rng.randint(2, 12)
    holds = rng.sample(TECHNIQUES, rng.randint(0, 12)) + rng.sample(THINGS, rng.randint(0, 3))
    holds += [thing for thing in holds if thing.kind == "amulet" and rng.random() < 0.3]
    return Character(name, hits, hits, holds + rng.sample(FATES, rng.choice([0, 0, 0, 1, 2])))


def campaign(rng, options, cast):
    """Up to four fights among one cast, with the master's orders above each."""
    for _ in range(4):
        orders = []
        for _ in range(rng.randint(0, 3)):
            offered = provisions([each for each in cast if not each.dead])
            verb = rng.choice(["teach", "give", "take away", "heal"])
            if fitting := [order for order in offered if order.verb == verb]:
                orders.append(rng.choice(fitting))
                provide(orders[-1])
        able = [each for each in cast if each.can_enter(options)]
        if len(able) < 2:
            return
        sides, bench = draw_sides(rng, able, SHAPES)
        record = Bout(rng, options, sides, bench, rng.randint(0, rng.choice([8, 40]))).play()
        yield Record("".join(f"master: {order}\n" for order in orders) + record.text, record.verdict)


def story(seed, fights):
    """One file: a reading of each option, and as many campaigns as it takes to make that many fights."""
    rng = random.Random(f"schools {seed}")
    options = choose_options(rng, READINGS, seed)
    entries = [each.entry() for each in TECHNIQUES + THINGS + FATES]
    records = []
    while len(records) < fights:
        cast = [draw_character(rng, f"{name} {len(entries)}") for name in ("Ada", "Bob", "Cal", "Dot", "Eli")]
        entries += [each.entry() for each in cast]
        records += campaign(rng, options, cast)
    head = "use schools.core\n" + "".join(f"option {name} = {value}\n" for name, value in options.items())
    return Story(head + "".join(entries), records[:fights])
