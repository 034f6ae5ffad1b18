"""Faces, reactions, hints for one, and rules that everybody has seen."""

import asyncio

from tests.household.family import at_home
from tests.household.page import things_on


def look_of(name, page):
    return next(each["look"] for each in things_on(page.state) if each.get("name") == name and "look" in each)


def pictures_on(page):
    return [(each["speaker"], each["picture"]) for each in page.state["remarks"] if each["picture"]]


@at_home
async def test_a_face_is_on_every_screen_and_is_kept_and_each_bot_has_its_own(family):
    ann, bo = await family.sit("Ann", "Bo")
    await bo.press("Pick my face and colour")
    await bo.press("Face", value="owl")
    await bo.press("Colour", value="pink")
    await bo.close_panels()
    tv, owl = await family.tv(), {"face": "owl", "colour": "pink"}
    assert [look_of("Bo", page) for page in (ann, bo, tv)] == [owl] * 3
    await family.start()
    await family.crash_and_resume()
    assert [look_of("Bo", page) for page in (ann, bo, tv)] == [owl] * 3
    assert len({seat["look"]["face"] for seat in tv.state["seats"] if "bot" in seat["tags"]}) == 2


@at_home
async def test_newcomers_start_with_different_faces(family):
    dad, *_ = await family.sit("Dad", "Tim", "Mum", "Gran")
    assert len({each["look"]["face"] for each in dad.state["chairs"]}) == 4


@at_home
async def test_a_reaction_is_on_every_screen_but_one_that_hides_them(family):
    ann, bo, cy = await family.sit("Ann", "Bo", "Cy")
    tv = await family.tv()
    await family.start()
    await cy.menu()
    await cy.press("Show reactions", value="off")
    await ann.act(ann.state["tools"]["chat"])
    await ann.press("Nice one!")
    assert ann.panel is None
    assert [*map(pictures_on, (ann, bo, tv, cy))] == [*[[("Ann", "thumb")]] * 3, []]


@at_home
async def test_one_person_has_hints_and_everybody_sees_who(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.act(next(each["act"] for each in ann.state["chairs"] if each["name"] == "Bo"))
    await ann.press("Allow hints for Bo")
    assert "The rules have changed. Hints are allowed for Bo." in bo.text
    await family.start()
    assert [each["name"] for each in ann.state["seats"] if "hints" in each["tags"]] == ["Bo"]
    for page in (ann, bo):
        await family.until(lambda page=page: page.state["my_turn"])
        assert ("hint" in page.state["tools"]) == (page is bo)


@at_home
async def test_saved_rules_are_in_force_and_a_guest_agrees_with_what_is_unusual_in_sight(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.press("Change the rules")
    await ann.press("Rules", value="standard")
    await ann.press("A team's least bid", value="4")
    await ann.press("Save these rules")
    await ann.press("What are they called?", value="Ours")
    assert 'Saved as \\"Ours\\", and in force.' in ann.text
    await ann.close_panels()
    await ann.press("Start", "As partners against bots")
    assert bo.state["question"]["points"] == ["Play 1 hand.", "A team must bid at least 4."]


@at_home
async def test_rules_that_clash_are_named_as_the_form_names_them(family):
    (ann,) = await family.sit("Ann")
    await ann.press("Change the rules")
    await ann.press("Rules", value="tournament")
    await ann.press("Teams", value="cutthroat")
    (clash,) = ann.state["panel"]["foot"]
    assert (
        clash["text"] == '"A team\'s least bid: 4" does not go with "Teams: cutthroat". Change one of them.'
    )
    assert ann.control("Top spades")["chosen"] == "jokers, 2♠"


@at_home
async def test_leaving_a_result_asks_first_while_somebody_waits_for_a_seat(family):
    ann, *_ = await family.sit("Ann", "Bo", "Cy", "Dan", "Eve")
    await family.start()
    await family.finish()
    await asyncio.sleep(1)
    await ann.press("Leave")
    assert ann.panel == "Leave the table?"
