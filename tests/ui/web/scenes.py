"""Every screen of the page, reached as a player would. Each scene yields a name whenever one is on show."""

import re
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from playwright.sync_api import expect

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.engine import PRESETS, STANDARD, Blind, Call, Pick
from p2p_spades.node import Launcher
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.evening import Rotation, Wins
from p2p_spades.store import Home
from p2p_spades.store.settings import PACES
from p2p_spades.study.importing import import_record
from p2p_spades.study.teaching.openings import lessons
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.links import STATE_STEP_BYTES
from p2p_spades.ui.web.screens.public import PublicScreen
from p2p_spades.ui.web.screens.seat import BROWSER
from p2p_spades.view.view import View
from tests.table.seated import BOT, gathering
from tests.ui.house_rules import BLIND_TEAM, MISDEALS, ONE_SUIT_EACH
from tests.ui.web.hall_scenes import competing, entering
from tests.ui.web.phone import SIZES, Phone
from tests.ui.web.served import Served
from tests.ui.web.tapping import home_screen, seat_screen
from tests.view.samples import lobby

WAYS_TO_SEE = {"usual": {}, "text": {"text": 2}, "zoom": {"zoom": 2}, "large": {}}
REVIEWED = re.compile("Looked over|what could be known")  # by the tests' stand-in, or by the real review
LONG_NAMES = ("Grandma Wilhelmina X", "Maximilian Alexander", "WWWWWWWWWWWWWWWWWWWW", "Dee")


def _seat(served, table):
    code = served.code_for(None)
    return served.seat(table.session, codes={"Invite phones": lambda: nullcontext(lambda: code)})


def _public(view, code=None):
    preferences = Preferences(Home.default(), BROWSER, 0)
    inviting = SimpleNamespace(table_code=lambda: code, advice=str)
    return PublicScreen(lambda: view, lambda: preferences, Stack(), inviting)


@contextmanager
def _reacting(table, phone, *names):
    with phone.lingering():
        for name, reaction in zip(names, ("Thank you", "Ha ha!", "Nice one!", "What a game!"), strict=False):
            table.does(name, ch.Say(reaction))
            phone.page.get_by_text(reaction).first.wait_for(state="attached")
        yield


def arriving(served, table, show):
    phone = show(served.phones_home())
    phone.sees("Your name")
    yield "name"
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.sees("The six digits")
    yield "digits"


def at_a_phones_home(served, table, show):
    show(served.phones_home(LONG_NAMES[0])).sees("My past games")
    yield "phones-home"


def at_home(served, table, show):
    phone = show(home_screen(Home.default()))
    phone.sees("Tables nearby")
    yield "home"
    phone.press("Practise")
    phone.sees("Which Spades do you play?")
    yield "which-spades"
    phone.press("Without nil or bags")
    phone.sees("Choose the rules")
    yield "rules"
    phone.page.get_by_role("dialog").locator("summary").nth(1).tap()
    phone.page.locator("details[open] .setting").nth(3).scroll_into_view_if_needed()
    yield "house-rules"


def in_the_lobby(served, table, show):
    table.open(STANDARD, ("Ann", "Bob", BOT))
    phone = show(_seat(served, table))
    phone.sees("Ann's table")
    yield "lobby"
    with _reacting(table, phone, "Ann", "Bob"):
        yield "lobby-reactions"
    phone.press("Pick my face")
    phone.page.get_by_role("radio", name="fox").tap()
    expect(phone.page.get_by_role("radio", name="fox")).to_be_checked()
    yield "faces"
    phone.close_panel()
    phone.press("Invite phones")
    phone.sees("Scan it")
    yield "code"


def agreeing(served, table, show):
    table.open(me="Cy")
    table.does("Ann", ch.SetRules(PRESETS["tournament"], hints=False))
    table.does("Ann", ch.AllowHints("Bob"))
    table.does("Ann", ch.Start())
    phone = show(_seat(served, table))
    expect(phone.page.locator(".question")).to_contain_text("Play to 350")
    yield "agree"
    phone.press("Not yet")
    phone.sees("Top spades")
    yield "unusual-rules"


