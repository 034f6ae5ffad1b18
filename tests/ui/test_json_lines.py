import json
import re
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_spades.engine import STANDARD, Blind, Draw, Outcome, Pick, Reason, card
from p2p_spades.errors import Trouble
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.look import Look
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui import json_lines
from p2p_spades.ui.dialogue import InputEnded
from p2p_spades.ui.streams import Overlong
from p2p_spades.view.json_commands import COMMANDS, read_command
from p2p_spades.view.json_events import event_to_json
from tests.table.seated import BOT, HANDS
from tests.ui.stepping import Stepped
from tests.view.samples import HELD, PEOPLE, finished_hand, lobby, seated, turn

MANUAL = (Path(__file__).parents[2] / "docs" / "json.md").read_text(encoding="utf-8")
GAME = finished_hand()
OVER = ev.Over(Outcome((1, 3), (-60, 67), Reason.HANDS), "ab", "game.spades")
CHEAT = ev.Cheat(1, "Bob", "revoked")

PROMISED = [
    (ev.Listening(("10.0.0.2:47810", "10.1.0.2:47810")), {"event": "listening", "address": "10.0.0.2:47810"}),
    (
        seated(STANDARD),
        {"event": "seated", "seat": 0, "names": ["Ann", "Bob", "Cy", "Di"], "rules": STANDARD.to_json()},
    ),
    (
        ev.Drawn(Draw(((card("2C"), None, card("TS"), None),), 2), "a phrase"),
        {"event": "draw", "rounds": [["2C", None, "TS", None]], "dealer": 2},
    ),
    (ev.Dealt(GAME, HELD[:2]), {"event": "dealt", "hand": 1, "dealer": 3, "cards": ["2C", "9C"]}),
    (turn("3 3 3 3 KD 4D", dealer=1), {"event": "turn", "legal": ["3D", "AD"]}),
    (ev.Refused("No."), {"event": "refused", "reason": "No."}),
    (ev.BidMade(1, 0, GAME), {"event": "bid", "seat": 1, "bid": 0}),
    (ev.CardPlayed(1, card("TD"), GAME), {"event": "play", "seat": 1, "card": "TD"}),
    (
        ev.BookTaken(GAME.hand.finished[0], GAME),
        {"event": "book", "seat": 3, "cards": ["2C", "2D", "2H", "2S"]},
    ),
    (ev.HandScored(GAME.sheet(), GAME), {"event": "score", "hand": 1, "scores": [-60, 67], "bags": [0, 0]}),
    (ev.Away(2), {"event": "away", "seat": 2}),
    (ev.Back(2), {"event": "back", "seat": 2}),
    (ev.Reseated(2, PEOPLE, 0, False), {"event": "reseated", "seat": 2}),
    (CHEAT, {"event": "cheat", "seat": 1, "reason": "revoked"}),
    (OVER, {"event": "over", "winners": [1, 3], "scores": [-60, 67], "head": "ab", "record": "game.spades"}),
]
FURTHER = [
    ev.BlindProposed(0, 6, finished_hand()),
    ev.Picked(0, Pick.KEEP, finished_hand()),
    ev.CardsPassed(0, 2, finished_hand()),
    ev.ThrownIn(finished_hand()),
    ev.InLine(("Eve",), 1),
    ev.SeatAnswered("Eve", 2, "Ann", yes=False, to_you=False),
    ev.Paused(1),
    ev.Forfeited(finished_hand().sheet(), finished_hand(), (None, "Bob", None, None)),
    *(ev.CarryOnVotes((1,), frozenset({0})), ev.Exposing(1, "Eve", "Ann")),
    ev.PhoneCode("http://192.168.1.20:47809/#ticket", "192.168.1.20:47809", "123456"),
    ev.CodeEnded(),
    ev.Unheard(("Cy",)),
    *(ev.Asking("Ann"), ev.TableFull(PEOPLE, (1,)), ev.Knock("Eve", "", False), ev.KnockEnded("Eve")),
    *(lobby((*PEOPLE[:3], None)), ev.Awaiting(0, ev.Step.CUT, GAME), ev.BlindAnswered(0, Blind.LOOK, GAME)),
    *(ev.Rewound(1, GAME), ev.Replaying(), ev.CaughtUp(), ev.TurnEnded(), ev.Hinted(4), ev.Notice("Hello.")),
    *(
        ev.Said("Bob", "hi"),
        ev.Dressed("ab12", Look("fox", "blue")),
        ev.Stalled(1),
        ev.Nudged("Bob"),
        ev.TurnClock(1, 5),
        ev.GameClock(12),
        ev.AutoplayChanged(1, True),
        ev.Watchers(("Eve",)),
    ),
    *(ev.ReseatVotes(1, None, frozenset({0})), ev.StopOffers(frozenset({0})), ev.SeatAsked("Eve", 1)),
    *(ev.TakeBackAsked(1, 4), ev.TakeBackEnded(1), ev.Claimed(1, (card("AS"),))),
    *(ev.NoQuorum(True), ev.Invited("Bob"), ev.Offers((ch.Hint(),))),
]
WAYS_TO_CHOOSE = {
    '{"choice": 4}': ch.Choose(4),
    '{"choice": "AD", "comment": "ignored"}': ch.Choose(card("AD")),
    '{"reseat": 2}': ch.VoteReseat(2),
    '{"keep_waiting": 2}': ch.KeepWaiting(2),
    '{"reseat": 2, "to": "Eve"}': ch.VoteReseat(2, "Eve"),
    '{"say": "hi"}': ch.Say("hi"),
    '{"admit": "Eve"}': ch.Admit("Eve"),
    '{"turn_away": "Eve"}': ch.TurnAway("Eve"),
    '{"swap": [1, 2]}': ch.Swap(1, 2),
    '{"add_bot": true}': ch.AddBot(),
    '{"add_bot": 1}': ch.AddBot(1),
    '{"hints_for": "Bob", "on": true}': ch.AllowHints("Bob"),
    '{"bot": 1, "level": "easy"}': ch.SetLevel(1, "easy"),
    '{"remove": 1}': ch.Remove(1),
    '{"host": true}': ch.BeHost(),
    '{"host": "Eve"}': ch.PassHosting("Eve"),
    '{"rules": {"preset": "standard"}, "hints": true}': ch.SetRules(STANDARD, True),
    '{"start": true}': ch.Start(),
    '{"phones": true}': ch.ShowCode(),
    '{"phones": "Eve"}': ch.ShowCode("Eve"),
    '{"phones": false}': ch.HideCode(),
    '{"watch": true}': ch.Watch(),
    '{"ask_for_seat": 3}': ch.AskForSeat(3),
    '{"hint": true}': ch.Hint(),
    '{"autoplay": false}': ch.Autoplay(False),
    '{"nudge": true}': ch.Nudge(),
    '{"take_back": true}': ch.AskTakeBack(),
    '{"consent": false}': ch.AnswerTakeBack(False),
    '{"claim": true}': ch.ClaimRest(),
    '{"stop": true}': ch.OfferStop(),
    '{"hand_over": 0, "to": "Eve"}': ch.HandOver(0, "Eve"),
    '{"address": "192.168.1.31"}': ch.TryAddress("192.168.1.31"),
    '{"carry_on": true}': ch.CarryOn(),
    '{"carry_on": true, "forfeit": true}': ch.CarryOn(forfeit=True),
    '{"allow_seat": false}': ch.AllowSeat(False),
    '{"wait_in_line": true}': ch.WaitInLine(),
    '{"call_up": 1, "name": "Eve"}': ch.CallUp("Eve", 1),
    '{"rotation": "winners"}': ch.Rotate(Rotation.WINNERS),
    '{"refuse_seat": "Eve"}': ch.RefuseSeat("Eve"),
    '{"go_on": true}': ch.GoOnWithout(),
    '{"pause": true}': ch.PauseGame(),
}


