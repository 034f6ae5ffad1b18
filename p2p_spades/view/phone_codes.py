"""A code for phones, as both terminal front ends show it."""

from functools import lru_cache

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view.questions import Offer
from p2p_spades.view.view import View

INVITE = "Invite phones or a TV"


def code_label(name: str | None) -> str:
    return f"Move {name}'s seat to another phone" if name else INVITE


def code_offers(view: View) -> list[Offer]:
    return [
        Offer(code_label(each.name), each) for each in view.offers.choices if isinstance(each, ch.ShowCode)
    ]


def instructions(code: ev.PhoneCode) -> list[str]:
    purpose = f"to take over {code.name}'s seat" if code.name else "to sit down"
    return [
        f"Scan this with a phone's camera {purpose}. The phone must be on this computer's Wi-Fi.",
        "Or, in its browser, open",
        f"http://{code.address}",
        f"and type {code.digits[:3]} {code.digits[3:]}",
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
