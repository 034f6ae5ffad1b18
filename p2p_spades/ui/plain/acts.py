"""What each command does. `rest` is whatever was typed after its word."""

from functools import partial

from p2p_spades.app.help import open_how_to_play
from p2p_spades.app.saved_rules import save_rules
from p2p_spades.engine import Suit
from p2p_spades.engine.refusals import quote
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import check_address
from p2p_spades.table import choices as ch
from p2p_spades.ui.plain import descriptions
from p2p_spades.ui.plain.arguments import matching, one_of, seat_named, switch, watcher_named
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.view import evening, game_text

# Looking


def table(context: Conversation, _: str) -> None:
    context.show(*descriptions.table(context.sitting(), context.game(), context.settings))


def bids(context: Conversation, _: str) -> None:
    context.show(game_text.bids_or_books(context.game(), context.view.names))


def book(context: Conversation, _: str) -> None:
    context.show(*descriptions.book(context.game(), context.view.names) or ["No card is on the table."])


def hand(context: Conversation, rest: str) -> None:
    sitting, suits = context.sitting(), {suit.word: suit for suit in Suit}
    if rest:
        context.show(*descriptions.suit(sitting, suits[one_of(rest, list(suits), "suit")]))
    else:
        context.show(*descriptions.hand(sitting, context.settings))


def last(context: Conversation, _: str) -> None:
    sitting = context.sitting()
    if (book := sitting.last_book) is None:
        raise Trouble("No book has been taken yet.")
    context.show(f"Last book: {game_text.taken_book(book, sitting.names)}")


def score(context: Conversation, _: str) -> None:
    sitting = context.sitting()
    sheets = [line for scored in sitting.scored for line in descriptions.sheet(scored, sitting.names)]
    context.show(*sheets, *descriptions.score(sitting, context.game()))


def rules(context: Conversation, _: str) -> None:
    context.show(*descriptions.rules(context.view.lobby or context.sitting().seated))


def seats(context: Conversation, _: str) -> None:
    context.at_a_table()
    context.show(*descriptions.seats(context.view))
    if lobby := context.view.lobby:
        context.show(*evening.lobby_lines(lobby))


def phones(context: Conversation, rest: str) -> None:
    if not context.view.may(ch.ShowCode()):
        raise NotNow("Phones can join once you are at a table on the network.")
    name = one_of(rest, [*context.view.lent_to, "off"], "phone's seat") if rest else None
    context.view.choose(ch.HideCode() if name == "off" else ch.ShowCode(name))
    if name == "off":
        context.show("The code no longer works.")


# Answering


def _who_knocks(context: Conversation, rest: str) -> str:
    if not (knocking := context.view.knocking):
        raise NotNow("Nobody is at the door.")
    return one_of(rest or knocking[0], knocking, "person")


def admit(context: Conversation, rest: str) -> None:
    context.view.choose(ch.Admit(_who_knocks(context, rest)))


def refuse(context: Conversation, rest: str) -> None:
    """A knock, or failing that a watcher who asks for a seat."""
    asking = [each.name for each in context.view.offers.choices if isinstance(each, ch.RefuseSeat)]
    if asking and (matching(rest, asking) or not context.view.knocks):
        context.view.choose(ch.RefuseSeat(one_of(rest or asking[0], asking, "person")))
    else:
        context.view.choose(ch.TurnAway(_who_knocks(context, rest)))


def wait(context: Conversation, rest: str) -> None:
    context.at_a_table()
    context.view.choose(ch.WaitInLine(switch(rest)))


def watch(context: Conversation, _: str) -> None:
    if not context.view.may(ch.Watch()):
        raise NotNow("That is for a table whose game has begun without you.")
    context.view.choose(ch.Watch())


def ask(context: Conversation, rest: str) -> None:
    context.view.choose(ch.AskForSeat(seat_named(context, rest)))


def save(context: Conversation, rest: str) -> None:
    saved = partial(context.show, f"Saved. Give --rules {quote(rest)} to play by them again.")
    table = context.view.lobby or context.sitting().seated
    save_rules(context.visit.stack, context.preferences.home, rest, table.rules, saved)


# During and after the game


def address(context: Conversation, rest: str) -> None:
    try:
        context.view.choose(ch.TryAddress(check_address(rest)))
    except ValueError as error:
        raise Trouble(f"{error} Type it as in: address 192.168.1.31") from None


def say(context: Conversation, rest: str) -> None:
    context.at_a_table()
    context.view.say(rest)


def hint(context: Conversation, _: str) -> None:
    if context.view.turn is None:
        raise NotNow("A hint is for your own turn.")
    context.hint_due = True
    context.view.choose(ch.Hint())


def undo(context: Conversation, _: str) -> None:
    context.game()
    context.view.choose(ch.AskTakeBack())


def claim(context: Conversation, _: str) -> None:
    if context.view.turn is None:
        raise NotNow("A claim is for your own lead.")
    context.view.choose(ch.ClaimRest())


def auto(context: Conversation, rest: str) -> None:
    context.sitting()
    context.view.choose(ch.Autoplay(switch(rest)))


def stop(context: Conversation, rest: str) -> None:
    context.game()
    context.view.choose(ch.OfferStop(switch(rest)))


def pause(context: Conversation, _: str) -> None:
    context.sitting()
    context.view.choose(ch.PauseGame())


def nudge(context: Conversation, _: str) -> None:
    context.view.choose(ch.Nudge())


def anyway(context: Conversation, _: str) -> None:
    context.view.choose(ch.GoOnWithout())


def vote(context: Conversation, rest: str) -> None:
    context.sitting()
    seat, _, to = rest.partition(" for ")
    context.view.choose(ch.VoteReseat(seat_named(context, seat), watcher_named(context, to) if to else None))


def veto(context: Conversation, rest: str) -> None:
    context.sitting()
    context.view.choose(ch.KeepWaiting(seat_named(context, rest)))


def give(context: Conversation, rest: str) -> None:
    own = context.sitting().seat
    seat, _, to = f" {rest}".rpartition(" to ")
    context.view.choose(
        ch.HandOver(seat_named(context, seat.strip() or str(own)), watcher_named(context, to.strip()))
    )


def allow(context: Conversation, rest: str) -> None:
    context.sitting()
    context.view.choose(ch.AllowSeat(one_of(rest or "yes", ("yes", "no"), "answer") == "yes"))


def carry_on(context: Conversation, _: str, *, forfeit: bool = False) -> None:
    choice = ch.CarryOn(forfeit)
    if context.view.may(choice) and not context.console.scripted:
        context.visit.choosing(choice)()
    else:
        context.view.choose(choice)


def rematch(context: Conversation, _: str) -> None:
    if not context.view.ending:
        raise NotNow("A rematch comes after the game. To end this one early, type stop.")
    context.view.choose(ch.Rematch())


def review(context: Conversation, _: str) -> None:
    sitting = context.sitting()
    if not (sitting.ending or sitting.scored):
        raise NotNow("A review comes after a hand, or after the game.")
    if not sitting.scored:
        raise Trouble("No hand was finished, so there is nothing to review.")
    context.pages.open_review(sitting)


def menu(context: Conversation, _: str) -> None:
    context.at_a_table()
    context.pages.open_menu()


def how(context: Conversation, _: str) -> None:
    open_how_to_play(context.visit.stack, context.preferences, context.view.rules)


def leave(context: Conversation, _: str) -> None:
    view = context.view
    is_playing = view.sitting is not None and view.seat is not None
    if (is_playing or view.lent_to) and not context.console.scripted:
        context.pages.ask_to_leave()
    else:
        context.visit.end()
