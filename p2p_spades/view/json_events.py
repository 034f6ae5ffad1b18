"""Events as outside programs see them.

Every name is spelled out here and none is taken from a class, so that renaming something in Python cannot
break a program that somebody has written.
"""

from collections.abc import Iterable
from typing import assert_never

from p2p_spades.bots import reasons
from p2p_spades.engine import Card, Hand, ScoreSheet, ThrowIn, move_to_json
from p2p_spades.protocol.keys import fingerprint as fingerprint_of
from p2p_spades.table import events as ev
from p2p_spades.view.json_commands import write_command

Json = dict[str, object]

_STEPS = {
    ev.Step.CHARTER: "charter",
    ev.Step.SIGN: "sign",
    ev.Step.REVEAL: "reveal",
    ev.Step.KEY: "key",
    ev.Step.SHUFFLE: "shuffle",
    ev.Step.CUT: "cut",
    ev.Step.BLIND: "blind",
    ev.Step.PARTS: "parts",
    ev.Step.SHARES: "shares",
    ev.Step.TURN_UP: "turn_up",
    ev.Step.PICK: "pick",
    ev.Step.GATHER: "gather",
    ev.Step.BID: "bid",
    ev.Step.GIVE: "give",
    ev.Step.MIX: "mix",
    ev.Step.PLAY: "play",
    ev.Step.PASS: "pass",
}


def event_to_json(event: ev.Event) -> Json:
    match event:
        case ev.Listening(addresses):
            return _event("listening", address=addresses[0], addresses=addresses)
        case ev.PhoneCode(url, address, digits, name):
            return _event("phone_code", url=url, digits=digits, address=address, name=name)
        case ev.CodeEnded():
            return _event("phone_code_ended")
        case ev.Asking(table):
            return _event("asking", table=table)
        case ev.TableFull(occupants, available):
            return _event("full", **_seats(occupants), available=available)
        case ev.Knock(name, fingerprint, to_watch, seat):
            return _event("knock", name=name, fingerprint=fingerprint, to_watch=to_watch, seat=seat)
        case ev.KnockEnded(name):
            return _event("knock_ended", name=name)
        case ev.Lobby():
            return _lobby(event)
        case ev.Seated(seat, occupants, rules, hints, edition):
            return _event(
                "seated",
                seat=seat,
                **_seats(occupants),
                rules=rules.to_json(),
                hints=hints,
                hints_for=event.hinted,
                edition=edition,
            )
        case ev.Drawn(draw, phrase):
            rounds = [card_names(drawn) for drawn in draw.rounds]
            return _event("draw", rounds=rounds, dealer=draw.dealer, phrase=phrase)
        case ev.Awaiting(seat, step):
            return _event("waiting", seat=seat, step=_STEPS[step])
        case ev.Dealt(game, cards, discards):
            held = card_names(game.rules.sort(cards))
            drawn = {"discards": card_names(discards)} if discards else {}
            return _event("dealt", hand=game.number, dealer=game.hand.dealer, cards=held, **drawn)
        case ev.BlindAnswered(seat, answer):
            return _event("blind", seat=seat, answer=move_to_json(answer))
        case ev.Picked(seat, pick):
            return _event("picked", seat=seat, pick=move_to_json(pick))
        case ev.BidMade(seat, bid):
            return _event("bid", seat=seat, bid=bid)
        case ev.BlindProposed(seat, bid):
            return _event("blind_proposed", seat=seat, bid=bid)
        case ev.CardsPassed(seat, count, _, cards):
            return _event("passed", seat=seat, count=count, cards=card_names(cards))
        case ev.ThrownIn(game):
            return _event("thrown_in", hand=game.number, **throw_in_to_json(game.hand))
        case ev.CardPlayed(seat, card):
            return _event("play", seat=seat, card=str(card))
        case ev.BookTaken(book):
            return _event("book", seat=book.winner, cards=card_names(book.cards), leader=book.leader)
        case ev.HandScored(sheet, game):
            return _event("score", hand=game.number, **sheet_to_json(sheet))
        case ev.Forfeited(sheet, game, leavers):
            return _event(
                "forfeit", hand=game.number, leavers=leavers, bids=game.hand.bids, **sheet_to_json(sheet)
            )
        case ev.Reseated(seat, occupants, yours, redeal):
            return _event("reseated", seat=seat, **_seats(occupants), yours=yours, redeal=redeal)
        case ev.Rewound(seat, game, move):
            why = {} if move is None else {"taken_back": move_to_json(move)}
            return _event("rewound", seat=seat, bids=game.hand.bids, plays=card_names(game.hand.plays), **why)
        case ev.Over(outcome, head, record):
            result = {"winners": outcome.winners, "scores": outcome.scores, "reason": outcome.reason.value}
            return _event("over", **result, head=head, record=record)
        case ev.Cheat():
            return _event("cheat", **cheat_to_json(event), record=event.record)
        case ev.Replaying():
            return _event("replaying")
        case ev.CaughtUp():
            return _event("caught_up")
        case ev.Offers(choices):
            return _event("offers", commands=[each for each in map(write_command, choices) if each])
        case ev.Turn(position):
            legal = [move_to_json(move) for move in position.legal]
            return _event("turn", position=position.to_json(), legal=legal)
        case ev.TurnEnded():
            return _event("turn_ended")
        case ev.Hinted(move, why):
            return _event("hint", choice=move_to_json(move), why=reasons.nameless(why))
        case ev.Refused(reason):
            return _event("refused", reason=reason)
        case ev.Notice(text):
            return _event("notice", text=text)
        case ev.Said(name, text):
            return _event("said", name=name, text=text)
        case ev.Dressed(key, look):
            return _event("look", fingerprint=key, face=look.face, colour=look.colour)
        case ev.Away(seat):
            return _event("away", seat=seat)
        case ev.Back(seat):
            return _event("back", seat=seat)
        case ev.Stalled(seat):
            return _event("stalled", seat=seat)
        case ev.TurnClock(seat, left_s):
            return _event("turn_clock", seat=seat, seconds=left_s)
        case ev.GameClock(minutes_left):
            return _event("game_clock", minutes=minutes_left)
        case ev.Nudged(by):
            return _event("nudged", by=by)
        case ev.AutoplayChanged(seat, on, by_vote):
            return _event("autoplay", seat=seat, on=on, by_vote=by_vote)
        case ev.ReseatVotes(seat, to, voters, awaited, against, passed):
            rest = {"awaited": None if awaited is None else sorted(awaited), "against": sorted(against)}
            return _event("reseat_votes", seat=seat, to=to, voters=sorted(voters), **rest, passed=passed)
        case ev.StopOffers(seats):
            return _event("stop_offers", seats=sorted(seats))
        case ev.TakeBackAsked(seat, move):
            return _event("take_back_asked", seat=seat, move=move_to_json(move))
        case ev.TakeBackEnded(seat, refused_by):
            return _event("take_back_ended", seat=seat, refused_by=refused_by)
        case ev.Claimed(seat, cards):
            return _event("claimed", seat=seat, cards=card_names(cards))
        case ev.Watchers(names):
            return _event("watchers", names=names)
        case ev.SeatAsked(name, seat, returning):
            return _event("seat_asked", name=name, seat=seat, returning=returning)
        case ev.SeatAnswered(name, seat, by, yes):
            return _event("seat_answered", name=name, seat=seat, by=by, yes=yes)
        case ev.InLine(names, place):
            return _event("line", names=names, place=place)
        case ev.Paused(seat):
            return _event("paused", seat=seat)
        case ev.NoQuorum(holds):
            return _event("no_quorum", holds=holds)
        case ev.CarryOnVotes(against, voters, awaited):
            return _event("carry_on_votes", against=against, voters=sorted(voters), awaited=sorted(awaited))
        case ev.Exposing(seat, heir, owner):
            return _event("exposing", seat=seat, to=heir, owner=owner)
        case ev.Unheard(names):
            return _event("unheard", names=names)
        case ev.Invited(name):
            return _event("invited", name=name)
        case _:
            assert_never(event)


