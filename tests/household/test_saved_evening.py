"""The evening is saved: in a lobby, in a game, and between games."""

import asyncio
import re
from datetime import datetime

import pytest

from p2p_spades.app import stay
from p2p_spades.node import saved_games
from p2p_spades.study.tally_words import tally_of_home
from p2p_spades.table import TICK_S
from tests.household import promises, sense
from tests.household.family import at_home, chairs
from tests.sizes import sampled

FIVE = ("Ann", "Bo", "Cy", "Dan", "Eve")


@pytest.mark.long
@pytest.mark.parametrize("pauses", [False, True])
@at_home
async def test_a_third_game_is_resumed_with_its_line_its_rotation_and_tonights_score(family, pauses):
    ann, *_ = await family.sit(*FIVE, "Flo")
    await ann.press("Between games", value="Winners stay on")
    for _ in range(2):
        await family.start()
        await family.finish(plays_out=True)
        await family.rematch()
    await family.start()
    waiting = {page: page.state["titles"][1] for page in family.phones if not page.state["hand"]}
    assert sorted(title[:16] for title in waiting.values()) == ["Number 1 in line", "Number 2 in line"]
    if pauses:
        player = next(page for page in family.phones if page.state["hand"])
        await player.menu("Pause until later")
        await family.computer.interrupt()
        await family.resume()
    else:
        await family.crash_and_resume()
    assert {page: page.state["titles"][1] for page in waiting} == waiting

    await family.finish(plays_out=True)
    await family.rematch()
    assert {page.name for page in waiting} <= {*chairs(ann)}
    assert all("inners stay on" in page.text for page in family.phones)
    rows = [each["text"] for each in ann.state["widgets"] if each["kind"] == "term"]
    assert sum(int(row.split()[-1]) for row in rows) == 12
    promises.check_when_still(family.computer, family.phones)


@sampled("games", [0, 1], every=2)
@at_home
async def test_a_lobby_comes_back_as_it_was_even_half_agreed(family, games):
    ann, *_ = await family.sit(*FIVE)
    for _ in range(games):
        await family.start()
        await family.finish(plays_out=True)
        await family.rematch()
    await ann.press("Between games", value="The same again")
    await ann.press("Agree")
    await next(page for page in family.phones if page.control("Not yet")).press("Agree")
    before = [(promises.shown_on(page), page.state["status"]) for page in family.phones]
    await family.crash_and_resume()
    assert [(promises.shown_on(page), page.state["status"]) for page in family.phones] == before
    await family.start()


