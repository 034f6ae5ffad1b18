"""Every shape that is sent or stored, and its fields in the notation of protocol/README.md."""

import dataclasses
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

from p2p_spades.protocol import codec, entries, keys, messages, notes, presence, text
from p2p_spades.protocol.edition import NEWEST

FAMILIES = {"log.md": NEWEST.kinds, "messages.md": messages.MESSAGES, "files.md": notes.NOTES}
_OUTERMOST = (entries.Body, messages.Envelope, presence.Presence)

_PLAIN = {bytes: "bin", object: "any", codec.Seat: "seat", codec.Count: "count", codec.Number: "number"}
_CHECKED = {text.check_name: "name", text.check_chat: "chat", keys.link_of: "key"}
_DEFAULTS = {None: "nil", (): "[]", b"": '""'}


def hints_of(shape):
    return get_type_hints(shape, include_extras=True)


def _span(span):
    return str(span.least) if span.least == span.most else f"{span.least}..{span.most}"


def _type(hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _PLAIN:
        return _PLAIN[hint]
    if origin in (Union, UnionType):
        return _type(next(each for each in arguments if each is not NoneType)) + "?"
    if origin is tuple:
        return f"[{_type(arguments[0])}]"
    if origin is not Annotated:
        return hint.__name__
    inner, check = arguments[0], arguments[-1]
    if dataclasses.is_dataclass(inner):
        return _type(inner)
    return _CHECKED.get(check) or f"{_type(inner)}({_span(check)})"


def fields_of(shape):
    def one(field):
        described = f"{field.name}: {_type(hints_of(shape)[field.name])}"
        if field.default is not dataclasses.MISSING:
            described += f" = {_DEFAULTS.get(field.default, str(field.default).lower())}"
        return f"`{described}`"

    return [one(field) for field in dataclasses.fields(shape)]


def _inside(hint):
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        yield hint
        hints = hints_of(hint).values()
    else:
        hints = get_args(hint)
    for each in hints:
        yield from _inside(each)


def named_shapes():
    """Those that are not one kind of a family, or that also lie inside another."""
    kinds = [shape for family in FAMILIES.values() for shape in family.shapes.values()]
    nested = [inner for shape in (*kinds, *_OUTERMOST) for inner in list(_inside(shape))[1:]]
    return [shape for shape in dict.fromkeys((*_OUTERMOST, *nested)) if shape is not codec.Rules]
