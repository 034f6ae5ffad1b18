"""What must hold of every page, of the pages together when all is still, and of the disk."""

import re

from p2p_spades.store import Journal
from p2p_spades.study.saved_figures import summaries
from p2p_spades.study.tally import apart, tally_of, tonights
from p2p_spades.view.prompts import NOT_BACK
from tests.household.page import NEEDS_A_CODE, things_on

_WAITS = ("One moment…", "Leaving the table…")  # on the computer's own screen, for an instant
_MISLEADING = ("hit a bug", "No phone has come", "has not answered", "No other computer")


class BrokenPromise(Exception):
    pass


def require(holds, promise, detail=""):
    if not holds:
        raise BrokenPromise(f"{promise}. {detail}")


def check_page(page, state):
    """Each time that it changes."""
    things = [*things_on(state), *state.get("remarks", ())]
    texts = [each["text"] for each in things if "text" in each] + [state["complaint"]]
    leads_on = state.get("tools") or any(each.get("act") for each in things)
    is_told_to_wait = state.get("is_parting") or any(text in _WAITS for text in texts)
    require(leads_on or is_told_to_wait, "Every page has a control that leads on", state)
    require(not any(words in text for text in texts for words in _MISLEADING), "No page misleads", texts)
    if state.get("hand"):
        own = next(seat["name"] for seat in state["seats"] if seat["edge"] == 0)
        require(
            own.split()[0] in (page.name, "You"), "No page is sent another's hand", f"{page.name} has {own}'s"
        )


def shown_on(page):
    """What a person would notice, apart from passing remarks and questions."""
    state = page.state
    if state["screen"] == "lobby":
        rows = [each for each in state["widgets"] if each["kind"] not in ("code", "button")]
        return state["title"], [each["name"] for each in state["chairs"]], rows
    if state["screen"] == "table":
        seats = [(each["name"], each["books"], each["to_move"]) for each in state["seats"]]
        return state["titles"], state["scores"], seats, state["hand"], state["books"], state["is_over"]
    return state["screen"]


def check_when_still(computer, pages):
    """`pages` have all been on for a while."""
    seats = {page.member.seat.name: page.member for page in pages if page.member and page.member.seat}
    there = {
        name
        for name, member in seats.items()
        if not (member.seat.has_stepped_away or member.phone.shows_the_table)
    }
    for name, member in seats.items():
        require(name == member.phone.name, "One person has one name", f"{member.phone.name} is {name}")
    for page in pages:
        require(not page.is_stale, "A page is told when it should change", page.name)
        if (state := page.state) is NEEDS_A_CODE or not page.site or page.lags:
            continue
        away = {each["name"] for each in state.get("seats", ()) if "away" in each["tags"]}
        if state["screen"] == "table" and not state["is_over"] and not _is_left_behind(page):
            require(not away & there, "No page says that somebody is away who is there", page)
        if state["screen"] == "lobby" and any(each["name"] for each in state["chairs"]):
            check_tonights_score(computer, page)
            missing = {each["name"] for each in state["chairs"] if each["readiness"] == NOT_BACK}
            arrived = {name for name in there if seats[name].seat.view.lobby}
            require(not missing & arrived, "No page says that somebody is away who is there", page)


def check_tonights_score(computer, page):
    """Says whether anybody has won a game."""
    counted = tally_of(tonights(apart(summaries(computer.home))[0], computer.world.now())).people
    tally = [(name, f"won {wins.won} of {wins.games}") for name, wins in counted.items()]
    score = [(each["term"], each["text"]) for each in page.state["widgets"] if each["kind"] == "term"]
    score = score or re.findall(r"[:,] ([^:,]+) (won \d+ of \d+)", page.text)  # beside a code
    require(score == tally, "Tonight's score is the tally's", (page.name, score, tally))
    return any(wins.won for wins in counted.values())


def _is_left_behind(page):
    """Then those who have gone on to the next table are indeed away from this one."""
    return "Go there" in page.text


class Ledger:
    """The journals as they have been, to see that each only ever grows."""

    def __init__(self):
        self._notes = {}

    def check(self, home):
        now = {
            (each.parent.name, each.name): Journal.peek(each) for each in home.games_path.glob("*/*.journal")
        }
        for name, notes in self._notes.items():
            require(now.get(name, [])[: len(notes)] == notes, "Nothing saved is replaced", name)
        self._notes = now
