"""A rules language and referee for turn-based fights."""

import pluggy

from duelscript.dice import DiceModifier, Handful, NamedDie, NumberedDie

hookimpl = pluggy.HookimplMarker("duelscript")

__all__ = ["DiceModifier", "Handful", "NamedDie", "NumberedDie", "hookimpl"]
