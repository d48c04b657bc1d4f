"""The moves that a language model is offered, and the JSON Schema of its reply."""

from collections.abc import Collection
from typing import Any

from hiddenroles.core.checks import Names
from hiddenroles.core.errors import SetupError
from hiddenroles.core.view import View, check_view
from hiddenroles.text.default import words_for
from hiddenroles.text.language import Language
from hiddenroles.text.names import Style

# In OpenAI's strict mode, an enum of more than this many values may have this many characters.
_MANY_VALUES = 250
_MOST_CHARACTERS = 15_000


def _is_too_long(values: Collection[str]) -> bool:
    return len(values) > _MANY_VALUES and sum(map(len, values)) > _MOST_CHARACTERS


def offered(view: View, names: Names, language: Language) -> dict[str, Any]:
    """Return the legal moves, in order, by the texts that a prompt and a schema have for them."""
    words = words_for(view.game, names, language, Style.STRICT)
    moves = {words.move(move): move for move in view.legal_moves}
    # Strict mode also refuses a value with a quotation mark, which an unusual name is given.
    if _is_too_long(moves) or any('"' in order for order in moves):
        numbers = [f"#{seat}" for seat in range(view.game.players)]
        words = words_for(view.game, numbers, language, Style.TRUSTED)
        moves = {words.move(move): move for move in view.legal_moves}
    return moves


def _one_of(values: list[str]) -> dict[str, Any]:
    if _is_too_long(values):
        return {"anyOf": [_one_of(values[:_MANY_VALUES]), _one_of(values[_MANY_VALUES:])]}
    return {"type": "string", "enum": values}


def move_schema(view: View, names: Names = None, *, language: Language = "en") -> dict[str, Any]:
    """Return the JSON Schema of a reply to :func:`prompt` that makes a legal move now.

    The reply has a string ``reason``, and then ``move``, which is one of the moves as the prompt
    lists them. Where a whisper is legal it also has ``text``, for the whisper's words. Give the
    reply to :func:`parse_move`, with the same names and language.

    The schema suits OpenAI's strict structured outputs, a tool's parameters, and llama.cpp. Strict
    mode limits an enum's length and allows no quotation mark in it, so where the names would break
    either rule, the moves call each player by their seat's number, as ``#3``. A list that is too
    long even so, as on a huge board of your own, is split into several enums under ``anyOf``.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import resistance
    >>> state = resistance.Resistance().start(setup=resistance.Setup(leader=0))
    >>> view = state.apply(0, resistance.Propose([0, 1])).observe(2)
    >>> text.move_schema(view)["properties"]["move"]
    {'type': 'string', 'enum': ['Vote to reject the team', 'Vote to approve the team']}
    >>> text.parse_move(view, '{"reason": "It is early.", "move": "Vote to approve the team"}')
    Vote(approve=True)

    :raises SetupError: if the seat has no move to make, or the names or the language are faulty,
        as for :func:`describe`.
    """
    check_view(view)
    moves = offered(view, names, language)
    if not moves:
        raise SetupError("this view has no move to make now, so no reply could fit a schema")
    fields = {"reason": {"type": "string"}, "move": _one_of(list(moves))}
    if any(hasattr(move, "text") for move in view.legal_moves):
        fields["text"] = {"type": "string"}
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