def bidding_for_the_team(served, table, show):
    table.begin(replace(STANDARD, min_team_bid=4), me="Cy")
    table.move("1 3")
    phone = show(_seat(served, table))
    phone.sees("3 or more, as your team must bid 4")
    phone.button("Bid 2").tap(force=True)
    phone.sees("your partner bid 1")
    yield "barred-bids"


def playing(served, table, show):
    table.pause_at(ev.Step.CUT)
    table.begin(replace(STANDARD, target=None, hands=2), ("Ann", "Bob", "Cy", "Dee"), dealer=0)
    phone = show(_seat(served, table))
    phone.sees("cuts")
    yield "draw"
    table.go_on()
    table.move("3 2 3")
    phone.press("Bid 4")
    yield "bid"
    table.move("4 KD QD 7D AD 5H KH AH 7H KC 8C JC AC 3C 6C QC")
    phone.sees("Clubs were led")
    phone.press("nine of clubs")
    yield "play"
    phone.press("Hint")
    phone.sees("Hint: ")
    yield "hint"
    phone.press("Last book")
    phone.sees("the winner")
    yield "last-book"
    phone.close_panel()
    phone.press("Menu")
    phone.sees("Large table")
    yield "menu"
    table.does("Cy", ch.Say("Well played, partner!"))
    table.does("Bob", ch.Say("Wait until you see my spades"))
    phone.close_panel()
    phone.press("Chat")
    phone.sees("Your message")
    yield "chat"
    phone.close_panel()
    table.wait(4)
    with _reacting(table, phone, "Ann", "Bob", "Cy", "Dee"):
        yield "reactions"
    table.does("Bob", ch.OfferStop())
    phone.sees("Agree to end it")
    yield "vote"
    table.play_out()
    phone.sees("Next hand")
    yield "sheet"
    table.move("3 2 3 4")
    table.play_out()
    phone.sees("Rematch")
    yield "result"


def crowded(served, table, show):
    hands = (
        "BJ LJ 2D 2S AS TS KH TH QD TD JC TC 3C",
        "4C 5C 6C 7C 8C 9C QC KC AC 3D 4D 5D 6D",
        "7D 8D 9D JD KD AD 3H 4H 5H 6H 7H 8H 9H",
        "JH QH AH 3S 4S 5S 6S 7S 8S 9S JS QS KS",
    )
    rules = replace(STANDARD, teams="cutthroat", deck="deuces", blind_nil=200)
    table.begin(rules, LONG_NAMES, hands=hands, scores=(-140, 120, 325, 260))
    phone = show(_seat(served, table))
    phone.sees("before you see")
    yield "blind"
    phone.press("Menu")
    phone.flip("Four-colour deck")
    phone.close_panel()
    phone.play("Look at the cards")
    table.next_move()
    while table.game.hand.to_ask:
        table.does(LONG_NAMES[table.game.hand.to_move], ch.Choose(table.room.to_move.turn.legal[-1]))
    phone.sees("how many books")
    yield "crowded"
    table.move("3 3 3 4 3C 4C 7D")
    phone.page.locator(".played.edge-2").wait_for()
    yield "crowded-play"


def in_teams_with_long_names(served, table, show):
    table.begin(STANDARD, LONG_NAMES, dealer=0)
    table.move("3 2 3")
    phone = show(_seat(served, table))
    phone.sees("how many books")
    yield "long-names-bid"
    table.move("4 KD QD 7D")
    phone.sees("Diamonds were led")
    yield "long-names-play"
    tv = _on_the_tv(served, table, show)
    tv.sees("Waiting for")
    yield "long-names-public"


def passing(served, table, show):
    table.begin(replace(STANDARD, nil_pass=3), me="Cy")
    table.move("0 3 4 3")
    table.does("Ann", ch.Choose(table["Ann"].turn.legal[-1]))
    phone = show(_seat(served, table))
    phone.press("five of clubs", "four of diamonds", "four of hearts")
    phone.bids.wait_for()
    expect(phone.hand.get_by_role("button", name="passed to you")).to_have_count(3)
    yield "pass"


