"""Fights in the bundled systems, for the tests of the Referee pane."""

PUPILS = "".join(f"fighter {name}:\n    year: 5\n" for name in ("Harry", "Draco", "Ron"))
HOGWARTS = f"""\
use hogwarts
seed "test"
spell Twin:
    year: 1
    roll: 2d6
    2-6: fails
    7-12: knocks down
{PUPILS}fight Harry vs Draco:
"""
BURNING = f"""\
use hogwarts.advanced
seed "test"
spell Scorch:
    year: 1
    roll: d10
    1: fails
    2-10: damage 4 each turn for 3 turns
{PUPILS}fight Harry vs Draco:
    Harry: cast Scorch [5]
    Draco: take
"""
SCHOOLS = """\
use schools
seed "test"
fighter Ivan:
    hits: 6
    attacks: Storm 2
    defences: Storm 1, Shadow 3
    amulets: Wolf's Fang
    fates: Child of Night
fighter Robber:
    hits: 4
    attacks: Shadow 2, Sun 3
fighter Marya:
    hits: 5
fight Robber vs Ivan:
"""
