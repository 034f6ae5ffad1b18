"""Entries that one seat can sign by itself and that no peer may take. Each uses the best proof that it can.

`FORGERIES` gives each one's game, its place there, and the words that the honest players must be told.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from p2p_spades import deck
from p2p_spades.deck import gifts, keys, parts, shares, shuffle
from p2p_spades.deck.cards import Locked, card_point, face_up, write_deck
from p2p_spades.deck.group import BASE, add, multiply, random_scalars, subtract, total
from p2p_spades.engine import Call, Gift, Position, Suit
from p2p_spades.protocol import payloads
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import read_body
from p2p_spades.protocol.events import Step
from p2p_spades.protocol.motions import to_stop, to_take_back
from p2p_spades.protocol.players import bot_for
from tests.cheating.scenes import machine_in, past, plain_game


class Forgery(NamedTuple):
    forge: Callable
    step: Step
    reason: str
    where: Callable
    game: str
    cheat: int

    def scene(self):
        return past(self.game).scene(self.step, self.where, cheat=self.cheat)


FORGERIES: dict[str, Forgery] = {}


def forgery(step, reason, where=lambda state: True, game="plain", cheat=0):
    def register(forge):
        FORGERIES[forge.__name__] = Forgery(forge, step, reason, where, game, cheat)
        return forge

    return register


def is_last_in_round(state):
    return state.due.seat == (state.game.hand.dealer + 3) % 4


def payload_of(entry):
    body = read_body(entry.body)
    return NEWEST.read_payload(body.kind, body.payload)


def held(scene):
    return scene.cheat.secrets.cards(scene.state, scene.seat)


def move(scene, choice):
    """As the real client would write it, if it did not first ask whether the move is legal."""
    return scene.cheat.secrets.move(scene.state, scene.seat, choice)


# The draw


@forgery(Step.REVEAL, "changed their part of the draw", lambda state: state.due.seat == 3)
def a_nonce_chosen_after_seeing_the_others(scene):
    return payloads.Reveal(scene.entropy(32))


# Keys


@forgery(Step.KEY, "a key that is not their own", is_last_in_round)
def a_rogue_key_that_cancels_the_other_three(scene):
    holder = scene.holder
    theirs = total(scene.deal.keys_of(seat).key for seat in range(4) if seat != scene.seat)
    key, box = subtract(multiply(holder.scalar), theirs), deck.box_key(holder.secret)
    proof = keys.statement(scene.context, key, box).prove([holder.scalar], scene.entropy)
    return payloads.HandKey(key + box + proof)


@forgery(Step.KEY, "a key that is not their own", is_last_in_round)
def another_seats_key_and_proof(scene):
    return payload_of(scene.entries[-1])


@forgery(Step.KEY, "a key that is not their own", lambda state: state.game.number == 2)
def a_key_and_proof_from_the_hand_before(scene):
    earlier = plain_game().find(Step.KEY, lambda state: state.due.seat == scene.seat)
    return payload_of(scene.entries[earlier.length])


@forgery(Step.KEY, "a key that is not their own")
def a_key_and_proof_from_another_table(scene):
    return payloads.HandKey(scene.holder.key(scene.deal, replace(scene.context, table=bytes(16))))


# The shuffle


def tampered(scene, change):
    """An honest proof's steps, over a deck that `change` has been at."""
    key, old = total(scene.deal.hand_keys()), scene.deal.deck or face_up(scene.deal.cards)
    blinds = random_scalars(len(old), scene.entropy)
    new = [shuffle.relock(card, key, blind) for card, blind in zip(change(list(old)), blinds, strict=True)]
    return payloads.Shuffle(
        shuffle.prove(scene.context, key, old, new, range(len(old)), blinds, scene.entropy)
    )


@forgery(Step.CUT, "tampered with the deck while cutting", is_last_in_round)
def a_stacked_deck_in_place_of_the_last_cut(scene):
    return tampered(scene, lambda _: face_up(scene.deal.cards))


@forgery(Step.SHUFFLE, "tampered with the deck while shuffling")
def a_deck_with_two_aces_of_spades(scene):
    return tampered(scene, lambda cards: [cards[-1], *cards[1:]])


