"""Narration, and its formats."""
