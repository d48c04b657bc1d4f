"""Pictures of a table, as one seat or a spectator sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from hiddenroles.core.checks import plain
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.view import View
from hiddenroles.registry import module_for
from hiddenroles.svg.frame import framed
from hiddenroles.svg.lettering import clean

__all__ = ["render"]


def render(view: View, names: Sequence[str | None] | Mapping[int, str] | None = None) -> str:
    """Return an SVG document of the table, with the viewer's own secrets and nobody else's.

    It is self-contained and has no scripts, ids or styles, so it may be saved as a UTF-8 file or
    put straight into a page, whatever the names hold.

    >>> import hiddenroles as hr
    >>> from hiddenroles import svg
    >>> view = hr.make("resistance").start().observe(0)
    >>> picture = svg.render(view, names={0: "Ann & Bo"})
    >>> picture.startswith("<svg") and "Ann &amp; Bo" in picture
    True

    :param names: a name for each seat, or ``{seat: name}`` for some. The others are "Seat 0" and
        so on. A name that is too long for its place is cut.
    :raises SetupError: if the names do not fit the table.
    :raises TypeError: for anything but a view, such as a :class:`~hiddenroles.State`.
    """
    if not isinstance(view, View):
        raise TypeError(
            f"render takes a view, such as state.observe(seat), not a {type(view).__name__}"
        )
    named = _named(names, view.game.players)
    scene = module_for("hiddenroles.svg.{}", view.game.name).scene(view, named)
    return framed(view, named, scene)


def _named(names: object, players: int) -> list[str]:
    if names is None:
        names = {}
    elif isinstance(names, Sequence) and not isinstance(names, str | bytes):
        if len(names) != players:
            raise SetupError(
                f"there are {len(names)} names for {players} seats;"
                " give {seat: name} to name only some"
            )
        names = {seat: name for seat, name in enumerate(names) if name is not None}
    if not isinstance(names, Mapping):
        raise SetupError(f"names must be a list of names or {{seat: name}}, not {shown(names)}")
    named = [f"Seat {seat}" for seat in range(players)]
    for key, name in names.items():
        seat = plain(key)
        if type(seat) is not int or not 0 <= seat < players:
            raise SetupError(f"a seat in names is an int from 0 to {players - 1}, not {shown(key)}")
        if not isinstance(name, str):
            raise SetupError(f"the name of seat {seat} must be a str, not {shown(name)}")
        named[seat] = clean(name).strip() or named[seat]
    return named