@at_home
async def test_a_result_comes_back_too_and_its_game_is_not_listed_as_unfinished(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await family.finish()
    assert [(game.is_over, game.finished) for game in saved_games(family.computer.home)] == [(True, True)]
    await family.crash_and_resume()
    await family.rematch()
    assert chairs(ann) == chairs(bo) == ["Ann", "Pip-bot", "Bo", "Max-bot"]


@at_home
async def test_a_full_disk_at_the_start_is_told_to_every_phone_and_the_start_is_not_lost(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.press("Start", "As partners against bots")
    family.world.is_full = True
    await bo.press("Agree")
    assert all("the disk is full" in page.text for page in (ann, bo, family.screen))
    family.world.is_full = False
    await family.screen.press("Resume the evening")
    await bo.press("Agree")
    assert len(ann.state["hand"]) == len(bo.state["hand"]) == 13


@at_home
async def test_a_phone_that_could_not_sit_down_is_told_why_and_leaves_nobody_in_the_chair(family):
    ann, bo = await family.sit("Ann", "Bo")
    await bo.menu("Leave the table", "Yes, leave")
    family.world.is_full = True
    await bo.press("Sit down")
    assert ("the disk is full" in bo.text, chairs(ann)) == (True, ["Ann", None, None, None])


@at_home
async def test_a_seat_does_not_move_unless_that_can_be_saved(family):
    ann, _ = await family.sit("Ann", "Bo")
    new = await family.phone("Ann")
    await family.start()
    hand = ann.state["hand"]
    await ann.menu("Move my seat to another phone")
    code = sense.code_on(ann)
    family.world.is_full = True
    await new.type_in(code)
    assert "the disk is full" in new.state["complaint"]
    assert (ann.state["hand"], new.state.get("hand")) == (hand, None)

    family.world.is_full = False
    await new.press("The six digits", value=code["digits"])
    await family.crash_and_resume()
    assert (ann.state.get("hand"), new.state["hand"]) == (None, hand)


@at_home
async def test_a_new_address_is_told_on_the_computers_screen_and_is_in_its_code(family):
    await family.sit("Ann")
    view = family.computer.household.door.own[next(iter(family.computer.household.door.own))].screen._view()
    family.world.host = "192.168.1.77"
    await asyncio.sleep(5)
    assert view.phone_code.url.startswith("http://192.168.1.77:47809/#")
    assert (
        "now at http://192.168.1.77:47809. No phone can reach the seat of Ann" in view.talk.remarks[-1].text
    )


@at_home
async def test_a_game_that_runs_past_five_in_the_morning_is_in_the_new_tonight(family):
    family.world.began_at = datetime(2023, 11, 16, 4, 59, 55).timestamp()
    ann, _ = await family.sit("Ann", "Bo")
    await family.start()
    await asyncio.sleep(6)
    await family.finish(plays_out=True)
    await family.rematch()
    assert re.search("won [01] of 1", ann.text)
    promises.check_tonights_score(family.computer, ann)
    assert tally_of_home(family.computer.home)[0][0] == "Tonight, and all time: 1 game"


@at_home
async def test_tonights_score_takes_in_an_earlier_table(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await family.finish(plays_out=True)
    await family.computer.interrupt()
    await family.computer.start()
    await family.screen.press("Play with phones")
    for page in (ann, bo):
        await page.press("Sit down")
    assert re.search("won [01] of 1", bo.text)
    promises.check_tonights_score(family.computer, bo)


@at_home
async def test_an_evening_is_no_longer_offered_once_another_game_has_begun(family):
    (ann,) = await family.sit("Ann")
    await family.screen.menu("Leave the table", "Yes, leave")
    assert family.screen.control("Resume the evening")["detail"] == "In the lobby, with Ann"
    await family.screen.press("Play with phones")
    await family.start()
    await ann.menu("End the game now, if all agree")
    await ann.press("Leave")
    await family.screen.menu("Leave the table")
    assert family.screen.control("Play with phones")
    assert not family.screen.control("Resume the evening")


async def left_behind_at_the_result(family):
    ann, bo, cy = await family.sit("Ann", "Bo", "Cy")
    await family.start()
    await family.finish()
    await family.go_flat(cy)
    for page in (ann, bo):
        await page.try_to_press("Go there", "Rematch")
    await family.start()
    await asyncio.sleep(2)
    cy.is_on = True
    return cy


@at_home
async def test_a_phone_that_was_removed_while_flat_is_told_that_the_others_went_on(family):
    cy = await left_behind_at_the_result(family)
    assert "The next table has no seat kept for you" in cy.state["question"]["text"]
    assert not cy.control("Rematch")


@at_home
async def test_a_phone_at_the_door_of_a_game_does_not_come_back_to_the_game_before(family):
    cy = await left_behind_at_the_result(family)
    await cy.press("Go there")
    assert cy.control("Wait in line for the next game")
    await family.crash_and_resume()
    await cy.press("Sit down", "Wait in line for the next game")


@at_home
async def test_after_a_resume_a_flat_phone_is_soon_missed_and_no_old_news_is_told_again(family, monkeypatch):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    assert "deal" in str(ann.state["remarks"])
    bo.is_on = False
    monkeypatch.setattr(stay, "QUIET_AFTER_S", 12)
    await family.crash_and_resume()
    assert "deal" not in str(ann.state["remarks"])
    await asyncio.sleep(stay.FOUND_WITHIN_S)
    assert "Bo is away" in ann.text


async def with_a_bot_voted_in_for_bo(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await family.go_flat(bo)
    await family.until(lambda: has_a_bot("Bo", ann))
    return ann, bo


def has_a_bot(name, page):
    return any(each["name"] == name and "bot plays" in each["tags"] for each in page.state["seats"])


@at_home
async def test_a_bot_that_was_voted_in_outlasts_restarts_until_the_phone_is_back(family):
    ann, bo = await with_a_bot_voted_in_for_bo(family)
    for _ in range(2):
        await family.crash_and_resume()
        assert has_a_bot("Bo", ann)
    bo.is_on = True
    await family.until(lambda: bo.state.get("play"))
    assert not has_a_bot("Bo", ann)
    bo.is_on = False
    await family.crash_and_resume()
    assert not has_a_bot("Bo", ann)


@at_home
async def test_a_phone_that_comes_back_with_the_computer_has_no_bot(family):
    ann, bo = await with_a_bot_voted_in_for_bo(family)
    family.computer.kill()
    bo.is_on = True
    await family.resume()
    assert bo.state["hand"]
    await asyncio.sleep(TICK_S)
    assert not has_a_bot("Bo", ann)
