"""A line from an outside program, checked into a choice. Whether the choice can be made now is for the table.

There is no command to accept the charter or for a rematch: this mode accepts unasked, and exits with the
game.
"""

import json
from collections.abc import Callable

from p2p_spades.engine import Rules, Unreadable, move_from_json
from p2p_spades.engine.refusals import either
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.text import check_address, check_chat, check_name, tidy_chat
from p2p_spades.table import choices as ch


def read_command(line: str) -> ch.Choice:
    """Raises `Trouble` with the reason to give back."""
    fields = _parse(line)
    named = [key for key in COMMANDS if key in fields]
    if len(named) != 1:
        raise Unreadable(f"A command has exactly one of these keys: {either(COMMANDS)}.")
    return COMMANDS[named[0]](_Command(named[0], fields))


def write_command(choice: ch.Choice) -> dict[str, object] | None:
    """The command that `read_command` takes for an offered choice, if there is one."""
    match choice:
        case ch.VoteReseat(seat, to):
            return {"reseat": seat} | ({"to": to} if to else {})
        case ch.HandOver(seat, to):
            return {"hand_over": seat, "to": to}
        case ch.CallUp(name, seat):
            return {"call_up": seat, "name": name}
        case ch.SetLevel(seat, level):
            return {"bot": seat, "level": level}
        case ch.AllowHints(name, on):
            return {"hints_for": name, "on": on}
        case ch.Rotate(rotation):
            return {"rotation": rotation.value}
        case ch.ShowCode(name):
            return {"phones": name or True}
        case ch.CarryOn(forfeit):
            return {"carry_on": True} | ({"forfeit": True} if forfeit else {})
        case ch.Swap(first, second):
            return {"swap": [first, second]}
        case ch.AddBot(seat):
            return {"add_bot": True if seat is None else seat}
    key = _KEYS.get(type(choice))
    return {key: next(iter(vars(choice).values()), True)} if key else None


def _parse(line: str) -> dict[str, object]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Unreadable('A command is one JSON object on one line, such as {"choice": "AD"}.')
    return fields


class _Command:
    def __init__(self, key: str, fields: dict[str, object]) -> None:
        self._key, self._fields = key, fields
        self.value = fields[key]

    def seat(self) -> int:
        if not _is_seat(self.value):
            raise Unreadable(f'"{self._key}" takes a seat, from 0 to 3.')
        assert isinstance(self.value, int)
        return self.value

    def two_seats(self) -> list[int]:
        if not (isinstance(self.value, list) and len(self.value) == 2 and all(map(_is_seat, self.value))):
            raise Unreadable(f'"{self._key}" takes two seats, such as [1, 2].')
        return self.value

    def switch(self, key: str | None = None) -> bool:
        value = self._fields.get(key or self._key, False)
        if not isinstance(value, bool):
            raise Unreadable(f'"{key or self._key}" takes true or false.')
        return value

    def just(self, choice: ch.Choice) -> ch.Choice:
        if self.value is not True:
            raise Unreadable(f'Write this command as {{"{self._key}": true}}.')
        return choice

    def text(self, check: Callable[[str], str], key: str | None = None) -> str:
        value = self._fields.get(key or self._key)
        if not isinstance(value, str):
            raise Unreadable(f'"{key or self._key}" takes text.')
        try:
            return check(value)
        except ValueError as error:
            raise Unreadable(str(error)) from None

    def watcher(self) -> str | None:
        return None if self._fields.get("to") is None else self.text(check_name, "to")

    def rotation(self) -> Rotation:
        ways = [each.value for each in Rotation]
        if self.value not in ways:
            raise Unreadable(f'"rotation" takes {either(ways)}.')
        return Rotation(self.value)

    def code(self) -> ch.Choice:
        if isinstance(self.value, str):
            return ch.ShowCode(self.text(check_name))
        return ch.ShowCode() if self.switch() else ch.HideCode()

    def rules(self) -> Rules:
        if not isinstance(self.value, dict):
            raise Unreadable('"rules" takes an object such as {"preset": "standard", "target": 300}.')
        return Rules.from_settings(self.value)


