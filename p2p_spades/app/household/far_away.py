"""Inviting somebody who is not in the house, and who reaches this computer through a tunnel."""

from collections.abc import Sequence
from contextlib import ExitStack

from p2p_spades.app.household.session import LendingSession
from p2p_spades.app.stack import Page
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Bullets, Button, Heading, Paragraph, Widget
from p2p_spades.net import Address
from p2p_spades.net.scope import Scope

TITLE = "Invite somebody far away"

_RECIPE = (
    "Install Tailscale, or another private tunnel, on this computer and on their phone or computer.",
    "Sign both in to one account, or share this computer with theirs.",
    "Open this page again. It will have the address to send them.",
)


def far_away(visit: Visit) -> list[Button]:
    """The way to that page. Its code works for as long as the page is open."""
    session, stack = visit.session, visit.stack
    if not (isinstance(session, LendingSession) and session.is_at_a_table):
        return []

    async def invite(host: str) -> None:
        door, showing = (await session.lending()).door, ExitStack()
        code = showing.enter_context(door.inviting(stack, host))

        def body() -> list[Widget]:
            return [
                Paragraph("Keep this page open until they have come in.", "quiet"),
                Heading("With a browser"),
                *code(),
                *_by_computer(host, visit.view.addresses),
            ]

        stack.open(Page(TITLE, body, closed=showing.close))

    def begin() -> None:
        if tunnel := Scope(session.launcher.bind).tunnel:
            stack.spawn(invite(tunnel.host))
        else:
            missing = Paragraph("They need a tunnel to this computer, and the game finds none.")
            stack.open(Page(TITLE, lambda: [missing, Bullets(_RECIPE)]))

    return [Button(TITLE, begin, "address")]


def _by_computer(host: str, addresses: Sequence[str]) -> list[Widget]:
    through_it = [each for each in addresses if Address.parse(each).host == host]
    commands = [Paragraph(f"p2p-spades join {each}", "main") for each in through_it]
    return [Heading("With the game on their own computer"), *commands] if commands else []