def claiming(served, table, show):
    table.reach_play(hands=[" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SHDC"], me="Bob")
    table.does("Ann", ch.ClaimRest())
    screen, told = seat_screen(table.session), table.me.events
    for event in told[: told.index(table.me.last(ev.Claimed)) + 1]:
        screen.stay.show(event)
    show(screen).page.get_by_role("img", name="ace of spades").wait_for()
    yield "claim"


def learning(served, table, show):
    session = lessons(Launcher(Home.default(), "Ann"))
    phone = show(served.seat(session))
    phone.page.locator(".question").wait_for()
    yield "lesson"


def on_the_sofa(served, table, show):
    view, code = View(print), served.code_for(None)
    screen = _public(view, code)
    phone = show(screen)
    phone.sees("Scan it")
    yield "public-lobby"
    score = tuple((name, Wins(4, 2)) for name in ("Ann", "Bob", "Cy", "Di", "Eve", "Flo"))
    crowded = replace(lobby(), seat=None, hosting=False, line=ev.InLine(("Eve", "Flo")), score=score)
    served.call(lambda: [view.apply(crowded), screen.changed()])
    phone.sees("Flo won 2 of 4")
    phone.resize("tv")
    for whole in (phone.page.locator(".digits"), phone.page.get_by_text("Flo won 2 of 4")):
        expect(whole).to_be_in_viewport(ratio=0.99)
    yield "public-between-games"
    table.reach_play("AD 2D 4D 7D 5H KH AH", rules=STANDARD)
    table.admit("TV", to_watch=True)
    served.call(lambda: [*map(view.apply, table["TV"].events), screen.changed()])
    phone.sees("Waiting for Di")
    yield "public-table"


def scoring_on_the_sofa(served, table, show):
    view = View(print)
    screen = _public(view)
    phone = show(screen)

    def catch_up():
        told, table["TV"].events = table["TV"].events, []
        served.call(lambda: [*map(view.apply, told), screen.changed()])

    table.reach_play(rules=replace(STANDARD, target=None, hands=2))
    table.admit("TV", to_watch=True)
    table.play_out()
    catch_up()
    phone.sees("Before this hand")
    yield "public-sheet"
    table.move("3 0 3 4")
    table.play_out()
    catch_up()
    phone.sees("Ann and Cy win!")
    expect(phone.page.get_by_role("group", name="Scores").locator(".points")).to_have_text(["−90", "−120"])
    phone.resize("tv")
    expect(phone.page.locator(".chart")).to_be_in_viewport(ratio=1)
    yield "public-result"


def calling_a_misdeal(served, table, show):
    table.begin(MISDEALS, hands=ONE_SUIT_EACH)
    phone = show(_seat(served, table))
    phone.sees("or call a misdeal")
    yield "misdeal"
    phone.play("Call a misdeal")
    phone.sees("You call a misdeal")
    assert table.session.taken == [ch.Choose(Call.MISDEAL)]
    yield "thrown-in"


def proposing_blind(served, table, show):
    table.begin(replace(BLIND_TEAM, nil=100, blind_nil=200))
    phone = show(_seat(served, table))
    phone.sees("propose a blind team bid")
    yield "blind-team"
    phone.play("Propose 7 blind")
    assert table.until(lambda: table["Cy"].saw(ev.BlindProposed))[0].bid == 7


def agreeing_blind(served, table, show):
    table.begin(BLIND_TEAM, me="Cy")
    table.does("Ann", ch.Choose(7))
    phone = show(_seat(served, table))
    phone.sees("Your partner would bid 7 blind")
    yield "blind-proposed"
    phone.play("Agree to 7 blind")
    assert table.next_move() is Blind.BLIND


def hurrying(served, table, show):
    table.reach_play("QD", dealer=1, rules=replace(STANDARD, minutes=40, turn_seconds=15))
    phone = show(_seat(served, table))
    table.wait(11)
    expect(phone.page.get_by_role("timer")).to_have_text("4")
    phone.sees("40 min left")
    yield "countdown"


