"""Finds and reads a file and all that it uses."""
