"""Best play in Nim, whose move takes two arguments, against Bouton's rule."""

import json
from functools import reduce
from operator import xor

import pytest
from click.testing import CliRunner

from duelscript.cli import cli

NIM = """
fight:
    heaps: list of number from 0 [fight] = {heaps}
move take (heap: number from 1 to 3, amount: number in 1..heaps[heap]):
    take amount from heaps[heap]
    if sum(heaps) = 0: declare winner(actor)
fighter A
fighter B
fight A vs B:
"""


def printed(command, text):
    return json.loads(CliRunner().invoke(cli, [command, "-", "--format", "json"], input=text).stdout)


@pytest.mark.parametrize("heaps", [[1, 2, 3], [3, 4, 5], [1, 4, 5], [2, 2, 1]])
def test_the_opener_wins_unless_the_heaps_cancel_out(heaps):
    text = NIM.format(heaps=heaps)
    solved = printed("solve", text)
    assert solved["winners"] == ["A" if reduce(xor, heaps) else "B"]
    played = printed("run", text + "".join(f"    {line}\n" for line in solved["line"]))
    assert played["fights"][0]["winners"] == solved["winners"]


def test_the_legal_moves_are_every_pair():
    waiting = printed("run", NIM.format(heaps=[1, 0, 2]))["fights"][0]["waiting"]
    assert waiting["moves"] == ["take 1 1", "take 3 1", "take 3 2"]
