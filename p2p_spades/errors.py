"""The one kind of error that ends a command without a traceback."""


class Trouble(Exception):
    """Something that the player can put right. The message says what happened and what to do."""


class ShutOut(Trouble):
    """There is no place at that table to come back to."""
