"""The computer's list of the phones that come back without a scan, and forgetting them."""

from collections.abc import Collection
from functools import partial

from p2p_spades.app.household.household import Household
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Button, Paragraph, Widget


def known_phones(stack: Stack, household: Household) -> list[Button]:
    """The way to that page, where there are any."""

    def ask(label: str, keys: Collection[str]) -> None:
        text = "A forgotten phone loses its settings, and must scan a code again. Seats and games are kept."
        stack.confirm(f"{label}?", text, "Yes, forget", partial(household.save, dict.fromkeys(keys)))

    def whereabouts(key: str) -> str:
        member = household.members.get(key)
        if not member or member.is_quiet:
            return "Not here now"
        return "Here now, at the table" if member.seat else "Here now"

    def body() -> list[Widget]:
        labels = {
            key: f"Forget {phone.name}'s phone" if phone.name else "Forget a TV, or a phone with no name"
            for key, phone in household.phones.items()
        }
        return [
            Paragraph("These can sit down at any table of this computer, with no code.", "quiet"),
            *(
                Button(label, partial(ask, label, [key]), detail=whereabouts(key), id=key[:8])
                for key, label in labels.items()
            ),
            Button(
                "Forget them all", partial(ask, "Forget them all", [*labels, *household.members]), "leave"
            ),
        ]

    return [Button("Known phones", stack.opening("Known phones", body), "phone")] if household.phones else []
