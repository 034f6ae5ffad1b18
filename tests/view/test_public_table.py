"""A TV is shown what a watcher is, though its events come from a seat."""

import asyncio
from typing import get_args

from p2p_spades.engine import cards
from p2p_spades.table import events as ev
from p2p_spades.view.public_table import PublicTable, public_part
from tests.simulator.stand_ins import cheap_proofs
from tests.table.seated import gathering
from tests.view.samples import game_after, lobby, seated

OF_THE_GAME = (ev.Seated, ev.Drawn, ev.Awaiting, ev.Dealt, ev.Turn, ev.BidMade, ev.CardPlayed, ev.BookTaken)
FOR_ONE_PLAYER = {
    ev.Dealt, ev.Turn, ev.TurnEnded, ev.Hinted, ev.Offers, ev.Refused, ev.Notice, ev.Nudged, ev.Unheard,
    ev.Listening, ev.Asking, ev.TableFull, ev.Knock, ev.KnockEnded, ev.SeatAsked, ev.SeatAnswered, ev.Invited,
    ev.PhoneCode, ev.CodeEnded, ev.CarryOnVotes, ev.Exposing,
}  # fmt: skip
PUBLIC_IN_PART = {ev.Lobby, ev.InLine, ev.Seated, ev.Reseated, ev.CardsPassed}


def test_every_event_has_been_judged_public_or_not():
    public = {kind for kind in get_args(ev.Event) if issubclass(kind, ev.Public)}
    assert set(get_args(ev.Event)) - FOR_ONE_PLAYER - PUBLIC_IN_PART == public


def test_the_public_part_of_a_seats_game_is_a_watchers_game():
    with cheap_proofs(), gathering() as table:
        table.reach_play()
        table.admit("Eve", to_watch=True)
        table.play_out(leaving=12)
    public = [each for each in map(public_part, table["Ann"].events) if isinstance(each, OF_THE_GAME)]
    assert public == table["Eve"].saw(OF_THE_GAME)
    assert public_part(ev.CardsPassed(0, 2, game_after(), cards("AS KS"))).cards == ()


def test_a_screen_that_comes_late_is_told_the_whole_game():
    with cheap_proofs(), gathering() as seats:
        seats.reach_play()
        seats.play_out()
        for _ in range(2):
            seats.move("3 3 3 3")
            seats.play_out()
    table = PublicTable()
    for event in seats["Ann"].events:
        table.hear("Ann", event)
    whole = [*filter(None, map(public_part, seats["Ann"].events))]
    game = whole[whole.index(public_part(seats["Ann"].last(ev.Seated))) :]

    async def follow():
        events = table.events()
        await anext(each async for each in events if isinstance(each, ev.Replaying))
        return [await anext(events) for _ in game], await anext(events)

    assert asyncio.run(follow()) == (game, ev.CaughtUp())
    assert sum(isinstance(event, ev.HandScored) for event in game) == 3


def test_the_table_turns_to_another_seat_when_the_one_that_it_follows_leaves():
    bid, table = ev.BidMade(0, 3, game_after("3")), PublicTable()

    async def follow():
        events = table.events()
        table.hear("Ann", lobby())
        told = [await anext(events)]
        for event in (seated(), bid):
            table.hear("Ann", event)
            table.hear("Bob", event)
        table.lose("Ann")
        table.hear("Bob", ev.Away(0))
        return told + [await anext(events) for _ in range(7)]

    game = [seated(seat=None), bid]
    assert asyncio.run(follow())[1:] == [*game, ev.Replaying(), *game, ev.CaughtUp(), ev.Away(0)]


def test_the_table_goes_back_to_the_game_from_a_lobby_that_a_latecomer_finds_is_over():
    table = PublicTable()

    async def follow():
        table.hear("Ann", seated())
        table.hear("Cy", lobby())
        table.hear("Cy", ev.TableFull(seated().occupants, ()))
        events = table.events()
        return [await anext(events) for _ in range(2)]

    assert asyncio.run(asyncio.wait_for(follow(), 5)) == [ev.Replaying(), seated(seat=None)]
