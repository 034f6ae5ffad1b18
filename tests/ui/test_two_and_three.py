"""What the prompt, a program and a page are given in the draw for two."""

from p2p_spades.engine import Pick
from p2p_spades.store import Settings
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.plain import descriptions, narration
from p2p_spades.view import snapshot
from p2p_spades.view.json_events import event_to_json
from p2p_spades.view.public_table import public_part
from p2p_spades.view.view import View
from tests.cheating.scenes import past


def test_a_turn_of_the_draw_shows_the_top_card_and_then_both():
    mover, view = past("two_handed").scene(ev.Step.PICK, cheat=None).room.to_move, View(lambda _: None)
    for event in mover.events:
        view.apply(event)
    top, seen, first_turn = view.turn.offered, len(mover.events), snapshot.turn_number(view.turn.game)
    assert top.pretty in descriptions.turn(view.sitting, view.turn, Settings())[0]
    page = snapshot.table(view, view.sitting)
    assert [call["label"] for call in page["calls"]] == [f"Keep {top.pretty}", f"Discard {top.pretty}"]
    assert page["offered"]["card"] == str(top)
    assert sorted(seat["edge"] for seat in page["seats"]) == [0, 2]

    mover.choose(ch.Choose(Pick.KEEP))
    told, dealt = [], mover.last(ev.Dealt)
    for event in mover.events[seen:]:
        told += narration.tell(event, view)
        view.apply(event)
    (second,) = dealt.discards
    said = f"You take {top.pretty}, and {second.pretty} is discarded."
    assert said in told
    pair = snapshot.table(view, view.sitting)["pair"]
    assert [(each["caption"], each["card"]) for each in pair] == [
        ("You took", str(top)),
        ("Discarded", str(second)),
    ]
    assert (event_to_json(dealt)["cards"], event_to_json(dealt)["discards"]) == ([str(top)], [str(second)])
    assert public_part(dealt) is None
    assert snapshot.turn_number(view.sitting.game) != first_turn


def test_the_bell_rings_for_the_first_turn_of_the_draw_only():
    room, view = past("two_handed").scene(ev.Step.PICK, cheat=None).room, View(lambda _: None)
    mover, rings = room.to_move, []
    for _ in range(4):
        room.to_move.choose(ch.Choose(Pick.KEEP))
    for event in mover.events:
        view.apply(event)
        if isinstance(event, ev.Turn):
            rings.append(view.calls_for_attention(event))
    assert rings == [True, False, False]
