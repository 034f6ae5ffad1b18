"""No tap does what was not meant, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev

pytestmark = pytest.mark.long

# The page's own timers stand still, so a control stays new for as long as the test takes.
_STOP_THE_TIMERS = "() => { const usual = setTimeout; setTimeout = (call, ms) => (ms ? 0 : usual(call)); }"


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_half_of_a_double_tap_does_not_press_what_comes_under_it(table, ann):
    table.open(names=("Ann",))
    ann.press("Change the rules")
    ann.button("Use these rules").tap(trial=True)
    ann.page.evaluate(_STOP_THE_TIMERS)
    ann.close_panel("Use these rules")
    ann.page.touchscreen.tap(*middle_of(ann.button("Start with bots")))
    ann.button("Menu").press("Enter")  # a key has no such fault, and is taken after the tap
    expect(ann.page.get_by_role("dialog")).to_have_accessible_name("Menu")
    ann.page.keyboard.press("Escape")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)


def test_a_tap_beside_edited_rules_asks_before_it_loses_them(table, ann):
    table.open(names=("Ann",))
    ann.press("Change the rules")
    ann.page.get_by_label("Length").select_option("2 hands")
    ann.sees("2 hands.")
    expect(ann.page.locator("dialog[data-fresh]")).to_have_count(0)
    ann.page.touchscreen.tap(3, 3)
    ann.sees("Throw away your changes?")
    ann.press("Not now")
    expect(ann.page.get_by_label("Length")).to_have_value("2 hands")


def test_a_chat_line_outlasts_a_network_drop_and_a_reload(table, ann):
    table.open()
    ann.press("Chat")
    line = ann.page.get_by_label("Your message")
    line.fill("Tea is ready")
    ann.page.route("**/ask", lambda request: request.abort(), times=1)
    ann.press("Send")
    ann.sees("That did not get through")
    ann.page.reload()
    expect(line).to_have_value("Tea is ready")
    ann.press("Send")
    expect(line).to_have_value("")
    assert table.until(lambda: table.session.taken) == [ch.Say("Tea is ready")]


def test_back_closes_a_panel_and_otherwise_stays_at_the_table(table, ann):
    table.reach_play()
    ann.press("Menu")
    ann.sees("Large table")
    ann.page.evaluate("history.back()")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    ann.page.evaluate("new Promise((done) => { onpopstate = () => done(); history.back(); })")
    ann.play("ace of diamonds")
    assert str(table.next_move()) == "AD"


def test_a_take_back_is_answered_over_an_open_chat(table, ann):
    table.reach_play("QD", dealer=1)
    ann.press("Chat")
    table.does("Cy", ch.AskTakeBack())
    ann.page.get_by_role("dialog").get_by_role("button", name="Refuse").tap()
    assert table.tells("Cy", ev.TakeBackEnded(2, refused_by=0))
    expect(ann.page.get_by_label("Your message")).to_be_visible()


def test_a_hidden_tab_on_a_laptop_still_hears_of_its_turn(table, served, phone):
    table.begin(dealer=0)
    laptop = phone(served.code_for(served.seat(table.session)).url, "laptop", has_touch=False)
    laptop.sees("Waiting for Bob")
    laptop.lock()
    table.move("3 2 3")
    expect(laptop.page).to_have_title("Your turn · Spades")
