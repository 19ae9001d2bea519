"""Names, types and tables: turns syntax trees into a checked System and its story."""
