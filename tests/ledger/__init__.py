"""A second reading of the rule pages, in plain Python, that shares nothing with the engine or the rulesets.

Each referee plays legal fights at random and writes them down with every die pinned, together with how they must end.
"""
