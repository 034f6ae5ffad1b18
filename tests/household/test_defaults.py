"""Nothing is lost unasked, and nothing is said that is not so."""

from p2p_spades.engine import BASIC, PRESETS, STANDARD
from p2p_spades.study.tally_words import tally_of_home
from tests.household.family import at_home


@at_home
async def test_saved_rules_are_replaced_only_after_a_question_and_can_be_renamed_and_deleted(family):
    (ann,) = await family.sit("Ann")
    home = family.computer.home
    home.save_preset("Grandma's rules", STANDARD)
    home.save_preset("Plain", BASIC)
    await ann.press("Change the rules")
    await ann.press("Rules", value="tournament")
    for answer, kept in (("Not now", "Grandma's rules"), ("Yes, replace them", "grandma's RULES")):
        await ann.press("Save these rules", "What are they called?", value="grandma's RULES")
        await ann.press(answer)
        assert ({*home.presets()}, ann.panel) == ({kept, "Plain"}, "Choose the rules")
    saved = home.presets()["grandma's RULES"]
    assert (saved.top_spades, saved.take_backs) == (PRESETS["tournament"].top_spades, False)

    await ann.press("Saved rules", "grandma's RULES", "Rename", "What are they called?", value="plain")
    await ann.press("Not now", "grandma's RULES", "Rename", "What are they called?", value="Gran")
    assert home.presets() == {"Plain": BASIC, "Gran": saved}
    await ann.press("Plain", "Delete", "Yes, delete")
    assert ([*home.presets()], ann.panel) == (["Gran"], "Saved rules")


@at_home
async def test_a_game_that_one_computer_runs_warns_once_and_has_no_check_phrase(family):
    ann, bo = await family.sit("Ann", "Bo")
    await ann.press("Start", "As partners against bots")
    assert "could see" in bo.state["question"]["text"]
    assert not any(words in str(bo.state | {"question": None}) for words in ("could see", "run by"))
    await family.start()
    for _ in range(2):
        await bo.menu("This table")
        assert not any(words in bo.text for words in ("phrase", "'s computer"))
        await family.crash_and_resume()


@at_home
async def test_a_game_does_not_count_for_somebody_whose_every_move_a_bot_made(family):
    ann, bo = await family.sit("Ann", "Bo")
    await family.start()
    await bo.menu("Let a bot play for me")
    family.phones.remove(bo)
    await family.until(lambda: len(ann.state["hand"]) < 10)
    await family.crash_and_resume()
    await bo.menu("Let a bot play for me")
    await family.finish(plays_out=True)
    sections = dict(tally_of_home(family.computer.home))
    assert [line.split("\t")[0] for line in sections["Tonight, and all time: 1 game"]] == ["Ann"]
    await ann.press("Rematch")
    assert [each["term"] for each in ann.state["widgets"] if each["kind"] == "term"] == ["Ann"]


@at_home
async def test_the_computer_joins_two_spellings_and_leaves_a_game_out(family):
    for name in ("Bobby", "Bob"):
        family.phones = []
        (page,) = await family.sit(name)
        await family.start()
        await family.finish(plays_out=True)
        await page.press("Leave")
    screen = family.screen
    await screen.menu("Leave the table")
    await screen.press("Past games", "Join two spellings of a name", "Bobby", "Count Bobby as Bob")
    assert (screen.panel, "Bobby" in screen.text, "2 games" in screen.text) == ("The tally", False, True)
    await screen.close_panels()
    await screen.press("Past games")
    await screen.act(screen.controls()[0]["act"])
    await screen.press("Leave it out of the tally")
    assert tally_of_home(family.computer.home)[0][0].endswith(": 1 game")
