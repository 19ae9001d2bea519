"""All of this folder's contact with the product's internals. Fighters leave it as names."""

from typing import get_args

from duelscript.analysis import questions
from duelscript.analysis.chains import Allowance, Explorer
from duelscript.analysis.odds import Request, chances_of
from duelscript.analysis.openings import last_point
from duelscript.analysis.sampling import Plays, Walks
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import last_round_of
from duelscript.compiler.ops import OPERATIONS
from duelscript.diagnostics import DuelscriptError, Mistake, Report
from duelscript.dice import roll
from duelscript.engine.driver import Chosen, Decision, Interruption
from duelscript.engine.machine import Machine
from duelscript.engine.writing import Written
from duelscript.model import ir, slots, types
from duelscript.model.story import Act
from duelscript.session import orders

__all__ = [
    "Analyses",
    "Interruption",
    "Mistake",
    "Referee",
    "best_odds",
    "error_code",
    "language",
    "solve",
    "two_sides",
    "used_by",
]


def error_code(error):
    found = [error.diagnostic] if isinstance(error, Mistake) else error.diagnostics
    return next(one.code for one in found if one.severity == "error")


def _names(system, fighters):
    return frozenset(system.fighters[one].label.name for one in fighters)


class Referee:
    """The narrated machine, with a `player` who gives each face, random pick and decision.

    `player.decide(fighter, plays, by_tactic)` gets the legal plays, and a function that gives the tactic's.
    """

    def __init__(self, game, player):
        compiled = game._compiled
        self._system, self._start, self._fight = compiled.system, compiled.start, compiled.story.parts[-1]
        self._player, self.pins = player, None
        self._machine = Machine(compiled.narrated, self, compiled.start)
        self._state = self._machine.state
        self.running = self._machine.running

    def begin(self):
        """Sets the fight up, and gives the master's orders that open it."""
        machine, sides = self._machine, self._fight.sides
        self._state[:] = self._start
        machine.set_up(sides, sides[0][0])
        for line in self._fight.lines:
            if isinstance(line.form, Act) and line.form.actor is None:
                (play,) = orders.single_orders(self._system, line.form)
                machine.order(Chosen(machine.decisions.judge(Decision(None), play)))
        machine.test_end()

    def advance(self):
        """Plays on to the next move. False if the fight ends first."""
        return self._machine.advance() is not None

    def move(self):
        play = self._decide(Decision(self._state[slots.TURN]))
        self._machine.act(play and Chosen(play))
        self._machine.test_end()

    def save(self):
        return tuple(self._state)

    def restore(self, saved):
        self._state[:] = saved

    @property
    def winners(self):
        return _names(self._system, (one for one in self._state[slots.LINE_UP] if self._state[one + slots.WON]))

    @property
    def round(self):
        return self._state[slots.ROUND]

    @property
    def first_side(self):
        return _names(self._system, self._state[slots.SIDES][0])

    @property
    def opener(self):
        return self._system.fighters[self._fight.sides[0][0]].label.name

    def written(self, play):
        return Written(self._system, play).word(None)

    def _decide(self, decision):
        decisions = self._machine.decisions
        name = self._system.fighters[decisions.chooser(decision)].label.name
        if decisions.is_automatic(decision):
            return decisions.by_tactic(decision)
        return self._player.decide(name, lambda: decisions.legal(decision), lambda: decisions.by_tactic(decision))

    # The engine's `Driver`

    def roll(self, dice, roller, faces_matter):
        return roll(dice, lambda die: self._player.face(die.faces))

    def choose(self, count):
        return self._player.face(range(count))

    def answer(self, decision):
        return Chosen(self._decide(decision))

    def unasked(self, decision, default):
        pass