@forgery(Step.CUT, "tampered with the deck while cutting")
def a_marked_card(scene):
    return tampered(scene, lambda cards: [cards[0]._replace(body=add(cards[0].body, BASE)), *cards[1:]])


@forgery(Step.SHUFFLE, "tampered with the deck while shuffling")
def a_joker_slipped_in(scene):
    return tampered(scene, lambda cards: [cards[0]._replace(body=card_point(53)), *cards[1:]])


@forgery(Step.CUT, "tampered with the deck while cutting")
def the_dealers_shuffle_passed_off_as_a_cut(scene):
    return payload_of(scene.entries[-1])


@forgery(Step.SHUFFLE, "does not fit the deck")
def a_deck_one_card_short(scene):
    return payloads.Shuffle(scene.holder.shuffle(scene.deal, scene.context)[64:])


@forgery(Step.CUT, "when it was time to cut")
def parts_before_the_deck_is_cut(scene):
    return payloads.Parts(scene.holder.parts(scene.deal, scene.context))


# Parts and shares


@forgery(Step.PARTS, "parts that do not make up their key")
def parts_of_some_other_secret(scene):
    other = deck.Holder(scene.seat, deck.hand_secret(b"other"), scene.entropy)
    return payloads.Parts(other.parts(scene.deal, scene.context))


def with_a_bad_part(scene, keeper):
    """The points add up, so only `keeper` can tell."""
    keepers = [seat for seat in range(4) if seat != scene.seat]
    pieces = []
    for seat, part in zip(keepers, parts.split_secret(scene.holder.scalar, 3, scene.entropy), strict=True):
        boxed = parts.piece(scene.seat, part + (seat == keeper), scene.deal.keys_of(seat).box_key)
        pieces.append(multiply(part) + boxed[32:])
    return payloads.Parts(b"".join(pieces))


@forgery(Step.SHARES, "unlocked the others' cards wrongly")
def one_wrong_share(scene):
    secret, handles = scene.holder.scalar, scene.deal.handles_for(scene.seat)
    published = [multiply(secret, handle) for handle in handles]
    published[7] = add(published[7], BASE)
    statement = shares.statement(scene.context, multiply(secret), handles, published)
    return payloads.Shares(b"".join(published) + statement.prove([secret], scene.entropy))


@forgery(Step.SHARES, "made a false accusation")
def a_complaint_about_good_parts(scene):
    return payloads.BadPart(scene.holder.secret)


@forgery(Step.SHARES, "made a false accusation")
def a_complaint_with_a_secret_that_opens_nothing(scene):
    return payloads.BadPart(deck.hand_secret(b"other"))


@forgery(Step.BID, "made a false accusation")
def a_complaint_about_a_secret_never_sent(scene):
    return payloads.BadSecret(scene.cheat.machine.identity.box_secret)


# Bids


@forgery(Step.BID, "bid 14, which the rules do not allow")
def a_bid_of_14(scene):
    return payloads.Bid(14)


@forgery(Step.BID, "bid -1, which the rules do not allow")
def a_bid_below_0(scene):
    return payloads.Bid(-1)


@forgery(Step.BID, "cannot be read")
def a_bid_that_is_not_a_number(scene):
    return scene.sign(payloads.Bid(1), payload={"bid": True})


@forgery(Step.BID, "with a proof that nothing asked for")
def a_bid_with_a_message_hidden_in_it(scene):
    return payloads.Bid(3, b"I hold the ace")


def spades_held(scene):
    return sum(scene.state.game.rules.suit_of(card) is Suit.SPADES for card in held(scene))


@forgery(Step.BID, "in hand, and could not prove that", game="mirror")
def a_false_mirror_bid(scene):
    return move(scene, spades_held(scene) + 1)


@forgery(Step.BID, "in hand, and could not prove that", game="mirror")
def a_mirror_bid_with_no_proof(scene):
    return payloads.Bid(spades_held(scene))


@forgery(Step.BID, "in hand, and could not prove that", game="whiz")
def a_false_whiz_bid(scene):
    return move(scene, spades_held(scene) + 1)


@forgery(Step.BID, "blind entry when it was time to bid", game="whiz")
def a_blind_bid_after_looking(scene):
    return payloads.BlindAnswer(True)


