"""Whoever answers the rolls and decisions of the engine: a script or a tactic."""
