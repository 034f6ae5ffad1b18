"""A phone is a person, and has a home."""

import asyncio
import re

import pytest

from p2p_spades.app.household import household
from p2p_spades.app.household.household import MAX_BROWSERS, MAX_BROWSERS_A_DEVICE
from p2p_spades.engine import BASIC, STANDARD
from p2p_spades.node import saved_games
from p2p_spades.node.saved_games import resumable
from p2p_spades.store.phones import read_phones
from p2p_spades.study.tally_words import tally_of_home
from p2p_spades.ui.web.invitations import ADVISE_AFTER_S
from tests.household import sense
from tests.household.family import at_home, chairs
from tests.household.page import NEEDS_A_CODE, Page

OWN_ENTRIES = {"Show the table", "The tally", "My past games", "Learn to play", "Practise"}


def labels(page):
    return {each.get("label") for each in page.controls()}


@at_home
async def test_its_entries_are_in_its_menu_and_on_its_page_when_it_has_no_seat(family):
    _, bo = await family.sit("Ann", "Bo")
    await bo.menu()
    assert OWN_ENTRIES | {"Large table"} <= labels(bo)
    await bo.press("Leave the table", "Yes, leave")
    assert OWN_ENTRIES | {"Sit down", "Settings", "Type six digits"} <= labels(bo)
    await bo.press("Sit down")
    assert chairs(bo) == ["Ann", None, "Bo", None]


@pytest.mark.long
@at_home
async def test_a_tv_shows_the_line_the_score_and_the_tally_and_can_sit_down(family):
    tv = await family.tv()
    await family.sit("Ann", "Bo", "Cy", "Dan", "Eve")
    await family.start()
    await family.finish(plays_out=True)
    for page in (tv, family.screen):
        await page.menu("The line, and tonight's score")
        assert "Waiting for a seat: Eve" in str(page)
        assert "won 0 of 1" in str(page)
        await page.menu("The tally")
        assert "Tonight, and all time: 1 game" in page.text
    await family.rematch()
    await tv.close_panels()
    assert all(words in tv.text for words in ("Waiting for a seat", "won 0 of 1", "digits"))
    await tv.menu("Sit down")
    await tv.press("Your name", value="TV")
    assert "You are number 2 in line" in tv.text


@at_home
async def test_a_tally_that_is_left_on_a_tv_makes_way_for_the_game_and_for_its_result(family):
    tv = await family.tv()
    await family.sit("Ann", "Bo")
    for go_on in (family.start, family.finish):
        await tv.menu("The tally")
        assert tv.state["panel"]
        await go_on()
        await asyncio.sleep(1)
        assert tv.state["panel"] is None


@pytest.mark.parametrize("others", [(), ("Cy",)])
@at_home
async def test_everybody_is_told_who_is_missed_and_the_host_what_can_be_done(family, others):
    ann, bo, dan, *_ = await family.sit("Ann", "Bo", "Dan", *others)
    await family.go_flat(dan)
    assert bo.state["status"] == "Waiting for Dan."
    assert ann.state["status"] == "Waiting for Dan. You can remove whoever is not coming."


@at_home
async def test_a_page_whose_seat_has_moved_can_type_digits_and_have_it_back(family):
    (ann,) = await family.sit("Ann")
    await family.start()
    hand, new = ann.state["hand"], Page(family.computer, "Ann")
    for giver, taker in ((ann, new), (new, ann)):
        await giver.menu("Move my seat to another phone")
        await taker.type_in(sense.code_on(giver))
        assert "Your seat has moved" in giver.text
        assert (giver.state.get("hand"), taker.state["hand"]) == (None, hand)


