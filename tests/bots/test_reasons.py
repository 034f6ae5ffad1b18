"""Every clause of every reason is held to the real hands, and not to the bots' outlook."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_spades.bots import advice, choose, reasons
from p2p_spades.engine import Card, Phase, Suit, read_move
from p2p_spades.engine.faces import NUMBER_WORDS
from tests.bots.helpers import at, random_positions
from tests.bots.test_choose import some_start
from tests.bots.test_complaints import ELEVEN_BOOKS, TWO_DIAMONDS
from tests.engine.helpers import any_rules
from tests.sizes import brief_and_long

PARTS = {
    "CARD": r"((?:10|[2-9JQKA])[♣♦♥♠]|[BL]J)",
    "ROW": r"((?:(?:(?:10|[2-9JQKA])[♣♦♥♠]|[BL]J) ?)+)",
    "SUIT": r"(club|diamond|heart|spade)s?",
    "WHO": r"(\{\w+\}|the other team)",
    "NUM": rf"(\d+|{'|'.join(reversed(NUMBER_WORDS))})",
    "WE": r"(?:you need|your team needs)",
}


class Truth:
    def __init__(self, position, move, held):
        self.game, self.rules, self.hand = position.game, position.game.rules, position.game.hand
        self.seat, self.move, self.held, self.legal = position.seat, move, held, position.legal
        self.mine = held[self.seat]
        self.theirs = set().union(*held) - self.mine
        self.unseen = set(self.rules.cards).difference(self.mine, self.hand.plays, position.discards)
        book = self.hand.book
        self.best = book.by_seat.get(book.winner)
        self.led = book.cards and self.rules.suit_of(book.cards[0])
        self.playable = [each for each in self.legal if isinstance(each, Card)]
        self.left = self.rules.books - len(self.hand.finished)
        self.side = [each for each in self.mine if self.rules.suit_of(each) is not Suit.SPADES]
        self.spades = self.of(Suit.SPADES, self.mine)

    def read(self, text):
        if text in NUMBER_WORDS or text.isdigit():
            return int(text) if text.isdigit() else NUMBER_WORDS.index(text)
        if text.startswith(("{", "the")):
            assert (text in ("{opposite}", "{left}", "{right}", "{opponent}")) or self.rules.has_partners
            return self.rules.left_of(
                self.seat, {"{partner}": 2, "{opposite}": 2, "{right}": -1}.get(text, 1)
            )
        if text.islower():
            return Suit[text.upper() + "S"]
        found = [read_move(each) for each in text.split()]
        return found if text.endswith(" ") or len(found) > 1 else found[0]

    def of(self, suit, cards):
        return self.rules.sort(each for each in cards if self.rules.suit_of(each) is suit)

    def above(self, low, cards):
        return [each for each in self.of(self.rules.suit_of(low), cards) if self.rules.beats(each, low)]

    def wins(self, played):
        return self.rules.beats(played, self.best)

    def need(self, seat):
        taken, bid = self.game.tally(self.rules.side_of(seat))
        return max(0, bid - taken)

    def on_nil(self, seat):
        return self.game.is_nil(seat) and not self.hand.books[seat]

    def waits(self, seat):
        return seat not in self.hand.book.by_seat

    def is_last(self):
        return len(self.hand.book.cards) == self.rules.players - 1

    def is_winning(self, seat, shown):
        return (seat, shown) == (self.hand.book.winner, self.best)

    def ranked(self, strength):
        return sum(self.rules.strength(each) == strength for each in self.side)

    def holds(self, shown):
        return set(shown if isinstance(shown, list) else [shown]) <= self.mine

    def sure_spades(self):
        return max(
            [0, *(at - len(self.above(each, self.theirs)) for at, each in enumerate(self.spades[::-1], 1))]
        )

    def bags_cost(self):
        rules = self.rules
        return rules.extra_book * (rules.bag_limit or 1) < rules.bag_penalty * bool(rules.bag_limit)


def all_equal(t):
    ranked = t.rules.sort(t.playable)
    between = set(t.above(ranked[0], {*t.theirs, t.best} - {None})) - set(t.above(ranked[-1], t.rules.cards))
    return len({t.rules.suit_of(each) for each in ranked}) == 1 and not between


CLAUSES = {
    "^(?:Play|Lead) CARD:": lambda t, it: it == t.move,
    "^Duck with CARD:": lambda t, it: it == t.move and not t.wins(it) and any(map(t.wins, t.playable)),
    "^Throw away CARD:": lambda t, it: it == t.move and not t.wins(it) and not t.of(t.led, t.mine),
    "^(?:Cover|Overtake) with CARD:": lambda t, it: it == t.move and t.wins(it),
    "^Trump with CARD:": lambda t, it: it == t.move and it in t.spades and t.led is not Suit.SPADES,
    "^Take the book with CARD:": lambda t, it: it == t.move and t.wins(it) and t.is_last(),
    "^Bid NUM:": lambda t, bid: bid == t.move,
    "^(?:Bid nil|Pass):": lambda t: t.move == 0,
    "it is the only card that you may play": lambda t: t.playable == [t.move],
    "it is the only bid that you may make": lambda t: [it for it in t.legal if type(it) is int] == [t.move],
    "the cards that you may play are all as good as each other": all_equal,
    "WHO bid nil, and is winning with CARD": lambda t, who, it: t.on_nil(who) and t.is_winning(who, it),
    "WHO is already winning with CARD": lambda t, who, it: t.is_winning(who, it),
    "WHO is winning, but this way": lambda t, who: who == t.hand.book.winner,
    "WHO bid nil and has still to play": lambda t, who: t.on_nil(who) and t.waits(who),
    "WHO bid nil, and has no SUIT to be caught with": lambda t, who, suit: (
        t.on_nil(who) and not t.of(suit, t.held[who])
    ),
    "You may then pass NUM cards? to WHO": lambda t, count, who: (
        t.rules.nil_pass == count and not t.game.is_nil(who)
    ),
    "WHO bid nil, and may be caught with a higher SUIT": lambda t, who, suit: (
        t.on_nil(who) and t.of(suit, t.above(t.move, t.unseen))
    ),
    "you have no higher lead": lambda t: all(
        len(t.above(t.move, t.theirs)) <= len(t.above(it, t.theirs)) for it in t.playable
    ),
    "WHO bid nil": lambda t, who: t.on_nil(who),
    "You must also cover WHO, who bid nil": lambda t, who: t.on_nil(who),
    "keep CARD to get under WHO, who bid nil": lambda t, it, who: t.holds(it) and t.on_nil(who),
    "while you keep the safer CARD": lambda t, it: t.holds(it) and t.move in t.above(it, t.mine),
    "it keeps your spades for later": lambda t: t.spades and t.move not in t.spades,
    "so play low": lambda t: t.above(t.move, t.mine),
    "Being set too often loses the game": lambda t: t.rules.sets_lose or t.rules.sets_in_a_row_lose,
    "you bid nil": lambda t: t.on_nil(t.seat),
    "WHO has still to play": lambda t, who: t.waits(who),
    "WHO has no SUIT, and must spend a spade to take it": lambda t, who, suit: not t.of(suit, t.held[who]),
    "you have yet to see NUM higher SUIT": lambda t, count, suit: (
        len(t.of(suit, t.above(t.move, t.unseen))) == count
    ),
    "it draws out spades, of which you have yet to see NUM": lambda t, count: (
        t.move in t.spades and len(t.of(Suit.SPADES, t.unseen)) == count
    ),
    "The other bid is NUM": lambda t, bid: t.hand.bids[1 - t.seat] == bid,
    "WHO has no SUIT, and may be able to trump it": lambda t, who, suit: not t.of(suit, t.held[who]),
    "it is easier to get under than CARD": lambda t, it: it == t.best and t.wins(t.move),
    "(?:leave only|it loses to) CARD(?: to get under)?": lambda t, it: it == t.best and not t.wins(t.move),
    "a high lead is easy to get under": lambda t: (
        2 * len(t.above(t.move, t.theirs)) < len(t.of(t.rules.suit_of(t.move), t.theirs))
    ),
    "a low lead is hard to get under": lambda t: (
        2 * len(t.above(t.move, t.unseen)) > len(t.of(t.rules.suit_of(t.move), t.unseen))
    ),
    "every card that you may play beats CARD": lambda t, it: it == t.best and all(map(t.wins, t.playable)),
    "you cannot beat CARD": lambda t, it: it == t.best and not any(map(t.wins, t.playable)),
    "it beats CARD": lambda t, it: it == t.best and t.wins(t.move),
    "you play last": Truth.is_last,
    "the next lead may be yours": lambda t: t.wins(t.move),
    "nobody else holds a higher SUIT": lambda t, suit: t.of(suit, [t.move]) and not t.above(t.move, t.theirs),
    "the others hold NUM higher SUIT": lambda t, count, suit: (
        len(t.of(suit, t.above(t.move, t.theirs))) == count
    ),
    "nobody else has any SUIT, so it takes a spade to beat it": lambda t, suit: not t.of(suit, t.theirs),
    "only CARD is out above it, and once that is gone your CARD is high": lambda t, top, it: (
        t.holds(it) and t.above(it, t.unseen) == t.above(t.move, t.unseen) == [top]
    ),
    "it draws out spades, of which the others hold NUM": lambda t, count: (
        t.move in t.spades and len(t.of(Suit.SPADES, t.theirs)) == count
    ),
    "WE NUM more books?": lambda t, count: t.need(t.seat) == count <= t.left,
    "WE no more books, and more would be bags": lambda t: not t.need(t.seat) and t.bags_cost(),
    "your spades are sure of the NUM books? still needed, and more would be bags": lambda t, count: (
        t.need(t.seat) == count <= t.sure_spades() and t.bags_cost()
    ),
    "WHO needs NUM of the last NUM books, and can still be set": lambda t, who, count, left: (
        t.need(who) == count <= left == t.left
    ),
    "your nil has failed, so your books do not count toward a bid": lambda t: (
        t.game.is_nil(t.seat) and t.hand.books[t.seat] and t.rules.failed_nil != "help"
    ),
    "there are no bids, and every book scores": lambda t: t.hand.bids_itself,
    "(?:once played )?it cannot take a bag later": Truth.bags_cost,
    "get rid of a card that might take a bag later": Truth.bags_cost,
    "(?:it )?keeps? CARD for later": lambda t, it: t.holds(it) and it != t.move,
    "once you have no SUIT you can trump them": lambda t, suit: t.spades and t.of(suit, t.mine) == (t.move,),
    "once you have none you can trump them": lambda t: t.spades,
    "it gives up (?:the lead cheaply|little)": lambda t: t.above(t.move, t.unseen),
    "no spade above CARD": lambda t, it: t.spades[-1] == it,
    "no book to count on": lambda t: not t.ranked(12) and len(t.spades) < 4 and not t.sure_spades(),
    "That is NUM, with NUM to spare": lambda t, total, spare: total == t.counted == t.move + spare,
    "That leaves NUM to find among your other cards": lambda t, more: t.counted + more == t.move,
    "length in NUM spades for NUM(?: books?)?": lambda t, count, books: len(t.spades) == count >= 3 + books,
    r"a spade to trump with \(|\) for 1(?: book)?": lambda t: len(t.spades) > 1,
    "NUM side aces": lambda t, count: t.ranked(12) == count,
    "NUM guarded side kings": lambda t, count: t.ranked(11) >= count,
    "NUM side cards? below a seven": lambda t, count: sum(map(t.ranked, range(5))) == count,
    "(?:only )?NUM SUIT": lambda t, count, suit: len(t.of(suit, t.mine)) == count,
    r"\bno SUIT": lambda t, suit: not t.of(suit, t.mine),
    "The rules allow no smaller number": lambda t: not set(t.legal) & set(range(1, t.move)),
    "With less, the hand is thrown in": lambda t: (
        t.game.after(t.move).hand.thrown_in is None
        and sum(filter(None, t.hand.bids)) + t.move == t.rules.min_table_bid
    ),
    "The others have bid NUM in all": lambda t, total: sum(filter(None, t.hand.bids)) == total,
    "for NUM(?: books?)?": lambda t, books: 0 < books <= t.counted,
    "ROW": lambda t, shown: t.holds(shown),
}
PATTERNS = {
    re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], clause)): test
    for clause, test in CLAUSES.items()
}


def check(position, move, held):
    reason = rest = reasons.reason_for(position, move)
    truth = Truth(position, move, held)
    truth.counted = sum(map(int, re.findall(r" for (\d+)", reason)))
    if isinstance(move, int) and " for " in reason and "That " not in reason:
        assert truth.counted == move, reason
    if isinstance(move, Card) and not all_equal(truth):
        book = position.game.hand.book
        at_stake = [seat for seat in truth.rules.seats if truth.waits(seat) or seat == book.winner]
        assert "nil" in reason or not any(map(truth.on_nil, at_stake)), reason
    for pattern, test in PATTERNS.items():
        for found in pattern.finditer(rest):
            assert test(truth, *map(truth.read, found.groups())), (found[0], reason, position.to_json())
        rest = pattern.sub("", rest)
    assert not re.sub(r"you have|\b(and|but|so|though|with)\b|[ ,.;]", "", rest), (
        f"unchecked in {reason}: {rest}"
    )


@brief_and_long("examples", 12, 150)
def test_no_reason_says_what_is_false_whatever_the_move(examples):
    @settings(max_examples=examples)
    @given(any_rules(), st.integers())
    def check_a_hand(rules, seed):
        random = Random(seed)
        for position, made, held in random_positions(some_start(rules, random), random):
            for move in {made, choose("steady", position)}:
                if isinstance(move, Card | int) and position.game.hand.phase is not Phase.BLIND:
                    check(position, move, held)

    check_a_hand()


def test_a_reason_names_the_players_as_the_reader_knows_them():
    why = advice("steady", at(TWO_DIAMONDS, (0, 4, 4, 3), "KD 5D 8D")).why
    assert (
        reasons.named(why, ["{Bo}", "Cy", "Di", "Ann"], 3)
        == "Duck with 3♦: {Bo} bid nil, and is winning with K♦."
    )
    assert reasons.nameless(why) == "Duck with 3♦: the player on your left bid nil, and is winning with K♦."


@pytest.mark.parametrize(
    ("bids", "plays", "found"),
    [
        ((4, 4, 0, 4), "TH 3H JH", "your team made its bid 100% of the time, against 0% with 2♥."),
        ((2, 4, 1, 4), "TH 3H JH", "your team took 1.0 fewer bags on average than with Q♥."),
    ],
)
def test_the_expert_says_what_its_trial_found_to_change(bids, plays, found):
    assert advice("expert", at("2H QH", bids, ELEVEN_BOOKS + plays)).why.endswith(f"In trial deals {found}")


@pytest.mark.parametrize(
    ("plays", "move", "why"),
    [
        ("4C", "AC", "Play A♣: nobody else holds a higher club, and your team needs 6 more books."),
        ("KH", "6H", "Play 6♥: you cannot beat K♥, so keep J♥ for later."),
    ],
)
def test_bags_are_no_reason_while_books_are_wanted(plays, move, why):
    position = at("6C TC AC 3D 7D 9D 3H 6H JH 2S 4S 7S 9S", (3, 3, 3, 3), plays)
    assert reasons.reason_for(position, read_move(move)) == why


def test_a_bid_is_explained_by_what_a_player_would_count():
    position = at("AC 7C 4C 2C AD 6D 3D 9H 7H 5C 4S 9S KS")
    assert reasons.reason_for(position, 4) == (
        "Bid 4: you have two side aces for 2 books and K♠ for 1. "
        "That leaves 1 to find among your other cards."
    )
    assert "trial" not in advice("expert", position).why


def test_a_leads_reason_names_the_nil_that_it_may_catch():
    position = at("6C TC AC 3D 7D 9D 3H 8H KH 2S 4S 7S 9S", (3, 0, 3, 3))
    why = reasons.reason_for(position, read_move("8H"))
    assert why == "Lead 8♥: {left} bid nil, and may be caught with a higher heart."
