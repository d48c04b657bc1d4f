"""The words that are declared beside a move or an event. Only ``Words`` reads them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from hiddenroles.core.errors import SetupError, short_repr

ClassT = TypeVar("ClassT", bound=type)


def wording(
    sentence: str | None = None,
    *,
    when: Mapping[str, object] | None = None,
    hint: str | None = None,
    kind: str | None = None,
    ways: str | None = None,
    bare: str | None = None,
    routine: bool | None = None,
) -> Callable[[ClassT], ClassT]:
    """Give words to a move or an event. Put it above the class's other decorator.

    Each message may have the fields as places, such as ``{target}``, and goes through the catalogs.
    Whatever is left out has the default that the method of :class:`Words` of that name describes.

    :param sentence: an event as a sentence, or a move as an order, which is also its label.
    :param when: the values of fields for which these words hold. A class may have several
        wordings, and each message comes from the topmost that holds and has it.
    :param hint: what follows from a move.
    :param kind: the label under which a long menu groups the moves of this class.
    :param ways: the pattern of the ways to say a move.
    :param bare: the pattern for a move's value with no verb. It is not translated.
    :param routine: whether a short account can do without an event.
    """
    if not isinstance(sentence, str | None):
        raise SetupError(f'write @wording("A sentence"), not {short_repr(sentence)}')
    messages = {"sentence": sentence, "hint": hint, "kind": kind, "ways": ways, "bare": bare}

    def declare(cls: ClassT) -> ClassT:
        if "__attrs_attrs__" not in vars(cls):
            raise SetupError(f"put @wording above the other decorator of {cls.__name__}")
        for name in when or ():
            if name not in attrs.fields_dict(cls):
                raise SetupError(f"{cls.__name__} has no field {short_repr(name)} for when=")
        WORDINGS[cls] = [(when or {}, messages | {"routine": routine}), *WORDINGS.get(cls, ())]
        return cls

    return declare


#: By class, each wording's ``when`` and its messages. A subclass does not inherit them.
WORDINGS: dict[type, list[tuple[Mapping[str, object], dict[str, Any]]]] = {}


def declared(value: object, name: str) -> Any:
    """Return one of the messages that were declared for a move or an event, or ``None``."""
    for when, messages in WORDINGS.get(type(value), ()):
        if messages[name] is not None and all(getattr(value, k) == v for k, v in when.items()):
            return messages[name]
    return None
