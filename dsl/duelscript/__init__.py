"""A rules language and referee for turn-based fights."""
