"""The steps that a fight is played in, as values: one that a driver interrupted can be run again from its start."""

from typing import TypeAlias

from duelscript.engine.driver import Chosen
from duelscript.engine.machine import Machine, Sides
from duelscript.frozen import Frozen


class SetUp(Frozen):
    sides: Sides
    opener: int

    def run(self, machine: Machine) -> None:
        machine.set_up(self.sides, self.opener)


class Advance:
    def run(self, machine: Machine) -> int | None:
        return machine.advance()


class Move(Frozen):
    chosen: Chosen | None

    def run(self, machine: Machine) -> None:
        machine.act(self.chosen)


class Order(Frozen):
    chosen: Chosen

    def run(self, machine: Machine) -> None:
        machine.order(self.chosen)


class EndTest:
    def run(self, machine: Machine) -> None:
        machine.test_end()


FightStep: TypeAlias = SetUp | Advance | Move | Order | EndTest
