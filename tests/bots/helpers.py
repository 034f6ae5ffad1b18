from p2p_spades.engine import STANDARD, Call, Game, Position, cards
from tests.engine.helpers import after, deal


def at(held, bids=(), plays="", rules=STANDARD, **start):
    """Seat 0 bids and leads first. The position goes through JSON, which refuses one that cannot arise."""
    game = after(Game.start(rules, dealer=rules.players - 1, **start), *bids, *cards(plays))
    return Position.from_json(Position(game, cards(held)).to_json())


def random_positions(game, random):
    """Each position of a hand played at random, with the move made and everybody's cards."""
    dealt = deal(game.rules, random)
    while (position := dealt.position(game)).legal:
        move = random.choice([each for each in position.legal if each is not Call.MISDEAL])
        if game.rules.nil and 0 in position.legal and random.random() < 0.2:
            move = 0
        yield position, move, [set(each) for each in dealt.held]
        game = dealt.make(game, move)
