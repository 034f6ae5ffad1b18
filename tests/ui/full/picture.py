"""Makes the README's picture from the real application: `python -m tests.ui.full.picture`.

Four players meet on this machine's loopback address. Ann follows the hints, and bots choose for the others.
"""

import os
import tempfile
from contextlib import ExitStack, closing
from html import escape
from itertools import groupby
from pathlib import Path

from p2p_spades.engine import STANDARD
from p2p_spades.net import Address
from p2p_spades.store import Home
from p2p_spades.ui.full.cards import LARGE
from tests.ui.devices import launcher_for
from tests.ui.full.terminal import ENTER, RIGHT, Terminal

PICTURE = Path(__file__).parents[3] / "docs" / "table.svg"
SIZE = (108, 36)
CELL_WIDTH, CELL_HEIGHT = 9, 18
INK, PAPER = "d8d8d8", "161616"


def svg(screen):
    def colour(name, default):
        return "#" + (default if name == "default" else name)

    def block(x, y, columns, fill, rows=1.0):
        place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT:g}"'
        return f'<rect {place} width="{columns * CELL_WIDTH}" height="{rows * CELL_HEIGHT:g}" fill="{fill}"/>'

    blocks, words = [block(0, 0, screen.columns, "#" + PAPER, screen.lines)], []
    for y in range(screen.lines):
        row = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for ground, run in groupby(row, lambda each: each[1].bg):
            columns = [x for x, _ in run]
            blocks.append(block(columns[0], y, len(columns), colour(ground, PAPER)))
        for (kind, ink, bold), run in groupby(
            row, lambda each: (_kind(each[1].data), each[1].fg, each[1].bold)
        ):
            columns, cells = zip(*run, strict=True)
            if kind == "half":
                blocks.append(block(columns[0], y + 0.5, len(columns), colour(ink, INK), 0.5))
            elif kind == "text":
                # Each character is placed, so the picture does not depend on the reader's fonts.
                xs = " ".join(str(x * CELL_WIDTH) for x in columns)
                style = f'fill="{colour(ink, INK)}"' + ' font-weight="bold"' * bold
                text = escape("".join(cell.data for cell in cells))
                words.append(f'<text x="{xs}" y="{y * CELL_HEIGHT + 14}" {style}>{text}</text>')
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" font-size="15"',
            """ font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace\"""",
            f' viewBox="0 0 {screen.columns * CELL_WIDTH} {screen.lines * CELL_HEIGHT}">',
            *blocks,
            *words,
            "</svg>\n",
        ]
    )


def _kind(char):
    return {" ": "space", "▄": "half"}.get(char, "text")


def play_a_little(folder, stack):
    def sit(name, start, auto=None):
        launcher = launcher_for(Home(folder / name), name, level="steady", auto=auto)
        return stack.enter_context(closing(Terminal(launcher, start, size=SIZE)))

    ann = sit("Ann", lambda launcher: launcher.host(STANDARD, open_door=True, hints=True))
    address = Address.parse(ann.matches(r"Address: (\S+)")[1])
    guests = [
        sit(name, lambda launcher: launcher.join(address), "steady").sees(
            "Play to 500" if name != "Zoë" else "Hand 1"
        )
        for name in ("Ravi", "Grandpa", "Zoë")
    ]
    ann.sees("Your bid").type("i").sees("Press Enter").type(ENTER)
    for book in range(12):
        ann.sees("choose a card")
        felt = "".join(line[:70] for line in ann.lines[1:18])
        if book > 1 and "Your turn" in ann.text and felt.count("▄" * LARGE.width) > 1:
            break
        ann.type("i").sees("Press Enter").type(ENTER).no_longer_sees("Press Enter")
    for guest, line in zip(
        guests, ("Who dealt this?", "I never bid what I cannot make.", "We'll see!"), strict=True
    ):
        guest.type("/", line, ENTER)
        ann.sees(line)
    return ann.type(RIGHT).sees("Press Enter")


def main():
    os.environ.pop("NO_COLOR", None)
    os.environ["PROMPT_TOOLKIT_COLOR_DEPTH"] = "DEPTH_8_BIT"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        PICTURE.write_text(svg(play_a_little(Path(folder), stack).screen), encoding="utf-8")


if __name__ == "__main__":
    main()
