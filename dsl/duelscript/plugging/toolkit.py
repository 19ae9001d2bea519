"""Loads plugins, and gathers what they add."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import pluggy

from duelscript.dice import Notation
from duelscript.plugging.additions import Effect, Resolution, System
from duelscript.plugging.hooks import PROJECT, Hooks

BUNDLED = ("dice", "contests", "effects", "systems")


@dataclass
class Toolkit:
    """What the plugins in use add, each with the name of its plugin."""

    notation: Notation
    resolutions: list[tuple[str, Resolution]] = field(default_factory=list)
    effects: list[tuple[str, Effect]] = field(default_factory=list)
    systems: list[tuple[str, System]] = field(default_factory=list)


def load_toolkit() -> Toolkit:
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    for name in BUNDLED:
        manager.register(import_module(f"duelscript_plugins.{name}"), name)
    return Toolkit(
        Notation(addition for _, addition in _gather(manager.hook.duelscript_dice)),
        _gather(manager.hook.duelscript_resolutions),
        _gather(manager.hook.duelscript_effects),
        _gather(manager.hook.duelscript_systems),
    )


def _gather(hook: pluggy.HookCaller) -> list[tuple[str, Any]]:
    """Plugins are asked in the order of their names, so that the order of loading never matters."""
    added: list[tuple[str, Any]] = []
    for implementation in sorted(hook.get_hookimpls(), key=lambda found: found.plugin_name):
        additions: Any = implementation.function()
        added += [(implementation.plugin_name, addition) for addition in additions]
    return added
