"""Follow the instinct unless the playouts show, beyond their own noise, that another move is better.

Taking the best average outright would chase luck, and make odd plays for no gain. In the first books so
little is known, and so much is still to happen, that a trial is nearly all noise. The time is saved,
unless a nil or the game is at stake.
"""

from math import log
from typing import NamedTuple

import numpy as np

from p2p_spades.bots import steady
from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.bridge import dealt, face, make, place_of
from p2p_spades.bots.expert.deals import known_cards, unseen_cards
from p2p_spades.bots.expert.policy import Policy, trained
from p2p_spades.bots.expert.trial import Gain, Trial
from p2p_spades.bots.history import moves_so_far
from p2p_spades.bots.manners import is_frowned_on
from p2p_spades.bots.outlook import Outlook, luck
from p2p_spades.bots.stakes import game_may_end, worth
from p2p_spades.bots.steady.playing import play
from p2p_spades.engine import Move, Phase, Position

_ON_A_BID = Effort(deals=350, replayed_cards=14_000)
_ON_A_CLOSE_PLAY = Effort(deals=200, replayed_cards=45_000)
_ON_A_CLEAR_PLAY = Effort(deals=70, replayed_cards=10_000)
_CLEAR = 3.0  # log-odds
_BOOKS_BY_INSTINCT = 3
_PRICE_OF_A_FROWN = 2.0  # about so many points
_MOST_PLAYS = 4
_MOST_BIDS = 3
_MOST_TO_SAVE_A_GAME = 7


class Decision(NamedTuple):
    """Where there was a trial, `rival` is the most tempting of the moves that were not chosen."""

    move: Move
    trial: Trial | None = None
    rival: Move | None = None


def decide(position: Position) -> Decision:
    game, outlook = position.game, Outlook(position)
    if game.hand.phase is Phase.BLIND or not expert_can_follow(game):
        return Decision(steady.choose(position))
    doubts = shortlist(position)
    favourite, *others = doubts
    if not others or _instinct_is_enough(outlook):
        return Decision(favourite)
    if game.hand.phase is Phase.BIDDING:
        effort = _ON_A_BID
    else:
        effort = _ON_A_CLEAR_PLAY if doubts[others[0]] > _CLEAR else _ON_A_CLOSE_PLAY
    trial = Trial(trained(), position, list(doubts), effort, generator(position))
    gains = trial.gains(worth, over=favourite)
    polite = [move for move in doubts if not is_frowned_on(outlook, move)] or list(doubts)
    move = max(polite, key=lambda each: _sure_gain(gains[each], doubts[each]))
    if len(polite) < len(doubts):
        gains = trial.gains(worth, over=move)
        excused = [each for each in doubts if each not in polite and _excuses_bad_manners(gains[each])]
        move = max(excused, key=lambda each: gains[each].mean, default=move)
    return Decision(move, trial, next(each for each in doubts if each != move))


def generator(position: Position) -> np.random.Generator:
    return np.random.default_rng(luck(position).getrandbits(128))


def shortlist(position: Position) -> dict[Move, float]:
    """The moves worth a trial, each with the log-odds by which it trails the first.

    The first is the instinct's favourite of those that nobody would frown on. The rules of thumb have their
    say too, since they do not fail in the same odd positions.
    """
    likings, outlook = instinct(trained(), position), Outlook(position)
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


def instinct(policy: Policy, position: Position) -> dict[Move, float]:
    """The policy's log-odds for each distinct move."""
    game, held = position.game, known_cards(position)
    held[place_of(game, position.seat + 1)] |= unseen_cards(position)  # it never asks who has which
    tables = dealt(game, held[..., None])
    for earlier, move in moves_so_far(game):
        make(tables, earlier, [move])
    if game.hand.phase is Phase.BIDDING:
        chances = policy.bid_chances(tables, place_of(game, position.seat))[:, 0]
        return {bid: log(chances[bid]) for bid in position.legal if isinstance(bid, int)}
    options = tables.options()
    cards = {face(game, card): card for card in position.cards}
    likings = zip(options.suit, options.rank, policy.play_likings(tables, options), strict=True)
    return {cards[suit, rank]: float(liking) for suit, rank, liking in likings}


def _instinct_is_enough(outlook: Outlook) -> bool:
    early = outlook.hand.phase is Phase.PLAYING and len(outlook.hand.finished) < _BOOKS_BY_INSTINCT
    return early and not (game_may_end(outlook.game) or outlook.any_nil_stands())


def _excuses_bad_manners(gain: Gain) -> bool:
    return gain.mean - 2 * gain.error > _PRICE_OF_A_FROWN


def _nil_is_senseless(outlook: Outlook) -> bool:
    """A second nil leaves the first uncovered, which a partner forgives only with the game at stake."""
    uncovered = outlook.bid_nil(outlook.partner) and not game_may_end(outlook.game)
    return outlook.rules.nil > 0 and (uncovered or outlook.sure_spades() > outlook.rules.nil_pass)


def _sure_gain(gain: Gain, doubt: float) -> float:
    """The less the instinct likes a move, the more evidence it needs. The instinct also breaks ties."""
    return gain.mean - gain.error * min(3, 0.3 + 0.13 * doubt) - 0.02 * min(doubt, 10)
