"""Moves as action ids and views as fixed-length vectors, for learning. It needs no NumPy.

For given options and ``revision``, the ids and the layout of the features never change.
"""

from operator import itemgetter
from typing import Any, NoReturn, SupportsIndex

from hiddenroles.core.checks import checked_flag
from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.view import View, check_view
from hiddenroles.encoding.blocks import Block
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.encoding.follower import features_of
from hiddenroles.encoding.numbering import Numbering, numbering_of

__all__ = ["Block", "action_of", "all_moves", "features", "layout", "legal_actions", "move_of"]


def _numbering(view: View, relative: bool) -> Numbering:
    check_view(view)
    checked_flag(relative, "relative")
    return numbering_of(view.game, (view.seat or 0) if relative else 0)


def _refuse(view: View, what: str) -> NoReturn:
    if view._observed:
        raise SetupError(f"the Encoding of {view.game.name} is at fault: {what}") from None
    raise DecodeError(f"no game gives this view: {what}") from None


def all_moves(game: Game) -> tuple[Any, ...]:
    """Return every move that can be legal in a game. A move's index is its action id.

    A whisper is listed with no text, as it is in ``legal_moves``. Within one kind of move in our
    games, the first field changes slowest. Seats and faces ascend, ``False`` comes before ``True``,
    plots and cards follow their enums, and spaces follow the board. Teams go by size, and then in
    the order of ``itertools.combinations``. Plots with no target come before those with one.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> moves = encoding.all_moves(hr.make("resistance"))
    >>> len(moves), moves[1], moves[4]
    (24, Vote(approve=True), Propose(seats=(0, 1)))
    """
    return encoder_of(game).moves


def legal_actions(view: View, *, relative: bool = False) -> tuple[int, ...]:
    """Return the action ids of a view's legal moves, ascending.

    :param relative: count the seats that a move names clockwise from the viewer, who is 0.
    :raises DecodeError: if the view is forged, and lists a move that is never legal.
    """
    numbering = _numbering(view, relative)
    try:
        return tuple(numbering.actions(view.legal_moves))
    except KeyError as error:
        _refuse(view, f"{short_repr(error.args[0])} is never legal, as all_moves has it")


def move_of(view: View, action: SupportsIndex, *, relative: bool = False) -> Any:
    """Return the move of an action id, ready for ``apply``, which says whether it is legal.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> view = hr.make("resistance").start().observe(2)
    >>> encoding.move_of(view, 4), encoding.move_of(view, 4, relative=True)
    (Propose(seats=(0, 1)), Propose(seats=(2, 3)))

    :param relative: the id counts seats from the viewer, as in :func:`legal_actions`.
    :raises IllegalMoveError: if the game has no such id.
    """
    return _numbering(view, relative).move(action)


def action_of(view: View, move: Any, *, relative: bool = False) -> int:
    """Return the action id of a move, legal or not. It is the inverse of :func:`move_of`.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> from hiddenroles.games.resistance import Propose
    >>> view = hr.make("resistance").start().observe(2)
    >>> encoding.action_of(view, Propose([2, 3]), relative=True)
    4

    :param relative: the id counts seats from the viewer, as in :func:`legal_actions`.
    :raises IllegalMoveError: if :func:`all_moves` does not list the move.
    """
    ids = _numbering(view, relative).ids
    if not isinstance(move, BaseMove) or move._listed() not in ids:
        raise IllegalMoveError(
            f"{view.game.name} has no action for {short_repr(move)}", "not_legal"
        )
    return ids[move._listed()]


def features(view: View, *, relative: bool = False) -> tuple[float, ...]:
    """Return a view as numbers from 0 to 1, as many for every view of a game with these options.

    They hold the viewer's secrets, the table and the history, as :func:`layout` says, and no talk.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> view = hr.make("resistance").start().observe(2)
    >>> encoding.features(view)[:5]
    (0.0, 0.0, 1.0, 0.0, 0.0)

    :param relative: count seats clockwise from the viewer, who is 0, so that one policy serves
        every seat. A spectator counts from seat 0.
    :raises DecodeError: if the view is forged, so that it does not fit the layout.
    """
    numbering = _numbering(view, relative)
    try:
        out = features_of(numbering.encoder, view)
    except (LookupError, ValueError, ArithmeticError, AttributeError) as error:
        if view._observed:  # Then the fault is in the game's own code.
            raise
        raise DecodeError("no game gives this view: it does not fit the features") from error
    if view.game._parts.checked or not view._observed:
        for value in set(out):
            if not 0.0 <= value <= 1.0:
                _refuse(view, f"feature {out.index(value)} is out of range")
    return itemgetter(*numbering.order)(out) if numbering.origin else out


def layout(game: Game) -> dict[str, Block]:
    """Return the blocks that make up a game's :func:`features`, by name and in order.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> block = encoding.layout(hr.make("resistance"))["approvals"]
    >>> block.axes, block.shape
    (('mission', 'attempt', 'seat'), (5, 5, 5))
    """
    return {block.name: block for block in encoder_of(game).blocks}
