"""The Lark grammar, the spellings of each language, and the JSON Schemas."""