@pytest.mark.parametrize(("event", "fields"), PROMISED)
def test_an_event_has_the_fields_that_programs_rely_on(event, fields):
    written = json.loads(json.dumps(event_to_json(event)))
    assert {key: written[key] for key in fields} == fields


def test_every_event_is_written_and_the_manual_names_each_of_its_fields():
    events = [*(event for event, _ in PROMISED), *FURTHER]
    assert {type(event) for event in events} == set(get_args(ev.Event))
    for event in events:
        written = json.loads(json.dumps(event_to_json(event)))
        row = re.search(
            rf"^\| [^|]*`{written.pop('event')}`[^|]*\|([^|]*)\|",
            MANUAL[MANUAL.index("### Events") :],
            re.MULTILINE,
        )
        assert set(written) <= set(re.findall(r"`(\w+)`", row[1])), event


@pytest.mark.parametrize(("line", "choice"), WAYS_TO_CHOOSE.items())
def test_a_command_makes_its_choice(line, choice):
    assert read_command(line) == choice


def test_every_choice_that_can_arise_has_a_command_in_the_manual():
    never_asked = {ch.Accept, ch.Decline, ch.Rematch}
    assert set(map(type, WAYS_TO_CHOOSE.values())) == set(get_args(ch.Choice)) - never_asked
    assert [key for key in COMMANDS if f'{{"{key}": ' not in MANUAL] == []


