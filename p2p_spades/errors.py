"""The one kind of error that ends a command without a traceback, and the program that its advice names."""

import sys

# The one file is on nobody's path.
_FILE = f'"{sys.executable}"' if " " in sys.executable else sys.executable
PROGRAM = _FILE if getattr(sys, "frozen", False) else "p2p-spades"


class Trouble(Exception):
    """Something that the player can put right. The message says what happened and what to do."""


class ShutOut(Trouble):
    """There is no place at that table to come back to."""
