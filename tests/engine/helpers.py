"""Positions written as players write them. Seat 3 deals unless a test says otherwise, so seat 0 leads."""

from hypothesis import strategies as st

from p2p_spades.bots.open_cards import OpenCards
from p2p_spades.engine import BASIC, OPTIONS, BadRules, Game, Phase, Position, Rules, cards


def house(preset="basic", **settings):
    return Rules.from_settings({"preset": preset, **settings})


def after(game, *moves):
    for move in moves:
        game = game.after(move)
    return game


def playing(plays="", rules=BASIC):
    return after(Game.start(rules, dealer=3), 3, 3, 3, 3, *cards(plays))


def winner_of(book, rules=BASIC):
    (finished,) = playing(book, rules).hand.finished
    return finished.by_seat[finished.winner]


def may_play(held, plays="", rules=BASIC):
    return " ".join(map(str, Position(playing(plays, rules), cards(held)).legal))


def finished(bids, books, rules=BASIC, blind=(), **start):
    """A game whose hand has ended with these bids and books, by seat."""
    assert sum(books) == rules.books
    game = Game.start(rules, dealer=rules.players - 1, **start)
    hand = game.hand._replace(phase=Phase.DONE, bids=tuple(bids), books=tuple(books), blind=frozenset(blind))
    return game._replace(hand=hand)


def sheet(bids, books, rules=BASIC, **start):
    return finished(bids, books, rules, **start).sheet()


def deal(rules, random):
    deck = random.sample(rules.cards, 52)
    return OpenCards.of_deck(rules, deck)


def random_hand(game, random):
    """Each position of one hand of random legal moves, the finished one included."""
    dealt = deal(game.rules, random)
    while True:
        position = dealt.position(game)
        yield position
        if game.hand.phase is Phase.DONE:
            return
        move = random.choice(position.legal)
        if game.rules.nil and 0 in position.legal and random.random() < 0.2:
            move = 0
        game = dealt.make(game, move)


@st.composite
def any_rules(draw, players=(4, 4, 3, 2)):
    """Any accepted combination, in a game of at most three hands: a key that would clash stays as it was."""
    settings = {"hands": draw(st.integers(1, 3)), "nil": draw(st.sampled_from([100, 50, 0]))}
    settings["players"] = draw(st.sampled_from(players))
    for option in draw(st.permutations([each for each in OPTIONS if each.key not in settings])):
        values = range(14) if option.key == "min_team_bid" else option.suggestions
        wider = settings | {option.key: draw(st.sampled_from(values))}
        try:
            Rules.from_settings(wider)
        except BadRules:
            continue
        settings = wider
    return Rules.from_settings(settings)