class Analyses:
    """A game's last fight as `odds` and `solve` see it. An ending is the set of the winners, or None for no end."""

    def __init__(self, game, *, plain=False, free=False):
        self._compiled, report = game._compiled, Report()
        point = last_point(self._compiled, "seed", report)
        if point is None:
            raise DuelscriptError(report.diagnostics)
        self._scenario = Scenario(self._compiled.quiet, point.opening, free=free, plain=plain)

    @property
    def specialised(self):
        return self._scenario.code is not None

    def _ending(self, winners):
        return None if winners is None else _names(self._compiled.system, winners)

    def exact(self):
        """The chance of each ending, as a fraction if the product gives one, and the mean number of rounds."""
        found = chances_of(self._scenario, lambda: self._scenario, Request("seed", exact=True, jobs=1))
        chances = {self._ending(ending): one.fraction or one.p for ending, one in found.endings.items() if one.p}
        return chances, found.mean_rounds

    def play(self, fights, seed):
        """How many fights, played turn by turn, came to each ending."""
        return self._counts(Plays(self._scenario, lambda: self._scenario, fights, seed))

    def walk(self, fights, seed):
        """The same for walks through the chain of states."""
        chain = self._scenario.attempt(lambda one: Explorer(one, Allowance(1_000_000), lambda *_: None).explore())
        return self._counts(Walks(chain, last_round_of(self._scenario.opening), fights, seed))

    def _counts(self, job):
        counts = sum((job.do(task).counts for task in range(1, job.tasks)), job.do(0).counts)
        return {self._ending(ending): count for ending, count in counts.items()}


def solve(game):
    """The ending with best play, and the lines that lead to it, from the JSON that the command prints."""
    found = questions.solve(game, seed="seed").to_json()
    return None if found["endless"] else frozenset(found["winners"]), found["line"]


def two_sides(game):
    """The last fight's sides, or None if it has more."""
    system, sides = game._compiled.system, game._compiled.story.parts[-1].sides
    return [[system.fighters[one].label.name for one in side] for side in sides] if len(sides) == 2 else None


def best_odds(game):
    """The chance of each set of winners with best play."""
    return {
        frozenset(one.winners): one.p for one in questions.odds(game, best=True, exact=True, seed="seed").outcomes()
    }


def language():
    """Each operation, class of IR node and type that the checker can produce."""
    return {
        *(("operation", name) for name, operation in OPERATIONS.items() if not operation.internal),
        *(("node", one.__name__) for one in ir.Tree.__subclasses__()),
        *(("type", one.__name__) for one in get_args(types.Type)),
        *(("type", one.name) for one in types.Primitive),
    }


def used_by(game):
    """What the game's checked rules hold of the `language`, and how its moves and statuses are set."""
    system = game._compiled.system
    nodes = list(ir.walk(step for routine in system.routines for step in routine.steps))
    found = {("node", type(node).__name__) for node in nodes}
    found |= {("operation", node.name) for node in nodes if isinstance(node, ir.Op)}
    found |= {("aim", move.aim) for move in system.moves}
    found |= {("clock", status.clock) for status in system.statuses}
    found |= {("stacking", status.stacking) for status in system.statuses}
    found |= {("clause", name) for use in system.qualified for name, value in vars(use.terms).items() if value}
    found |= {("recipient", use.terms.to) for use in system.qualified}
    waiting = [one.type for routine in system.routines for one in routine.parameters]
    waiting += [one.type for one in (*system.traits.values(), *system.fight_traits.values())]
    waiting += [field.type for kind in system.kinds.values() for field in kind.fields.values()]
    for node in nodes:
        if isinstance(node, ir.Saying):
            waiting += node.wording.types
        elif isinstance(node, ir.Const) and isinstance(node.value, ir.Foreign):
            waiting += node.value.types
    for type_ in waiting:
        found.add(("type", type(type_).__name__))
        if isinstance(type_, types.Primitive):
            found.add(("type", type_.name))
        waiting += [getattr(type_, part) for part in ("inner", "item") if hasattr(type_, part)]
    return found
