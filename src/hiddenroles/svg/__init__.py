"""Pictures of a table, as one seat or a spectator sees it."""

from hiddenroles.core.checks import Names, checked_names
from hiddenroles.core.view import View, check_view
from hiddenroles.svg import default
from hiddenroles.svg.lettering import clean
from hiddenroles.text.default import words_for
from hiddenroles.text.language import Language
from hiddenroles.text.names import Style

__all__ = ["render"]


def render(view: View, names: Names = None, *, language: Language = "en") -> str:
    """Return an SVG document of the table, with the viewer's own secrets and nobody else's.

    It is self-contained and has no scripts, ids or styles, so it may be saved as a UTF-8 file or
    put straight into a page, whatever the names hold. The seats run clockwise from the top left,
    and the viewer's secrets are in a panel at the bottom.

    >>> import hiddenroles as hr
    >>> from hiddenroles import svg
    >>> view = hr.make("resistance").start().observe(0)
    >>> picture = svg.render(view, names={0: "Ann & Bo"})
    >>> picture.startswith("<svg") and "Ann &amp; Bo" in picture
    True

    :param names: a name for each seat, or ``{seat: name}`` for some. The others are "Seat 0" and
        so on. A name that is too long for its place is cut.
    :param language: as for :func:`hiddenroles.text.describe`.
    :raises SetupError: if the names do not fit the table, or there is no such language.
    :raises TypeError: for anything but a view, such as a :class:`~hiddenroles.State`.
    """
    check_view(view)
    given = checked_names(names, view.game.players)
    named = {seat: shown for seat, name in enumerate(given) if (shown := clean(name or "").strip())}
    words = words_for(view.game, named, language, Style.TRUSTED)  # A canvas escapes all its text.
    picture: str = (view.game._parts.part("svg") or default.render)(view, words)
    return picture
