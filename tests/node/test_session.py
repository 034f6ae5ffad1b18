import asyncio
import os
import socket
import stat
import sys
from pathlib import Path

import pytest

from p2p_spades.engine import Rules
from p2p_spades.errors import Trouble
from p2p_spades.net import Address
from p2p_spades.node import Launcher, saved_games
from p2p_spades.protocol.audit import audit
from p2p_spades.store import DiskFull, Home, InUse, Journal
from p2p_spades.table.choices import Autoplay, Choose
from p2p_spades.table.events import Away, BidMade, Dealt, HandScored, Listening, Over, Seated, Turn

ONE_HAND = Rules.from_settings({"hands": 1})


def launcher(name="Ann", **options):
    return Launcher(Home.default(), name, "127.0.0.1", 0, level="steady", accepts_unasked=True, **options)


def run(scenario):
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(asyncio.wait_for(scenario, 120))


async def next_of(session, kind):
    return await anext(event async for event in session.events() if isinstance(event, kind))


def test_solo_opens_no_socket_and_resumes_with_the_same_cards_and_none_either(monkeypatch):
    async def scenario():
        monkeypatch.setattr(socket.socket, "bind", None)
        async with launcher().solo(ONE_HAND) as session:
            dealt = await next_of(session, Dealt)
        (game,) = saved_games(Home.default())
        assert not game.finished
        async with launcher("Somebody else").resume(game.seats[0]) as session:
            assert (await next_of(session, Seated)).occupants[0].name == "Ann"
            assert await next_of(session, Dealt) == dealt
            session.send(Autoplay(on=True))
            return await next_of(session, Over)

    over = run(scenario())
    (game,) = saved_games(Home.default())
    assert (game.finished, game.scores) == (True, over.outcome.scores)
    assert Path(over.record).read_bytes() == game.seats[0].record()
    assert audit(game.seats[0].record()).head == over.head
    if sys.platform != "win32":
        assert stat.S_IMODE(game.seats[0].path.stat().st_mode) == 0o600


def test_a_seat_cannot_be_played_in_two_windows():
    async def scenario():
        async with launcher().solo(ONE_HAND) as session:
            await next_of(session, Turn)
            (seat,) = saved_games(Home.default())[0].seats
            with pytest.raises(InUse):
                await launcher().resume(seat).__aenter__()

    run(scenario())


def test_joining_again_goes_back_to_the_seat():
    async def scenario():
        async with launcher().host(ONE_HAND, bots=2, open_door=True) as ann:
            address = Address.parse((await next_of(ann, Listening)).addresses[0])
            async with launcher("Ann").join(address) as second_ann:
                dealt = await next_of(second_ann, Dealt)
            assert second_ann.name_to_resume_by == "Ann 2"
            async with launcher("Ann").join(address) as again:
                assert await next_of(again, Dealt) == dealt

    run(scenario())


def test_a_move_that_cannot_be_saved_is_never_sent(monkeypatch):
    async def scenario():
        async with launcher().host(ONE_HAND, bots=2, open_door=True) as ann:
            address = Address.parse((await next_of(ann, Listening)).addresses[0])
            async with launcher("Bob", auto="steady").join(address) as bob:
                await next_of(ann, Turn)
                (anns,) = [seat for seat in saved_games(Home.default())[0].seats if seat.name == "Ann"]
                append = Journal.append

                def fill_up(journal, notes):
                    if journal.path == anns.path:
                        raise DiskFull("The disk is full.")
                    append(journal, notes)

                monkeypatch.setattr(Journal, "append", fill_up)
                ann.send(Choose(13))
                with pytest.raises(DiskFull):
                    await next_of(ann, Over)
                async for event in bob.events():
                    assert not (isinstance(event, BidMade) and event.seat == 0)
                    if isinstance(event, Away):
                        break

    run(scenario())


@pytest.mark.long
def test_continuing_a_game_keeps_its_score_and_puts_it_aside():
    async def scenario():
        async with launcher(auto="steady", bot_delay_s=0.001).solo(Rules()) as session:
            await next_of(session, HandScored)
        (old,) = saved_games(Home.default())
        async with launcher().carry_on(old.seats[0], open_door=True) as session:
            game = (await next_of(session, Dealt)).game
        assert (game.number, game.scores) == (old.hand, old.scores)
        assert old.hand > 1
        assert old.aside

    run(scenario())


@pytest.mark.long
def test_a_finished_game_cannot_be_continued():
    async def scenario():
        async with launcher(auto="steady").solo(ONE_HAND) as session:
            await next_of(session, Over)
        with pytest.raises(Trouble, match="is over"):
            await launcher().carry_on(saved_games(Home.default())[0].seats[0]).__aenter__()

    run(scenario())


def test_an_unreadable_journal_is_listed_with_its_problem():
    home = Home.default()
    Journal.create(home.journal_path(0, os.urandom(16), os.urandom(32)), [b"not a note"]).close()
    (game,) = saved_games(home)
    assert not game.seats
    assert "cannot be read" in game.problem


def test_a_bind_that_is_not_ours_is_refused_with_no_other_error():
    async def scenario():
        errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
        with pytest.raises(Trouble, match="not an address of this machine"):
            await Launcher(Home.default(), "Ann", "wlan0", 0).host(ONE_HAND).__aenter__()
        return errors

    assert run(scenario()) == []
