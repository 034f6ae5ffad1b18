"""A tournament, from the phones of those who play in it."""

import asyncio

import pytest

from p2p_spades.errors import Trouble
from p2p_spades.study.tally_words import tally_of_home
from p2p_spades.ui.json_lines import hall as json_hall
from tests.household import sense
from tests.household.evening import simulate
from tests.household.family import at_home
from tests.household.page import Page
from tests.household.reunion import Reunion, come_in, organise


async def enter(family, *names):
    await family.screen.try_to_press("Run a tournament")
    for name in names:
        family.phones.append(page := Page(family.computer, name))
        await come_in(page)
        await page.press("Your name", value=name)
    return family.phones[-len(names) :]


async def begin(family, *names):
    pages = await enter(family, *names)
    assert await organise(family.screen, "Start the tournament", "Yes")
    await asyncio.sleep(0.6)
    return pages


def hand_of(page):
    return [each["card"] for each in page.state.get("hand", ())]


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.long) for each in range(1, 20))])
def test_a_simulated_tournament_breaks_no_promise(seed):
    assert simulate(seed, kind=Reunion).broken is None


@at_home
async def test_partners_pick_each_other_and_go_to_their_table_by_themselves(family):
    ann, bo, *_ = await enter(family, "Ann", "Bo", "Cy", "Di")
    await ann.press("Pick a partner", "Ask Bo")
    await bo.press("Play with Ann")
    assert "Your partner is Bo." in ann.text
    await organise(family.screen, "Start the tournament", "Yes")
    assert [each["name"] for each in ann.state["seats"] if "partner" in each["tags"]] == ["Bo"]
    assert len(hand_of(ann)) == 13
    await ann.menu()
    assert not any(map(ann.control, ("End the game now, if all agree", "Pause until later")))


@pytest.mark.long
@at_home
async def test_a_game_is_read_from_its_record_counts_in_the_tally_and_is_printed(family):
    await enter(family, "Ann", "<b>Bo</b>", "Cy")
    await organise(family.screen, "Name it")
    await family.screen.press("Its name", value="The <Smiths>")
    await organise(family.screen, "Start the tournament", "Yes")
    hall = family.computer.household.hall
    while not hall.is_over:
        if not any([await sense.play(page, family.world.random) for page in family.phones]):
            await asyncio.sleep(0.3)
    await asyncio.sleep(1)
    assert all("are the champions!" in page.text for page in (family.screen, *family.phones))
    heading, people = tally_of_home(family.computer.home)[0]
    assert (heading, len(people)) == ("Tonight, and all time: 1 game", 3)
    (page,) = family.computer.home.tournaments_path.glob("*.html")
    printed = page.read_text(encoding="utf-8")
    assert ("The &lt;Smiths&gt;" in printed, "&lt;b&gt;Bo" in printed, "<b>" in printed) == (
        True,
        True,
        False,
    )


@at_home
async def test_a_team_that_sits_out_is_told_who_is_next_and_can_watch(family):
    pages = await begin(family, "Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    waiting = next(page for page in pages if not hand_of(page))
    assert "Next, in Round 2" in waiting.text
    await waiting.press("Watch a game")
    await waiting.act(waiting.controls()[0]["act"])
    assert (waiting.state["screen"], waiting.state["hand"]) == ("table", [])
    await organise(family.screen, "Award a game", "Award it", "Yes")
    await asyncio.sleep(0.6)
    assert len(hand_of(waiting)) == 13
    assert any("Awarded to" in page.text for page in pages)


@at_home
async def test_a_substitute_takes_over_the_cards_and_a_phone_can_organise(family):
    ann, bo, *_ = await begin(family, "Ann", "Bo", "Cy", "Di")
    held, (ed,) = hand_of(bo), await enter(family, "Ed")
    await organise(family.screen, "Let a phone organise", "Ed's phone")
    await ed.press("Organise", "Replace a player", "Replace Bo", "Put Ed in for Bo", "Yes")
    await asyncio.sleep(1.1)
    assert (hand_of(ed), hand_of(bo)) == (held, [])
    await ann.menu()
    assert not ann.control("Organise")


@at_home
async def test_one_resume_brings_back_every_table_and_no_game_is_offered_by_itself(family):
    pages = await begin(family, "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    held = [*map(hand_of, pages)]
    family.computer.kill()
    await family.computer.start()
    assert [each["label"] for each in family.screen.controls() if "Resume" in each["label"]] == [
        "Resume the tournament"
    ]
    await family.screen.press("Resume the tournament")
    assert [*map(hand_of, pages)] == held
    assert all(held)


@at_home
async def test_a_failure_in_obeying_the_organiser_is_not_swallowed(family):
    async def lines():
        yield '{"add_bot": true}'
        raise Trouble("The organiser cannot be heard.")

    await enter(family, "Ann")
    with pytest.raises(Trouble, match="cannot be heard"):
        await asyncio.wait_for(json_hall.run(family.computer.household.hall, lines(), len), 5)
