"""Compiles the rules again for one fight alone, by partial evaluation.

The line-up, the tactics and every slot that nothing changes are constants here, so most of the rules fold away. What
is left shows which slots matter, and those make the state's key. As in `compiling`, no text of the users' reaches the
generated source. The referee's machine stays the definition of the game: whatever this package does not know how to
compile is `Unsupported`, and is played there.
"""
