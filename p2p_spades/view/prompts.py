"""What is happening, and what this player should do next. No sentence here names a key or a tap."""

from p2p_spades.engine import Blind, Call, Card, Move, Phase, Pick, Position, Rules
from p2p_spades.engine.game import UNMADE_BID
from p2p_spades.engine.legality import seeks_the_leader
from p2p_spades.engine.wording import counted
from p2p_spades.protocol.computers import sharing_words
from p2p_spades.protocol.state import deal_steps
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import words
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.view import View

# As true of somebody who is still reading the last result as of a phone that has gone to sleep.
NOT_BACK = "not back yet"

_DEALING = {
    ev.Step.KEY: "Locking the deck",
    ev.Step.SHUFFLE: "{name} shuffles",
    ev.Step.CUT: "{name} cuts ({cut} of {cuts})",
    ev.Step.PARTS: "Dealing",
    ev.Step.SHARES: "Dealing",
    ev.Step.TURN_UP: "Drawing",
    ev.Step.GATHER: "Sorting the hands",
}


def move_label(rules: Rules, move: Move) -> str:
    """As in "Play Q♠", "Bid 4" or "Pass"."""
    said = words.move_words(move, rules)
    return said[0].upper() + said[1:]


def choice_label(view: View, move: Move, *, short: bool = False) -> str:
    """What choosing `move` would do now. `short` is for one of many in a row."""
    assert view.rules, "only at a table"
    hand = view.turn.game.hand if view.turn else None
    if isinstance(move, Card) and view.is_passing:
        return f"{'Keep' if move in view.picked else 'Pick'} {move.pretty}"
    if isinstance(move, Pick) and view.turn and view.turn.offered:
        return f"{move.value.capitalize()} {view.turn.offered.pretty}"
    if isinstance(move, int) and short:
        return view.rules.bid_words(move)
    if hand and hand.phase is Phase.BLIND:
        if isinstance(move, int):
            return f"Propose {move} blind"
        if hand.proposed is not None:
            return f"Agree to {hand.proposed} blind" if move is Blind.BLIND else "Refuse, and look"
        if view.rules.blind_team_bid:
            return "Blind nil" if move is Blind.BLIND else "Look"
    return (
        "Misdeal"
        if short and move is Call.MISDEAL
        else words.marking_spades(move_label(view.rules, move), view.rules)
    )


def blind_question(turn: Position) -> str:
    rules, proposed = turn.game.rules, turn.game.hand.proposed
    if proposed is not None:
        return f"Your partner would bid {proposed} blind, to {rules.blind_stake}. Do you agree?"
    if not rules.blind_team_bid:
        return "Your turn: will you bid nil before you see your cards?"
    ending = ", or bid nil" if rules.blind_nil else f" to {rules.blind_stake}"
    return f"Before you look: propose a blind team bid{ending}?"


def turn_prompt(sitting: Sitting, turn: Position) -> str:
    hand = turn.game.hand
    if hand.phase is Phase.BLIND:
        return blind_question(turn)
    if turn.offered:
        asked = f"The top card is {turn.offered.pretty}. Keep it, or discard it and take the next?"
        return words.marking_spades(asked, turn.game.rules)
    if hand.phase is Phase.PASSING:
        partner = sitting.names[turn.game.rules.left_of(turn.seat, 2)]
        whose = "You bid nil" if turn.game.is_nil(turn.seat) else "Your partner bid nil"
        return f"{whose}: pick {counted(hand.passing, 'card')} to pass to {partner}."
    if Call.MISDEAL in turn.legal:
        return f"Your turn: {'play' if hand.bids_itself else 'bid'}, or call a misdeal to throw this hand in."
    if seeks_the_leader(turn.game.rules, hand):
        return f"You hold the lowest club: lead {turn.game.rules.lowest_club.pretty}."
    if hand.phase is Phase.BIDDING and (least := _team_must_bid(turn)):
        return f"Your bid: {turn.legal[0]} or more, as your team must bid {least}."
    if hand.phase is Phase.BIDDING:
        return "Your bid: how many books will you take?"
    if hand.book.cards:
        led = turn.game.rules.suit_of(hand.book.cards[0])
        return f"{led.word.capitalize()} were led. Your turn: choose a card."
    return f"{_book_taken(sitting)} Your lead: choose a card.".lstrip()


