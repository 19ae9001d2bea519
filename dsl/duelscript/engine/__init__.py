"""The state of a fight, its turn loop and its events. It knows no game."""
