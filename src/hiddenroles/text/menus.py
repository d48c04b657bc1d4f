"""Menus: a seat's moves or statements as a tree of short lists, which fit a chat's buttons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any, Generic, NamedTuple

import attrs

from hiddenroles.core.checks import Names, as_text
from hiddenroles.core.errors import DecodeError, short_repr
from hiddenroles.core.events import Said
from hiddenroles.core.tuples import clockwise
from hiddenroles.core.view import MoveT, View, check_view
from hiddenroles.data.shapes import Array, SeatNumber, record_of
from hiddenroles.talk import Accuse, ClaimRole, Statement, Vouch, statements
from hiddenroles.text.default import Words, capitalised, words_for
from hiddenroles.text.language import Language
from hiddenroles.text.names import Style
from hiddenroles.text.quoting import clipped
from hiddenroles.text.talk import stated
from hiddenroles.text.telling import situation

MAX_CHOICES, MAX_LABEL, MAX_HINT, MAX_QUESTION = 25, 80, 100, 300
#: A list of more moves than this is split by their kind, and then by their fields.
_LONG = 12
_LETTERS = "abcdefghijklmnopqrstuvwxy"
#: How many of the latest events are offered as grounds.
_GROUNDS = 12
_KINDS: dict[str, type[Accuse | Vouch]] = {"accuse": Accuse, "vouch": Vouch}


@attrs.frozen(kw_only=True)
class Choice:
    """One button of a :class:`Menu`."""

    #: What it does, in up to 80 characters. The labels of a menu differ.
    label: str
    #: What follows from it, in up to 100 characters. It may be empty.
    hint: str
    #: What to pass to :func:`menu` once it is chosen: up to 40 ASCII characters.
    path: str


@attrs.frozen(kw_only=True)
class Menu(Generic[MoveT]):
    """A question with its choices, or a move that is ready."""

    #: Up to 300 characters. For a viewer who is not to act, it says what is going on.
    question: str
    #: Up to 25. There are none once the move is ready, or for a viewer who is not to act.
    choices: tuple[Choice, ...] = ()
    #: The move that was chosen, or ``None`` until one is.
    move: MoveT | None = None
    #: Whether the move takes the player's own words, and has none yet. Ask for them, and pass them
    #: as ``text`` with the same path.
    needs_text: bool = False


class _Branch(NamedTuple):
    label: str
    #: The moves that it leads to.
    moves: Sequence[Any]
    #: Returns the next question and its branches. ``None`` where the one move is ready.
    onward: Callable[[], tuple[str, list[_Branch]]] | None = None


def menu(
    view: View[Any, Any, Any, Any, Any, Any, MoveT, Any],
    names: Names = None,
    *,
    path: str = "",
    text: str = "",
    language: Language = "en",
    trusted_names: bool = False,
) -> Menu[MoveT]:
    """Return what to ask a seat. Call it again with a choice's ``path``, until a move is ready.

    It keeps no state, so a path can be stored in a button. It holds for that seat and step alone.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import resistance
    >>> view = resistance.Resistance().start(setup=resistance.Setup(leader=0)).observe(0)
    >>> names = ["Ann", "Ben", "Cleo", "Dev", "Eva"]
    >>> menu = text.menu(view, names)
    >>> while menu.choices:
    ...     print([choice.label for choice in menu.choices])
    ...     menu = text.menu(view, names, path=menu.choices[1].path)
    ['Ann', 'Ben', 'Cleo', 'Dev', 'Eva']
    ['Ann', 'Cleo', 'Dev', 'Eva']
    >>> menu.move
    Propose(seats=(1, 2))

    :param text: the player's own words, for a move that ``needs_text``.
    :raises DecodeError: if this view does not offer the path, as when a button is stale.
    :raises IllegalMoveError: if the text is beyond the limits of a message.
    :raises SetupError: if the names or the language are faulty, as for :func:`describe`.
    """
    check_view(view)
    words = words_for(view.game, names, language, Style.TRUSTED if trusted_names else Style.SHORT)
    start = f"{view.step}.{view.seat}."
    if not (isinstance(path, str) and (not path or (path.startswith(start) and path != start))):
        raise _not_offered(path, words)
    if not view.legal_moves and not path:
        return Menu(question=clipped(situation(view, words), MAX_QUESTION))
    narrowed, branches = "", _Tree(view, words).of(view.legal_moves)
    letters = path.removeprefix(start)
    for depth, letter in enumerate(letters, start=1):
        branch = dict(zip(_LETTERS, _paged(narrowed, branches), strict=False)).get(letter)
        if branch is None or (branch.onward is None and depth < len(letters)):
            raise _not_offered(path, words)
        if branch.onward is None:
            return _ready(view, words, branch.moves[0], text)
        narrowed, branches = branch.onward()
    branches = _paged(narrowed, branches)
    labels = _distinct([clipped(branch.label, MAX_LABEL) for branch in branches])
    choices = tuple(
        Choice(label=label, hint=_hint(view, words, branch), path=start + letters + letter)
        for label, branch, letter in zip(labels, branches, _LETTERS, strict=False)
    )
    narrowed = clipped(narrowed, MAX_QUESTION // 2)
    question = clipped(words.question(view), MAX_QUESTION - len(narrowed) - 1)
    return Menu(question=f"{question} {narrowed}".strip(), choices=choices)


def _not_offered(path: object, words: Words) -> DecodeError:
    return DecodeError(words.say("the choice {path} is not on offer now", path=short_repr(path)))


def _ready(view: View, words: Words, move: Any, text: str) -> Menu:
    label = words.label(view, move)
    if not hasattr(move, "text"):
        return Menu(question=clipped(label, MAX_QUESTION), move=move)
    move = attrs.evolve(move, text=as_text(text))
    question = label if text else words.say("{move}: what do you say?", move=label)
    return Menu(question=clipped(question, MAX_QUESTION), move=move, needs_text=not text)


def _hint(view: View, words: Words, branch: _Branch) -> str:
    """Return the hint that all the moves of a branch share, if they do."""
    first = words.hint(view, branch.moves[0])
    shared = all(words.hint(view, move) == first for move in branch.moves[1:])
    return clipped(first, MAX_HINT) if shared else ""


def _distinct(labels: list[str]) -> list[str]:
    if len(set(labels)) == len(labels):
        return labels
    return [clipped(f"{number}. {label}", MAX_LABEL) for number, label in enumerate(labels, 1)]


def _paged(narrowed: str, branches: list[_Branch]) -> list[_Branch]:
    """Return at most as many branches as a menu may have, each of which may hold a run of them."""
    if len(branches) <= MAX_CHOICES:
        return branches
    # Pages are of even size, and have up to 20 branches unless that would make too many pages.
    size = ceil(len(branches) / min(MAX_CHOICES, ceil(len(branches) / 20)))
    pages = [branches[at : at + size] for at in range(0, len(branches), size)]
    return [
        _Branch(
            f"{clipped(page[0].label, 38)} … {clipped(page[-1].label, 38)}",
            [move for branch in page for move in branch.moves],
            partial(lambda page: (narrowed, page), page),
        )
        for page in pages
    ]


def _grouped(moves: Sequence[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for move in moves:
        groups.setdefault(key(move), []).append(move)
    return groups


class _Tree(NamedTuple):
    view: View
    words: Words

    def of(self, moves: Sequence[Any]) -> list[_Branch]:
        """Return the branches that lead to these moves."""
        kinds = _grouped(moves, type)
        if len(moves) <= _LONG and not any(self.team_field(kind) for kind in kinds.values()):
            return [self.leaf(move) for move in moves]
        if len(kinds) > 1:
            return [self.group(self.words.kind(kind[0]), kind) for kind in kinds.values()]
        shapes = record_of(type(moves[0])).fields
        team = self.team_field(moves)
        varied = [n for n in shapes if n != team and len({getattr(m, n) for m in moves}) > 1]
        if len(varied) + bool(team) < 2:
            return self.members(moves, team, ())[1] if team else [*map(self.leaf, moves)]
        groups = _grouped(moves, lambda move: getattr(move, varied[0]))
        return [
            self.group(self.words._value(value, shapes[varied[0]]), group)
            for value, group in groups.items()
        ]

    def leaf(self, move: Any) -> _Branch:
        return _Branch(self.words.label(self.view, move), [move])

    def group(self, label: str, moves: list[Any]) -> _Branch:
        if len(moves) == 1:
            return self.leaf(moves[0])
        return _Branch(f"{label}…", moves, lambda: (f"{capitalised(label)}:", self.of(moves)))

    def team_field(self, moves: Sequence[Any]) -> str:
        """Return the field in which moves of one kind name different sets of seats, if any."""
        for name, shape in record_of(type(moves[0])).fields.items():
            if isinstance(shape, Array) and isinstance(shape.item, SeatNumber):
                teams = {getattr(move, name) for move in moves}
                if len(teams) > 1 and all(list(team) == sorted(set(team)) for team in teams):
                    return name
        return ""

    def members(
        self, moves: Sequence[Any], field: str, picked: tuple[int, ...]
    ) -> tuple[str, list[_Branch]]:
        """Return the seats that a team may take next."""
        words = self.words
        branches = [self.leaf(move) for move in moves if len(getattr(move, field)) == len(picked)]
        for seat in sorted({seat for move in moves for seat in getattr(move, field)} - {*picked}):
            left = [move for move in moves if seat in getattr(move, field)]
            whole = len(left) == 1 and len(getattr(left[0], field)) == len(picked) + 1
            onward = None if whole else partial(self.members, left, field, (*picked, seat))
            branches.append(_Branch(words.who(seat), left, onward))
        return words.say("So far: {names}. Who else?", names=words.all(sorted(picked))), branches


def talk_menu(
    view: View,
    names: Names = None,
    *,
    path: str = "",
    language: Language = "en",
    trusted_names: bool = False,
) -> Menu[Statement]:
    """Return the statements that a seat can make, in the way that :func:`menu` returns its moves.

    The menu's ``move`` is the statement, to pass to :meth:`~hiddenroles.State.say`. After a seat,
    it asks for one of the latest public events since the deal as the ground, if there are any. It
    does not offer to accuse oneself. A path holds for the whole game.

    >>> import hiddenroles as hr
    >>> from hiddenroles import text
    >>> view = hr.make("resistance").start().observe(0)
    >>> menu = text.talk_menu(view)
    >>> while menu.choices:
    ...     print(menu.choices[0].label)
    ...     menu = text.talk_menu(view, path=menu.choices[0].path)
    Accuse…
    Seat 1
    >>> menu.move
    Accuse(target=1, ground=None)

    :raises DecodeError: if this view does not offer the path.
    :raises SetupError: if the names or the language are faulty, as for :func:`describe`.
    """
    offered = statements(view)
    words = words_for(view.game, names, language, Style.TRUSTED if trusted_names else Style.SHORT)
    if not offered and not path:
        return Menu(question=words.say("You may not talk now."))
    if not offered or not isinstance(path, str):
        raise _not_offered(path, words)
    # Others come first, clockwise. Each "+" at the end of a path turns a page.
    seats = [*map(str, clockwise((view.seat or 0) + 1, view.game.players))]
    claims = {str(n): claim for n, claim in enumerate(offered) if isinstance(claim, ClaimRole)}
    public = enumerate(view._public.entries())
    grounds = {str(n): event for n, event in public if not isinstance(event, Said)}
    latest = [n for n, event in grounds.items() if event.step and not words.routine(event)]
    match (asked := path.rstrip("+")).split("."):
        case [""]:
            question = words.say("What do you want to state?")
            labels = {
                "accuse": words.say("Accuse…"),
                "vouch": words.say("Vouch for…"),
                "claim": words.say("Claim a role…"),
            }
        case ["claim"]:
            question = words.say("Which role do you claim?")
            labels = {f".{n}": capitalised(words.name(claim.role)) for n, claim in claims.items()}
        case ["claim", number] if number in claims:
            return _stated(words, claims[number])
        case [kind] if kind in _KINDS:
            question = (
                words.say("Whom do you accuse?")
                if kind == "accuse"
                else words.say("For whom do you vouch?")
            )
            targets = seats[:-1] if kind == "accuse" else seats
            labels = {f".{s}" if latest else f".{s}.-": words.who(int(s)) for s in targets}
        case [kind, seat] if kind in _KINDS and seat in seats:
            question = stated(words, _KINDS[kind](int(seat))) + " " + words.say("Why?")
            labels = {".-": words.say("Give no reason")}
            labels |= {f".{n}": words.event(grounds[n]) for n in reversed(latest[-_GROUNDS:])}
        case [kind, seat, number] if kind in _KINDS and seat in seats and number in (*grounds, "-"):
            return _stated(words, _KINDS[kind](int(seat), grounds.get(number)))
        case _:
            raise _not_offered(path, words)
    rows = [(asked + key, label) for key, label in labels.items()]
    del rows[: path.count("+") * (MAX_CHOICES - 1)]
    if not rows:
        raise _not_offered(path, words)
    if len(rows) > MAX_CHOICES:
        rows[MAX_CHOICES - 1 :] = [(f"{path}+", "…")]
    shown = _distinct([clipped(label, MAX_LABEL) for _, label in rows])
    choices = (
        Choice(label=label, hint="", path=row[0]) for row, label in zip(rows, shown, strict=True)
    )
    return Menu(question=clipped(question, MAX_QUESTION), choices=tuple(choices))


def _stated(words: Words, statement: Statement) -> Menu[Statement]:
    return Menu(question=clipped(stated(words, statement), MAX_QUESTION), move=statement)
