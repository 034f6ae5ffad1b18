"""The standard streams outside a game: making them safe to print to, and asking a question."""

import codecs
import io
import os
import sys
from collections.abc import Sequence

from p2p_spades.protocol.text import SUIT_LETTERS


def prepare_streams() -> None:
    """A console that lacks the suit symbols gets letters, and no character can make printing fail."""
    codecs.register_error("p2p-spades", _stand_in)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115 - for good
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe or a file in a code page, which has few letters and no suits.
            is_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="p2p-spades")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(SUIT_LETTERS).encode("ascii", "replace").decode(), error.end


def remark(text: str) -> None:
    """For the person, and kept out of output that a program may be reading."""
    print(text, file=sys.stderr, flush=True)


def ask(question: str) -> str | None:
    """None at the end of input."""
    from p2p_spades.ui.streams import on_a_terminal, read_line

    if on_a_terminal():
        try:
            return input(f"{question}> ").strip()
        except EOFError:
            print()
            return None
        except UnicodeError:
            return ask(question)
    print(f"{question}>", flush=True)
    line = read_line()
    return line and line.strip()


def pick(heading: str, options: Sequence[str], numbers: Sequence[int] | None = None) -> int | None:
    """The index of the option chosen, or None at the end of input."""
    labels = [str(number) for number in numbers or range(1, len(options) + 1)]
    print(heading, *(f"  {label}  {each}" for label, each in zip(labels, options, strict=True)), sep="\n")
    while (answer := ask("Type its number")) is not None:
        if answer in labels:
            return labels.index(answer)
        print(f"The choices are {', '.join(labels)}.")
    return None
