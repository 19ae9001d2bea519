"""Weighs a fight from its own rules: exact odds, sampled odds, best play, and every fighter against every other."""
