"""Who wins a fight of two sides and no dice when both play their best, and one line of such play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from duelscript.analysis.chance import NoDice
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, Key, Stepper, sides_of
from duelscript.diagnostics import Mistake
from duelscript.engine.driver import Interruption
from duelscript.model import slots
from duelscript.model.system import Play
from duelscript.session.records import ResumePoint

_POSITIONS_BETWEEN_REPORTS = 4_096
_MOVES_TRIED_FOR_DICE = 8


class Verdict(NamedTuple):
    """Each step of the `line` is a fighter and their play. A turn with no legal move has none.

    `rounds` is the round in which the line ends.
    """

    ending: Ending
    line: tuple[tuple[int, Play], ...]
    positions: int
    rounds: int = 0


class _Asked(Interruption):
    """A step has come to a decision that has not been made."""


class _Position:
    """A step's first state with the decisions made in it since, where `fighter` has the `plays` to choose from.

    The choice is `side`'s, which is not the fighter's own if an enemy chooses for them.
    The opening step has no key. An ended fight has an `ending` and no plays.
    """

    __slots__ = ("after", "ending", "fighter", "key", "made", "plays", "side")

    def __init__(self, key: Key | None, made: tuple[Any, ...], fighter: int, side: int, plays: Sequence[Any]) -> None:
        self.key, self.made, self.fighter, self.side, self.plays = key, made, fighter, side, plays
        self.ending: Ending = None
        self.after: dict[Any, _Position] = {}


_Task = tuple[_Position, Sequence[Any], int]  # A position, its plays in the order to try them, and the next of those.


class _Positions:
    """Makes each position when it is first reached.

    For each side, `proofs` has the length of the forced win that has been found for it from a position, if one has.
    """

    def __init__(self, scenario: Scenario, most: int, report: Callable[[int, int], None]) -> None:
        self.count = 0
        self.proofs: tuple[dict[_Position, int], ...] = ({}, {})
        self._most, self._report = most, report
        self.stepper: Stepper = scenario.stepper(NoDice(), self._decide)
        self._known: dict[Key, _Position] = {}
        self._ends: dict[tuple[Ending, int | None], _Position] = {}
        self._script: list[Any] = []
        self._offers: dict[tuple[Any, ...], tuple[Any, ...]] = {}

    def _decide(self, fighter: int, plays: Sequence[Any]) -> Any:
        if self._script:
            return self._script.pop(0)
        if plays:
            raise _Asked(fighter, plays)
        return None

    def first(self) -> _Position:
        return self._play(None, ())

    def after(self, position: _Position, play: Any) -> _Position:
        return position.after.get(play) or self.extend(position, play)

    def extend(self, position: _Position, play: Any) -> _Position:
        found = position.after[play] = self._play(position.key, (*position.made, play))
        return found

    def _play(self, key: Key | None, made: tuple[Any, ...]) -> _Position:
        stepper = self.stepper
        self._script = [*made]
        try:
            if key is None:
                stepper.begin()
            else:
                stepper.thaw(key)
                stepper.move()
                stepper.go_on()
        except _Asked as asked:
            fighter, plays = asked.args
            return self._new(key, made, fighter, fighter, plays)
        if stepper.stopped():
            return self._end(stepper.ending())
        key = stepper.freeze()
        found = self._known.get(key)
        if found is None:
            fighter, plays = stepper.state[slots.TURN], stepper.legal() or (None,)
            found = self._known[key] = self._new(key, (), fighter, stepper.chooser(), plays)
        return found

    def _new(
        self, key: Key | None, made: tuple[Any, ...], fighter: int, chooser: int, plays: Sequence[Any]
    ) -> _Position:
        self.count += 1
        if self.count > self._most:
            raise Mistake("too-many-positions", limit=self._most)
        if self.count % _POSITIONS_BETWEEN_REPORTS == 0:
            self._report(self.count, self._most)
        offer = tuple(plays)  # Many positions offer the same plays, and share one copy.
        return _Position(key, made, fighter, self.stepper.side_of(chooser), self._offers.setdefault(offer, offer))

    def rounds_of(self, plays: list[Any]) -> int:
        """A key may leave out the round, so the whole line is played again."""
        stepper, self._script = self.stepper, plays
        stepper.begin()
        while self._script:
            stepper.take(stepper.state)
            stepper.move()
            stepper.go_on()
        rounds: int = stepper.state[slots.ROUND]
        return rounds

    def _end(self, ending: Ending) -> _Position:
        side = self.stepper.winning_side()
        end = self._ends.get((ending, side))
        if end is None:
            end = self._ends[ending, side] = _Position(None, (), 0, 0, ())
            end.ending = ending
            if side is not None:
                self.proofs[side][end] = 1
        return end


class _Search:
    """Finds whether one side can force a win, looking at no more positions than that takes.

    A position counts as not won until it is proved. The side needs one winning play and its enemy one that holds, so
    each tries plays only until it has that: the pruning of alpha-beta. Whoever relies on a position that is not won
    waits on it, and takes up their work again if it is proved later. So play that goes round for ever wins for nobody.
    """

    def __init__(self, positions: _Positions, side: int) -> None:
        self._positions, self._side, self._proofs = positions, side, positions.proofs[side]
        self._merit: defaultdict[int, defaultdict[Any, int]] = defaultdict(lambda: defaultdict(int))
        self._waiting: dict[_Position, list[_Task]] = {}  # For each position that has been opened and is not won.

    def wins(self, root: _Position) -> bool:
        side, extend, proofs, waiting = self._side, self._positions.extend, self._proofs, self._waiting
        tasks = [] if root in proofs or root in waiting or not root.plays else [self._open(root)]
        while tasks:
            position, plays, first = task = tasks.pop()
            if position in proofs:
                continue
            is_own, merit = position.side == side, self._merit[position.fighter]
            for tried in range(first, len(plays)):
                following = position.after.get(play := plays[tried]) or extend(position, play)
                if following in proofs:
                    merit[play] += 1 if is_own else -1
                    if is_own:
                        tasks += self._proved(position, proofs[following])
                        break
                    continue
                if following.plays and following not in waiting:
                    tasks += (task if tried == first else (position, plays, tried)), self._open(following)
                    break
                merit[play] += -1 if is_own else 1
                if following.plays:
                    waiting[following].append((position, (play,), 0) if is_own else (position, plays, tried))
                if not is_own:
                    break
            else:
                if not is_own:
                    tasks += self._proved(position, max(map(proofs.__getitem__, position.after.values())))
        return root in proofs

    def _open(self, position: _Position) -> _Task:
        """The plays that have served this fighter best so far are tried first."""
        self._waiting[position] = []
        plays = position.plays
        if len(plays) > 1:
            plays = tuple(sorted(plays, key=self._merit[position.fighter].__getitem__, reverse=True))
        return position, plays, 0

    def _proved(self, position: _Position, length: int) -> list[_Task]:
        """Gives the tasks that waited for it."""
        self._proofs[position] = length + 1
        return self._waiting.pop(position)


def needs_two_sides(opening: ResumePoint) -> None:
    if (count := len(sides_of(opening))) != 2:
        raise Mistake("solve-needs-two-sides", count=count)


def meets_dice(scenario: Scenario) -> None:
    """Raises DiceRolled if one of the first few moves rolls, which spares most fights with dice a search."""
    positions = _Positions(Scenario(scenario.program, scenario.opening, free=True, plain=True), 100, lambda *_: None)
    with positions.stepper.running():
        first = positions.first()
        for play in first.plays[:_MOVES_TRIED_FOR_DICE]:
            following = positions.after(first, play)
            if following.made:
                positions.after(following, following.plays[0])


def best_play(scenario: Scenario, most: int, report: Callable[[int, int], None]) -> Verdict:
    """Raises DiceRolled if the answer hangs on a die. A draw ends with None if its line goes round for ever."""
    meets_dice(scenario)
    return search(scenario, most, report, with_line=True)


def search(scenario: Scenario, most: int, report: Callable[[int, int], None], *, with_line: bool) -> Verdict:
    """Best play with no first look for dice. The line of a draw takes more searching, so it may be left out."""

    def work(one: Scenario) -> Verdict:
        positions = _Positions(one, most, report)
        with positions.stepper.running():
            first, searches = positions.first(), [_Search(positions, side) for side in (0, 1)]
            winner = next((side for side in (first.side, 1 - first.side) if searches[side].wins(first)), None)
            if winner is not None:
                line, last = _winning_line(first, winner, positions.proofs[winner])
            elif with_line:
                line, last = _drawn_line(first, positions, searches)
            else:
                return Verdict((), (), positions.count)
            rounds = positions.rounds_of([play for _, play in line]) if with_line and last.ending is not None else 0
        return Verdict(last.ending, tuple((one, Play(*play)) for one, play in line if play), positions.count, rounds)

    return scenario.attempt(work)


def _winning_line(
    position: _Position, winner: int, proofs: dict[_Position, int]
) -> tuple[list[tuple[int, Any]], _Position]:
    """The winner takes the shortest win that was found, and the loser holds out for the longest."""
    line = []
    while position.plays:
        proved = {play: proofs[one] for play, one in position.after.items() if one in proofs}
        play = (min if position.side == winner else max)(proved, key=proved.__getitem__)
        line.append((position.fighter, play))
        position = position.after[play]
    return line, position


def _drawn_line(
    position: _Position, positions: _Positions, searches: list[_Search]
) -> tuple[list[tuple[int, Any]], _Position]:
    """Each takes the first play that holds the draw and leads somewhere new, until none does."""
    line, seen = [], set[_Position]()
    while position.plays and position not in seen:
        seen.add(position)
        enemy = searches[1 - position.side]
        plays = sorted(position.plays, key=lambda play: positions.after(position, play) in seen)
        play = next(play for play in plays if not enemy.wins(position.after[play]))
        line.append((position.fighter, play))
        position = position.after[play]
    return line, position
