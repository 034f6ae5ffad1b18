import asyncio

import pytest

from p2p_spades.engine import Position, card, cards
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view.forced_cards import USUAL_THOUGHT_S, ForcedCards
from p2p_spades.view.view import View
from tests.view.samples import game_after, seated, turn

FORCED = turn("3 3 3 3 KD", dealer=2, held=cards("3D 2S 9C"))
FREE = turn("3 3 3 3 KD", dealer=2)
LAST = ev.Turn(Position(FORCED.position.game, cards("3D")))


class Clock:
    """In place of the event loop."""

    def __init__(self):
        self.now_s, self.timers = 0, []

    def time(self):
        return self.now_s

    def call_later(self, delay_s, action, *arguments):
        self.timers.append((delay_s, lambda: action(*arguments)))
        return self

    def cancel(self):
        self.timers.clear()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: clock)
    return clock


def shown(*events, wanted, pace_s=lambda: 0):
    chosen = []
    view = View(chosen.append, forced_cards=ForcedCards(pace_s, lambda: wanted))
    for event in (seated(), *events):
        view.apply(event)
    return view, chosen


@pytest.mark.parametrize(
    ("event", "wanted", "plays"),
    [(LAST, False, True), (FORCED, False, False), (FORCED, True, True), (FREE, True, False)],
)
def test_the_last_card_plays_itself_and_any_forced_one_if_that_is_wanted(clock, event, wanted, plays):
    view, chosen = shown(event, wanted=wanted)
    assert view.calls_for_attention(event) != plays
    for _, action in clock.timers:
        action()
    assert chosen == [ch.Choose(card("3D"))] * plays


def test_it_waits_about_as_long_as_this_player_takes_over_a_real_choice(clock):
    view, _ = shown(FREE, wanted=True)
    clock.now_s += 3 * USUAL_THOUGHT_S
    for event in (ev.TurnEnded(), FORCED):
        view.apply(event)
    ((pause_s, _),) = clock.timers
    assert pause_s == pytest.approx(3 * USUAL_THOUGHT_S, rel=0.3)


def test_the_last_card_waits_for_the_pace_as_it_is_now(clock):
    paces = [0]
    view, _ = shown(wanted=False, pace_s=lambda: paces[-1])
    paces.append(3)
    view.apply(LAST)
    assert [pause_s for pause_s, _ in clock.timers] == [3]


def test_a_card_that_the_player_plays_first_is_not_played_again(clock):
    view, chosen = shown(LAST, wanted=False)
    view.choose(ch.Choose(card("3D")))
    clock.timers[0][1]()
    assert len(chosen) == 1


def test_a_card_just_taken_back_waits_for_its_player(clock):
    shown(ev.Rewound(0, game_after("3 3 3 3 KD", dealer=2), card("3D")), FORCED, wanted=True)
    assert not clock.timers


ASKED = ev.TakeBackAsked(3, card("KD"))


@pytest.mark.parametrize("events", [(LAST, ASKED), (ASKED, LAST), (FORCED, ASKED)])
def test_no_card_plays_itself_until_a_take_back_is_refused_or_lapses(clock, events):
    view, chosen = shown(*events, wanted=True)
    assert not clock.timers
    view.apply(ev.TakeBackEnded(3, None))
    ((_, action),) = clock.timers
    action()
    assert chosen == [ch.Choose(card("3D"))]


def test_a_card_that_waited_for_a_take_back_is_not_played_once_that_is_agreed(clock):
    rewound = ev.Rewound(3, game_after("3 3 3 3", dealer=2), card("KD"))
    shown(LAST, ASKED, rewound, ev.TakeBackEnded(3, None), wanted=False)
    assert not clock.timers