def progress(sitting: Sitting) -> str:
    """What the table is doing while it is not this player's turn."""
    if standing := sitting.people.take_back or sitting.claim:
        waits_for = sitting.awaiting and sitting.awaiting.seat
        if standing is not sitting.claim or waits_for not in sitting.people.absent:
            return sitting.say(standing)
    awaiting = sitting.awaiting
    if awaiting and awaiting.seat in sitting.people.paused:
        return sitting.say(ev.Paused(awaiting.seat))
    if awaiting is None:
        return _book_taken(sitting)
    if awaiting.step in _DEALING and awaiting.game and awaiting.seat not in sitting.people.away:
        name, players = sitting.names[awaiting.seat], awaiting.game.rules.players
        cut = (awaiting.seat - awaiting.game.hand.dealer) % players
        return _DEALING[awaiting.step].format(name=name, cut=cut, cuts=players - 1) + "…"
    return f"{_book_taken(sitting)} {sitting.say(awaiting)}".lstrip()


def share_dealt(sitting: Sitting) -> float | None:
    """How far the deal has got, from 0 to 1, while there is one."""
    awaiting = sitting.awaiting
    if awaiting is None or awaiting.game is None:
        return None
    players = awaiting.game.rules.players
    steps = [(step, number % players) for number, step in enumerate(deal_steps(players))]
    step = (awaiting.step, (awaiting.seat - awaiting.game.hand.dealer) % players)
    return steps.index(step) / len(steps) if step in steps else None


def titles(view: View) -> tuple[str, str]:
    """Which hand this is and what ends the game, and whether spades may be led."""
    game = view.sheet.game if view.sheet else view.sitting.game if view.sitting else None
    if game is None:
        return "Spades", ""
    rules = game.rules
    hand = f"Hand {game.number}" + (f" of {rules.hands}" if game.number <= (rules.hands or 0) else "")
    ends = " or ".join(str(score) for score in (rules.target, rules.floor) if score is not None)
    goal = f"{hand} · game ends at {ends}" if ends else hand
    goal = (view.sitting and view.sitting.rehearsal) or goal
    if rules.minutes and (clock := view.game_clock) and not view.ending:
        goal += f" · {clock.minutes_left} min left" if clock.minutes_left else " · time is up"
    left_s = view.seconds_left
    seconds = "" if left_s is None else f"{left_s} s"
    if view.sheet or view.ending:
        return goal, seconds
    leads = "Spades may be led" if game.hand.may_lead_spades else "No leading spades"
    leads = f"{seconds} · {leads}" if seconds else leads
    place = view.people.line.place
    watching = f"Number {place} in line" if place else "Watching"
    return goal, f"{watching} · {leads}" if view.seat is None else leads


def countdown(view: View) -> int | None:
    """The last seconds of a turn, which a screen makes hard to miss."""
    left_s = view.seconds_left
    return left_s if left_s and left_s <= words.HURRY_S else None


def people_in(lobby: ev.Lobby) -> dict[int, str]:
    """The names by seat, without the bots."""
    return {seat: each.name for seat, each in enumerate(lobby.occupants) if each and not each.runner}


def has_ways_to_play(lobby: ev.Lobby) -> bool:
    """Two or three people can play by themselves, or with bots."""
    return None in lobby.occupants and len(people_in(lobby)) > 1 and not lobby.carried_game


def lobby_status(lobby: ev.Lobby) -> str:
    """What the lobby is waiting for."""
    people = people_in(lobby)
    if lobby.host_is_away and not lobby.proposed:
        return f"{lobby.table}, the host, is away."
    if lobby.proposed:
        slow = [
            "you" if seat == lobby.seat else name
            for seat, name in people.items()
            if seat not in lobby.accepted
        ]
        if away := [name for seat, name in people.items() if seat in lobby.missing - lobby.accepted]:
            return f"Waiting for {words.listed(slow)} to agree. The host can remove {words.listed(away)}."
        return f"Waiting for {words.listed(slow)} to agree." if slow else "Starting…"
    missing = [name for seat, name in people.items() if seat in lobby.missing - {lobby.seat}]
    if not lobby.hosting:
        return f"Waiting for {words.listed(missing or ['the host to start'])}."
    if missing:
        return f"Waiting for {words.listed(missing)}. You can remove whoever is not coming."
    if has_ways_to_play(lobby):
        return f"Waiting for players. The {'two' if len(people) == 2 else 'three'} of you can also start now."
    if None in lobby.occupants:
        return "Waiting for players. Bots can fill the empty seats."
    if lobby.line.names and lobby.rules.players < 4 and not lobby.carried_game:
        return f"{lobby.line.names[0]} is waiting, and you can make room."
    return "Everyone is seated."


