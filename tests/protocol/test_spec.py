"""The spec is held to the code: every kind, every field with its type, every tag and every limit."""

import re
from itertools import pairwise

import pytest

from p2p_spades.protocol import chain, codec, phrase, record, state, text
from p2p_spades.protocol.codec import Malformed, decode
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.referee import seats
from p2p_spades.table.game import audience, relay
from p2p_spades.table.lobby import usher
from p2p_spades.table.people import door, roster
from tests.protocol.shapes import FAMILIES, fields_of, named_shapes
from tests.protocol.vectors import PROTOCOL

DEEPEST = 1024  # msgpack's own limit


def page(name):
    return (PROTOCOL / name).read_text("utf-8")


def rows(heading, *pages):
    """The rows of every table whose heading begins so, by their first cell."""
    found = {}
    for block in "\n\n".join(map(page, pages)).split("\n\n"):
        if block.startswith(f"| {heading} |"):
            for line in block.splitlines()[2:]:
                first, second, *_ = (cell.strip() for cell in line.split("|")[1:])
                found[first] = second
    return found


def as_rows(shapes):
    return {f"`{name}`": ", ".join(fields_of(shape)) for name, shape in shapes.items()}


@pytest.mark.parametrize("name", FAMILIES)
def test_every_kind_is_given_with_exactly_its_fields(name):
    assert rows("Kind | Fields", name) | rows("Kind | Payload", name) == as_rows(FAMILIES[name].shapes)


def test_every_shape_inside_them_is_too():
    stated = rows("Shape | Fields", "README.md", *FAMILIES)
    assert stated == as_rows({shape.__name__: shape for shape in named_shapes()})


def test_every_tag_is_given():
    stated = re.findall(r"`(\w+)`", " ".join(rows("Tag", "README.md")))
    assert sorted(stated) == sorted(tag.value for tag in Tag)


def test_the_limits_are_the_real_ones():
    assert {what: int(limit) for what, limit in rows("What | Limit", "README.md").items()} == {
        "Items in any array or map": codec.MAX_ITEMS,
        "Depth of arrays and maps": DEEPEST,
        "Code points in a name": text.MAX_NAME_CHARS,
        "Code points in a line of chat": text.MAX_CHAT_CHARS,
        "Marks in a row": text.MAX_STACKED_MARKS,
        "People who ever have a seat in one game": seats.MAX_PEOPLE,
        "Handovers in a row": state.MAX_HANDOVERS_IN_A_ROW,
        "States in which an entry or evidence is still judged": chain.RECENT_STATES,
        "Bytes in a record": record.MAX_RECORD_BYTES,
        "Knocks waiting for an answer": door.MAX_KNOCKS,
        "Strangers remembered as turned away": door.MAX_TURNED_AWAY,
        "Guests remembered as having dropped out": usher.MAX_SEATS_REMEMBERED,
        "Presences taken from one member in a beat": roster.MAX_PRESENCES_A_BEAT,
        "Batches of entries after which a member's statuses go unanswered for the beat": (
            relay.MAX_BATCHES_A_BEAT
        ),
        "Bytes of bodies in a batch": relay.MAX_BATCH_BYTES,
        "Notes of addresses and watchers journaled in one sitting": audience.MAX_NOTES,
    }


def test_each_edition_is_given_with_the_kinds_and_rules_that_it_brings():
    stated = rows("Edition | Brings", "README.md")
    assert list(stated) == [str(number) for number in EDITIONS]
    for older, newer in pairwise(EDITIONS.values()):
        brought = (newer.kinds.shapes.keys() - older.kinds.shapes.keys()) | (
            newer.rule_keys - older.rule_keys
        )
        assert set(re.findall(r"`(\w+)`", stated[str(newer.number)])) == brought


def test_the_check_phrases_words_are_given_in_order():
    assert page("log.md").split("```words")[1].split("```")[0].split() == list(phrase.WORDS)


def test_values_may_lie_exactly_as_deep_as_stated():
    assert decode(object, b"\x91" * DEEPEST + b"\x00")
    with pytest.raises(Malformed):
        decode(object, b"\x91" * (DEEPEST + 1) + b"\x00")


@pytest.mark.parametrize(
    "data", ["c70005", "d40500", "d6ff00000000", "0000", "a1ff", "810000", "82a16100a16100"]
)
def test_what_the_encoding_forbids_is_malformed_wherever_it_stands(data):
    with pytest.raises(Malformed):
        decode(object, b"\x91" + bytes.fromhex(data))
