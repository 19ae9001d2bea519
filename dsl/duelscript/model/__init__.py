"""A checked game as plain data: what the checker makes, and what the compiler and the engine read."""