@forgery(Step.BID, "moved out of turn", cheat=1)
def a_bid_out_of_turn(scene):
    return payloads.Bid(3)


# Plays


def could_revoke(state):
    book, suits = state.game.hand.book.cards, {card.suit for card in plain_game().cards(state)}
    return bool(book) and book[0].suit in suits and len(suits) > 1


def off_suit(scene):
    return next(card for card in held(scene) if card.suit is not scene.state.game.hand.book.cards[0].suit)


@forgery(Step.PLAY, "in hand, and could not prove that", could_revoke)
def a_revoke(scene):
    return move(scene, off_suit(scene))


@forgery(Step.PLAY, "in hand, and could not prove that", could_revoke)
def a_revoke_with_no_proof(scene):
    return replace(move(scene, off_suit(scene)), holding=None)


def could_lead_a_spade(state):
    suits = {card.suit for card in plain_game().cards(state)}
    return not state.game.hand.book.cards and Suit.SPADES in suits and len(suits) > 1


@forgery(Step.PLAY, "allowed only with only spades in hand", could_lead_a_spade)
def a_forbidden_spade_lead(scene):
    return move(scene, next(card for card in held(scene) if card.suit is Suit.SPADES))


def claimed(scene, position, card):
    proof = scene.deal.opening(scene.context, position, card.number).prove(scene.holder.scalar, scene.entropy)
    return payloads.Play(position, card.number, proof)


def not_held(scene):
    gone = {*held(scene), *scene.state.game.hand.plays}
    return next(card for card in scene.state.game.rules.cards if card not in gone)


@forgery(Step.PLAY, "without holding it")
def a_card_not_held(scene):
    return claimed(scene, scene.deal.unplayed_positions(scene.seat)[0], not_held(scene))


@forgery(Step.PLAY, "not dealt to this seat")
def a_card_from_another_seats_position(scene):
    return replace(a_card_not_held(scene), position=scene.deal.positions_of((scene.seat + 1) % 4)[0])


def leads_the_second_book(state):
    return len(state.game.hand.plays) == 4


@forgery(Step.PLAY, "which the rules do not allow", leads_the_second_book)
def a_card_played_twice(scene):
    card = scene.state.game.hand.finished[0].by_seat[scene.seat]
    positions = {number: position for position, number in scene.holder.cards(scene.deal).items()}
    return claimed(scene, positions[card.number], card)


@forgery(Step.PLAY, "position of the deck has already been played", leads_the_second_book)
def a_position_played_twice(scene):
    return claimed(scene, a_card_played_twice(scene).position, not_held(scene))


@forgery(Step.PLAY, "moved out of turn", cheat=2)
def a_play_out_of_turn(scene):
    return move(scene, held(scene)[0])


@forgery(Step.PLAY, "when it was time to play")
def a_second_bid(scene):
    return payloads.Bid(1)


# The log


@forgery(Step.BID, "misnumbered")
def an_entry_with_the_wrong_index(scene):
    return scene.sign(payloads.Bid(3), index=scene.state.length + 1)


@forgery(Step.BID, "cannot be read")
def an_entry_of_an_unknown_kind(scene):
    return scene.sign(payloads.Bid(3), kind="win")


@forgery(Step.BID, "charter entry when it was time to bid")
def a_new_charter_in_mid_game(scene):
    return scene.state.charter


# Stopping, and seats


def a_bot(scene):
    return bot_for(scene.state.due.seat, scene.state.players)


def proposal(scene, heir):
    return scene.cheat.vote(scene.body(payloads.Reseat(heir)), scene.seat, yes=True)


@forgery(Step.BID, "without everybody's consent")
def a_stop_with_its_own_signature_four_times(scene):
    return payloads.Stop((scene.consent(scene.seat),) * 4)


def signed_by_all(scene, motion):
    return tuple(scene.at(seat).machine.identity.sign(*motion.paper(seat)) for seat in range(4))


def agreed_take_back(scene, index):
    return payloads.TakeBack(index, signed_by_all(scene, to_take_back(scene.state.head, index)))