def _on_the_tv(served, table, show):
    view = View(print)
    screen = _public(view)
    phone = show(screen)
    table.admit("TV", to_watch=True)
    served.call(lambda: [*map(view.apply, table["TV"].events), screen.changed()])
    return phone


def two_handed(served, table, show):
    def pick(turns):
        for turn in range(turns):
            table.does(("Ann", "Bob")[turn % 2], ch.Choose((Pick.KEEP, Pick.DISCARD)[turn % 2]))

    table.begin(replace(STANDARD, players=2), ("Ann", "Bob"), dealer=1)
    phone = show(_seat(served, table))
    pick(18)
    expect(phone.hand.get_by_role("button")).to_have_count(9)
    phone.sees("Keep it, or discard it")
    expect(phone.page.locator(".seat.edge-2")).to_contain_text("discarded")
    yield "two-draw"
    pick(8)
    phone.sees("Your bid")
    phone.sees("You took")
    yield "two-bid"


def two_on_the_sofa(served, table, show):
    table.begin(replace(STANDARD, players=2), ("Ann", "Bob"), dealer=1)
    table.does("Ann", ch.Choose(Pick.KEEP))
    _on_the_tv(served, table, show).sees("kept")
    yield "two-public"


def three_handed(served, table, show):
    table.begin(replace(STANDARD, players=3), ("Ann", "Bob", "Cy"), dealer=0)
    table.move("5 6")
    show(_seat(served, table)).sees("Your bid")
    yield "three-bid"
    table.move("5")
    _on_the_tv(served, table, show).sees("Waiting for Bob")
    yield "three-public"


def asking_two(served, table, show):
    table.open(STANDARD, ("Ann", "Bob"))
    phone = show(_seat(served, table))
    phone.press("Start")
    phone.sees("Two-handed")
    yield "ways-to-play"


def taking_back(served, table, show):
    table.reach_play("QD 7D 3D", dealer=1)
    phone = show(_seat(served, table))
    phone.press("Take back")
    phone.sees("You ask to take back")
    expect(phone.page.locator(".passing")).to_be_empty()  # the prompt says it
    yield "take-back"
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.AnswerTakeBack(True))
    expect(phone.hand.get_by_role("button")).to_have_count(13)
    table.does("Di", ch.AskTakeBack())
    phone.button("Refuse").wait_for()
    yield "take-back-asked"
    phone.press("Refuse")
    table.tells("Di", ev.TakeBackEnded(3, refused_by=0))
    table.does("Cy", ch.AskTakeBack())
    phone.sees("Cy asks to take back")
    for name in ("Bob", "Di"):
        table.does(name, ch.AnswerTakeBack(True))
    phone.press("Agree")
    phone.sees("Cy takes back")


def giving_up(served, table, show):
    table.begin(replace(STANDARD, target=None, hands=1), names=("Ann", "Bob", BOT, BOT), dealer=0)
    table.vanish("Bob")
    phone = show(_seat(served, table))
    phone.sees("Bob is away")
    yield "stuck"
    phone.press("Count this hand against them")
    phone.sees("Their side is set")
    yield "count-it"
    phone.press("Yes, carry on")
    phone.sees("You win")
    yield "forfeited"


def _lining_up(table, *names):
    for name in names:
        table.knock(name)
        table.does(name, ch.WaitInLine())
        table.wait(1)
        table.does("Ann", ch.Admit(name))


def waiting_in_line(served, table, show):
    table.open(me="Flo")
    _lining_up(table, "Eve", "Flo")
    phone = show(_seat(served, table))
    phone.sees("You are number 2 in line")
    yield "in-line"
    phone.press("Menu", "Type a new address")
    phone.page.get_by_role("textbox", name="Address").fill("127.0.0.1:47811")
    yield "new-address"
    phone.close_panel("Try it")
    table.until(lambda: ch.TryAddress("127.0.0.1:47811") in table.session.taken + table.session.refused)
    phone.press("Menu", "Leave the line")
    table.until(lambda: table["Ann"].last(ev.Lobby).line.names == ("Eve",))


