"""Follow the instinct unless the playouts show, beyond their own noise, that another move is better.

Taking the best average outright would chase luck, and make odd plays for no gain. Moves that are too close
to call are tried on more deals, for as long as that is likely to pay. In the first books a trial gains little
and costs the most. The time is saved, unless a nil or the game is at stake.
"""

from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple

import numpy as np

from p2p_spades.bots import steady
from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.bridge import face, place_of
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.trial import Gain, Trial
from p2p_spades.bots.manners import is_frowned_on, price_of_manners
from p2p_spades.bots.outlook import Outlook, luck
from p2p_spades.bots.stakes import game_may_end, worth
from p2p_spades.bots.steady.playing import play
from p2p_spades.engine import Move, Phase, Position

_EFFORT = Effort(read=800, deals=240)
_MOST_BATCHES = 4
_MOST_CARDS = 170_000  # to play out, over all the batches
_WORTH_A_BATCH = 0.1  # the points that knowing a move's true gain must be expected to bring
_BOOKS_BY_INSTINCT = 3
_MOST_PLAYS = 5
_MOST_BIDS = 3
_MOST_TO_SAVE_A_GAME = 7


class Decision(NamedTuple):
    """Where there was a trial, `rival` is the most tempting of the moves that were not chosen."""

    move: Move
    trial: Trial | None = None
    rival: Move | None = None


def decide(position: Position) -> Decision:
    game, outlook = position.game, Outlook(position)
    if game.hand.phase in (Phase.BLIND, Phase.DRAWING) or not expert_can_follow(game):
        return Decision(steady.choose(position))
    replay = Replay(position)
    doubts = shortlist(replay)
    favourite, *others = doubts
    if not others or _instinct_is_enough(outlook):
        return Decision(favourite)
    frowns = {move: price_of_manners(outlook, move) for move in doubts}
    trial, running = Trial(replay, list(doubts), _EFFORT, generator(position)), list(doubts)

    def lead(move: Move, over: Move) -> Gain:
        """What is left of a gain once each move has paid for the doubts about it."""
        gain = trial.gain(worth, move, over)
        price, rivals = (
            _price(gain.error, doubts[each], frowns[each] - frowns[favourite]) for each in (move, over)
        )
        return Gain(gain.mean - price + rivals, gain.error)

    for batches in range(1, _MOST_BATCHES + 1):
        best = running[0]
        for move in running[1:]:
            best = move if lead(move, best).mean > 0 else best
        running = [move for move in running if move == best or _hope(lead(move, best)) > _WORTH_A_BATCH]
        is_spent = batches == _MOST_BATCHES or trial.cards_played_after(running) > _MOST_CARDS
        if len(running) == 1 or is_spent or not trial.go_on(running):
            break
    return Decision(best, trial, next(each for each in doubts if each != best))


def generator(position: Position) -> np.random.Generator:
    return np.random.default_rng(luck(position).getrandbits(128))


def shortlist(replay: Replay) -> dict[Move, float]:
    """The moves worth a trial, each with the log-odds by which it trails the first.

    The first is the instinct's favourite of those that nobody would frown on. The rules of thumb have their
    say too, since they do not fail in the same odd positions.
    """
    position = replay.position
    likings, outlook = instinct(replay), Outlook(position)
    if len(likings) > 1 and 0 in likings and _nil_is_senseless(outlook):
        del likings[0]
    ranked = sorted(likings, key=lambda move: -likings[move])
    favourite = next((move for move in ranked if not is_frowned_on(outlook, move)), ranked[0])
    if position.game.hand.phase is Phase.PLAYING:
        usual = play(outlook)
        equals = [card for card in outlook.playable if outlook.are_equals([card, usual])]
        tried = [*ranked[:_MOST_PLAYS], *(card for card in equals if card in likings)]
    else:
        tried = ranked[: _MOST_TO_SAVE_A_GAME if game_may_end(position.game) else _MOST_BIDS]
        also = [0] * bool(outlook.rules.nil_pass) + [outlook.least_bid_to_play() or favourite]
        tried += [bid for bid in also if bid in likings]
    return {move: max(0, likings[favourite] - likings[move]) for move in (favourite, *tried)}


def instinct(replay: Replay) -> dict[Move, float]:
    """The policy's log-odds for each distinct move."""
    position, (game, tables, *_) = replay.position, replay.now
    policy = trained(game.rules.players)
    if game.hand.phase is Phase.BIDDING:
        chances = policy.bid_chances(tables, place_of(game, position.seat))[:, 0]
        return {bid: log(chances[bid]) for bid in position.legal if isinstance(bid, int)}
    options = tables.options()
    cards = {face(game, card, position.discards): card for card in position.cards}
    likings = zip(options.suit, options.rank, policy.play_likings(tables, options), strict=True)
    return {cards[suit, rank]: float(liking) for suit, rank, liking in likings}


def _instinct_is_enough(outlook: Outlook) -> bool:
    early = outlook.hand.phase is Phase.PLAYING and len(outlook.hand.finished) < _BOOKS_BY_INSTINCT
    return early and not (game_may_end(outlook.game) or outlook.any_nil_stands())


def _nil_is_senseless(outlook: Outlook) -> bool:
    """A second nil leaves the first uncovered, which a partner forgives only with the game at stake."""
    uncovered = outlook.bid_nil(outlook.partner) and not game_may_end(outlook.game)
    return outlook.rules.nil > 0 and (uncovered or outlook.sure_spades() > outlook.rules.nil_pass)


def _price(error: float, doubt: float, frown: float) -> float:
    """The less the instinct likes a move, the more evidence it needs. The instinct also breaks ties."""
    if frown > 0:
        return frown + 2 * error
    return error * min(2.5, 0.15 * doubt) + 0.02 * min(doubt, 10)


def _hope(lead: Gain) -> float:
    """What a move that trails would bring on average, if its true lead could be known."""
    if not lead.error:
        return 0
    errors = abs(lead.mean) / lead.error
    return lead.error * (exp(-(errors**2) / 2) / sqrt(2 * pi) - errors * erfc(errors / sqrt(2)) / 2)