def cheat_to_json(cheat: ev.Cheat) -> Json:
    culprit = {"seat": cheat.seat, "name": cheat.name, "fingerprint": fingerprint_of(cheat.key)}
    return {**culprit, "reason": cheat.reason, "caveat": cheat.caveat or None}


def throw_in_to_json(hand: Hand) -> Json:
    if hand.thrown_in is ThrowIn.MISDEAL:
        return {"reason": "misdeal", "seat": hand.to_move}
    return {"reason": "low_bids", "seat": None}


def sheet_to_json(sheet: ScoreSheet) -> Json:
    lines = [
        [{"label": line.label, "points": line.points, "seat": line.seat} for line in side]
        for side in sheet.lines
    ]
    return {
        "scores": sheet.scores,
        "bags": sheet.bags,
        "books": sheet.books,
        "points": sheet.points,
        "lines": lines,
    } | ({"sets": sheet.sets, "sets_in_a_row": sheet.sets_in_a_row} if any(sheet.sets) else {})


def _event(kind: str, **fields: object) -> Json:
    return {"event": kind, **fields}


def card_names(cards: Iterable[Card | None]) -> list[str | None]:
    return [str(card) if card else None for card in cards]


def _seats(occupants: tuple[ev.Occupant | None, ...]) -> Json:
    return {
        "names": [each and each.name for each in occupants],
        "runners": [each and each.runner for each in occupants],
        "fingerprints": [each and each.fingerprint for each in occupants],
    }


def _lobby(lobby: ev.Lobby) -> Json:
    game = lobby.carried_game
    return _event(
        "lobby",
        table=lobby.table,
        seat=lobby.seat,
        hosting=lobby.hosting,
        **_seats(lobby.occupants),
        missing=sorted(lobby.missing),
        rules=lobby.rules.to_json(),
        hints=lobby.hints,
        hints_for=lobby.hinted,
        continues=game and {"hand": game.number, "scores": game.scores, "bags": game.bags},
        forfeit=lobby.forfeited
        and {"leavers": lobby.forfeited.leavers, "scores": lobby.forfeited.sheet.scores},
        levels=lobby.levels,
        sharing=lobby.sharing,
        edition=lobby.edition,
        older=(),
        proposed=lobby.proposed,
        accepted=sorted(lobby.accepted),
        line=lobby.line.names,
        place=lobby.line.place,
        rotation=lobby.rotation.value,
    )