def take_back_forgery(reason):
    return forgery(Step.PLAY, reason, lambda state: len(state.game.hand.plays) == 6, "take_back")


@take_back_forgery("without everybody's consent")
def a_take_back_that_one_seat_did_not_sign(scene):
    agreed = agreed_take_back(scene, scene.state.length - 1)
    other = (scene.seat + 1) % 4
    forged = scene.cheat.machine.identity.sign(*to_take_back(scene.state.head, agreed.index).paper(other))
    return replace(agreed, consents=(*agreed.consents[:other], forged, *agreed.consents[other + 1 :]))


@take_back_forgery("without everybody's consent")
def a_take_back_with_consents_saved_from_one_card_ago(scene):
    index = scene.state.length - 2
    return payloads.TakeBack(index, signed_by_all(scene, to_take_back(scene.entries[-2].hash, index)))


@take_back_forgery("without everybody's consent")
def a_take_back_of_more_than_was_agreed(scene):
    return replace(agreed_take_back(scene, scene.state.length - 1), index=scene.state.length - 2)


@take_back_forgery("without everybody's consent")
def a_take_back_with_consents_to_stop(scene):
    return payloads.TakeBack(
        scene.state.length - 1, signed_by_all(scene, to_stop(scene.state.charter_hash, 1))
    )


@take_back_forgery("cannot be taken back")
def a_take_back_of_a_move_that_is_not_its_seats_latest(scene):
    return agreed_take_back(scene, scene.state.dealing.moves[0].index)


@take_back_forgery("cannot be taken back")
def a_take_back_into_the_deal(scene):
    return agreed_take_back(scene, scene.state.dealing.moves[0].index - 1)


@forgery(Step.PLAY, "unknown kind")
def a_take_back_in_edition_1(scene):
    return scene.sign(
        payloads.Bid(0), kind="take_back", payload=agreed_take_back(scene, scene.state.length - 1)
    )


@forgery(Step.BID, "gave a seat away without a vote", cheat=1)
def a_reseat_with_no_vote(scene):
    return payloads.Reseat(a_bot(scene))


@forgery(Step.BID, "without exactly its hand secret")
def a_handover_without_the_cards(scene):
    return payloads.Handover(a_bot(scene))


def handover_to(scene, player):
    return payloads.Handover(player, deck.seal(player.box, scene.holder.secret))


@forgery(Step.BID, "under one name")
def a_handover_to_an_honest_players_namesake(scene):
    return handover_to(scene, machine_in(scene.room, scene.honest[0].machine.name.upper()).person)


@forgery(Step.BID, "under one name")
def a_handover_to_a_name_that_only_looks_different(scene):
    return handover_to(scene, machine_in(scene.room, scene.honest[0].machine.name + "\u200d").person)


@forgery(Step.BID, "a bot that nobody at the table runs")
def a_handover_to_a_stranger_dressed_as_a_bot(scene):
    return handover_to(scene, replace(machine_in(scene.room, "Bot 1").person, bot=True))


# House rules


@forgery(Step.GIVE, "tampered with the cards while passing them", game="passing")
def a_gift_of_cards_that_the_giver_never_held(scene):
    honest = move(scene, Gift(held(scene)[:2])).data
    claim = scene.deal.with_gift(scene.context, 2, honest)[1]
    others = [card for card in scene.state.game.rules.cards if card not in held(scene)]
    sent = [
        Locked(multiply(lock), add(card_point(others[lock].number), multiply(lock, claim.partners_key)))
        for lock in (1, 2)
    ]
    statement = gifts.statement(scene.context, claim.key, claim.partners_key, claim.shuffled[:2], sent)
    proof = statement.prove([scene.holder.scalar, 1, 2], scene.entropy)
    return payloads.Give(honest[: shuffle.blob_size(13)] + write_deck(sent) + proof)


@forgery(Step.GIVE, "does not fit the deck", game="passing")
def a_gift_of_one_card_too_many(scene):
    return move(scene, Gift(held(scene)[:3]))


@forgery(Step.MIX, "does not fit the deck", game="passing")
def a_second_gift_in_place_of_the_last_shuffle(scene):
    return move(scene, Gift(held(scene)[:2]))


