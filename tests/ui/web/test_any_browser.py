"""Any browser gets the game, or the reason, and can translate it or say it aloud."""

import re

import pytest
from playwright.sync_api import expect

from p2p_spades.ui.web.page_files import STATIC, page_files
from tests.ui.web.bare_page import request

# As Chrome does it: each text is swapped for elements of its own, except where the page says no.
_TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (walker.currentNode.parentElement.translate) texts.push(walker.currentNode);
    for (const text of texts) {
        const textContent = text.data.toUpperCase();
        text.replaceWith(Object.assign(document.createElement("font"), {textContent}));
    }
}"""
_LISTEN = "() => { window.said = []; speechSynthesis.speak = (line) => said.push(line.text); }"


def test_the_styles_use_nothing_that_a_television_of_2021_lacks():
    too_new = r"\b(min|max|clamp)\(|:(is|where|has)\(|[ {](inset|gap|aspect-ratio|\w+-(inline|block)):"
    styles = [*STATIC.glob("styles/*.css")]
    assert all(each.read_text("utf-8") in page_files()["/styles.css"].text for each in styles)
    found = {
        each.name: re.findall(too_new, re.sub(r"(?s)/\*.*?\*/", "", each.read_text("utf-8")))
        for each in styles
    }
    assert found
    assert not any(found.values()), found


def test_the_page_opened_by_a_name_leads_to_its_numbers(served):
    address = served.site.codes.address
    answer = request(address, "/", headers={"Host": f"den.local:{served.site.port}", "Origin": None})
    assert (answer.status, answer.headers["Location"]) == (302, f"http://{address}/")


@pytest.mark.long
class TestInChromium:
    def test_a_browser_that_runs_no_script_is_told_why(self, served, phone):
        phone(f"http://{served.site.codes.address}/", java_script_enabled=False).sees("cannot show the game")

    def test_a_translation_lasts_through_play_and_leaves_names_alone(self, table, ann):
        table.reach_play("AC", dealer=0)
        ann.sees("Waiting for Cy")
        ann.page.evaluate(_TRANSLATE)
        expect(ann.page.locator(".prompt p")).to_have_text("WAITING FOR Cy TO PLAY.")
        table.move("5C")
        expect(ann.page.locator(".prompt p")).to_have_text("WAITING FOR Di TO PLAY.", ignore_case=True)
        expect(ann.page.locator(".titles")).to_contain_text("NO LEADING SPADES")
        expect(ann.page.locator(".score .name").filter(visible=True).last).to_have_text("Bob AND Di")

    def test_the_play_is_said_aloud_once_that_is_asked_for(self, table, ann):
        table.reach_play(dealer=0)
        ann.page.evaluate(_LISTEN)
        table.move("AC")
        ann.sees("Waiting for Cy")
        ann.press("Menu")
        ann.flip("Say the play aloud")
        table.move("5C 7C")
        expect(ann.page.locator(".my-turn")).to_be_attached()
        said = ["Cy plays five of clubs.", "Di plays seven of clubs.", "Your turn."]
        assert [*filter(None, ann.page.evaluate("said"))] == said
