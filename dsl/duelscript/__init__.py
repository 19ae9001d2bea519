"""A rules language and referee for turn-based fights."""

from duelscript.dice import DiceModifier, Handful, NamedDie, NumberedDie
from duelscript.plugging.additions import Effect, Resolution, Scene, System
from duelscript.plugging.hooks import hookimpl

__all__ = ["DiceModifier", "Effect", "Handful", "NamedDie", "NumberedDie", "Resolution", "Scene", "System", "hookimpl"]