def chair(lobby: ev.Lobby, seat: int) -> tuple[str, str]:
    """Who that seat is to this player, and whether its occupant is ready."""
    if lobby.seat is None:
        relation = f"side {lobby.rules.side_of(seat) + 1}"
    else:
        partner = lobby.rules.partner_of(lobby.seat)
        relation = "you" if seat == lobby.seat else "your partner" if seat == partner else "opponent"
    if (occupant := lobby.occupants[seat]) and occupant.runner:
        runner = "" if lobby.is_on_one_computer else f"run by {occupant.runner}"
        return relation, ", ".join(filter(None, [lobby.levels[seat], runner]))
    if seat in lobby.missing:
        return relation, NOT_BACK
    has_hints = occupant and occupant.name in lobby.hinted and not lobby.hints
    return (
        relation,
        "ready" if lobby.proposed and seat in lobby.accepted else "has hints" if has_hints else "",
    )


def giving_up(*, forfeit: bool) -> str:
    """What is lost by carrying on."""
    then = (
        "Their side is set and its nils fail. Every other side makes exactly its bid, "
        f"and a bid not yet made counts as {UNMADE_BID}. That may end the game."
        if forfeit
        else "It is dealt again from the last score."
    )
    return f"This hand is thrown away. {then} The game goes on at a new table, with bots for those away."


def who_is_here(view: View) -> list[str]:
    """With their keys, after a tab, and whatever else lets players check that they are at one table."""
    people = [each for each in view.occupants if each]
    if view.is_on_one_computer:
        lines = [words.occupant_words(each, is_on_one_computer=True) for each in people]
    else:
        lines = [f"{words.occupant_words(each)}\tkey {each.fingerprint}" for each in people]
    lines += [*words.watching(view.people.watchers), *(sharing(view.lobby) if view.lobby else ())]
    if view.sitting and (phrase := view.sitting.check_phrase):
        lines.append(f'The check phrase is "{phrase}". It should be the same on every screen.')
    return lines


def ready_question(lobby: ev.Lobby) -> str:
    return " ".join([*sharing(lobby), "Ready to play, with these seats and rules?"])


def sharing(lobby: ev.Lobby) -> list[str]:
    names = [each.name if each else "" for each in lobby.occupants]
    lines = [sharing_words([names[seat] for seat in seats], len(names)) for seats in lobby.sharing]
    runners = [each.runner for each in lobby.occupants if each and each.runner]
    if len(names) == 3 and len(runners) == 1 and all(names) and not lines:
        return [f"{runners[0]}'s computer also runs the bot, so its owner could see every hand."]
    return lines


def leaving(view: View) -> str | None:
    """What a player should know before leaving, if anything."""
    if view.lent_to:
        return f"That stops the phones too. This computer runs the seats of {words.listed(view.lent_to)}."
    if view.lobby:
        if view.lobby.hosting and not any(isinstance(each, ch.PassHosting) for each in view.offers.choices):
            return "That closes the table."
        return (
            f"{'Somebody else will be the host. ' if view.lobby.hosting else ''}You can join it again later."
        )
    if view.ending and view.seat is not None and view.people.line.names:
        return "Somebody who is waiting will have your seat in the next game."
    if view.ending and view.seat is not None and view.people.invited and not view.people.invited.without_you:
        return "The next table is keeping your seat, and you would give that up."
    if view.sitting is None or view.ending or view.sitting.rehearsal:
        return None
    return (
        "The game is not over."
        if view.sitting.has_played
        else "You are only watching, so the game goes on without you."
    )


def _team_must_bid(turn: Position) -> int:
    """0 unless that is what bars this player's lowest bids."""
    rules, partner = turn.game.rules, turn.game.rules.partner_of(turn.seat)
    theirs = None if partner is None else turn.game.hand.bids[partner]
    return rules.min_team_bid if theirs is not None and theirs < rules.min_team_bid else 0


def _book_taken(sitting: Sitting) -> str:
    game = sitting.game
    if game is None or game.hand.book.cards or not game.hand.finished:
        return ""
    return sitting.say(ev.BookTaken(game.hand.finished[-1], game))
