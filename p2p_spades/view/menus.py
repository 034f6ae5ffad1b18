"""The table's offers as lines of a menu. A label here puts a choice in every front end's menu."""

from p2p_spades.bots import LEVELS
from p2p_spades.table import choices as ch
from p2p_spades.view import sentences, words
from p2p_spades.view.questions import COUNT_IT, DEAL_AGAIN, Offer
from p2p_spades.view.sitting import edge_of
from p2p_spades.view.view import View

_PLACES = ("at the bottom", "on the left", "at the top", "on the right")


def menu(view: View) -> list[Offer]:
    """All that can be asked now, whether or not its question was left for later. A host has more, below."""
    offered = [
        choice for choice in view.offers.choices if isinstance(choice, ch.WaitInLine) or not view.ending
    ]
    return [Offer(label, choice) for choice in offered if (label := _label(view, choice))]


def _label(view: View, choice: ch.Choice) -> str | None:
    people, names = view.people, view.names
    if not names:
        return None
    match choice:
        case ch.Watch():
            return "Watch"
        case ch.WaitInLine(on):
            return "Wait in line for the next game" if on else "Leave the line, and only watch"
        case ch.BeHost():
            return "Be the host"
        case ch.PauseGame():
            return "Pause until later"
        case ch.RefuseSeat(name):
            return f"Say no to {name}, who asks for a seat"
        case ch.AskForSeat(seat):
            return f"Ask for {names[seat]}'s seat"
        case ch.Autoplay(on) if view.seat is not None and on != (view.seat in people.autoplay):
            return "Let a bot play for me" if on else "Play for myself again"
        case ch.OfferStop(on) if on != (view.seat in people.stop_offers):
            return "End the game now, if all agree" if on else "Take back my offer to end the game"
        case ch.AskTakeBack():
            return "Take back my last bid or card"
        case ch.AnswerTakeBack(yes) if people.take_back:
            return f"{'Agree to' if yes else 'Refuse'} {names[people.take_back.seat]}'s take-back"
        case ch.ClaimRest() if view.may(choice):
            return "Claim the rest"
        case ch.GoOnWithout() if people.unheard.names:
            return f"Go on without {words.listed(people.unheard.names)}"
        case ch.CarryOn(False) if people.invited:
            return f"Go to {people.invited.name}'s new table"
        case ch.CarryOn(forfeit) if people.no_quorum:
            return f"{(COUNT_IT if forfeit else DEAL_AGAIN).label}, at a new table"
        case ch.AllowSeat(yes):
            return f"{'Allow' if yes else 'Say no to'} the change of seats that could show my hand"
        case ch.Nudge() if people.stalled:
            return f"Nudge {names[people.stalled.seat]}"
        case ch.VoteReseat(seat, to):
            return f"Vote {sentences.motion(names, view.seat, seat, to)}"
        case ch.KeepWaiting(seat):
            return f"Keep waiting for {names[seat]}"
        case ch.HandOver(seat, to):
            whose = "my" if seat == view.seat else f"{names[seat]}'s"
            return f"Hand {whose} seat to {to}"
    return None


def seat_words(view: View, seat: int) -> str:
    assert view.rules, "only at a table"
    return view.names[seat] or f"the empty seat {_PLACES[edge_of(view.rules, seat, view.seat or 0)]}"


def partner_offers(view: View) -> dict[int, Offer]:
    """For the host, by the seat of whoever would become their partner."""
    lobby = view.lobby
    if lobby is None or lobby.seat is None or (partner := lobby.rules.partner_of(lobby.seat)) is None:
        return {}
    return {
        seat: Offer(f"Make {view.names[seat]} my partner", _swap(seat, partner))
        for seat in lobby.rules.seats
        if seat != lobby.seat and lobby.occupants[seat] and view.may(_swap(seat, partner))
    }


def seat_offers(view: View, seat: int) -> list[Offer]:
    """What the host can do with one seat."""
    if seat >= len(view.names):  # the table has shrunk under its page
        return []
    partner = partner_offers(view).get(seat)
    swaps = [
        Offer(f"Swap with {'me' if other == view.seat else seat_words(view, other)}", _swap(seat, other))
        for other in range(len(view.names))
    ]
    offers = [
        *([partner] if partner else []),
        Offer("Seat a bot here", ch.AddBot(seat)),
        *(
            Offer(f"Make {view.names[seat]} {level}", ch.SetLevel(seat, level))
            for level in LEVELS
            if view.lobby and level != view.lobby.levels[seat]
        ),
        *(
            Offer(
                f"{'Allow hints' if on else 'No hints'} for {view.names[seat]}",
                ch.AllowHints(view.names[seat], on),
            )
            for on in (True, False)
        ),
        *(each for each in swaps if not (partner and each.choice == partner.choice)),
        *(
            Offer(f"Seat {name} here", ch.CallUp(name, seat))
            for name in (view.lobby.line.names if view.lobby else ())
        ),
        Offer("Remove from the table", ch.Remove(seat)),
    ]
    return [offer for offer in offers if view.may(offer.choice)]


def _swap(first: int, second: int) -> ch.Swap:
    return ch.Swap(*sorted((first, second)))