def between_games(served, table, show):
    table.open(replace(STANDARD, target=None, hands=1))
    _lining_up(table, "Eve", "Flo")
    table.start()
    table.wait(3)
    table.move("1 3 1 3")
    table.play_out()
    screen = _seat(served, table)
    phone = show(screen)
    phone.press("Review")
    phone.sees(REVIEWED)
    yield "review"
    phone.close_panel()
    phone.press("Rematch")
    phone.sees("won 1 of 1")
    table.wait(3)
    phone.page.get_by_label("Between games").select_option("Winners stay on")
    phone.sees("the losers make way")
    assert ch.Rotate(Rotation.WINNERS) in table.session.taken
    table.wait(3)
    yield "evening"
    phone.press("Menu")
    phone.sees("Pace")
    with phone.page.expect_response(
        lambda response: int(response.headers["content-length"]) > STATE_STEP_BYTES
    ):
        phone.page.get_by_label("Pace").select_option("slow")
    assert screen.visit.preferences.pace_s == PACES["slow"]
    phone.page.get_by_label("Pace").scroll_into_view_if_needed()
    yield "pace"


def looking_back(served, table, show):
    table.begin(replace(STANDARD, target=None, hands=2))
    for bids in ("4 3 2 3", "3 0 3 4"):
        table.move(bids)
        table.play_out()
    with TemporaryDirectory() as folder:
        home, record = Home(Path(folder)), table.me.peer.record()
        import_record(home, record, trusting(record))
        phone = show(home_screen(home))
        phone.press("How to play")
        phone.sees("The idea")
        yield "how-to-play"
        phone.close_panel()
        phone.press("The tally")
        phone.sees("head to head")
        yield "tally"
        phone.close_panel()
        phone.press("Past games")
        phone.sees("Game 1")
        yield "past-games"
        phone.press("Game 1")
        phone.sees("Replay it")
        yield "past-game"
        phone.press("See the scores")
        phone.sees("Before this hand")
        yield "past-scores"
        phone.press("Back", "Replay it")
        held = phone.page.locator(".spread").get_by_role("img")
        expect(held).to_have_count(52)
        for button, left in (("Next book", 52), ("Next book", 48), ("Next move", 47), ("Earlier", 48)):
            phone.press(button)
            expect(held).to_have_count(left)
        yield "replay"
        phone.page.get_by_label("Hand", exact=True).select_option("2")
        phone.sees("Hand 2, dealt by")


SCENES = (
    arriving, at_a_phones_home, at_home, looking_back, in_the_lobby, waiting_in_line, between_games,
    playing, crowded, in_teams_with_long_names, passing, claiming, calling_a_misdeal, proposing_blind,
    agreeing_blind, taking_back, hurrying, learning, on_the_sofa, scoring_on_the_sofa, asking_two,
    two_handed, two_on_the_sofa, three_handed, giving_up, agreeing, bidding_for_the_team, entering, competing,
)  # fmt: skip


def screens(chromium, scene, **options):
    """Yields each name with the phone that shows it, and the ways to see it. Within `cheap_proofs`."""
    shown = []

    def show(screen):
        shown.append((Phone(chromium, served.code_for(screen).url, **options), screen))
        return shown[-1][0]

    def ways(phone, screen):
        """Yields the name and the zoom of each, while the phone is so."""
        may_be_large = "The six digits" not in phone.page.inner_text(
            "main"
        )  # that is a known phone's setting
        for way, how in WAYS_TO_SEE.items():
            if way == "large" and may_be_large:
                make_large(phone, screen, True)
            for size in SIZES:
                phone.resize(size, **how)
                yield f"{size}-{way}", how.get("zoom", 1)
        make_large(phone, screen, False)

    def make_large(phone, screen, is_large):
        preferences = screen.preferences()
        preferences.settings = replace(preferences.settings, large_cards=is_large)
        served.call(screen.changed)
        expect(phone.page.locator("html.large")).to_have_count(int(is_large))

    with closing(Served()) as served, gathering() as table:
        for name in scene(served, table, show):
            yield name, shown[-1][0], ways(*shown[-1])
            shown[-1][0].resize("phone")
        shown[-1][0].close()
