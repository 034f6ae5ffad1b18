"""The page in Chromium, at a table of real peers."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from p2p_spades.app.settings import name_field
from p2p_spades.app.stack import Page
from p2p_spades.engine import BASIC, STANDARD, card
from p2p_spades.engine.wording import describe
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens.pages import FrontScreen
from tests.table.seated import BOT

MARKUP = "<img src=x>"


def test_one_tap_raises_a_bid_or_a_card_and_a_second_plays_it(table, ann):
    table.begin()
    ann.press("Bid 3", "Bid 4")
    ann.sees("Bid 4? Tap it again.")
    assert table.session.taken == []
    ann.press("Bid 4")
    assert table.next_move() == 4
    table.move("3 2 3")
    ann.play("ace of diamonds")
    assert table.next_move() == card("AD")
    expect(ann.page.get_by_role("img", name="You: ace of diamonds")).to_be_visible()
    expect(ann.hand.get_by_role("button", disabled=True)).to_have_count(12)


def test_a_card_that_cannot_be_played_is_disabled_and_says_why(table, ann):
    table.reach_play("AC 5C 7C", dealer=0)
    ann.sees("Clubs were led")
    expect(ann.playable).to_have_count(3)
    for _ in range(2):
        ann.button("queen of hearts").tap(force=True)
    ann.sees("You must follow clubs")
    assert table.session.taken == table.session.refused == []


@pytest.mark.long
def test_a_live_video_keeps_the_screen_on_until_the_table_has_long_been_still(table, served, phone):
    ann = phone("about:blank")
    ann.page.clock.install()
    ann.page.goto(served.code_for(served.seat(table.session)).url)
    table.begin()
    video = ann.page.locator("video")
    expect(video).to_have_js_property("videoWidth", 2)
    expect(video).to_have_js_property("paused", False)
    ann.page.clock.fast_forward("10:01")
    expect(video).to_have_count(0)
    ann.play("Bid 3")
    expect(video).to_have_js_property("paused", False)


@pytest.mark.long
def test_a_page_that_wakes_or_reloads_shows_the_true_table(table, ann):
    table.reach_play(dealer=0)
    ann.sees("Waiting for Bob to play")
    assert "#" not in ann.page.url
    ann.lock()
    table.move("AC")
    ann.unlock()
    ann.sees("Waiting for Cy to play")
    table.move("5C")
    ann.page.reload()
    expect(ann.page.get_by_role("img", name="Cy: five of clubs")).to_be_visible()


def test_names_and_chat_stay_text(table, ann):
    table.open(names=("Ann", MARKUP))
    table.does(MARKUP, ch.Say("<b>bold</b>"))
    ann.press("Chat")
    ann.sees("<b>bold</b>")
    ann.page.get_by_label("Your message").fill("<i>hello</i>")
    ann.press("Send")
    table.until(lambda: table.session.taken)
    table.wait(2)
    table.tells(MARKUP, ev.Said("Ann", "<i>hello</i>"))
    expect(ann.page.get_by_role("dialog")).to_contain_text(f"{MARKUP}<b>bold</b>Ann<i>hello</i>")
    assert ann.page.locator("img").count() == 0


@pytest.mark.long
class TestMore:
    def test_the_digits_and_a_name_get_a_seat_even_without_storage(self, served, phone):
        field = name_field("Your name", "Sit down", lambda name: screen.stack.complain(f"Seated as [{name}]"))
        screen = FrontScreen(lambda: Page("Spades", lambda: [field]))
        code = served.code_for(screen)
        guest = phone("about:blank")
        guest.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
        guest.page.goto(f"http://{code.address}/")
        for digits, then in (("1", "not the six digits"), (code.digits, "Your name")):
            guest.page.get_by_label("The six digits").fill(digits)
            guest.press("Go on")
            guest.sees(then)
        guest.sit_down("   ")
        guest.sees("A name cannot be empty")
        guest.sit_down(" Zoë ")
        guest.sees("Seated as [Zoë]")

    def test_the_host_chooses_rules_partners_and_bots(self, table, ann):
        table.open(names=("Ann", "Bob", BOT))
        ann.press("Bob")
        ann.close_panel("Make Bob my partner")
        ann.press("Empty", "Seat a bot here", "Change the rules")
        ann.page.get_by_label("Rules", exact=True).select_option("standard")
        ann.sees(describe(STANDARD)[-1])
        ann.page.get_by_label("Length").select_option("2 hands")
        ann.sees("2 hands.")
        ann.press("Use these rules", "Agree")
        (seated,) = table.until(lambda: table["Bob"].saw(ev.Seated))
        assert (seated.seat, seated.rules) == (2, replace(STANDARD, target=None, floor=None, hands=2))

    def test_a_guest_agrees(self, table, ann):
        table.open(me="Cy")
        table.does("Ann", ch.Start())
        ann.press("Agree")
        expect(ann.hand.get_by_role("button")).to_have_count(13)

    def test_it_can_be_played_by_keyboard_alone(self, table, ann):
        table.begin()
        ann.playable.first.wait_for()
        for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "Enter"):
            ann.page.keyboard.press(key)
        assert table.next_move() == 2
        table.move("3 2 3")
        expect(ann.button("two of clubs")).to_be_focused()
        for key in ("Enter", "Escape", "ArrowRight", "Space", "Space"):
            ann.page.keyboard.press(key)
        assert table.next_move() == card("9C")
        expect(ann.page.get_by_role("log").filter(has_text="Bob bids 3.")).to_have_count(1)

    def test_a_queued_card_is_played_when_its_turn_comes(self, table, ann):
        table.reach_play("AC", dealer=0)
        ann.sees("Waiting for Cy")
        ann.button("jack of clubs").tap(force=True)
        ann.press("on my turn")
        expect(ann.hand.locator(".queued")).to_have_count(1)
        table.does("Cy", ch.Choose(card("5C")))
        table.does("Di", ch.Choose(card("7C")))
        assert table.next_move() == card("JC")

    def test_a_book_gathers_to_its_winner_and_can_be_seen_again(self, table, served, phone):
        table.reach_play("2C AC 5C")
        ann = phone(served.code_for(served.seat(table.session)).url, reduced_motion="no-preference")
        ann.sees("Waiting for Di")
        table.move("7C")
        expect(ann.page.locator(".book.gathered.to-1")).to_have_count(1)
        ann.press("Last book")
        expect(ann.page.get_by_role("listitem").filter(has_text="winner")).to_contain_text("Bobace of clubs")

    def test_settings_last_through_a_reload(self, table, ann):
        def looks():
            diamond = ann.button("ace of diamonds").locator("svg")
            return diamond.evaluate("card => [getComputedStyle(card).color, card.clientWidth]")

        table.reach_play()
        colour, width = looks()
        ann.press("Menu")
        for name in ("Four-colour deck", "Large table", "Order my hand by rank"):
            ann.flip(name)
        ann.close_panel()
        ann.page.reload()
        assert looks()[0] != colour
        assert looks()[1] > width
        expect(ann.hand.get_by_role("button").nth(1)).to_have_accessible_name("two of spades")

    def test_a_turn_chimes_unless_the_sound_is_off(self, table, ann):
        table.begin(dealer=0)
        ann.page.evaluate("""() => {
            window.notes = 0;
            window.AudioContext = class extends AudioContext {
                get state() { return "running"; }  // whether or not this machine has speakers
                createOscillator() { notes++; return super.createOscillator(); }
            };
        }""")
        ann.press("Menu")
        ann.close_panel()
        table.move("3 2 3")
        expect(ann.page.locator(".my-turn")).to_be_attached()
        assert (notes := ann.page.evaluate("notes")) > 0
        ann.press("Menu")
        ann.flip("Sound")
        table.move("4 AC 5C 7C")
        ann.sees("Clubs were led")
        assert ann.page.evaluate("notes") == notes

    def test_a_page_covers_the_table_while_the_computer_is_gone(self, table, served, ann):
        table.begin()
        ann.sees("Your bid")
        served.go_down()
        ann.sees("Looking for the computer")
        served.come_back()
        ann.play("Bid 3")
        assert table.next_move() == 3

    def test_the_result_leads_to_a_review_and_a_rematch(self, table, ann):
        table.finish(rules=replace(BASIC, hands=1))
        ann.sees("Before this hand")
        ann.press("Review")
        ann.sees("Looked over 1 for Ann.")
        ann.close_panel()
        ann.press("Rematch")
        ann.sees("Ann's table")
