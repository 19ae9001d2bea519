"""`python -m duelscript`."""

from duelscript.cli import main

if __name__ == "__main__":
    main()
