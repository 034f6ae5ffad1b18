"""The pieces that reasons share."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card
from p2p_spades.engine.faces import NUMBER_WORDS
from p2p_spades.engine.wording import counted

# How many seats round from the player, and what to say where there are no names.
PLACES = {
    "left": (1, "the player on your left"),
    "partner": (2, "your partner"),
    "opposite": (2, "the player opposite"),
    "right": (-1, "the player on your right"),
    "opponent": (1, "your opponent"),
}


def who(outlook: Outlook, seat: int) -> str:
    across = "{opposite}" if outlook.partner is None else "{partner}"
    others = {2: ["{opponent}"], 3: ["{left}", "{right}"], 4: ["{left}", across, "{right}"]}
    return ["you", *others[outlook.rules.players]][(seat - outlook.seat) % outlook.rules.players]


def we(outlook: Outlook) -> str:
    return "you" if outlook.partner is None else "your team"


def _we_need(outlook: Outlook) -> str:
    return "you need" if outlook.partner is None else "your team needs"


def they(outlook: Outlook, rival: int) -> str:
    return who(outlook, rival) if outlook.partner is None else "the other team"


def number_of(count: int, thing: str) -> str:
    return f"{NUMBER_WORDS[count]} {thing}{'s' * (count != 1)}"


def one_of_suit(outlook: Outlook, card: Card) -> str:
    """As in "diamond"."""
    return outlook.rules.suit_of(card).word.removesuffix("s")


def highest_left(outlook: Outlook, card: Card) -> str:
    return f"nobody else holds a higher {one_of_suit(outlook, card)}"


def higher_still_out(outlook: Outlook, card: Card) -> str:
    return still_out(outlook, counted(outlook.over(card), f"higher {one_of_suit(outlook, card)}"))


def still_out(outlook: Outlook, cards: str) -> str:
    """At a smaller table, an unseen card may be in nobody's hand."""
    return f"the others hold {cards}" if outlook.rules.deals_every_card else f"you have yet to see {cards}"


def despite_a_nil(outlook: Outlook, why: str) -> str:
    """A nil that could take this book is never left out, even where the move does nothing about it."""
    at_stake = (outlook.seat, outlook.hand.book.winner, *outlook.still_to_play)
    nil = next(filter(outlook.nil_stands, at_stake), None)
    return why if nil is None or "nil" in why else f"{why}, though {who(outlook, nil)} bid nil"


def use_for_a_book(outlook: Outlook) -> str | None:
    """Why one more book would be welcome, if it would."""
    need, left = outlook.need(outlook.seat), outlook.books_left
    if outlook.hand.bids_itself:
        return "there are no bids, and every book scores"
    if 0 < need <= left and outlook.counts_for_side(outlook.seat):
        return f"{_we_need(outlook)} {counted(need, 'more book')}"
    for rival in outlook.rivals:
        if 0 <= left - (theirs := outlook.need(rival)) <= 2 and theirs:
            return f"{they(outlook, rival)} needs {theirs} of the last {left} books, and can still be set"
    return None


def no_use_for_a_book(outlook: Outlook) -> str | None:
    """Why one more book would be unwelcome, if it would."""
    need = outlook.need(outlook.seat)
    if not outlook.counts_for_side(outlook.seat):
        return "your nil has failed, so your books do not count toward a bid"
    if not outlook.bags_hurt or need > outlook.sure_spades():
        return None
    if need:
        return f"your spades are sure of the {counted(need, 'book')} still needed, and more would be bags"
    return f"{_we_need(outlook)} no more books, and more would be bags"
