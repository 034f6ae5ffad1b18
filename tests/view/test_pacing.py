import asyncio

import pytest

from p2p_spades.engine import card
from p2p_spades.errors import Trouble
from p2p_spades.table import events as ev
from p2p_spades.view.pacing import FAR_BEHIND_MOVES, Pacer, paced
from tests.view.samples import finished_hand, game_after, lobby, turn

PLAY = ev.CardPlayed(1, card("2D"), game_after())
BOOK = ev.BookTaken(finished_hand().hand.finished[0], game_after())
WAIT = ev.Awaiting(2, ev.Step.PLAY, game_after())
CHAT = ev.Said("Bob", "hello")


def times_shown(*events, pace_s=1):
    pacer, now_s, times = Pacer(pace_s), 0, []
    for event in events:
        pacer.put(event)
    while (wait_s := pacer.wait_s(now_s)) is not None:
        now_s += wait_s
        pacer.take(now_s)
        times.append(now_s)
    return times


def test_moves_are_a_pace_apart_and_what_lies_between_them_is_not_held():
    assert times_shown(PLAY, WAIT, PLAY, WAIT, PLAY) == [0, 0, 1, 1, 2]


def test_a_finished_book_stays_longer_even_before_ones_own_turn():
    assert times_shown(PLAY, BOOK, turn()) == [0, 0, 1.5]


def test_ones_own_move_is_shown_at_once_and_the_next_is_paced():
    assert times_shown(PLAY, turn(), PLAY, PLAY) == [0, 0, 0, 1]


def test_a_move_that_took_long_enough_is_not_held_further():
    pacer = Pacer(1)
    pacer.put(PLAY)
    pacer.take(0)
    pacer.put(PLAY)
    assert (pacer.wait_s(0.25), pacer.wait_s(5)) == (0.75, 0)


def test_a_slow_screen_does_not_keep_the_next_table_waiting():
    assert times_shown(PLAY, PLAY, BOOK, PLAY, lobby()) == [0] * 5


def test_history_has_no_pauses():
    assert times_shown(ev.Replaying(), PLAY, BOOK, PLAY, ev.CaughtUp(), PLAY, PLAY) == [0] * 6 + [1]


def test_a_screen_that_is_far_behind_speeds_up():
    times = times_shown(*[PLAY] * (10 * FAR_BEHIND_MOVES + 1))
    assert times[1] == pytest.approx(0.1)
    assert times[-1] - times[-2] == pytest.approx(1)


@pytest.mark.parametrize("urgent", [CHAT, ev.Refused("No.")])
def test_chat_and_refusals_go_ahead_of_waiting_moves(urgent):
    pacer = Pacer(1)
    for event in (PLAY, PLAY):
        pacer.put(event)
    pacer.take(0)
    pacer.put(urgent)
    assert (pacer.wait_s(0), pacer.take(0), pacer.wait_s(0)) == (0, urgent, 1)


def test_when_the_table_fails_nothing_queued_is_lost_or_waited_for():
    shown = []

    async def failing():
        for event in (PLAY, WAIT, PLAY):
            yield event
        raise Trouble("The disk is full.")

    async def watch():
        async for event in paced(failing(), 3600):
            shown.append(event)

    with pytest.raises(Trouble, match="disk is full"):
        asyncio.run(watch())
    assert shown == [PLAY, WAIT, PLAY]


def test_a_claim_is_looked_at_and_then_its_hand_is_one_sweep():
    claimed, scored = ev.Claimed(1, (card("AS"),)), ev.HandScored(finished_hand().sheet(), finished_hand())
    assert times_shown(claimed, PLAY, BOOK, PLAY, scored, PLAY, PLAY) == [0, *[4.5] * 5, 5.5]


def test_moves_that_are_already_undone_are_not_sat_through():
    assert times_shown(PLAY, PLAY, BOOK, ev.Rewound(0, game_after(), 4), turn()) == [0] * 5