@pytest.mark.long
@pytest.mark.parametrize("leaves_first", [False, True])
@at_home
async def test_somebody_who_leaves_at_a_rematch_and_sits_down_again_is_the_same_person(family, leaves_first):
    ann, *_, dan = await family.sit("Ann", "Bo", "Cy", "Dan")
    await family.start()
    await family.finish(plays_out=True)
    for page, label in [(ann, "Rematch"), (dan, "Leave")][:: -1 if leaves_first else 1]:
        await page.press(label)
        await page.try_to_press("Yes, leave")
    assert "Dan" not in chairs(ann)
    await dan.press("Sit down")
    await family.rematch()
    assert sorted(chairs(ann)) == ["Ann", "Bo", "Cy", "Dan"]
    await family.start()
    await family.finish(plays_out=True)
    (line,) = [each for each in tally_of_home(family.computer.home)[0][1] if each.startswith("Dan")]
    assert re.match(r"Dan\twon \d of 2", line)


@at_home
async def test_somebody_who_leaves_at_the_result_and_comes_on_a_new_phone_keeps_their_name(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await family.finish()
    await bo.press("Leave")
    family.phones.remove(bo)
    (bo,) = await family.sit("Bo")
    await bo.press("Wait in line for the next game")
    await asyncio.sleep(3)  # by when the table knows his place
    await family.rematch()
    assert "Bo" in chairs(ann)


@at_home
async def test_a_known_phone_comes_to_the_next_table_and_to_its_own_resumed_game(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    hand = ann.state["hand"]
    await family.computer.interrupt()
    await family.computer.start()
    assert "No table is open" in ann.text
    await family.screen.press("Host a table", "Open the table")
    await ann.press("Sit down")
    assert chairs(ann) == ["Olive", None, "Ann", None]
    await family.screen.menu("Leave the table", "Yes, leave")
    await family.screen.press("Resume game 1")
    assert ann.state["hand"] == hand
    assert len(bo.state["hand"]) == 13


@at_home
async def test_a_typed_name_is_told_how_to_get_its_seat_back_and_never_gets_it(family):
    ann, _ = await family.sit("Ann", "Bo")
    await family.start()
    hand = ann.state["hand"]
    await family.go_flat(ann)
    new = await family.phone("Ann")
    await new.press("Your name", value="ann")
    assert "Move Ann's seat to another phone" in new.text
    await new.press("Sit down as ann 2", "Watch")
    assert new.state["hand"] == []
    await new.enter(
        digits=(await sense.ask_for_code(family.computer, "Move Ann's seat to another phone"))["digits"]
    )
    assert new.state["hand"] == hand


@at_home
async def test_the_computer_forgets_a_phone_after_asking_and_keeps_its_seat(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.screen.menu("Known phones", "Forget Bo's phone")
    assert bo.member
    await family.screen.press("Yes, forget")
    assert bo.state is NEEDS_A_CODE
    await family.crash_and_resume()
    assert (bo.state, chairs(ann)) == (NEEDS_A_CODE, ["Ann", None, "Bo", None])
    assert "No phone can reach the seat of Bo" in family.screen.text


@at_home
async def test_settings_follow_their_person(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.menu()
    await ann.press("Large table", "Forced cards play themselves", value="on")
    await ann.press("Move my seat to another phone")
    new = Page(family.computer, "Ann")
    await new.type_in(sense.code_on(ann))
    await family.crash_and_resume()
    assert [page.state["prefers"]["large"] for page in (new, ann, bo)] == [True, False, False]
    await new.menu()
    assert new.control("Forced cards play themselves")["on"]


@at_home
async def test_past_games_are_ones_own_and_none_is_replayed_while_it_lasts(family):
    ann, _ = await family.sit("Ann", "Bo")
    await family.start()
    await family.finish(plays_out=True)
    await family.rematch()
    await family.start()
    await ann.menu("My past games")
    await ann.act("My past games: 2")
    assert labels(ann) == {"See the scores, hand by hand"}
    await ann.menu("My past games")
    await ann.act("My past games: 1")
    await ann.press("Replay it, move by move", "Next move")
    assert "spread" in ann.text
    (cy,) = await family.sit("Cy")
    await cy.press("Leave", "My past games")
    assert "No games yet" in cy.text


@at_home
async def test_somebody_who_practises_is_called_by_their_table_and_the_practice_is_kept(family):
    ann, bo = await family.sit("Ann", "Bo")
    await bo.menu("Practise", "Deal")
    hand = bo.state["hand"]
    await ann.press("Start", "As partners against bots")
    assert bo.state["question"]["text"] == "Your table is waiting for you."
    await bo.press("Back to my seat", "Agree")
    assert len(saved_games(family.computer.home)) == 2
    assert resumable(family.computer.home) == []
    await bo.menu("My past games")
    await bo.act("My past games: 1")
    await bo.press("Resume as Bo")
    assert bo.state["hand"] == hand


@at_home
async def test_after_a_resume_no_tv_says_that_no_phone_has_come(family):
    tv = await family.tv()
    await family.sit("Ann")
    await family.crash_and_resume()
    await asyncio.sleep(ADVISE_AFTER_S + 1)
    assert sense.code_on(tv)
    assert "No phone has come" not in tv.text + family.screen.text


@at_home
async def test_after_quit_a_page_says_that_the_program_has_closed(family):
    (ann,) = await family.sit("Ann")
    await family.screen.menu("Leave the table", "Yes, leave", "Quit")
    await family.computer.stopped()
    assert (ann.state["is_parting"], ann.state["title"]) == (True, "Spades has closed")


@at_home
async def test_the_computers_own_link_works_in_any_browser(family):
    second = Page(family.computer, "Olive")
    await second.scan(family.computer.link)
    await second.press("Settings")
    assert family.screen.panel == "Settings"


@at_home
async def test_browsers_are_limited_and_a_quiet_one_without_a_seat_makes_room(family, monkeypatch):
    monkeypatch.setattr(household, "MAX_BROWSERS", 2)
    (ann,) = await family.sit("Ann")
    idle, cy = await family.tv(), await family.phone("Cy")
    await cy.press("Your name", value="Cy")
    assert "already serves 2 browsers" in cy.state["complaint"]
    for page in (ann, idle):
        await family.go_flat(page)
    await cy.press("Your name", value="Cy")
    assert cy.member.seat
    ann.is_on = idle.is_on = True
    assert (ann.state["screen"], idle.state) == ("lobby", NEEDS_A_CODE)


@at_home
async def test_a_seats_codes_end_when_it_moves_or_its_phone_is_forgotten(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    on_the_computer = await sense.ask_for_code(family.computer, "Move Ann's seat to another phone")
    for page in (ann, bo):
        await page.menu("Move my seat to another phone")
    on_bos = sense.code_on(bo)
    await Page(family.computer, "Ann").type_in(sense.code_on(ann))
    await ann.type_in(on_the_computer)
    await family.screen.menu("Known phones", "Forget Bo's phone", "Yes, forget")
    await bo.type_in(on_bos)
    assert (ann.state.get("hand"), bo.state) == (None, NEEDS_A_CODE)


@at_home
async def test_another_persons_code_does_not_replace_a_phones_own_person(family):
    _, bo = await family.sit("Ann", "Bo")
    code = await sense.ask_for_code(family.computer, "Move Ann's seat to another phone")
    await bo.enter(digits=code["digits"])
    assert ("This phone is Bo's" in bo.state["complaint"], bo.member.seat.name) == (True, "Bo")


@at_home
async def test_a_phone_that_another_window_forgets_stays_forgotten(family):
    ann, _ = await family.sit("Ann", "Bo")
    await ann.menu()
    other = household.Household(family.computer.home, None)
    other.save(dict.fromkeys(other.phones))
    await ann.press("Large table", value="on")
    assert (ann.state, read_phones(family.computer.home.phones_path)) == (NEEDS_A_CODE, {})


@at_home
async def test_a_phone_that_is_given_an_old_seat_back_keeps_its_newer_ones(family):
    _, eve = await family.sit("Ann", "Eve")
    hands = []
    for _ in range(2):
        await family.start()
        hands.append(eve.state["hand"])
        await family.screen.menu("Leave the table", "Yes, leave")
        if len(hands) == 1:
            await family.screen.press("Play with phones")
            eve.keys.clear()
    await family.screen.press("Past games")
    await family.screen.act("Past games: 1")
    await family.screen.press("Resume as Ann")
    assert eve.control("Sit down")["detail"] == "Watch, wait in line, or ask for a seat"
    await eve.scan((await sense.ask_for_code(family.computer, "Move Eve's seat to another phone"))["path"])
    assert (eve.state["hand"], family.screen.panel) == (hands[0], None)
    await family.screen.menu("Leave the table", "Yes, leave", "Resume game 2")
    assert eve.state["hand"] == hands[1]


@at_home
async def test_a_links_preview_spends_nothing_and_moves_nothing(family):
    ann, _ = await family.sit("Ann", "Bo")
    await family.start()
    hand, known = ann.state["hand"], dict(family.computer.household.phones)
    await ann.menu("Move my seat to another phone")
    seats, tables = sense.code_on(ann)["path"], (await sense.ask_for_code(family.computer))["path"]
    previews = [Page(family.computer, "a preview") for _ in range(2)]
    await previews[0].open(seats)
    await previews[1].open(tables)
    assert (ann.state["hand"], family.computer.household.phones) == (hand, known)

    new = Page(family.computer, "Ann")
    await new.open(seats)
    await new.press("Yes, I am Ann")
    await previews[0].press("Yes, I am Ann")
    assert "no longer shown" in previews[0].state["complaint"]
    assert [each.state.get("hand") for each in (new, ann, *previews)] == [hand, None, None, None]


@at_home
async def test_one_device_cannot_fill_the_places_for_browsers(family):
    await family.sit("Ann")
    url = (await sense.ask_for_code(family.computer))["path"]
    greedy = [Page(family.computer, "Mal") for _ in range(MAX_BROWSERS + 1)]
    for page in greedy:
        page.device = "192.168.1.66"
        await page.open(url)
        await page.try_to_press("Show the table")
    household = family.computer.household
    assert (len(household.phones), len(household.members)) == (
        1 + MAX_BROWSERS_A_DEVICE,
        1 + 2 * MAX_BROWSERS_A_DEVICE,
    )
    await family.sit("Bo")
    await family.go_flat(greedy[0])
    known = dict(household.phones)
    await greedy[5].open(url)
    assert household.phones == known
    await greedy[5].press("Show the table")
    assert known.keys() ^ household.phones.keys() == {greedy[0].key, greedy[5].key}


@pytest.mark.long
@at_home
async def test_somebody_who_has_stepped_away_is_told_that_their_seat_has_gone_and_can_sit_down_again(family):
    *stayers, dan, eve = await family.sit("Ann", "Bo", "Cy", "Dan", "Eve")
    await family.start()
    await dan.menu("Leave the table", "Yes, leave")
    assert "your seat is kept" in dan.text
    family.phones.remove(dan)
    await eve.menu("Ask for Dan's seat")
    for page in stayers:
        await page.try_to_press("Vote for that", "Agree")
    await family.until(lambda: eve.state["hand"])
    assert "Eve has your seat now" in dan.text
    assert "Eve takes Dan's seat" in stayers[0].state["remarks"][-1]["text"]
    await family.finish()
    assert "The game is over" in dan.text
    await family.rematch()
    await eve.menu("Leave the table", "Yes, leave")
    await dan.press("Go to the table", "Sit down")
    assert "Dan" in chairs(dan)


@at_home
async def test_how_to_play_has_the_rules_of_the_table_that_is_open(family):
    family.computer.home.remember(rules=STANDARD)
    await family.sit("Ann")
    family.computer.home.remember(rules=BASIC)
    newcomer = await family.phone("Bo")
    await newcomer.press("How to play")
    assert "It wins 100, or loses that if you take one." in newcomer.text
