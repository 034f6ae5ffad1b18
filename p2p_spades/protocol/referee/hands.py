"""The deal, the bids and the plays: the engine says what must be true, and the deck how to prove it."""

from dataclasses import replace

from p2p_spades import deck
from p2p_spades.engine import Blind, Call, Card, Game, Gift, Holding, IllegalMove, Move, Phase
from p2p_spades.engine.legality import misdeal_grounds
from p2p_spades.protocol.events import (
    BidMade,
    BlindAnswered,
    BlindProposed,
    BookTaken,
    CardPlayed,
    CardsPassed,
    GameEvent,
    HandScored,
    Step,
    ThrownIn,
)
from p2p_spades.protocol.motions import to_stop
from p2p_spades.protocol.payloads import (
    Bid,
    BlindAnswer,
    Contribution,
    Give,
    Lack,
    Misdeal,
    Play,
    Propose,
    Stop,
)
from p2p_spades.protocol.rulings import Foul, RequiredProof, Ruling
from p2p_spades.protocol.state import Dealing, Due, State


def open_deal(state: State, game: Game, entry_hash: bytes) -> State:
    deal = deck.Deal(tuple(card.number for card in game.rules.cards), game.hand.dealer, game.rules.players)
    return replace(state, game=game, dealing=Dealing(entry_hash, deal))


def numbers_in(holding: Holding) -> frozenset[int]:
    return frozenset(card.number for card in holding.cards)


def contribution(state: State, due: Due, payload: Contribution) -> Ruling:
    _, dealing = state.in_play()
    take_in, offence = {
        Step.KEY: (dealing.deal.with_key, "locked the deck with a key that is not their own"),
        Step.SHUFFLE: (dealing.deal.with_shuffle, "tampered with the deck while shuffling it"),
        Step.CUT: (dealing.deal.with_shuffle, "tampered with the deck while cutting it"),
        Step.PARTS: (dealing.deal.with_parts, "shared out parts that do not make up their key"),
        Step.SHARES: (dealing.deal.with_shares, "unlocked the others' cards wrongly"),
    }[due.step]
    deal, proof = take_in(state.context(due.seat), payload.data)
    dealing = replace(dealing, deal=deal, authors=(*dealing.authors, state.players[due.seat]))
    return Ruling(replace(state, dealing=dealing), claims=(RequiredProof(proof, offence),))


def blind_answer(state: State, seat: int, payload: BlindAnswer | Propose, entry_hash: bytes) -> Ruling:
    before = state.in_play()[0]
    if isinstance(payload, Propose):
        _requirement(before, payload.bid, f"proposed a blind bid of {payload.bid}")
        game = before.after(payload.bid)
        return Ruling(replace(state, game=game), (BlindProposed(seat, payload.bid, game),))
    answer = Blind.BLIND if payload.blind else Blind.LOOK
    _requirement(before, answer, "bid blind nil")
    game = before.after(answer)
    made = [
        BidMade(each, game.hand.bids[each] or 0, game) for each in sorted(game.hand.blind - before.hand.blind)
    ]
    return _going_on(state, game, [BlindAnswered(seat, answer, game), *made], (), entry_hash)


def bid(state: State, seat: int, payload: Bid, entry_hash: bytes) -> Ruling:
    claims = _claims_about_hand(state, seat, payload.bid, payload.holding, f"bid {payload.bid}")
    game = state.in_play()[0].after(payload.bid)
    return _going_on(state, game, [BidMade(seat, payload.bid, game)], claims, entry_hash)


def misdeal(state: State, seat: int, payload: Misdeal, entry_hash: bytes) -> Ruling:
    game, did = state.in_play()[0], "called a misdeal"
    _requirement(game, Call.MISDEAL, did)
    if (holding := misdeal_grounds(game.rules).get(payload.reason)) is None:
        raise Foul(f"{did} for a reason that the rules do not give")
    claim = _proof_of(holding, state, seat, payload.holding, did)
    return _going_on(state, game.after(Call.MISDEAL), [], (claim,), entry_hash)