def _is_seat(value: object) -> bool:
    return type(value) is int and 0 <= value <= 3


# Choices with one field, or with none, which are written as true.
_KEYS = {
    ch.Admit: "admit", ch.TurnAway: "turn_away", ch.Remove: "remove", ch.Start: "start", ch.Watch: "watch",
    ch.AskForSeat: "ask_for_seat", ch.Hint: "hint", ch.Autoplay: "autoplay", ch.Nudge: "nudge",
    ch.OfferStop: "stop", ch.AllowSeat: "allow_seat",
    ch.AskTakeBack: "take_back", ch.AnswerTakeBack: "consent", ch.ClaimRest: "claim",
    ch.WaitInLine: "wait_in_line", ch.RefuseSeat: "refuse_seat", ch.PauseGame: "pause",
    ch.GoOnWithout: "go_on", ch.KeepWaiting: "keep_waiting", ch.BeHost: "host", ch.PassHosting: "host",
}  # fmt: skip

COMMANDS: dict[str, Callable[[_Command], ch.Choice]] = {
    "choice": lambda it: ch.Choose(move_from_json(it.value)),
    "reseat": lambda it: ch.VoteReseat(it.seat(), it.watcher()),
    "keep_waiting": lambda it: ch.KeepWaiting(it.seat()),
    "say": lambda it: ch.Say(it.text(lambda typed: check_chat(tidy_chat(typed)))),
    "address": lambda it: ch.TryAddress(it.text(check_address)),
    "admit": lambda it: ch.Admit(it.text(check_name)),
    "turn_away": lambda it: ch.TurnAway(it.text(check_name)),
    "swap": lambda it: ch.Swap(*it.two_seats()),
    "add_bot": lambda it: ch.AddBot(None if it.value is True else it.seat()),
    "bot": lambda it: ch.SetLevel(it.seat(), it.text(str, "level")),
    "remove": lambda it: ch.Remove(it.seat()),
    "rules": lambda it: ch.SetRules(it.rules(), it.switch("hints")),
    "hints_for": lambda it: ch.AllowHints(it.text(check_name), it.switch("on")),
    "start": lambda it: it.just(ch.Start()),
    "host": lambda it: ch.BeHost() if it.value is True else ch.PassHosting(it.text(check_name)),
    "watch": lambda it: it.just(ch.Watch()),
    "ask_for_seat": lambda it: ch.AskForSeat(it.seat()),
    "hint": lambda it: it.just(ch.Hint()),
    "autoplay": lambda it: ch.Autoplay(it.switch()),
    "phones": lambda it: it.code(),
    "nudge": lambda it: it.just(ch.Nudge()),
    "stop": lambda it: ch.OfferStop(it.switch()),
    "take_back": lambda it: it.just(ch.AskTakeBack()),
    "consent": lambda it: ch.AnswerTakeBack(it.switch()),
    "claim": lambda it: it.just(ch.ClaimRest()),
    "hand_over": lambda it: ch.HandOver(it.seat(), it.text(check_name, "to")),
    "wait_in_line": lambda it: ch.WaitInLine(it.switch()),
    "call_up": lambda it: ch.CallUp(it.text(check_name, "name"), it.seat()),
    "rotation": lambda it: ch.Rotate(it.rotation()),
    "refuse_seat": lambda it: ch.RefuseSeat(it.text(check_name)),
    "pause": lambda it: it.just(ch.PauseGame()),
    "go_on": lambda it: it.just(ch.GoOnWithout()),
    "carry_on": lambda it: it.just(ch.CarryOn(it.switch("forfeit"))),
    "allow_seat": lambda it: ch.AllowSeat(it.switch()),
}
