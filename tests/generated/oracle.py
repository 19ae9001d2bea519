"""What a game should give, found by brute force on the referee's machine, with nothing from `analysis/`."""

from collections import Counter, deque
from fractions import Fraction
from typing import NamedTuple

from generated.adapter import Interruption, Mistake, Referee, error_code

MOST_STEPS = 3_000


class TooLarge(Exception):
    """The game has too many ways to go."""


class _Fork(Interruption):
    """A step has come to a choice that has not been made. `fighter` is None if it is up to chance."""

    def __init__(self, options, fighter=None):
        self.options, self.fighter = options, fighter


class _Replay:
    """Plays one step, from a saved state or from the start, with the faces and plays that it is given.

    The opening step takes in the `written` ones first. Tactics decide the rest, unless play is `free`.
    """

    def __init__(self, game, written, *, free, most=MOST_STEPS):
        self.referee = Referee(game, self)
        self._written, self._free, self._most = written, free, most
        self._given, self._lines_left, self._steps = deque(), 0, 0

    def face(self, faces):
        if not self._given:
            raise _Fork(faces)
        return self._take()

    def decide(self, fighter, legal, by_tactic):
        if self._lines_left <= 0 and not self._free:
            return by_tactic()
        if not self._given:
            raise _Fork(legal() or [None], fighter)
        return self._take()

    def _take(self):
        self._lines_left -= 1
        return self._given.popleft()

    def step(self, saved, given):
        """The state at the next move, or None at the end of the fight."""
        self._steps += 1
        if self._steps > self._most:
            raise TooLarge
        referee, written = self.referee, self._written if saved is None else ()
        self._given, self._lines_left = deque((*written, *given)), len(written)
        with referee.running():
            if saved is None:
                referee.begin()
            else:
                referee.restore(saved)
                referee.move()
            while referee.advance():
                if self._lines_left <= 0:
                    return referee.save()
                referee.move()
        return None


class Truth(NamedTuple):
    """The chance of each set of winners, the mean number of rounds, and the chance of each error's code."""

    chances: Counter
    mean_rounds: Fraction
    errors: Counter


def enumerate_dice(game, written):
    replay, chances, errors, rounds = _Replay(game, written, free=False), Counter(), Counter(), Fraction(0)
    states = {None: Fraction(1)}
    while states:
        waiting = [(saved, (), chance) for saved, chance in states.items()]
        states = Counter()
        while waiting:
            saved, given, chance = waiting.pop()
            try:
                following = replay.step(saved, given)
            except _Fork as fork:
                waiting += [(saved, (*given, face), chance / len(fork.options)) for face in fork.options]
            except Mistake as mistake:
                errors[error_code(mistake)] += chance
            else:
                if following is None:
                    chances[replay.referee.winners] += chance
                    rounds += chance * replay.referee.round
                else:
                    states[following] += chance
    return Truth(chances, rounds, errors)


def value_of(winners, first_side):
    """The side is as it stands at the end, since a minion can change sides."""
    return 0 if not winners else 1 if winners & frozenset(first_side) else -1


class Minimax:
    """Values are for the first side: 1 for a win, 0 for a draw and -1 for a loss.

    A position from which the rules can fail has a lowest and a highest value. Unless it is `thorough`, the search
    looks no further once a side has a winning play, and then `errors` may lack some.
    """

    def __init__(self, game, written, *, thorough):
        self._replay, self._thorough = _Replay(game, written, free=True), thorough
        self._known, self.errors = {}, set()
        self.lowest, self.highest = self._bounds(None, ())

    def _bounds(self, saved, given):
        try:
            following = self._replay.step(saved, given)
        except _Fork as fork:
            following = fork
        except Mistake as mistake:
            self.errors.add(error_code(mistake))
            return -1, 1
        if isinstance(following, _Fork):
            return self._best(saved, given, following)
        if following is None:
            return (value_of(self._replay.referee.winners, self._replay.referee.first_side),) * 2
        if following not in self._known:
            self._known[following] = self._bounds(following, ())
        return self._known[following]

    def _best(self, saved, given, fork):
        assert fork.fighter, "a diceless game rolled"
        best, win = (max, 1) if fork.fighter in self._replay.referee.first_side else (min, -1)
        found = []
        for play in fork.options:
            found.append(self._bounds(saved, (*given, play)))
            if found[-1] == (win, win) and not self._thorough:
                break
        return best(low for low, _ in found), best(high for _, high in found)


class Expectiminimax:
    """The first side's chance of a win less its chance of a loss, with dice. Any play's Mistake is raised."""

    def __init__(self, game, written):
        self._replay, self._known = _Replay(game, written, free=True, most=MOST_STEPS // 3), {}
        self.value = self._value(None, ())

    def _value(self, saved, given):
        referee = self._replay.referee
        try:
            following = self._replay.step(saved, given)
        except _Fork as fork:
            best = max if fork.fighter in referee.first_side else min
            values = [self._value(saved, (*given, option)) for option in fork.options]
            return best(values) if fork.fighter else Fraction(sum(values), len(values))
        if following is None:
            return value_of(referee.winners, referee.first_side)
        if following not in self._known:
            self._known[following] = self._value(following, ())
        return self._known[following]


class Opening(NamedTuple):
    """A fight's first lines, and the faces and plays that they stand for, in order."""

    lines: tuple[str, ...] = ()
    written: tuple = ()
    at_question: bool = False


class _Scribe:
    """Plays at random, and writes down what it did."""

    def __init__(self, game, random, decisions):
        self.referee, self._random, self._left = Referee(game, self), random, decisions
        self.lines, self.written, self.faces, self.moving = [], [], [], False

    def face(self, faces):
        self.faces.append(self._random.choice(faces))
        self.written.append(self.faces[-1])
        return self.faces[-1]

    def decide(self, fighter, legal, by_tactic):
        if self.done:
            raise _Fork(())
        play = self._random.choice(legal() or [None])
        self.written.append(play)
        if play:
            self._left -= 1
            self.lines.append(f"{fighter}: {self.referee.written(play)}")
        return play

    @property
    def done(self):
        return self._left <= 0


def random_opening(game, random, decisions):
    """Legal lines for that many decisions, with every die pinned. None if the rules fail on the way."""
    scribe, at_question = _Scribe(game, random, decisions), False
    referee = scribe.referee
    try:
        with referee.running():
            referee.begin()
            while not scribe.done and referee.advance():
                referee.move()
    except _Fork:
        at_question = True
    except Mistake:
        return None
    # The first move line names the opener, so there are no lines for a fight whose opener loses the first turn.
    if decisions and not (scribe.done and scribe.lines[0].startswith(f"{referee.opener}:")):
        return None
    dice = [f"dice {scribe.faces}"] if scribe.faces else []
    return Opening((*dice, *scribe.lines), tuple(scribe.written), at_question)
