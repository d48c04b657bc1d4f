"""``Form``: how one move is put into words, and the words by which it is recognised."""

from __future__ import annotations

from typing import NamedTuple

#: Verbs for either answer to a question. "not" stands for "don't", "won't" and the like too.
YES = "yes, y, ja, yeah, yep, yea, aye, \N{THUMBS UP SIGN}, approve, approved, accept, agree"
NO = (
    "no, n, nein, nope, nay, \N{THUMBS DOWN SIGN}, reject, rejected, refuse, decline, disagree,"
    " disapprove, not approve, not accept, not agree"
)
FOR = f"{YES}, vote for, in favour, in favor, support"
AGAINST = f"{NO}, against, oppose, not vote for, not support, not in favour, not in favor"
PASS = "pass, skip, nothing"


class Form(NamedTuple):
    """An answer means a move if it gives all of its values, and uses no words but these."""

    #: What ``describe`` says.
    sentence: str
    #: Phrases, between commas, that tell this move from those of other kinds.
    verbs: str
    #: Phrases that may come with the move, and decide nothing.
    extras: str = ""
    #: The seats among its values.
    seats: tuple[int, ...] = ()
    #: The spellings of its other value, if it has one: a card, a space or a number.
    thing: tuple[str, ...] = ()
    #: Whether its values need a verb with them. By default they do if another kind of move on
    #: offer takes such values too.
    needs_verb: bool | None = None
    #: Whether the player's own words may follow, which go into the move's ``text``.
    has_text: bool = False
