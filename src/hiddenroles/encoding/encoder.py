"""The part of the encoding that all games share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex

from hiddenroles.core.caching import cached
from hiddenroles.core.checks import check_flag, plain
from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError, shown
from hiddenroles.core.game import Game, check_is_game
from hiddenroles.core.view import View, check_view
from hiddenroles.encoding.blocks import YES_NO, Axes, Block, Places, Spec, Vector, laid_out, mark
from hiddenroles.encoding.default import Encoding
from hiddenroles.encoding.rotation import turned, turned_axes

SHARED_BLOCKS: tuple[Spec, ...] = (
    ("seat", "seat", "The viewer's seat; none for a spectator."),
    ("role", "role", "The viewer's role."),
    ("team", "team", "The viewer's team now."),
    ("known_roles", "seat role", "The roles that the viewer has been shown; all at the end."),
    ("phase", "phase", "The phase."),
    ("to_act", "seat", "The seats still to move in this step."),
    ("pending", "secret_move", "The viewer's own move in a step that has not resolved."),
    ("winners", "seat", "At the end, the seats that won."),
)


class Encoder:
    """One game's action ids and feature layout. Get it from ``encoder_of``; it never changes.

    Seats count from the ``origin``. That only puts labels in other places, so a game's ``Encoding``
    writes relative features with the same code.
    """

    def __init__(self, game: Game, origin: int) -> None:
        parts = game._parts
        own: Encoding = (parts.part("encoding") or Encoding)()
        self.game, self.origin = game, origin
        listed = tuple(own.all_moves(game))
        self.moves = tuple(turned(m, origin, game.players) for m in listed) if origin else listed
        self.ids = {move: action for action, move in enumerate(self.moves)}
        if len(self.ids) < len(listed):
            raise SetupError(f"the all_moves of {game.name} lists a move twice: list each once")
        if lost := [move for move in listed if move not in self.ids]:
            raise SetupError(
                f"relative=True needs the all_moves of {game.name} to treat all seats alike, but"
                f" it lists {shown(lost[0])} and not the same move for every other seat"
            )
        #: No game has more moves than this, counting each seat's in a step.
        self.most_moves: int = own.most_moves(game)
        self.highest_score: int = own.highest_score
        axes: Axes = {
            "seat": range(game.players),
            "role": parts.role,
            "team": parts.team,
            "phase": parts.phase,
            "yes_no": YES_NO,
            "secret_move": listed,
            **own.axes(game),
        }
        if origin:
            axes = turned_axes(axes, origin, game.players)
        self.blocks = laid_out([*SHARED_BLOCKS, *own.blocks(game)], axes)
        self.size = self.blocks[-1].stop
        self._at: Any = Places(self.blocks)
        self._write_own = own.write
        self._follow = own.follow

    def follow(self, news: Sequence[Any], view: View, out: Vector, so_far: Any = None) -> Any:
        """Write the lasting features of events, and return the ``so_far`` for the next ones."""
        return self._follow(news, view, out, self._at, so_far)

    def write_roles(self, view: View, out: Vector) -> None:
        """Write who the viewer is and whose roles it knows. These features last too."""
        at = self._at
        out[at.seat[view.seat]] = 1.0
        out[at.role[view.role]] = 1.0
        for seat, role in enumerate(view.known_roles):
            if role:
                out[at.known_roles[seat][role]] = 1.0

    def write(self, view: View, out: Vector) -> None:
        """Write all other features of a view."""
        at = self._at
        out[at.team[view.team]] = 1.0
        out[at.phase[view.table.phase]] = 1.0
        waited_for = at.to_act
        for seat in view.to_act:
            out[waited_for[seat]] = 1.0
        if view.pending is not None:
            out[at.pending[view.pending._listed()]] = 1.0
        if view.outcome is not None:
            mark(out, at.winners, view.outcome.winners)
        self._write_own(view, out, at)

    def actions(self, moves: tuple[Any, ...]) -> list[int]:
        """Return the ids of moves, ascending."""
        return sorted(map(self.ids.__getitem__, moves))

    def move(self, action: object) -> Any:
        """Return the move of an action id, which is never wrapped round."""
        number = action if type(action) is int else plain(action)
        if type(number) is not int or not 0 <= number < len(self.moves):
            raise IllegalMoveError(
                f"an action is an int from 0 to {len(self.moves) - 1}, not {shown(action)}",
                "not_legal",
            )
        return self.moves[number]

    def __reduce__(self) -> tuple[Any, ...]:
        return encoder_of, (self.game, self.origin)


_shared_encoder = cached(256)(Encoder)


def encoder_of(game: Game, origin: int = 0) -> Encoder:
    """Return the encoder of a game whose seats count from ``origin``."""
    check_is_game(game)
    return _shared_encoder(game, origin)


def _encoder_for(view: View, relative: bool) -> Encoder:
    check_view(view)
    check_flag(relative, "relative")
    return encoder_of(view.game, (view.seat or 0) if relative else 0)


def _refuse(view: View, what: str) -> NoReturn:
    if view._observed:
        raise SetupError(f"the Encoding of {view.game.name} is at fault: {what}") from None
    raise DecodeError(f"no game gives this view: {what}") from None


def all_moves(game: Game) -> tuple[Any, ...]:
    """Return every move that can be legal in a game. A move's index is its action id.

    A whisper is listed with no text, as it is in ``legal_moves``.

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

    .. versionadded:: 1.1
       ``relative``.
    """
    encoder = _encoder_for(view, relative)
    try:
        return tuple(encoder.actions(view.legal_moves))
    except KeyError as error:
        _refuse(view, f"{shown(error.args[0])} is never legal, as all_moves has it")


def move_of(view: View, action: SupportsIndex, *, relative: bool = False) -> Any:
    """Return the move of an action id, ready for ``apply``, which says whether it is legal.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> view = hr.make("resistance").start().observe(2)
    >>> encoding.move_of(view, 4), encoding.move_of(view, 4, relative=True)
    (Propose(seats=(0, 1)), Propose(seats=(2, 3)))

    :param relative: the id counts seats from the viewer, as in :func:`legal_actions`.
    :raises IllegalMoveError: if the game has no such id.

    .. versionadded:: 1.1
    """
    return _encoder_for(view, relative).move(action)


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

    .. versionadded:: 1.1
       ``relative``.
    """
    encoder = _encoder_for(view, relative)
    out = [0.0] * (encoder.size + 1)
    try:
        encoder.follow(view.events, view, out)
        encoder.write_roles(view, out)
        encoder.write(view, out)
    except (LookupError, ValueError, ArithmeticError, AttributeError) as error:
        if view._observed:  # Then the fault is in the game's own code.
            raise
        raise DecodeError("no game gives this view: it does not fit the features") from error
    out.pop()
    if not (view._observed and view.game._parts.shipped):  # Our tests vouch for those.
        for value in set(out):
            if not 0.0 <= value <= 1.0:
                _refuse(view, f"feature {out.index(value)} is out of range")
    return tuple(out)


def layout(game: Game) -> dict[str, Block]:
    """Return the blocks that make up a game's :func:`features`, by name and in order.

    >>> import hiddenroles as hr
    >>> from hiddenroles import encoding
    >>> block = encoding.layout(hr.make("resistance"))["approvals"]
    >>> block.axes, block.shape
    (('mission', 'attempt', 'seat'), (5, 5, 5))
    """
    return {block.name: block for block in encoder_of(game).blocks}
