"""What a newcomer meets round the home screen."""

import asyncio

from p2p_spades.engine import STANDARD
from p2p_spades.study.teaching import tutor
from p2p_spades.study.teaching.lessons import LESSONS
from tests.household import sense
from tests.household.family import at_home


async def go_through_the_lessons(page, random):
    await page.press("Learn to play")
    while not await page.try_to_press("Finish"):
        assert not page.control("Next hand")
        if not await page.try_to_press("Go on", "Next lesson"):
            await sense.play(page, random)
    await asyncio.sleep(1)


@at_home
async def test_a_new_home_is_asked_once_which_spades_it_plays(family):
    family.computer.home.remember(rules=None)
    await family.screen.press("Play with phones")
    assert family.screen.panel == "Which Spades do you play?"
    await family.screen.press("With nil and bags")
    await family.sit("Ann")
    assert family.computer.household.public_view.rules == family.computer.home.settings().rules == STANDARD
    await family.screen.menu("Leave the table")
    await family.screen.try_to_press("Yes, leave")
    await family.screen.press("Host a table")
    assert family.screen.panel == "Choose the rules"


@at_home
async def test_the_lessons_lead_to_a_practice_with_nil_whatever_the_house_plays(family, monkeypatch):
    monkeypatch.setattr(tutor, "LESSONS", LESSONS[-1:])
    house = family.computer.home.settings().rules
    await go_through_the_lessons(family.screen, family.world.random)
    await family.screen.press("Yes, deal")
    await asyncio.sleep(1)
    assert "Nil" in family.screen.text
    assert family.computer.home.settings().rules == house


@at_home
async def test_a_phone_is_led_on_from_the_lessons_too(family, monkeypatch):
    monkeypatch.setattr(tutor, "LESSONS", LESSONS[-1:])
    (ann,) = await family.sit("Ann")
    await ann.menu("Leave the table")
    await ann.try_to_press("Yes, leave")
    await go_through_the_lessons(ann, family.world.random)
    await ann.press("Yes, deal")
    await asyncio.sleep(1)
    assert ann.member.pastime.visit.view.rules == STANDARD


@at_home
async def test_a_game_that_is_put_aside_is_no_longer_offered(family):
    screen = family.screen
    await screen.press("Practise")
    await screen.press("Deal")
    await asyncio.sleep(1)
    await sense.play(screen, family.world.random)
    await screen.menu("Leave the table")
    await screen.try_to_press("Yes, leave")
    assert screen.control("Resume game 1")
    await screen.press("Past games")
    await screen.press(next(each["label"] for each in screen.controls() if "Game 1" in each["label"]))
    await screen.press("Put it aside")
    await screen.close_panels()
    assert not screen.control("Resume game 1")


@at_home
async def test_a_practice_that_ended_before_its_first_hand_did_is_not_offered_again(family):
    screen = family.screen
    await screen.press("Practise")
    await screen.press("Deal")
    while not screen.state.get("is_over"):
        await sense.step(screen, family.world.random, is_tired=True) or await asyncio.sleep(0.5)
    await screen.press("Leave")
    assert screen.control("Practise")
    assert not screen.control("Same cards again")


@at_home
async def test_with_no_tunnel_the_host_is_given_the_recipe(family):
    await family.sit("Ann")
    await family.screen.menu("Invite somebody far away")
    assert "Install Tailscale" in family.screen.text
