"""A referee for Hogwarts duels, row by row, and the random stories that it writes."""

import contextlib
import random
from dataclasses import dataclass, field
from itertools import combinations, cycle

from ledger.spellbook import CORE, D10, FINITE, HEX_DEFLEX, Duration, Row, Spell, Wizard, draw_spellbook, draw_wizards
from ledger.table import Fight, Move, Story, UnclearError, choose_options, draw_sides

READINGS = {
    "ties": ["attacker", "defender"],
    "durations": ["started", "full", "extra"],
    "stacking": ["longest", "add"],
    "stunned": ["defends", "helpless"],
    "two opponents": ["one shield", "one each"],
    "finite lifts": ["all", "hexes"],
    "dodge needs": [5, 3, 7],
    "fumble on": [3, 0, 6],
}
SHAPES = [(1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (2, 2), (3, 2), (2, 3), (1, 3), (5, 1), (1, 1, 1), (2, 1, 2)]
WEIGHTS = {"cast": 20, "raise": 3, "pick up": 10, "help": 3, "engage": 40, "surrender": 0.15, "flee": 0.4, "pass": 1}
WEIGHTS |= {"dodge": 3, "shield": 4, "take": 2, "remove": 0.4}
FAILURE = Row(range(0), (("fails", None),))
SUCCESS = Row(range(0), (("holds", None),))
TAKE = Move("take")


@dataclass
class Timer:
    # None for a fall.
    source: Spell | None
    turns: int
    # A silence counts from its victim's next turn, so not the one in which it struck.
    running: bool = False


@dataclass(frozen=True)
class Casting:
    spell: Spell
    total: int
    row: Row

    @property
    def failed(self):
        return self.row.has("fails")


@dataclass(eq=False)
class Duellist:
    wizard: Wizard
    out: bool = False
    unconscious: bool = False
    dead: bool = False
    fled: bool = False
    armed: bool = True
    raised: Casting | None = None
    last_spell: Spell | None = None
    modifiers: list[int] = field(default_factory=list)
    stuns: list[Timer] = field(default_factory=list)
    silences: list[Timer] = field(default_factory=list)
    rigid_from: list[Spell] = field(default_factory=list)
    # The verbs of the answers given since their own turn last came, one for each attack.
    answers: list[str] = field(default_factory=list)
    # Whether their last opponent left to help; None if that happened while they were out.
    abandoned: bool | None = False

    @property
    def name(self):
        return self.wizard.name

    @property
    def has_magic(self):
        """H22, H39."""
        return self.armed and not self.silences


class Duel(Fight):
    def __init__(self, spells, *arguments):
        super().__init__(*arguments)
        self.spells = spells
        self.pairs = set()

    def weight(self, verb):
        return WEIGHTS.get(verb, 1)

    def state(self, fighter):
        state = {
            "out": fighter.out,
            "dead": fighter.dead,
            "fled": fighter.fled,
            "armed": fighter.armed,
            "opponents": sorted(other.name for other in self.opponents(fighter)),
            "last spell": fighter.last_spell and fighter.last_spell.name,
        }
        # The pages do not say whether a fighter who is out still has turns to lose.
        return state if fighter.out else state | {"skips": self.skips(fighter)}

    # Pairs: H29 to H32, H46

    def set_up(self):
        if self.decisions_left and self.rng.random() < 0.25:
            for _ in range(self.rng.randint(1, 3)):
                if orders := self.pairings():
                    self.give_order(orders)
        elif len(self.sides) == 2:
            shorter, longer = sorted(self.sides, key=len)
            self.pairs = {frozenset(pair) for pair in zip(longer, cycle(shorter))}
        else:
            self.pairs = {frozenset((a, b)) for a, b in combinations(self.fighters, 2) if b in self.enemies(a)}

    def opponents(self, fighter):
        return [other for other in self.standing if frozenset((fighter, other)) in self.pairs]

    def pair(self, fighter, others):
        self.pairs |= {frozenset((fighter, other)) for other in others}
        self.forget_abandonment()

    def forget_abandonment(self):
        for fighter in self.fighters:
            if self.opponents(fighter):
                fighter.abandoned = False

    def help(self, helper, ally):
        left = [other for other in self.fighters if helper in self.opponents(other)]
        self.pairs = {pair for pair in self.pairs if helper not in pair}
        self.pair(helper, self.opponents(ally))
        for other in left:
            if not self.opponents(other):
                other.abandoned = None if other.out else True

    def pairings(self):
        return [Move("pair", a, b) for a in self.standing for b in self.enemies(a) if b not in self.opponents(a)]

    def orders(self):
        orders = self.common_orders() + self.pairings()
        orders += [Move("unpair", a, b) for a in self.standing for b in self.opponents(a)]
        return orders + [Move(verb, fighter) for verb in ("free", "delay") for fighter in self.standing]

    def obey(self, order):
        fighter = order.argument
        match order.verb:
            case "pair":
                self.pair(fighter, [order.target])
            case "unpair":
                self.pairs.remove(frozenset((fighter, order.target)))
            case "join":
                self.pair(fighter, self.opponents(order.target))
            case "free":
                self.lift(fighter, lambda _: True)
            case "delay":
                fighter.stuns.append(Timer(None, 1 if self.options["stacking"] == "add" else self.skips(fighter) + 1))

    # Lost turns: H23 to H25, H39

    def skips(self, fighter):
        turns = [stun.turns for stun in fighter.stuns]
        return sum(turns) if self.options["stacking"] == "add" else max(turns, default=0)

    def turns(self, duration):
        if duration.unit == "turns":
            return duration.amount
        seconds = duration.amount * (60 if duration.unit == "minutes" else 1)
        if seconds <= 300:
            return int(seconds >= 5)
        whole, rest = divmod(seconds, 300)
        return {"started": whole + bool(rest), "full": whole, "extra": whole + 1}[self.options["durations"]]

    def turn(self, fighter):
        fighter.answers = []
        for silence in fighter.silences:
            silence.running = True
        if fighter.stuns:
            for stun in fighter.stuns[:1] if self.options["stacking"] == "add" else fighter.stuns:
                stun.turns -= 1
            fighter.stuns = [stun for stun in fighter.stuns if stun.turns]
        else:
            fighter.rigid_from = []
            self.move(fighter)
        for silence in fighter.silences:
            silence.turns -= silence.running
        fighter.silences = [silence for silence in fighter.silences if silence.turns]

    # A turn: H13, H22, H28, H32, H36, H45

    def moves(self, fighter):
        moves = [Move("pass"), Move("surrender"), Move("flee")]
        if not fighter.armed:
            moves.append(Move("pick up"))
        moves += [Move("raise", shield) for shield in self.usable(fighter, "shield")]
        for spell in self.usable(fighter, "spell", "hex"):
            moves += [Move("cast", spell, target) for target in self.targets(fighter, spell)]
        moves += [Move("help", ally) for ally in self.side_of(fighter) if ally is not fighter and self.opponents(ally)]
        if not self.opponents(fighter):
            moves += [Move("engage", enemy) for enemy in self.enemies(fighter)]
        return moves

    def usable(self, fighter, *kinds):
        known = [spell for spell in self.spells if spell.kind in kinds and fighter.wizard.knows(spell)]
        return known if fighter.has_magic else []

    def targets(self, caster, spell):
        match spell.target:
            case "enemy":
                return self.opponents(caster)
            case "all opponents":
                return [None] if self.opponents(caster) else []
            case "self":
                return [caster]
        revives = any(row.has("revives") for row in spell.rows)
        return [ally for ally in self.side_of(caster) if not ally.out or (revives and ally.unconscious)]

    def move(self, fighter):
        line = self.decide(fighter, self.moves(fighter))
        argument = line.move.argument
        match line.move.verb:
            case "cast":
                self.cast(fighter, line)
            case "raise":
                casting = self.roll_spell(fighter, argument, line)
                fighter.raised = fighter.raised if casting.failed else casting
            case "pick up":
                fighter.armed = True
            case "help":
                self.help(fighter, argument)
            case "engage":
                self.engage(fighter, argument)
            case "surrender":
                fighter.out = True
            case "flee":
                if fighter.modifiers:
                    raise UnclearError("does a penalty or bonus change a roll to flee?")
                fighter.out = fighter.fled = self.die(10, line) >= self.options["dodge needs"]

    def engage(self, fighter, enemy):
        again = fighter.abandoned
        if again is None:
            raise UnclearError("is an opponent who left while one lay unconscious lost to a `help`?")
        self.pair(fighter, [enemy])
        if again:
            self.move(fighter)

    # Dice: H1, H4, H20, H21, H40, H44

    def die(self, sides, line):
        line.pins.append(1 if self.rng.random() < 0.05 else self.rng.randint(1, sides))
        return line.pins[-1]

    def roll(self, fighter, dice, line):
        kept = dice.kept([self.die(dice.sides, line) for _ in range(dice.count)])
        year = 7 if fighter.wizard.adult else fighter.wizard.year
        total = sum(kept) + dice.plus + (year if dice.adds_year else 0) + sum(fighter.modifiers)
        fighter.modifiers = []
        return total, kept

    def roll_spell(self, caster, spell, line):
        total, kept = self.roll(caster, spell.dice, line)
        if set(kept) == {1} and self.die(10, line) <= self.options["fumble on"]:
            if self.die(2, line) == 1:
                caster.armed = False
            else:
                caster.stuns.append(Timer(None, 1))
        if not spell.rows:
            return Casting(spell, total, SUCCESS if total >= (2 if caster.wizard.adult else 4) else FAILURE)
        return Casting(spell, total, next((row for row in spell.rows if total <= row.totals[-1]), spell.rows[-1]))

    # An attack: H14 to H19, H33 to H36, H41, H42

    def cast(self, caster, line):
        spell, target = line.move.argument, line.move.target
        caster.last_spell = spell
        if spell.target in ("ally", "self"):
            casting = self.roll_spell(caster, spell, line)
            if not casting.failed:
                self.strike(target, casting)
            return
        answers = [(each, self.answer(each)) for each in ([target] if target else self.opponents(caster))]
        attack = self.roll_spell(caster, spell, line)
        if not attack.failed:
            for defender, answer in answers:
                self.settle(caster, attack, defender, answer)

    def answer(self, defender):
        answers = [TAKE]
        opponents = len(self.opponents(defender))
        if not (defender.rigid_from or (self.options["stunned"] == "helpless" and defender.stuns)):
            if not (opponents == 2 and self.options["two opponents"] == "one each" and "dodge" in defender.answers):
                answers.append(Move("dodge"))
            if opponents < 2 or (opponents == 2 and "shield" not in defender.answers):
                answers += [Move("shield", shield) for shield in self.usable(defender, "shield")]
        line = self.ask(defender, answers, TAKE, ("dodge", "shield", "take"))
        defender.answers.append(line.move.verb)
        return line

    def settle(self, caster, attack, defender, answer):
        shield = None
        if defender.raised and works_against(defender.raised.spell, attack.spell):
            shield, defender.raised = defender.raised, None
        if not self.stops(shield, attack):
            if answer.move.verb == "dodge" and attack.spell.dodge and self.dodges(defender, answer):
                return
            if answer.move.verb == "shield" and works_against(answer.move.argument, attack.spell):
                shield = self.roll_spell(defender, answer.move.argument, answer)
        if not self.stops(shield, attack):
            self.strike(defender, attack)
        elif shield.row.has("reflects"):
            self.strike(caster, attack)

    def dodges(self, defender, line):
        total, _ = self.roll(defender, D10, line)
        return total >= self.options["dodge needs"] + max(0, len(defender.answers) - 3)

    def stops(self, shield, attack):
        if shield is None or shield.failed:
            return False
        return shield.total > attack.total or (shield.total == attack.total and self.options["ties"] == "defender")

    # Effects: H5, H9, H10, H27, H37 to H40, H43

    def strike(self, victim, casting):
        spell = casting.spell
        if spell is FINITE:
            kinds = ("hex",) if self.options["finite lifts"] == "hexes" else ("hex", "spell")
            self.lift(victim, lambda source: source and source.finite and source.kind in kinds)
        elif spell.kind == "hex":
            self.apply(victim, spell, "lasts", Duration(5 if victim.wizard.adult else 15, "minutes"))
        else:
            for word, argument in casting.row.effects:
                self.apply(victim, spell, word, argument)

    def apply(self, victim, spell, word, argument):
        match word:
            case "lasts" | "immobilises" | "silences":
                if turns := self.turns(argument):
                    (victim.silences if word == "silences" else victim.stuns).append(Timer(spell, turns))
                if word == "immobilises":
                    victim.rigid_from.append(spell)
            case "knocks down":
                victim.stuns.append(Timer(None, 1))
            case "disarms":
                victim.armed = False
            case "knocks out":
                victim.out = victim.unconscious = True
            case "kills":
                victim.out = victim.dead = True
            case "penalty" | "bonus":
                victim.modifiers.append(argument if word == "bonus" else -argument)
            case "lifts":
                self.lift(victim, lambda source: source and source.name == argument)
            case "revives" if victim.out:
                self.revive(victim)

    def revive(self, victim):
        if victim.silences or victim.rigid_from:
            raise UnclearError("do silence and rigidity outlast being knocked out?")
        victim.out = victim.unconscious = False
        victim.stuns = []
        self.forget_abandonment()

    def lift(self, fighter, ends):
        fighter.stuns = [stun for stun in fighter.stuns if not ends(stun.source)]
        fighter.silences = [silence for silence in fighter.silences if not ends(silence.source)]
        fighter.rigid_from = [source for source in fighter.rigid_from if not ends(source)]


def works_against(shield, attack):
    """H7, H8, H42."""
    return (shield is HEX_DEFLEX) == (attack.kind == "hex") and (attack.shields is None or shield in attack.shields)


def story(seed, fights):
    """One file: a reading of each option, a spellbook, its wizards, and that many fights."""
    rng = random.Random(f"hogwarts {seed}")
    options = choose_options(rng, READINGS, seed)
    spellbook = draw_spellbook(rng)
    wizards = draw_wizards(rng, spellbook)
    records = []
    while len(records) < fights:
        sides, bench = draw_sides(rng, [Duellist(wizard) for wizard in wizards], SHAPES)
        length = rng.randint(0, rng.choice([10, 40, 80]))
        with contextlib.suppress(UnclearError):
            records.append(Duel(CORE + spellbook, rng, options, sides, bench, length).play())
    head = "use hogwarts.core\ndice manual\n" + "".join(f"option {name} = {value}\n" for name, value in options.items())
    return Story(head + "".join(each.entry() for each in spellbook + wizards), records)