def lack(state: State, seat: int, payload: Lack) -> Ruling:
    claims = _claims_about_hand(state, seat, Call.LACK, payload.holding, "left the first lead to another")
    return Ruling(replace(state, game=state.in_play()[0].after(Call.LACK)), claims=claims)


def give(state: State, due: Due, payload: Give) -> Ruling:
    """Whoever is passed cards shuffles next, or a played position would tell that its card was passed."""
    (game, dealing), seat = state.in_play(), due.seat
    count = game.hand.passing if due.step is Step.GIVE else 0
    deal, proof = dealing.deal.with_gift(state.context(seat), count, payload.data)
    claims = (RequiredProof(proof, "tampered with the cards while passing them"),)
    if not count:
        return Ruling(replace(state, dealing=replace(dealing, deal=deal, to_mix=None)), claims=claims)
    game, partner = game.after(Gift()), game.rules.partner_of(seat)
    dealing = replace(dealing, deal=deal, to_mix=partner if partner in game.hand.exchanged else None)
    return Ruling(replace(state, game=game, dealing=dealing), (CardsPassed(seat, count, game),), claims)


def play(state: State, seat: int, payload: Play, entry_hash: bytes) -> Ruling:
    game, dealing = state.in_play()
    card = Card.from_number(payload.card)
    did = f"played the {card.words}"
    about_hand = _claims_about_hand(state, seat, card, payload.holding, did)
    deal, opened = dealing.deal.with_opening(
        state.context(seat), payload.position, card.number, payload.opening
    )
    claims = (RequiredProof(opened, f"{did} without holding it"), *about_hand)

    game = game.after(card)
    events: list[GameEvent] = [CardPlayed(seat, card, game)]
    if not game.hand.book.cards:
        events.append(BookTaken(game.hand.finished[-1], game))
    return _going_on(replace(state, dealing=replace(dealing, deal=deal)), game, events, claims, entry_hash)


def _going_on(
    state: State, game: Game, events: list[GameEvent], claims: tuple[RequiredProof, ...], entry_hash: bytes
) -> Ruling:
    """The entry that ends a hand also ends the game, or opens the next deal."""
    if game.hand.phase is not Phase.DONE:
        return Ruling(replace(state, game=game), tuple(events), claims)
    sheet = game.sheet()
    ended = ThrownIn(game) if game.hand.thrown_in else HandScored(sheet, game)
    if sheet.outcome:
        state = replace(state, game=game, outcome=sheet.outcome)
    else:
        state = open_deal(state, game.next_hand(), entry_hash)
    return Ruling(state, (*events, ended), claims)


def stop(state: State, payload: Stop) -> Ruling:
    game, _ = state.in_play()
    at_time = payload.at_time is True and bool(game.rules.minutes)
    if not to_stop(state.charter_hash, game.number, at_time=at_time).is_carried(
        state.players, payload.consents
    ):
        raise Foul("stopped the game without everybody's consent")
    if at_time and not state.is_between_hands:
        raise Foul("called time in the middle of a hand")
    if not (outcome := game.timed_out() if at_time else game.stopped()):
        raise Foul("called time on a level score, where the rules say to play on")
    return Ruling(replace(state, outcome=outcome))


def _requirement(game: Game, move: Move, did: str) -> Holding | None:
    try:
        return game.requirement(move)
    except IllegalMove as error:
        raise Foul(f"{did}, which the rules do not allow there") from error


def _claims_about_hand(
    state: State, seat: int, move: Move, proof: bytes | None, did: str
) -> tuple[RequiredProof, ...]:
    if holding := _requirement(state.in_play()[0], move, did):
        return (_proof_of(holding, state, seat, proof, did),)
    if proof is not None:
        raise Foul(f"{did} with a proof that nothing asked for")
    return ()


def _proof_of(holding: Holding, state: State, seat: int, proof: bytes | None, did: str) -> RequiredProof:
    offence = f"{did}, which is allowed only with {holding.words} in hand, and could not prove that"
    if proof is None:
        raise Foul(offence)
    deal = state.in_play()[1].deal
    return RequiredProof(
        deal.holding_claim(state.context(seat), numbers_in(holding), holding.count, proof), offence
    )
