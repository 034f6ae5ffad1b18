"""What somebody who wants to play does next, going only by what their page and the computer's screen show."""

from p2p_spades.view.phone_codes import INVITE, code_label
from p2p_spades.view.prompts import NOT_BACK
from tests.household.page import NEEDS_A_CODE, things_on

_ANSWERS = (
    "Back to my seat", "Go to the table", "Let in", "Be the host", "Go there", "Play for myself",
    "Take it back", "Agree to end it", "Vote for a bot", "Hand it over", "Vote for that",
    "Go on without them", "Allow it",
)  # fmt: skip
_WAYS = (
    "As partners against bots", "With a bot", "With two bots", "Against each other, with a bot each",
    "Two-handed", "Three-handed", "Three-handed, with a bot",
)  # fmt: skip
_GROWING = ("Make room for", "Go back to four seats")
_RESUMING = ("Resume game", "Resume the evening")
_ENDING = "End the game now, if all agree"


def code_on(page):
    shown = page.state.get("panel") or page.state
    return next((each for each in things_on(shown) if each.get("kind") == "code"), None)


async def ask_for_code(computer, label=INVITE):
    """Somebody goes to the computer. It is None while that is at no table, or has no such seat."""
    screen = computer.screen
    await screen.close_panels()
    if screen.site and "tools" in screen.state and not (label == INVITE and code_on(screen)):
        await screen.menu()
        if not await screen.try_to_press(label):
            await screen.close_panels()
            return None
    return code_on(screen)


async def come_in(page, label=INVITE):
    if code := await ask_for_code(page.computer, label):
        await page.scan(code["path"])  # which here is the link itself
        await page.computer.screen.close_panels()
    return bool(code)


async def open_the_table(screen, *, takes_a_seat=False):
    """From the computer's home screen, or from a lesson there."""
    await screen.close_panels()
    if "tools" in screen.state:
        await screen.menu("Leave the table")
        await screen.try_to_press("Yes, leave")
    resuming = [each["label"] for each in screen.controls() if each.get("label", "").startswith(_RESUMING)]
    if resuming or not takes_a_seat:
        await screen.try_to_press(*resuming[:1], "Play with phones")
    elif await screen.try_to_press("Host a table"):
        await screen.try_to_press("Open the table")


async def play(page, random):
    """Says whether it was this page's turn."""
    state = page.state
    if state.get("play") and not state["panel"]:
        legal = [each["move"] for each in (*state["calls"], *state["hand"]) if not each["why_not"]]
        await page.act(state["play"], str(3 if 3 in legal else random.choice(legal)))
        return True
    return False


async def step(page, random, *, is_tired=False, will_start=True, likes_a_change=False):
    """One sensible thing. Says whether there was any. Somebody who `is_tired` would end the game."""
    if not page.site or page.state is NEEDS_A_CODE:
        return await come_in(page)
    if (page.panel or "").endswith("is at the table already"):
        if not await come_in(page, code_label(page.panel.split(" is at")[0])):
            await page.close_panels()
        return True
    await page.close_panels()
    state = page.state
    if await page.try_to_press(*_ANSWERS):
        await page.try_to_press("Yes, hand it over")
        return True
    if state is NEEDS_A_CODE or state["screen"] == "front":
        return await _from_the_front(page)
    if page.member and (state.get("is_public") or page.member.pastime):
        await page.menu()
        return await page.try_to_press("Back to my seat", "Go to the table", "Sit down", "Home")
    if state["screen"] == "lobby":
        return await _in_the_lobby(page, will_start, likes_a_change and random)
    return await _at_the_table(page, random, is_tired)


async def _from_the_front(page):
    if await page.try_to_press("Your name", value=page.name):
        return True
    return await page.try_to_press("Sit down", "Wait in line for the next game")


async def _in_the_lobby(page, will_start, random):
    """Without `random`, they keep to a game for four."""
    missing = [each for each in page.state["chairs"] if each["readiness"] == NOT_BACK and each.get("act")]
    if missing and will_start:
        await page.act(missing[0]["act"])
        if not await page.try_to_press("Remove from the table"):
            await page.close_panels()
        return False  # they are given a moment between removals
    if page.state["status"].endswith("the host, is away."):  # the question was left for later
        await page.menu()
        if await page.try_to_press("Be the host"):
            return True
        await page.close_panels()
    is_hosting = any(each.get("act") for each in page.state["chairs"])
    if is_hosting and not will_start and "Waiting for you" not in page.state["status"]:
        return False
    growing = [each["label"] for each in page.controls() if each.get("label", "").startswith(_GROWING)]
    if random and growing and random.random() < 0.3:
        return await page.try_to_press(growing[0])
    if await page.try_to_press("Start"):
        await page.try_to_press(*(random.sample(_WAYS, len(_WAYS)) if random else _WAYS))
        return True
    if await page.try_to_press("Start with bots"):
        await page.try_to_press("Yes, start with bots")
        return True
    return await page.try_to_press("Agree")


def _holds_the_table_up(seat):
    return seat["to_move"] and "away" in seat["tags"] and "bot plays" not in seat["tags"]


async def _at_the_table(page, random, is_tired):
    if page.state["is_over"]:
        if await page.try_to_press("Rematch"):
            return True
    elif await page.try_to_press("Agree"):
        return True
    elif missed := [each["name"] for each in page.state["seats"] if _holds_the_table_up(each)]:
        await page.menu()  # the question may have been left for later
        if await page.try_to_press(f"Vote for a bot to play for {missed[0]}"):
            return True
        await page.close_panels()
    elif is_tired and page.state["books"] and page.state["hand"]:
        await page.menu()
        if await page.try_to_press(_ENDING):
            return True
        await page.close_panels()
    return await play(page, random)
