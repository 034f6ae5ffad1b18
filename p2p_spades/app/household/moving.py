"""Moving a person to another phone: that browser becomes the person, and the old one nobody."""

from dataclasses import replace

from p2p_spades.app.household.household import Household, Placed
from p2p_spades.app.household.member import Member
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import folded
from p2p_spades.store.phones import Phone
from p2p_spades.view import phone_codes

MAX_IDS = 32


def move(household: Household, placed: Placed, new: Member) -> None:
    lender, door, old = household.lender, household.door, household.member_who_is(placed.person)
    if not (lender and door):
        raise Trouble(phone_codes.CLOSED)
    if placed.person not in (each.person for each in lender.placed):
        raise Trouble(f"{placed.name} has left the table.")
    seat, had = lender.seat_of(placed.person), new.place
    if old is not new or not had or had.person != placed.person:
        had_seat = new.seat
        if had and (household.hall or (had_seat and had_seat.is_in_a_game)):
            raise Trouble(f"This phone has {had.name}'s seat already. Use another one for {placed.name}.")
        if new.phone.name and _bare(new.phone.name) != _bare(placed.name):
            raise Trouble(
                f"This phone is {new.phone.name}'s. To make it {placed.name}'s, leave the table, "
                "change its name under Settings, and enter the code again."
            )
        kept = old.phone if old else Phone("", placed.person.hex(), placed.name)
        ids = dict.fromkeys(each.hex() for each in (placed.person, *kept.persons, *new.phone.persons))
        person, *also = list(ids)[:MAX_IDS]  # so that its seats in other games stay its own
        phone = replace(kept, address=door.address, person=person, also=(*also,), shows_the_table=False)
        household.save({**({old.key: Phone(kept.address)} if old else {}), new.key: phone})
        if had_seat:
            had_seat.visit.end()
        if old and old is not new:
            old.news = "Your seat has moved. It is now played on another phone."
    if seat:
        seat.visit.stack.close_all()
    door.withdraw_codes(placed)
    new.go_to_its_seat()


def _bare(name: str) -> str:
    """Ann 2 may well be Ann."""
    return folded(name).rstrip("0123456789 ")
