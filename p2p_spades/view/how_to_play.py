"""How to play, for a newcomer, under whichever rules are in force."""

from collections.abc import Iterator

from p2p_spades.engine import Rules
from p2p_spades.engine.wording import describe

_DEALS = {
    2: "Two people play. They draw in turn until each holds 13 cards. Each then bids",
    3: "Three people play. Everyone gets 17 cards, and bids",
    4: "Four people play. Everyone gets 13 cards, and bids",
}
_BOOKS = "how many books they expect to take. A book is one card from each player."
_SIDES = {
    True: "Your partner sits opposite, and your team needs as many books as its two bids add up to.",
    False: "Everyone plays alone, and needs as many books as they bid.",
}
_FIRST_LEADS = {"left": "The player on the dealer's left", "lowest_club": "Whoever holds the lowest club"}
_SPADE_LEADS = {
    "never": "Here that changes nothing: you may lead a spade only when you hold nothing else.",
    "broken": "Until then, you may lead a spade only when you hold nothing else.",
    "after_first": "Here there is no need: spades may be led from the second book on.",
    "always": "Here there is no need: spades may be led at any time.",
}


def how_to_play(rules: Rules) -> list[tuple[str, list[str]]]:
    """Each is a heading and its lines. A tab ends a term."""
    return [
        ("The idea", [f"{_DEALS[rules.players]} {_BOOKS} {_SIDES[rules.has_partners]}"]),
        ("Playing a book", [*map("\t".join, _a_book(rules))]),
        ("Words that you will hear", [*map("\t".join, _words(rules))]),
        ("The rules in force", describe(rules)),
    ]


def _a_book(rules: Rules) -> Iterator[tuple[str, str]]:
    yield (
        "Lead",
        f"{_FIRST_LEADS[rules.first_lead]} leads first. After that, whoever took the last book leads.",
    )
    yield ("Follow", "Play the suit that was led if you can. If you cannot, play another card.")
    yield (
        "Trump",
        "The highest spade takes the book. With no spade, the highest of the led suit. Aces are high.",
    )


def _words(rules: Rules) -> Iterator[tuple[str, str]]:
    yield ("Set", "Short of your bid. Your side then scores nothing for its books, and usually loses points.")
    yield ("Breaking", f"Playing the first spade of a hand breaks spades. {_SPADE_LEADS[rules.spade_lead]}")
    nil = f"It wins {rules.nil}, or loses that if you take one." if rules.nil else "These rules have no nil."
    yield ("Nil", f"A bid of 0 that promises to take no book at all. {nil}")
    bags = (
        f"Every {rules.bag_limit} cost {rules.bag_penalty}, so duck once your bid is safe."
        if rules.bag_limit
        else "They count against you only in a tie."
        if rules.counts_bags
        else "These rules do not count them against you."
    )
    yield ("Bags", f"Books over your bid. {bags}")
