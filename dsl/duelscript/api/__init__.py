"""The Python API. `duelscript` exports what is promised; the commands use nothing below this package."""
