"""Each test runs briefly by default, and ten times as long under `-m long`."""

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from p2p_spades.protocol.messages import MAX_PRESENCE_BYTES
from p2p_spades.protocol.players import BOT_NAMES
from p2p_spades.protocol.text import check_name, folded, unique_name
from p2p_spades.store import Journal
from tests.cheating.scenes import past
from tests.fuzz import targets
from tests.fuzz.mutations import mutants, spoiled
from tests.protocol.reference import frames
from tests.protocol.vectors import VECTORS, messages, record_of
from tests.sizes import sampled

MESSAGES = mutants([msgpack.unpackb(data) for data in messages().values()])


@pytest.fixture(params=[1, pytest.param(4, marks=pytest.mark.long)], ids=["brief", "long"])
def fuzz(request):
    def run(check, inputs, examples):
        patience = settings(max_examples=examples * request.param, suppress_health_check=list(HealthCheck))
        patience(given(inputs)(lambda each: check(each)))()

    return run


def test_messages(fuzz):
    fuzz(targets.check_message, MESSAGES | st.binary(), 200)


def test_presences(fuzz):
    fuzz(targets.check_presence, mutants([targets.full_presence(targets.hosting())]), 150)


@pytest.mark.parametrize("stage", targets.STAGES)
def test_a_live_peer_takes_any_messages_and_presences(fuzz, stage):
    def check(inputs):
        live = targets.STAGES[stage]()
        for how, data in inputs:
            if how == "presence":
                live.hear_presence(data[:MAX_PRESENCE_BYTES])
            else:
                live.hear(data, link=bytes(32) if how == "stranger" else None)
        live.assert_sound()

    presences = mutants([targets.full_presence(targets.STAGES[stage]())])
    one = st.tuples(st.sampled_from(["member", "member", "stranger"]), MESSAGES) | st.tuples(
        st.just("presence"), presences
    )
    fuzz(check, st.lists(one, min_size=4, max_size=12), 8)


@sampled("turn", targets.turns(), every=4)
def test_a_live_peer_takes_or_convicts_any_signed_payload(fuzz, turn):
    def check(data):
        live = targets.turn(turn)
        live.hear_entry(data)
        live.assert_sound()

    game, state = targets.turns()[turn]
    due = targets.kind_and_payload(past(game).entries[state.length])
    fuzz(check, mutants([due]) | mutants(targets.payloads()), 5)


def test_the_harness_signs_entries_that_a_peer_really_takes():
    live, (game, state) = targets.turn("BID"), targets.turns()["BID"]
    live.hear_entry(msgpack.packb(targets.kind_and_payload(past(game).entries[state.length])))
    assert live.client.state.head == past(game).entries[state.length].hash


def test_journal_notes(fuzz):
    notes = Journal.peek(VECTORS / "two_votes.journal")
    early = notes[:14]  # the shuffles would only be slow
    others = [
        note
        for note in (*notes, *Journal.peek(VECTORS / "seats.journal"))
        if b"kind\xa5entry" not in note[:12]
    ]

    def check(change):
        at, note = change
        targets.check_notes([*early[:at], note, *early[at + 1 :]])

    changed = mutants([msgpack.unpackb(note) for note in (*early, *others)])
    fuzz(check, st.tuples(st.integers(0, len(early)), changed), 80)


def test_journal_files(fuzz):
    fuzz(targets.check_journal, spoiled((VECTORS / "two_votes.journal").read_bytes()[:5000]), 50)


def test_records(fuzz):
    record = record_of("two_entries")[:-32]

    def with_a_frame_changed(at):
        def framed(content):
            return record[: at.start - 4] + len(content).to_bytes(4, "big") + content + record[at.stop :]

        return mutants([msgpack.unpackb(record[at])]).map(framed)

    places = st.sampled_from([at for _, at in frames(record_of("two_entries"))])
    fuzz(targets.check_record, spoiled(record) | places.flatmap(with_a_frame_changed), 80)


def test_a_name_made_unique_is_still_a_name(fuzz):
    def check(name):
        try:
            check_name(name)
        except ValueError:
            return
        made = check_name(unique_name(name, [name, *BOT_NAMES]))
        assert folded(made) != folded(name)

    fuzz(check, st.text(" a2\u0301\u200d\u00a0\u3000\ufe0f\u00df\U000e0080", max_size=20), 100)
