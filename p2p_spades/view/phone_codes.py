"""A code for phones, as both terminal front ends show it."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_spades.engine.wording import listed
from p2p_spades.table import events as ev

INVITE = "Invite phones or a TV"
MOVING = "Move a player to another phone"  # in a tournament, where they are too many for one menu
MAY_CLOSE = "The game is paused and saved. The computer can be switched off, and resume it later."
CLOSED = "The computer has left the table. Everything is saved. To go on, resume on the computer."


def code_label(name: str | None) -> str:
    return f"Move {name}'s seat to another phone" if name else INVITE


def how_to_get_a_seat_back(name: str, *, is_a_tournament: bool = False) -> str:
    way = (
        f'"{MOVING}". '
        if is_a_tournament
        else f'"{code_label(name)}". If it has no menu, type phones {name}. '
    )
    return (
        f"On the computer, open the menu and choose {way}"
        "Then scan that code with this phone, or type its digits. "
        "A name alone never gets a seat back."
    )


def must_scan(names: Sequence[str]) -> str:
    return (
        f"No phone can reach the seat{'s' if names[1:] else ''} of {listed(names)}. "
        f'Show each the code of their seat: "{code_label(names[0])}" is in the menu.'
    )


def new_address(address: str, cut_off: Sequence[str]) -> str:
    return f"This computer's page is now at http://{address}. {must_scan(cut_off) if cut_off else ''}".strip()


def spaced(digits: str) -> str:
    return f"{digits[:3]} {digits[3:]}"


def instructions(code: ev.PhoneCode) -> list[str]:
    purpose = f"to take over {code.name}'s seat" if code.name else "to sit down"
    return [
        f"Scan this with a phone's camera {purpose}. The phone must be on this computer's Wi-Fi.",
        "Or, in its browser, open",
        f"http://{code.address}",
        f"and type {spaced(code.digits)}",
    ]


@lru_cache(maxsize=4)
def qr_cells(url: str) -> list[list[tuple[bool, str]]]:
    """For each cell of a terminal: whether its ground is black, and what to write there in the other colour.

    The upper module is the ground, so no gap between a terminal's lines can split the picture.
    """
    import segno

    rows = list(segno.make_qr(url).matrix_iter())
    rows.append(rows[-1])  # the count is odd, and the last is margin
    return [
        [(bool(upper), " " if upper == lower else "▄") for upper, lower in zip(*pair, strict=True)]
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
