"""Turns a checked System into Python functions."""
