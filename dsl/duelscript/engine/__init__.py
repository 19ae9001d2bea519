"""Plays compiled rules. It knows turns, questions and statuses, and no game."""
