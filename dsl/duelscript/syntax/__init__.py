"""Bytes to text, text to tokens, tokens to a syntax tree."""
