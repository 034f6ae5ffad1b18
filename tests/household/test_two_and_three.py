"""Two or three people find their own game, without knowing of the rule `players`."""

import asyncio

import pytest

from tests.household.family import at_home, chairs

WAYS_FOR_TWO = {
    "Two-handed": ["Ann", "Bo"],
    "As partners against bots": ["Ann", "bot", "Bo", "bot"],
    "Against each other, with a bot each": ["Ann", "Bo", "bot", "bot"],
}


def seated(page):
    return [
        "bot" if each["look"]["face"].startswith("bot") else each["name"] for each in page.state["chairs"]
    ]


@pytest.mark.parametrize("way", WAYS_FOR_TWO)
@at_home
async def test_two_people_are_asked_how_they_want_to_play(family, way):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.press("Start", way)
    assert seated(bo) == WAYS_FOR_TWO[way]
    assert bo.control("Agree")


@pytest.mark.parametrize(("way", "bots"), [("Three-handed", 0), ("With a bot", 1)])
@at_home
async def test_three_people_are_asked_likewise(family, way, bots):
    ann, bo, _ = await family.sit("Ann", "Bo", "Cy")
    await ann.press("Start", way)
    assert sorted(seated(bo)) == ["Ann", "Bo", "Cy", *["bot"] * bots]
    assert bo.control("Agree")


@at_home
async def test_rules_that_need_four_are_named(family):
    ann, _ = await family.sit("Ann", "Bo")
    await ann.press("Change the rules")
    await ann.press("Rules", value="tournament")
    await ann.press("Use these rules", "Start")
    assert not ann.control("Two-handed")
    assert "need four players. Change these: A team's least bid" in ann.text


@at_home
async def test_a_practice_may_be_two_handed_and_the_next_table_still_has_four_seats(family):
    await family.screen.press("Practise")
    await family.screen.press("Game", value="Two-handed")
    await family.screen.press("Deal")
    assert len(family.screen.state["seats"]) == 2
    await family.screen.menu("Leave the table", "Yes, leave")
    await family.screen.press("Host a table", "Open the table")
    assert len(chairs(family.screen)) == 4


@pytest.mark.long
@pytest.mark.parametrize(
    ("way", "names"), [("Two-handed", ["Ann", "Bo"]), ("Three-handed", ["Ann", "Bo", "Cy"])]
)
@at_home
async def test_a_small_table_is_tallied_and_after_a_rematch_makes_room_for_the_line(family, way, names):
    ann, *_ = await family.sit(*names)
    await ann.press("Change the rules")
    await ann.press("Length", value="1 hand")
    await ann.press("Use these rules", "Start", way)
    await family.start()
    (eve,) = await family.sit("Eve")
    await eve.press("Wait in line for the next game")
    await asyncio.sleep(3)  # of the simulated clock: a place in line takes two beats
    assert "Number 1 in line" in eve.text
    await family.finish(plays_out=True)
    await family.rematch()
    assert "Eve" in chairs(ann)  # she was next
    assert len(chairs(ann)) == len(names)

    await ann.menu("The tally")
    assert all(name in ann.text for name in names)
    assert "all time: 1 game" in ann.text
    assert "partnerships" not in ann.text
    await ann.close_panels()

    (waiting,) = {*names} - {*chairs(ann)}
    host = next(page for page in family.phones if page.control("Change the rules"))
    await host.press(f"Make room for {'me' if host.name == waiting else waiting}")
    assert (len(chairs(ann)), {*filter(None, chairs(ann))}) == (4, {*names, "Eve"})
    await family.start()
    assert len(ann.state["seats"]) == 4


@at_home
async def test_a_seats_page_outlasts_the_seat(family):
    ann, _ = await family.sit("Ann", "Bo")
    await family.screen.act(family.screen.state["chairs"][3]["act"])
    await ann.press("Start")
    await ann.press("Two-handed")
    assert len(family.screen.state["chairs"]) == 2