@pytest.mark.parametrize(
    "line",
    [
        *("", "AD", "4", "[]", "{}", '{"choice": 4, "stop": true}', '{"choice": true}', '{"choice": 4.0}'),
        *('{"choice": 18}', '{"reseat": 4}', '{"reseat": true}', '{"swap": [1]}', '{"start": false}'),
        *('{"say": "a\\u001bb"}', '{"say": "\\ud800"}', '{"hand_over": 1}', '{"rules": {"nill": 1}}'),
        pytest.param("[" * 50_000, id="deep"),
        pytest.param('{"choice": ' + "9" * 9_000 + "}", id="huge"),
        Overlong(),
    ],
)
def test_a_bad_line_is_refused(line):
    with pytest.raises(Trouble):
        read_command(line)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["preset", "nil"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(list(COMMANDS)), VALUES, VALUES)
def test_any_value_is_a_choice_or_a_refusal(key, value, extra):
    try:
        outcome = read_command(json.dumps({key: value, "to": extra, "hints": extra}))
    except Trouble as refusal:
        outcome = refusal
    assert isinstance(outcome, ch.Choice | Trouble)


class Program(Stepped):
    """At the other end of the pipes."""

    def __init__(self, session):
        super().__init__()
        self._written = []
        self.begin(json_lines.run(session, self.lines(), self._written.append, pace_s=0, needs_input=True))

    def read(self, *kinds):
        return [each for each in map(json.loads, self.settle()._written) if each["event"] in kinds]


@pytest.fixture
def program(table, monkeypatch):
    monkeypatch.setattr(json_lines, "has_room_for", lambda _: True)  # which asks the real standard output
    with closing(Program(table.session)) as program:
        yield program


def test_commands_read_before_the_end_of_input_are_handled(program, table):
    table.begin()
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.OfferStop())
    assert program.type("nonsense", '{"stop": true}').end_input() == 0
    assert [each["event"] for each in program.read("refused", "over")] == ["refused", "over"]
    assert program.read("over")[0]["head"] == table["Bob"].last(ev.Over).head


def test_a_cheat_is_written_and_the_exit_status_is_1(program, table):
    table.begin(dealer=0)
    reason = table.cheat().reason
    assert program.end_input() == 1
    assert [(each["seat"], each["reason"]) for each in program.read("cheat")] == [(1, reason)]


def test_a_choice_made_before_its_turn_is_written_never_reaches_the_table(program, table):
    program.type_ahead('{"choice": 4}')
    table.begin()
    assert program.read("refused") == [{"event": "refused", "reason": "It is not your turn."}]
    assert table.new_moves() == []
    program.type('{"choice": 5}')
    assert table.new_moves() == [5]


def test_with_no_input_left_an_open_turn_ends_the_program(program, table):
    table.open()
    with pytest.raises(InputEnded):
        program.type('{"start": true}').end_input()
    assert program.read("turn")[-1]["position"]["cards"] == HANDS[0].split()


def test_offers_come_before_their_turn_and_only_when_they_change(program, table):
    table.begin(dealer=2)
    assert {"hint": True} not in program.read("offers")[-1]["commands"]
    table.move("3")
    table.wait(2)
    offers, turn = program.read("offers", "turn")[-2:]
    assert ({"hint": True} in offers["commands"], turn["event"]) == (True, "turn")
    assert all(one != other for one, other in pairwise(program.read("offers")))


def test_a_vote_is_offered_for_an_absent_player_and_is_taken(program, table):
    table.begin(dealer=0)
    table.vanish("Bob")
    assert {"reseat": 1} in program.read("offers")[-1]["commands"]
    program.type('{"reseat": 1}')
    assert table["Cy"].last(ev.ReseatVotes) == ev.ReseatVotes(1, None, frozenset({0}))


def test_no_vote_is_offered_with_two_people_and_two_bots(program, table):
    table.begin(names=("Ann", "Bob", BOT, BOT), dealer=0)
    table.vanish("Bob")
    commands = program.read("offers")[-1]["commands"]
    assert {"carry_on": True} in commands
    assert not any("reseat" in command for command in commands)
