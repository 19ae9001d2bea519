"""What both referees share: the order of turns, the master's common orders, and the script that they write."""

import random
from dataclasses import dataclass, field


class OutOfLinesError(Exception):
    """The script has reached its length, so the fight waits at this decision."""


class UnclearError(Exception):
    """The fight has come to a point that the rule pages leave open, so it is no test of anything."""


@dataclass(frozen=True)
class Move:
    verb: str
    argument: object = None
    target: object = None

    def __str__(self):
        text = f"{self.verb} {self.argument.name}" if self.argument else self.verb
        return f"{text} -> {self.target.name}" if self.target else text


@dataclass
class Line:
    actor: str
    move: Move
    pins: list[int] = field(default_factory=list)
    # On a default answer that may be left out: the words that the question would take from the next line.
    closes: tuple[str, ...] = ()

    def __str__(self):
        return f"{self.actor}: {self.move}" + (f" {self.pins}" if self.pins else "")


@dataclass(frozen=True)
class Record:
    """A fight as text, and the part of its JSON that the rule pages decide."""

    text: str
    verdict: dict


@dataclass(frozen=True)
class Story:
    declarations: str
    records: list[Record]

    def text(self):
        return "\n".join([self.declarations, *(record.text for record in self.records)])


def choose_options(rng, readings, seed):
    """The first seeds go through every reading in turn; later ones mix them, favouring the default."""
    if seed < max(map(len, readings.values())):
        return {name: values[seed % len(values)] for name, values in readings.items()}
    return {name: rng.choice([values[0], *values]) for name, values in readings.items()}


def block(head, fields):
    rows = "".join(f"    {name}: {value}\n" for name, value in fields if value not in (None, ""))
    return f"{head}:\n{rows}" if rows else f"{head}\n"


def names(things):
    return ", ".join(thing.name for thing in things)


def draw_sides(rng, fighters, shapes):
    """Returns a line-up of one of the shapes, and the fighters who are left to join it."""
    bench = rng.sample(fighters, len(fighters))
    shape = rng.choice([shape for shape in shapes if sum(shape) <= len(bench)])
    return [[bench.pop() for _ in range(size)] for size in shape], bench


class Fight:
    """One fight. A system fills in `set_up`, `turn`, `weight`, `orders`, `obey` and `state`."""

    def __init__(self, rng: random.Random, options, sides, bench, length):
        self.rng = rng
        self.options = options
        self.sides = sides
        self.bench = bench
        self.decisions_left = length
        self.head = "fight " + " vs ".join(names(side) for side in sides)
        self.lines = []
        self.order = []
        self.round = 1
        self.result = "unfinished"
        self.winners = []
        self.waiting = None

    @property
    def fighters(self):
        return [fighter for side in self.sides for fighter in side]

    @property
    def standing(self):
        return [fighter for fighter in self.fighters if not fighter.out]

    def side_of(self, fighter):
        return next(side for side in self.sides if fighter in side)

    def enemies(self, fighter):
        return [other for other in self.standing if other not in self.side_of(fighter)]

    def play(self):
        self.set_up()
        if self.result == "unfinished":
            self.arrange(self.rng.choice(self.standing) if self.decisions_left else self.fighters[0])
            try:
                self.take_turns()
            except OutOfLinesError:
                self.result = "unfinished"
        return Record(self.text(), self.verdict())

    def arrange(self, opener):
        first = self.sides.index(self.side_of(opener))
        queues = [list(side) for side in self.sides[first:] + self.sides[:first]]
        queues[0].sort(key=lambda fighter: fighter is not opener)
        for place in range(max(map(len, queues))):
            self.order += [queue[place] for queue in queues if place < len(queue)]

    def take_turns(self):
        place = 0
        while self.result == "unfinished":
            if place == len(self.order):
                place = 0
                self.round += 1
            fighter = self.order[place]
            place += 1
            if fighter.out:
                continue
            written = len(self.lines)
            self.turn(fighter)
            self.test_end()
            # An order can follow only a turn that has a line: a lost turn is played after the orders above it.
            if self.result == "unfinished" and len(self.lines) > written and self.rng.random() < 0.15:
                for _ in range(self.rng.randint(1, 2)):
                    self.give_order(self.orders())
                self.test_end()

    def test_end(self):
        left = [side for side in self.sides if any(not fighter.out for fighter in side)]
        if self.result == "unfinished" and len(left) < 2:
            self.finish(left)

    def finish(self, winning_sides):
        self.result = "won" if len(winning_sides) == 1 else "draw"
        self.winners = winning_sides[0] if len(winning_sides) == 1 else []

    def decide(self, fighter, moves):
        """Writes one of the moves down, or leaves the fight waiting for it."""
        if self.decisions_left == 0:
            self.waiting = {"fighter": fighter.name, "moves": sorted(map(str, moves))}
            raise OutOfLinesError
        self.decisions_left -= 1
        line = Line(fighter.name, self.pick(moves))
        opened = any(earlier.actor != "master" for earlier in self.lines)
        if line.move.verb == "pass" and opened and self.rng.random() < 0.2:
            self.lines.append(Line("master", Move("skip", fighter)))
        else:
            self.lines.append(line)
        return line

    def ask(self, fighter, answers, default, words):
        if answers == [default]:
            return Line(fighter.name, default)
        line = self.decide(fighter, answers)
        if line.move == default and self.rng.random() < 0.5:
            line.closes = words
        return line

    def pick(self, moves):
        """Picks a verb by its weight and then one of its moves, so that a long spell list drowns nothing out."""
        verbs = list(dict.fromkeys(move.verb for move in moves))
        [verb] = self.rng.choices(verbs, [self.weight(verb) for verb in verbs])
        return self.rng.choice([move for move in moves if move.verb == verb])

    def common_orders(self):
        joins = [Move("join", new, ally) for new in self.bench for ally in self.fighters]
        return joins + [Move("remove", fighter) for fighter in self.standing]

    def give_order(self, orders):
        order = self.pick(orders)
        self.lines.append(Line("master", order))
        if order.verb == "join":
            self.bench.remove(order.argument)
            self.side_of(order.target).append(order.argument)
            self.order.append(order.argument)
        elif order.verb == "remove":
            order.argument.out = True
        self.obey(order)

    def text(self):
        kept = []
        for line in reversed(self.lines):
            follower = kept[-1] if kept else None
            mistaken = follower and follower.actor == line.actor and follower.move.verb in line.closes
            if not (line.closes and follower) or mistaken:
                kept.append(line)
        body = [str(line) for line in reversed(kept)] or ["expect round = 1"]
        return f"{self.head}:\n" + "".join(f"    {line}\n" for line in body)

    def verdict(self):
        return {
            "result": self.result,
            "winners": [fighter.name for fighter in self.winners],
            "rounds": self.round,
            "waiting": self.waiting,
            "fighters": {
                fighter.name: {"won": fighter in self.winners, **self.state(fighter)} for fighter in self.fighters
            },
        }
