"""The host's commands, in the lobby."""

from p2p_spades.app.lobby import LobbyControls
from p2p_spades.bots import LEVELS
from p2p_spades.engine.typed_rules import preset_and_changes, rules_with
from p2p_spades.errors import Trouble
from p2p_spades.protocol.evening import Rotation
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.plain.arguments import one_of, seat_named, switch
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.view import evening, game_text


def _hosted(context: Conversation) -> ev.Lobby:
    if context.view.lobby is None or not context.view.lobby.hosting:
        raise NotNow("Only the host can do that, before the game.")
    return context.view.lobby


def bot(context: Conversation, rest: str) -> None:
    _hosted(context)
    context.view.choose(ch.AddBot(seat_named(context, rest) if rest else None))


def remove(context: Conversation, rest: str) -> None:
    _hosted(context)
    context.view.choose(ch.Remove(seat_named(context, rest)))


def swap(context: Conversation, rest: str) -> None:
    _hosted(context)
    first, _, second = rest.partition(" and " if " and " in rest else " ")
    context.view.choose(ch.Swap(seat_named(context, first), seat_named(context, second)))


def level(context: Conversation, rest: str) -> None:
    _hosted(context)
    seat, _, word = rest.rpartition(" ")
    context.view.choose(ch.SetLevel(seat_named(context, seat), one_of(word, LEVELS, "level")))


def partner(context: Conversation, rest: str) -> None:
    lobby = _hosted(context)
    if lobby.seat is None:
        raise Trouble("You are sitting this game out. To change the partnerships, type swap.")
    opposite, wanted = lobby.rules.partner_of(lobby.seat), seat_named(context, rest)
    if opposite is None:
        raise Trouble("In cutthroat everyone plays alone.")
    if wanted in (lobby.seat, opposite):
        raise Trouble("That is your own seat." if wanted == lobby.seat else "That is your partner already.")
    context.view.choose(ch.Swap(wanted, opposite))


def rotate(context: Conversation, rest: str) -> None:
    lobby = _hosted(context)
    if not rest:
        ways = (f"rotate {way.value}: {label}; {why}." for way, (label, why) in evening.ROTATIONS.items())
        context.show("Choose how the seats change between games:", *game_text.indented(ways))
        return
    rotation = Rotation(one_of(rest, [way.value for way in Rotation], "way"))
    if rotation is lobby.rotation:
        context.show(f"That is the way already: {evening.ROTATIONS[rotation][0].lower()}.")
    context.view.choose(ch.Rotate(rotation))


def call_up(context: Conversation, rest: str) -> None:
    if not (line := _hosted(context).line.names):
        raise NotNow("Nobody is waiting in line.")
    name, _, seat = rest.partition(" for ")
    context.view.choose(ch.CallUp(one_of(name, line, "person"), seat_named(context, seat)))


def set_rules(context: Conversation, rest: str) -> None:
    lobby = _hosted(context)
    if not rest:
        context.show(
            "Type set and a preset, or KEY=VALUE, or both:", *game_text.indented(game_text.house_rules())
        )
        return
    preset, changes = preset_and_changes(rest)
    base = context.preferences.home.rules_settings(preset) if preset else lobby.rules.to_settings()
    context.view.choose(ch.SetRules(rules_with(base, changes), lobby.hints))


def hints(context: Conversation, rest: str) -> None:
    lobby, (way, _, seat) = _hosted(context), rest.partition(" for ")
    if seat:
        context.view.choose(ch.AllowHints(context.view.names[seat_named(context, seat)], switch(way)))
    else:
        context.view.choose(ch.SetRules(lobby.rules, switch(way)))


def host(context: Conversation, rest: str) -> None:
    if context.view.lobby is None:
        raise NotNow("There is a host only before the game.")
    heirs = [each.name for each in context.view.offers.choices if isinstance(each, ch.PassHosting)]
    if rest and _hosted(context) and not heirs:
        raise NotNow("Nobody else who could be the host is here.")
    context.view.choose(ch.PassHosting(one_of(rest, heirs, "person")) if rest else ch.BeHost())


def start(context: Conversation, _: str) -> None:
    """A script's start waits for every seat to be taken."""
    lobby = _hosted(context)
    if None in lobby.occupants and context.console.scripted:
        raise NotNow("Every seat must be taken first. Type bot to seat a bot.")
    LobbyControls(context.visit, lobby).begin()
