"""Host is a role."""

import asyncio

import pytest

from tests.household.family import at_home, chairs
from tests.household.world import QUIET_AFTER_S


def hosts(family):
    return [page.name for page in family.phones if page.is_on and page.control("Change the rules")]


@at_home
async def test_when_the_hosts_phone_goes_flat_another_can_be_the_host_and_start(family):
    ann, bo, cy = await family.sit("Ann", "Bo", "Cy")
    assert not bo.control("Be the host")
    await family.go_flat(ann)
    assert bo.control("Be the host")
    await cy.press("Be the host")
    assert (hosts(family), chairs(bo), bo.state["question"]) == (["Cy"], chairs(cy), None)
    await family.start()
    assert {seat["name"] for seat in bo.state["seats"]} == {"Bo", "Cy", "Pip-bot", "Max-bot"}
    ann.is_on = True
    assert "Cy has taken you off the table" in ann.text


@at_home
async def test_a_host_who_was_away_comes_back_to_the_same_seat_as_a_guest(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.go_flat(ann)
    await bo.press("Be the host")
    ann.is_on = True
    assert (hosts(family), chairs(ann)) == (["Bo"], ["Ann", None, "Bo", None])


@at_home
async def test_the_host_passes_the_role_on_and_leaving_passes_it_too(family):
    ann, _, cy = await family.sit("Ann", "Bo", "Cy")
    await ann.menu("Make somebody else the host", "Make Cy the host")
    assert hosts(family) == ["Cy"]
    await family.crash_and_resume()
    assert hosts(family) == ["Cy"]
    await cy.menu("Leave the table", "Yes, leave")
    assert (hosts(family), chairs(ann)) == (["Ann"], ["Ann", None, "Bo", None])


@at_home
async def test_the_computers_own_screen_can_do_all_that_the_host_can(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.menu()
    await family.screen.menu()
    for label in ("Seat a bot", "Seats", "Change the rules", "Make somebody else the host"):
        assert ann.control(label)
        assert family.screen.control(label)
    await family.screen.press("Change the rules")
    await family.screen.press("Rules", value="standard")
    await family.screen.press("Use these rules", "Start", "As partners against bots")
    assert "nil" in bo.text
    await bo.press("Agree")
    assert len(bo.state["hand"]) == 13


@at_home
async def test_a_person_takes_a_bots_seat_before_being_put_in_line(family):
    ann, _ = await family.sit("Ann", "Bo")
    await ann.press("Start", "As partners against bots")
    *_, eve = await family.sit("Cy", "Dan", "Eve")
    assert sorted(chairs(ann)) == ["Ann", "Bo", "Cy", "Dan"]
    assert "You are next in line" in eve.text


@pytest.mark.long
@at_home
async def test_those_in_line_can_open_the_next_table_when_every_player_has_gone_flat(family):
    *players, eve = await family.sit("Ann", "Bo", "Cy", "Dan", "Eve")
    await family.start()
    await family.finish(plays_out=True)
    assert not eve.control("Rematch")
    for page in players:
        await family.go_flat(page)
    await eve.press("Rematch")
    await family.start()
    assert len(eve.state["hand"]) == 13


@at_home
async def test_a_watcher_who_is_left_alone_in_a_lobby_is_seated_as_its_host(family):
    ann, cy = await family.sit("Ann", "Cy")
    await family.start()
    (bo,) = await family.sit("Bo")
    await bo.press("Watch")
    await asyncio.sleep(2)
    await family.finish()
    await ann.press("Rematch")
    await cy.press("Leave")
    await ann.menu("Leave the table", "Yes, leave")
    assert (hosts(family), "Bo" in chairs(bo)) == (["Bo"], True)


@at_home
async def test_a_host_whose_phone_only_shows_the_table_is_away(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.menu("Show the table")
    await asyncio.sleep(QUIET_AFTER_S + 1)
    assert bo.control("Be the host")


@at_home
async def test_those_in_line_open_the_next_table_when_only_a_bot_is_left_of_the_players(family):
    ann, dan = await family.sit("Ann", "Dan")
    await ann.press("Start", "Two-handed")
    await family.start()
    bo = await family.phone("Bo")
    await bo.press("Your name", value="Bo")
    await bo.press("Wait in line for the next game")
    await family.go_flat(ann)
    await dan.menu("Vote for a bot to play for Ann")
    await dan.menu("End the game now, if all agree")
    await family.until(lambda: dan.state["is_over"])
    await dan.press("Leave", "Yes, leave")
    await asyncio.sleep(2)
    await bo.press("Rematch")
    assert "Bo" in chairs(bo)


@pytest.mark.long
@at_home
async def test_somebody_in_line_whose_phone_is_flat_is_passed_over_and_keeps_their_place(family):
    ann, *_, eve, _ = await family.sit("Ann", "Bo", "Cy", "Dan", "Eve", "Flo")
    await family.start()
    await family.go_flat(eve)
    await family.finish(plays_out=True)
    await family.rematch()
    assert ("Eve" in chairs(ann), "Flo" in chairs(ann)) == (False, True)
    eve.is_on = True
    assert "You are next in line" in eve.text


@at_home
async def test_a_paused_game_says_so_to_whoever_paused_it_and_to_a_newcomer(family):
    ann, _ = await family.sit("Ann", "Bo")
    await family.start()
    await ann.menu("Pause until later")
    assert ann.state["title"] == "The game is paused"
    assert "Ann has paused the game" in (await family.phone("Cy")).text


@at_home
async def test_a_question_about_leaving_goes_when_the_game_ends(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await ann.menu("End the game now, if all agree")
    await ann.menu("Leave the table")
    assert ann.panel == "Leave the table?"
    await bo.press("Agree to end it")
    assert (ann.state["is_over"], ann.panel) == (True, None)
