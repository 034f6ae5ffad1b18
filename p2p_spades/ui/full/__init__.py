"""The full-screen front end.

`felt`, `hand_row` and `scores` draw the view on a canvas, and `table`, `lobby` and `picker` turn keys and
clicks into choices. `pages` draws all else, and `toolkit` joins them to the terminal.
"""

from p2p_spades.ui.full.program import run

__all__ = ["run"]
