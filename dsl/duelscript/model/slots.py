"""Where the engine's own values stand in the state, a flat list: the fight's slots, then each fighter's.

A system's traits and statuses follow the slots named here.
"""

ROUND = 0
RESULT = 1
FINAL = 2  # The verdict was declared by a rule, so the end test leaves it alone.
FIGHTING = 3
SIDES = 4
LINE_UP = 5
ORDER = 6
NEXT = 7  # How far this pass has gone through the order.
TURN = 8  # Whose turn is open.
KEPT = 9
OF_THE_FIGHT = 10

OUT = 0
WON = 1
SIDE = 2
ALLIES = 3
ENEMIES = 4
TACTIC = 5
OF_A_FIGHTER = 6
