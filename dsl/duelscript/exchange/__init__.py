"""Entries and fighters as data: their JSON, its schemas, and the way back from JSON or a spreadsheet to text."""
