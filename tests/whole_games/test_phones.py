"""A real computer that lends seats, and pages that only speak its HTTP."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.ui.web.bare_page import BarePage, objects_in
from tests.whole_games.pages import play_until
from tests.whole_games.party import AUTO

pytestmark = pytest.mark.long


def moves_by(pages):
    with suppress(ConnectionError):  # the computer leaves with the game
        return [page for page in pages if page.play()]


def finish(party, computer, pages):
    with ThreadPoolExecutor(len(pages)) as watching:
        last_seen = watching.map(BarePage.last_state, pages)
        play_until(lambda: computer.has_ended, lambda: moves_by(pages), pages[0].state)
        assert [state["is_over"] for state in last_seen] == [True] * len(pages)
    over = computer.sees("over")
    assert (computer.exits(), computer.errors) == (0, "")
    verdict = party.verdict_on(Path(over["record"]).read_bytes())
    assert (verdict["valid"], verdict["finished"], verdict["head"]) == (True, True, over["head"])
    party.check_the_logs()


def own_page(computer):
    return BarePage(computer.reads("If none opens")["text"].split()[-1])


def cards_in(page):
    return {each["card"] for each in objects_in(page.state()) if "card" in each}


def agree_once_warned(phone):
    phone.sees("play through one computer, whose owner could see every hand")
    phone.press("Agree")


def test_four_phones_and_a_tv_play_through_one_computer_and_its_crash(party):
    computer = party.arrive("phones", "--hands", 1)
    url = computer.sees("phone_code")["url"]
    tv, *phones = (BarePage(url) for _ in range(5))
    tv.press("Show the table")
    with ThreadPoolExecutor() as together:
        list(together.map(BarePage.sit_down, phones, ["Ann", "Bo", "Cy"]))
    phones[3].sit_down("Ann").press("Sit down as Ann 2")
    with ThreadPoolExecutor() as together:  # any of the first three may be the host, who is asked first
        list(together.map(agree_once_warned, phones))
    assert sorted(computer.sees("seated", seat=None)["names"]) == ["Ann", "Ann 2", "Bo", "Cy"]

    hands = [phone.cards for phone in phones]
    assert len({card for hand in hands for card in hand}) == 52
    assert [cards_in(phone) for phone in phones] == [set(hand) for hand in hands]
    tv.until(lambda state: any(seat["holds"] for seat in state["seats"]))
    assert not cards_in(tv)

    play_until(lambda: len(computer.saw("play")) >= 6, lambda: moves_by(phones), phones[0].state)
    assert not computer.saw("dealt") + computer.saw("turn") + computer.saw("knock")
    computer.kill()
    computer = party.restart(computer, named=False)
    computer.sees("caught_up")
    assert all(set(phone.cards) < set(hand) for phone, hand in zip(phones, hands, strict=True))
    tv.sees("Ann 2")
    finish(party, computer, phones)


@pytest.mark.parametrize(
    ("way", "names", "point"),
    [("Two-handed", ["Ann", "Bo"], "picked"), ("Three-handed", ["Ann", "Bo", "Cy"], "play")],
    ids=["two", "three"],
)
def test_two_or_three_phones_choose_their_game_and_play_it_through_a_crash(party, way, names, point):
    computer = party.arrive("phones", "--hands", 1)
    url = computer.sees("phone_code")["url"]
    host = BarePage(url).sit_down(names[0])
    host.find(screen="lobby")
    guests = [BarePage(url).sit_down(name) for name in names[1:]]
    phones = [host, *guests]
    host.until(lambda state: sum(bool(each["name"]) for each in state["chairs"]) == len(names))
    host.press("Start", way)
    for guest in guests:
        guest.until(lambda state: len(state.get("chairs", ())) == len(names))
        guest.press("Agree")

    play_until(lambda: len(computer.saw(point)) >= 7, lambda: moves_by(phones), host.state)
    hands = [set(phone.cards) for phone in phones]
    computer.kill()
    computer = party.restart(computer, named=False)
    computer.sees("caught_up")
    for phone, hand in zip(phones, hands, strict=True):
        assert len(hand ^ set(phone.cards)) <= 1  # a move may have been on its way
    finish(party, computer, phones)
    assert len(computer.sees("over")["scores"]) == len(names)


def test_a_seat_moves_by_its_own_code_and_never_by_its_name(party):
    computer = party.arrive("phones", "--hands", 1, "--bots", 3, "--open")
    table_code = computer.sees("phone_code")["url"]
    ann = BarePage(table_code).sit_down("Ann")
    hand = ann.cards
    computer.sees("phone_code_ended")

    asked_at = time.perf_counter()
    computer.send(phones=True)
    table_code = computer.sees("phone_code", asked_at)["url"]
    namesake = BarePage(table_code).sit_down("Ann")
    namesake.press("Sit down as Ann 2", "Watch")
    namesake.open_menu()
    namesake.press("Move my seat to another phone")
    namesakes_other = BarePage(table_code, namesake.find(kind="code")["digits"])
    namesake.sees("Your seat has moved")
    assert namesakes_other.find(screen="table")["hand"] == []
    ann.enter(table_code)
    assert ann.cards == hand

    computer.send(phones="Ann")
    another = BarePage(computer.sees("phone_code", name="Ann")["url"])
    another.press("Yes, I am Ann")
    assert another.cards == hand
    ann.sees("Your seat has moved")
    assert (cards_in(ann), ann.play()) == (set(), None)

    computer.kill()
    computer = party.restart(computer, named=False)
    computer.sees("caught_up")
    assert cards_in(ann) == set()
    finish(party, computer, [another])


def test_a_guest_lends_a_seat_whose_page_goes_quiet_and_one_resume_restores_both(party):
    host = party.arrive("host", "--open", "--hands", 1, *AUTO)
    guest = party.arrive("join", party.address, *AUTO)
    guest.sees("lobby")
    guest.send(phones=True)
    phone = BarePage(guest.sees("phone_code")["url"]).sit_down("Flo")
    host.sees("lobby", sharing=[[1, 3]])
    party.arrive("join", party.address, *AUTO)
    phone.sees("could see both their hands")
    phone.press("Agree")
    hand = phone.cards

    host.misses(3)
    assert phone.cards == hand
    host.sees("back", seat=3)

    guest.kill()
    guest = party.restart(guest, "resume", *AUTO, named=False)
    assert guest.seat == 1
    finish(party, guest, [phone])


def test_another_hosts_when_the_host_has_left_and_a_newcomer_when_all_have(party):
    computer = party.arrive("phones")
    url = computer.sees("phone_code")["url"]
    ann = BarePage(url).sit_down("Ann")
    computer.sees("lobby", table="Ann")
    bo = BarePage(url).sit_down("Bo")
    bo.sees("Waiting for the host")
    ann.open_menu()
    ann.press("Leave the table", "Yes, leave")
    computer.sees("lobby", table="Bo")
    bo.open_menu()
    bo.press("Leave the table", "Yes, leave")
    ann.press("Sit down")
    ann.find(screen="lobby")
    BarePage(url).sit_down("Cy")
    computer.sees("lobby", names=["Ann", None, "Cy", None])


def test_the_computers_own_browser_practises_from_the_home_screen_and_quits(party, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    computer = party.start("Ann", 0, "--level=steady", ui="web")
    page = own_page(computer)
    page.press("Practise", "Without nil or bags", "Deal")
    assert len(page.cards) == 13
    page.open_menu()
    page.press("Leave the table", "Yes, leave", "Play with phones")
    code = page.find(kind="code")
    assert code["address"] == page.address
    page.open_menu()
    page.press("Leave the table", "Quit")
    page.sees("has closed")
    assert (computer.exits(), computer.errors) == (0, "")


def test_a_phone_keeps_its_seat_through_a_rematch_and_a_resume_in_the_computers_browser(party, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    computer = party.arrive("phones", "--bots", 3, "--hands", 1, ui="web")
    own = own_page(computer)
    phone = BarePage(f"http://{own.address}", own.find(kind="code")["digits"]).sit_down("Bo")
    phone.press("Agree")
    phone.find(screen="table")
    phone.open_menu()
    phone.press("Let a bot play for me", "Rematch")
    phone.find(my_turn=True)  # alone with bots, there is nobody to agree with
    hand = phone.cards

    computer.kill()
    own = own_page(party.start(computer.name, 0, "--level=steady", ui="web"))
    phone.sees("No table is open")
    own.press("Resume game 2")
    assert phone.cards == hand
    own.find(screen="table", hand=[])
    party.check_the_logs()