@forgery(Step.MIX, "when it was time to take in", game="passing")
def a_lack_before_the_cards_passed_are_shuffled(scene):
    return payloads.Lack(b"")


@forgery(Step.BID, "when it was time to bid", game="passing")
def a_gift_before_the_bids(scene):
    return move(scene, Gift(held(scene)[:2]))


def holds_the_lowest_club(state):
    return state.game.rules.lowest_club in past("passing").cards(state)


@forgery(Step.PLAY, "left the first lead to another", holds_the_lowest_club, game="passing")
def a_lack_of_a_lowest_club_that_is_held(scene):
    club = frozenset({scene.state.game.rules.lowest_club.number})
    return payloads.Lack(scene.holder.holding(scene.deal, scene.context, club, 0))


@forgery(Step.PLAY, "the rules do not allow", game="passing")
def a_first_lead_that_is_not_the_lowest_club(scene):
    position, card = min(scene.holder.cards(scene.deal).items())
    return payloads.Play(position, card, scene.holder.opening(scene.deal, scene.context, position))


def has_no_misdeal(state):
    game = past("thrown_in")
    return Call.MISDEAL not in Position(state.game, game.cards(state)).legal


@forgery(Step.BID, "called a misdeal, which is allowed only with", has_no_misdeal, game="thrown_in")
def a_misdeal_of_a_hand_with_spades_and_faces(scene):
    return move(scene, Call.MISDEAL)


@forgery(Step.BID, "for a reason that the rules do not give", game="thrown_in")
def a_misdeal_for_another_tables_reason(scene):
    return replace(move(scene, Call.MISDEAL), reason="both")


@forgery(Step.BID, "the rules do not allow", game="passing")
def a_misdeal_at_a_table_without_them(scene):
    return payloads.Misdeal("no_spades", b"")


@forgery(Step.BLIND, "proposed a blind bid of 5", game="blind_team")
def a_blind_team_bid_below_the_least(scene):
    return payloads.Propose(5)


@forgery(Step.BLIND, "proposed a blind bid of 7", lambda state: state.game.hand.proposed, game="blind_team")
def a_proposal_in_place_of_an_answer(scene):
    return payloads.Propose(7)


@forgery(Step.BLIND, "bid blind nil", game="blind_team")
def a_blind_nil_where_only_teams_bid_blind(scene):
    return payloads.BlindAnswer(True)


@forgery(Step.BID, "when it was time to bid", game="blind_team")
def a_blind_bid_after_seeing_the_cards(scene):
    return payloads.Propose(6)


# Two and three players


@forgery(Step.TURN_UP, "unlocked the other's card wrongly", game="two_handed")
def a_share_of_the_second_card_before_the_choice(scene):
    handles = [scene.deal.deck[1].handle]
    return payloads.Shares(shares.publish(scene.context, scene.holder.scalar, handles, scene.entropy))


@forgery(Step.TURN_UP, "when it was time to turn up a card", game="two_handed")
def a_choice_out_of_its_place_in_the_draw(scene):
    return payloads.Keep(True)


@forgery(Step.GATHER, "tampered with the cards that they drew", game="two_handed")
def a_discard_slipped_into_the_hand(scene):
    wished = replace(scene.deal, keeps=tuple(not keep for keep in scene.deal.keeps))
    return payloads.Give(scene.holder.gift(wished, scene.context, ()))


@forgery(Step.PLAY, "without holding it", game="two_handed")
def a_discard_played(scene):
    discard = next(card for card in scene.holder.discards(scene.deal) if card < 39)
    position = scene.deal.unplayed_positions(scene.seat)[0]
    return payloads.Play(position, discard, scene.holder.opening(scene.deal, scene.context, position))


@forgery(Step.BID, "without a vote", game="two_handed", cheat=1)
def a_reseat_by_one_of_two(scene):
    return payloads.Reseat(a_bot(scene))


@forgery(Step.BID, "bid 18", game="three_handed")
def a_bid_of_18_among_three(scene):
    return payloads.Bid(18)


@forgery(Step.PLAY, "not dealt to this seat", game="three_handed")
def the_odd_card_played(scene):
    lead = Position(scene.state.game, held(scene)).legal[0]
    return replace(move(scene, lead), position=51)
