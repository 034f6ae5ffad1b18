import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_spades.deck import Deal, Holder, box_key, is_box_key, join_parts, keys, parts, seal, unseal
from p2p_spades.deck.group import ORDER, multiply, split, write_scalar
from tests.deck.dealing import SMALL_DECK, at, dealing, hand_of, holder, honest_blob, refused, seeded, take

PRIME = 2**255 - 19
SMALL_ORDER_BOX_KEYS = [
    0,
    1,
    PRIME - 1,
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
]


def parts_from_seat_1(*values, box_for_seat_2=None):
    """The deal once seat 1 has published these parts, and their claim."""
    deal = dealing().before["parts", 1]
    pieces = [
        parts.piece(1, value, deal.keys_of(keeper).box_key)
        for keeper, value in zip(dealing().deal.others(1), values, strict=True)
    ]
    if box_for_seat_2:
        pieces[1] = pieces[1][:32] + box_for_seat_2
    return deal.with_parts(at(1), b"".join(pieces))


@pytest.mark.parametrize("owner", range(4))
def test_the_three_parts_let_a_successor_play_the_same_cards(owner):
    deal = dealing().deal
    kept = {keeper: holder(keeper).part_of(deal, owner) for keeper in dealing().deal.others(owner)}
    for keeper, part in kept.items():
        assert [seat for seat in range(4) if deal.is_part_of(owner, seat, part)] == [keeper]
    secret = join_parts(list(kept.values()))
    assert deal.is_secret_of(owner, secret)
    assert not deal.is_secret_of(owner, join_parts(list(kept.values())[:2]))

    successor, left = Holder(owner, secret, seeded()), (owner + 1) % 4
    assert successor.cards(deal) == hand_of(owner)
    assert deal.is_part_of(left, owner, successor.part_of(deal, left))


def test_nobody_is_at_fault_for_honest_parts():
    assert [dealing().deal.bad_part_from(seat, holder(seat).secret) for seat in range(4)] == [None] * 4


def test_parts_that_do_not_sum_to_the_secret_are_refused():
    with refused("do not add up"):
        parts_from_seat_1(1, 2, holder(1).scalar - 4)[1].check()


def test_a_part_of_zero_is_refused():
    with refused("proper member"):
        parts_from_seat_1(1, 0, holder(1).scalar - 1)[1].check()


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        pytest.param(2, b"\1" + write_scalar(3), id="another value"),
        pytest.param(2, b"\1" + (2 + ORDER).to_bytes(32, "little"), id="out of range"),
        pytest.param(2, b"\0" + write_scalar(2), id="another owner"),
        pytest.param(3, b"\1" + write_scalar(2), id="another reader"),
    ],
)
def test_a_bad_box_convicts_its_sender(reader, content):
    box = seal(box_key(holder(reader).secret), content)
    deal, claim = parts_from_seat_1(1, 2, holder(1).scalar - 3, box_for_seat_2=box)
    claim.check()
    assert [deal.bad_part_from(seat, holder(seat).secret) for seat in range(4)] == [None, None, 1, None]
    with refused("seat 1 sent to seat 2"):
        holder(2).part_of(deal, 1)


def test_a_keeper_does_not_take_one_seats_box_as_anothers():
    copied = split(honest_blob("parts", seat=0), parts.blob_size(1))[1]
    deal, _ = dealing().before["parts", 1].with_parts(at(1), copied * 3)
    assert deal.bad_part_from(2, holder(2).secret) == 1


def test_of_several_bad_senders_the_first_from_the_dealer_is_named():
    deal = dealing(SMALL_DECK, 2).before["parts", 2]
    for seat in (2, 3, 0):
        deal, _ = deal.with_parts(at(seat), bytes(parts.blob_size(3)))
    assert deal.bad_part_from(1, holder(1).secret) == 2


def test_a_seat_whose_box_key_is_not_its_own_convicts_itself():
    blob = keys.publish(at(0), holder(0).scalar, box_key(b"another"), seeded())
    deal, claim = Deal(SMALL_DECK, 0).with_key(at(0), blob)
    claim.check()
    assert deal.bad_part_from(0, holder(0).secret) == 0


@pytest.mark.parametrize("number", [*SMALL_ORDER_BOX_KEYS, PRIME, PRIME + 9, 2**255 + 9])
def test_a_small_order_or_non_canonical_box_key_is_refused(number):
    key = number.to_bytes(32, "little")
    assert not is_box_key(key)
    with refused("Nothing can be sealed"):
        take("key", keys.publish(at(1), holder(1).scalar, key, seeded())).check()


@pytest.mark.parametrize("key", [b"", bytes(32), box_key(b"") + b"\0"])
def test_sealing_to_a_bad_key_says_so(key):
    assert not is_box_key(key)
    with refused("Nothing can be sealed"):
        seal(key, b"secret")


@given(st.binary(), st.binary())
def test_a_box_opens_for_its_reader_alone(secret, data):
    assert is_box_key(box_key(secret))
    sealed = seal(box_key(secret), data)
    assert unseal(secret, sealed) == data
    assert unseal(secret + b"\0", sealed) is None
    assert unseal(secret, sealed[:-1]) is None
    assert unseal(secret, data) is None


@given(st.binary() | st.binary(min_size=32, max_size=32))
def test_arbitrary_bytes_are_neither_a_secret_nor_a_part(data):
    assert not dealing().deal.is_secret_of(1, data)
    assert not dealing().deal.is_part_of(1, 2, data)


def test_a_secret_has_one_spelling():
    deal, secret = dealing().deal, holder(1).scalar
    assert multiply(secret + ORDER) == deal.keys_of(1).key
    assert not deal.is_secret_of(1, (secret + ORDER).to_bytes(32, "little"))
    assert not deal.is_secret_of(1, holder(1).secret + b"\0")


def test_nothing_is_a_secret_or_a_part_before_it_is_published():
    deal = Deal(SMALL_DECK, 0)
    assert not deal.has_key(1)
    assert not deal.has_parts(1)
    assert not deal.is_secret_of(1, holder(1).secret)
    assert not deal.is_part_of(1, 2, holder(2).part_of(dealing().deal, 1))
