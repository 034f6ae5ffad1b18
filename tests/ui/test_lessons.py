"""The lessons and a hand dealt again, through the front ends."""

import asyncio
from dataclasses import replace
from itertools import product

import pytest

from p2p_spades.bots import choose
from p2p_spades.bots.history import played_by
from p2p_spades.engine import BASIC, STANDARD, Blind, Game, Gift, Phase, Position, cards
from p2p_spades.errors import Trouble
from p2p_spades.node import Launcher
from p2p_spades.store import Home
from p2p_spades.study.teaching import openings
from p2p_spades.study.teaching.lessons import LESSONS, Task
from p2p_spades.study.teaching.open_table import OpenTable
from p2p_spades.study.teaching.tutor import moves_in, start_of
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view.how_to_play import how_to_play
from tests.engine.helpers import house
from tests.ui.plain_keyboard import Keyboard

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


@pytest.fixture
def launcher():
    return Launcher(Home.default(), "Ann", level="steady")


@pytest.fixture
def sit():
    opened = []

    def sit(session):
        opened.append(Keyboard(session))
        opened[-1]._runner.run(session.__aenter__())
        return opened[-1]

    yield sit
    for keyboard in opened:
        keyboard.close()


def played_through(lesson, answers):
    """Each position goes through JSON, which refuses one that no deal leads to."""
    game, answers = start_of(lesson), iter(answers)
    for step in lesson.script:
        for move in [next(answers)] if isinstance(step, Task) else moves_in(step):
            if game.hand.to_move == 0:
                held = set(cards(lesson.held)).difference(game.hand.plays)
                Position.from_json(Position(game, held).to_json()).check(move)
            assert game.hand.to_move == 0 or not (isinstance(step, Task) or move in cards(lesson.held))
            game = game.after(move)
    return game


def rights(lesson):
    return [moves_in(step.right) for step in lesson.script if isinstance(step, Task)]


@each_lesson
def test_a_lesson_is_a_legal_hand_whichever_right_answer_is_given(lesson):
    for answers in product(*rights(lesson)):
        assert played_through(lesson, answers).hand.finished


def test_the_scores_are_as_the_lessons_say():
    ends = [played_through(lesson, [right[0] for right in rights(lesson)]) for lesson in LESSONS]
    sheets = [end.sheet() for end in ends if end.hand.phase is Phase.DONE]
    assert [sheet.points for sheet in sheets] == [(70, 60), (50, 44), (140, 81)]


def test_a_learner_goes_through_every_lesson_at_the_prompt(sit, launcher):
    ann = sit(openings.lessons(launcher))
    for number, lesson in enumerate(LESSONS, 1):
        ann.sees(f"Lesson {number} of 6: {lesson.title}").type("yes")
        for step in lesson.script:
            if isinstance(step, Task):
                ann.type(step.right.split()[0])
        ann.sees(lesson.closing[-40:]).type("yes")
    ann.sees("Those are all the lessons.")
    assert (ann.status, launcher.home.games()) == (0, [])
    assert "{" not in ann.shown


def test_a_wrong_card_is_explained_and_the_learner_tries_again(sit, launcher):
    ann = sit(openings.lessons(launcher)).type("yes", "3S", "4H")
    ann.sees("You must follow hearts").sees("Only your ace beats the queen.")
    assert "You play" not in ann.shown
    ann.type("AH").sees("You take the book with A♥.")


@pytest.mark.parametrize(
    ("rules", "moves", "told"),
    [
        (replace(STANDARD, blind_nil=200), [Blind.BLIND], "You bid blind nil."),
        (replace(STANDARD, nil_pass=1), [0, 3, 3, 3, Gift(cards("AS"))], "You pass 1 card to"),
        (replace(BASIC, min_table_bid=11), [2, 2, 2, 2], "The hand is thrown in."),
    ],
)
def test_a_hand_dealt_again_tells_of_what_house_rules_bring(sit, launcher, rules, moves, told):
    class Scripted(OpenTable):
        async def conduct(self):
            self.sit("Again", 0, Game.start(rules, dealer=3, scores=(0, 150)))
            for move in moves:
                self.make(move)
            await self.pause("That is all.", "Go on")

    shown = sit(Scripted(launcher)).sees("That is all.").shown
    assert told in shown
    assert "Score after hand" not in shown


def test_there_is_no_hand_to_deal_again_before_any_practice(launcher):
    assert not openings.last_practice(launcher.home)
    with pytest.raises(Trouble, match="No hand of practice"):
        openings.same_cards(launcher)


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3])
def test_a_hand_for_three_is_dealt_again_and_one_for_two_is_refused(launcher, players):
    async def first(kind, session):
        async with session:
            return await anext(event async for event in session.events() if isinstance(event, kind))

    asyncio.run(first(ev.Over, replace(launcher, auto="steady").solo(house(hands=1, players=players))))
    again = first(ev.Dealt, openings.same_cards(launcher))
    if players == 3:
        assert len(asyncio.run(again).cards) == 17
    else:
        with pytest.raises(Trouble, match="does not show the discarded cards"):
            asyncio.run(again)


@pytest.mark.long
def test_the_last_hand_of_practice_is_dealt_again_and_played_to_its_end(launcher):
    async def practise():
        async with replace(launcher, auto="steady").solo(house(hands=1)) as session:
            async for event in session.events():
                if isinstance(event, ev.Over):
                    return
                seen[type(event)] = event

    seen = {}
    asyncio.run(practise())
    first_time = seen[ev.HandScored].game
    assert openings.last_practice(launcher.home)

    async def play_again():
        async with openings.same_cards(launcher) as session:
            async for event in session.events():
                if isinstance(event, ev.Turn):
                    session.send(ch.Choose(choose("easy", event.position)))
                elif isinstance(event, ev.HandScored):
                    break
        return event.game

    again = asyncio.run(play_again())
    assert (again.hand.dealer, again.rules) == (first_time.hand.dealer, first_time.rules)
    assert [set(played_by(again, at)) for at in range(4)] == [
        set(played_by(first_time, at)) for at in range(4)
    ]
    assert len(launcher.home.games()) == 1


def test_a_newcomer_starts_on_an_easier_level_until_one_is_chosen():
    launcher = Launcher(Home.default(), "Ann")
    assert openings.practice_level(launcher.home, "expert") == "steady"
    launcher.home.remember(bot_level="expert")
    assert openings.practice_level(launcher.home, "expert") == "expert"


def test_how_to_play_follows_the_rules_in_force():
    basic, standard = (
        dict(line.split("\t") for line in dict(how_to_play(rules))["Words that you will hear"])
        for rules in (BASIC, STANDARD)
    )
    assert "no nil" in basic["Nil"]
    assert "wins 100" in standard["Nil"]
    assert "Every 10 cost 100" in standard["Bags"]
    assert "Until then" in standard["Breaking"]
