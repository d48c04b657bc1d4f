"""``Words``: a game's words, and the plain ones that it has if it brings none."""

from __future__ import annotations

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic

import attrs
from typing_extensions import TypeVar

from hiddenroles.core import events
from hiddenroles.core.checks import Names, checked_names
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.events import Said
from hiddenroles.core.game import Game
from hiddenroles.core.parts import OWNERS, Parts
from hiddenroles.core.rules import cast_of
from hiddenroles.core.statements import Accuse, Vouch
from hiddenroles.core.view import View
from hiddenroles.core.wording import declared
from hiddenroles.data.shapes import (
    Array,
    Flag,
    Integer,
    Record,
    SeatNumber,
    Shape,
    constants_of,
    record_of,
    required,
)
from hiddenroles.inference.sampling import possible_roles
from hiddenroles.registration.registry import GAMES
from hiddenroles.text import phrases
from hiddenroles.text.language import N_, P_, Language, conjunction_before, translations_of
from hiddenroles.text.names import Style, labels_of
from hiddenroles.text.quoting import in_quotes, on_one_line, quoted
from hiddenroles.text.talk import reported
from hiddenroles.text.tokens import unaccented, words_of

ViewT = TypeVar("ViewT", bound=View, default=Any)

# Translators: A name that has one of these words in it is put in quotation marks.
_RESERVED = P_(
    "reserved",
    "all alone and are chancellor dog everyone game has i is leader me mission move myself no"
    " nobody none not or pass president private said seat secret system the was yes you your",
)
# Translators: The numbers from 0 to 20, with | between them.
NUMBERS = P_(
    "answer",
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen"
    "|fifteen|sixteen|seventeen|eighteen|nineteen|twenty",
)
# The names of flags for which a plain yes or no will do. To one called "refuse", "no" is unclear.
_ASSENTING = (*phrases.SHARED["assent"].split("|"), "accepted", "agreed", "approved")
_YES_OR_NO = (*_ASSENTING, "yes", "ja", "answer", "choice", "decision", "value", "vote")


def literally(*spellings: str) -> str:
    """Return the pattern for any of these texts."""
    return f"({'|'.join(filter(None, (' '.join(words_of(text)) for text in spellings))) or '~'})"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sentences(lines: Iterable[str]) -> list[str]:
    return [f"{capitalised(line)}." for line in lines]


def _is_added(member: StrEnum) -> bool:
    """Return whether a member came from ``new_member``, and so is not listed by its enum."""
    return member not in list(type(member))


class Words(Generic[ViewT]):
    """A game's words, for one language and one table's names.

    It reads each move's and event's :func:`wording`, and the tables below, which add to those of
    its base class. Whatever they lack is made from the names of the game's classes and fields, and
    from their docstrings. For anything else, override a method, and pass each message through
    :meth:`say`, so that a catalog or a theme can replace it.
    """

    #: By an enum and then by its member, what that is called.
    names: ClassVar[Mapping[Any, Mapping[Any, str]]] = {}
    #: By role, what follows "You are".
    roles: ClassVar[Mapping[Any, str]] = {}
    #: By team, how it wins.
    goals: ClassVar[Mapping[Any, str]] = {}
    #: By phase, what is going on and what is asked.
    phases: ClassVar[Mapping[Any, tuple[str, str]]] = {}
    #: By reason, or by the pair of a team and a reason, who won and why.
    endings: ClassVar[Mapping[Any, str]] = {}
    #: By name, patterns that any move's ways may use as places.
    patterns: ClassVar[Mapping[str, str]] = {}
    #: The classes of the game, table and view that your own :meth:`rules` and :meth:`summary`
    #: describe. What a variant adds to them then follows in plain words.
    covers: ClassVar[tuple[type, ...]] = ()

    def __init_subclass__(cls) -> None:
        """Add a subclass's tables to those that it inherits."""
        super().__init_subclass__()
        for table in "names", "roles", "goals", "phases", "endings", "patterns":
            inherited, own = getattr(super(cls, cls), table), vars(cls).get(table, {})
            if table == "names":
                own = {enum: {**inherited.get(enum, {}), **own[enum]} for enum in own}
            setattr(cls, table, {**inherited, **own})

    def __init__(
        self, parts: Parts | None, given: tuple[str | None, ...], language: Language, style: Style
    ) -> None:
        self._parts, self._given, self._style = parts, given, style
        self._translations = translations_of(language)

    # What to write with

    def say(self, message: str, about: object = None, /, **places: object) -> str:
        """Return a message in the language, with its places such as ``{name}`` filled in.

        :param about: a move, an event or a table, whose fields fill the places not given.
        """
        return self._filled(self._translations.gettext(message), about, places)

    def plural(
        self, one: str, many: str, count: int, about: object = None, /, **places: object
    ) -> str:
        """Do as :meth:`say` does, for a message that has the place ``{count}``."""
        message = self._translations.ngettext(one, many, count)
        return self._filled(message, about, {"count": count, **places})

    def term(self, context: str, message: str, /) -> str:
        """Return a message that has a context in the catalogs. That of a pattern is "answer"."""
        return self._translations.pgettext(context, message)

    def who(self, seat: int) -> str:
        """Return what a sentence calls a seat. No two seats are called alike."""
        name, numbered = self._labels[seat] if 0 <= seat < len(self._given) else ("", False)
        unnamed = self.say("Seat {seat}", seat=seat)
        if not name or self._given[seat] == unnamed:
            return unnamed
        return self.say("{name} (seat {seat})", name=name, seat=seat) if numbered else name

    def all(self, seats: Iterable[int]) -> str:
        """Return several seats as "Ann, Ben and Cleo"."""
        return self.series(map(self.who, seats)) or self.say("nobody")

    def series(self, items: Iterable[str]) -> str:
        """Return items as "a, b and c"."""
        *others, last = list(items) or [""]
        if not others:
            return last
        return self.say("{others} and {last}", others=", ".join(others), last=last)

    def quote(self, text: str) -> str:
        """Return a player's own words on one line, in quotation marks that they cannot close."""
        return quoted(text) if self._style is Style.STRICT else in_quotes(text)

    # Things

    def name(self, value: Any) -> str:
        """Return what a card, a team or another member of an enum is called."""
        name = self.names.get(type(value), {}).get(value) or str(value).replace("_", " ")
        return self._translations.gettext(name)

    def role(self, role: Any) -> str:
        """Return a role as it follows "You are"."""
        if role in self.roles:
            return self.say(self.roles[role])
        name = self.name(role)
        message = N_("an {role}") if name.startswith(tuple("aeiou")) else N_("a {role}")
        return self.say(message, role=name)

    def spare(self, index: int) -> str:
        """Return what a sentence calls the card of one of the rules' ``spare_roles``."""
        return self.say("spare card {number}", number=index + 1)

    def about(self, value: Any) -> str:
        """Return what a role, a card or another member of an enum does, or ``""``."""
        return ""

    # Events and views

    def may_be(self, view: ViewT, seat: int) -> frozenset[Any]:
        """Return the roles that a seat may have, by all that the viewer can infer."""
        return _roles_by_seat(view)[seat]

    def event(self, event: Any) -> str:
        """Return an event as a sentence."""
        if sentence := declared(event, "sentence"):
            return self.say(sentence, event, **self.details(event))
        match event:
            case Said():
                return reported(self, event)
            case events.RoleDealt():
                return self.say("You are {role}.", role=self.role(event.role))
            case events.RoleSeen():
                name, role = self.who(event.seat), self.role(event.role)
                return self.say("You saw that {name} is {role}.", name=name, role=role)
            case events.SpareSeen():
                name, role = self.spare(event.index), self.role(event.role)
                return self.say("You saw that {name} is {role}.", name=name, role=role)
            case events.RoleRevealed():
                name, role = self.who(event.seat), self.role(event.role)
                return self.say("Everyone saw that {name} is {role}.", name=name, role=role)
            case events.GameEnded():
                return self.ending(event.team, event.reason)
        kind, fields = self.kind(event), self._fields(event)
        if not fields or any("(" in field for field in fields):
            return " ".join(_sentences([kind, *fields]))
        return f"{kind} ({'; '.join(fields)})."

    def details(self, event: Any) -> dict[str, object]:
        """Return what fills the places of an event's sentence, where its fields will not do."""
        if isinstance(event, events.RoleDealt | events.RoleSeen | events.RoleRevealed):
            return {"role": self.role(event.role)}
        return {}

    def places(self, view: ViewT) -> dict[str, object]:
        """Return what fills the places of a phase's words, a goal or a hint, besides fields."""
        return {}

    def routine(self, event: Any) -> bool:
        """Return whether a short account can do without an event. By default it cannot."""
        return bool(declared(event, "routine"))

    def headings(self, past: Sequence[Any]) -> Iterable[tuple[int, str]]:
        """Yield the index of each event that begins a part of the game, with that part's title."""
        return ()

    def is_lie(self, event: Any, told: Mapping[int, Sequence[Any]]) -> bool:
        """Return whether a public event is an untrue claim, given each seat's secrets before it."""
        return False

    def ending(self, team: Any, reason: Any) -> str:
        """Return who won and why. The team is ``None`` for a draw."""
        if ending := self.endings.get((team, reason)) or self.endings.get(reason):
            return self.say(ending)
        if team is None:
            return self.say("The game is drawn: {reason}.", reason=self.name(reason))
        return self.say("Won by {team}: {reason}.", team=self.name(team), reason=self.name(reason))

    def status(self, view: ViewT) -> str:
        """Return what is going on in a running game, as a sentence that is true for everyone."""
        if messages := self.phases.get(view.table.phase):
            return self.say(messages[0], view.table, **self.places(view))
        return self.say("Phase: {phase}.", phase=self.name(view.table.phase))

    def summary(self, view: ViewT) -> Iterable[str]:
        """Return the lines of a view's summary, except those about one seat."""
        if view.team is not None:
            yield self.say("Your team is {team}.", team=self.name(view.team))
        yield from self._holdings(view)
        yield from _sentences(self._fields(view.table))

    def notes(self, view: ViewT, seat: int) -> Iterable[str]:
        """Return what a view's summary says of a seat, besides its role."""
        return ()

    def goal(self, view: ViewT) -> str:
        """Return how a seat wins, in a sentence or two."""
        if view.team in self.goals:
            return self.say(self.goals[view.team], view.table, **self.places(view))
        team = self.say("Your team is {team}.", team=self.name(view.team))
        return f"{team} {self._docstrings(view.game)}"

    def reminders(self, view: ViewT) -> Iterable[str]:
        """Return the lines of a seat's briefing that follow its goal: what it knows and holds."""
        known = self.series(
            f"{self.who(seat)} ({self.name(role)})"
            for seat, role in enumerate(view.known_roles)
            if role is not None and seat != view.seat
        )
        if known:
            yield self.say("Roles that you know: {roles}.", roles=known)
        yield from self._holdings(view)

    def rules(self, game: Any) -> Iterable[str]:
        """Return the rules, a paragraph or a list item to a line."""
        yield self._cast(game)
        yield self._docstrings(game)
        yield from self._stages(game, game._parts.stages)
        yield from self._options(game, record_of(type(game)).fields)

    def narration(self, game: Any) -> Iterable[str]:
        """Return the lines that a game master reads aloud. By default there are none."""
        return ()

    # Moves

    def move(self, move: Any) -> str:
        """Return a move as an order with no full stop, and without the player's own ``text``."""
        if sentence := declared(move, "sentence"):
            return self.say(sentence, move)
        order, shapes, values = self.kind(move), record_of(type(move)).fields, self._values(move)
        for index, (name, value) in enumerate(values.items()):
            told = self._value(value, shapes[name])
            if not isinstance(required(shapes[name]), Flag | Integer):
                order += f", {told}" if index else f" {told}"
            elif len(values) == 1 and name in _YES_OR_NO:
                order += f": {told}"
            else:
                order += f", {self.name(name)}: {told}"
        return order

    def kind(self, move: Any) -> str:
        """Return the label under which a long menu groups the moves of this one's class."""
        if kind := declared(move, "kind"):
            return self.say(kind)
        return capitalised(self.name(constants_of(type(move))["type"]))

    def question(self, view: ViewT) -> str:
        """Return what a seat that is to act is asked, with all that is at stake."""
        if messages := self.phases.get(view.table.phase):
            return self.say(messages[1], view.table, **self.places(view))
        return " ".join([self.status(view), self.say("What do you do?")])

    def label(self, view: ViewT, move: Any) -> str:
        """Return a legal move's label in a menu. By default it is what :meth:`move` gives."""
        return self.move(move)

    def hint(self, view: ViewT, move: Any) -> str:
        """Return what follows from a legal move, in up to 100 characters, or its docstring."""
        if (hint := declared(move, "hint")) is None:
            return self._doc(type(move))
        return hint and self.say(hint, move, **self.places(view))

    def ways(self, view: ViewT, move: Any) -> str:
        """Return the pattern of the ways to say a legal move, such as ``(kill|shoot) {target}``.

        It has ``(either|or)``, ``[optional]``, and the move's fields in braces. Openings such as
        "I will" are added for you. It must match what :meth:`move` gives, and by default it
        matches little else. ``{vote}`` and ``{pass}`` stand for the usual ways to say those.

        By default a plain "yes" or "no" is read only for a flag with a name such as ``accept``,
        ``approve`` or ``vote``. A number or a flag needs its name if the move has another of the
        same type, or a list.
        """
        if ways := declared(move, "ways"):
            return self.term("answer", ways)
        if sentence := declared(move, "sentence"):
            pieces = re.split(r"(\{\w+\}|,)", self._translations.gettext(sentence))
            return " ".join(
                "[,]" if piece == "," else piece if "{" in piece else " ".join(words_of(piece))
                for piece in pieces
            )
        verb, values = literally(self.kind(move)), self._values(move)
        if len(values) == 1 and any(n in _ASSENTING and type(values[n]) is bool for n in values):
            verb = f"[{verb}]"  # As in "I accept".
        places = self._listed(self._place(move, name) for name in values)
        return f"{verb} [,] {places}" if places else verb

    def bare(self, view: ViewT, move: Any) -> str:
        """Return the pattern for a move's value with no verb, or "" if it needs one.

        By default only a move with one field has such a pattern.
        """
        if (bare := declared(move, "bare")) is not None:
            return str(bare)
        values = self._values(move)
        if len(values) != 1 or None in values.values():
            return ""
        ((name, value),) = values.items()
        if declared(move, "sentence") is None:
            return f"[{{choose}}] {self._place(move, name)}"
        # Only the wording could say what a yes or a no means.
        return "" if isinstance(value, bool) else f"[{{choose}}] {{{name}}}"

    def spelling(self, value: Any) -> str:
        """Return the pattern for a value of a move that is not a seat."""
        if isinstance(value, bool):
            return "{yes}" if value else "{no}"
        if isinstance(value, int):
            spelt = self.term("answer", NUMBERS).split("|")[value : value + 1] if value >= 0 else []
            return f"({'|'.join([str(value), *spelt])})"
        if isinstance(value, str):
            return literally(self.name(value))
        if not value:
            return literally(self.say("none"))
        if isinstance(value, tuple):
            return self._listed(map(self.spelling, value))
        return self._listed(map(literally, self._value(value, record_of(type(value))).split(", ")))

    # The library's own

    @cached_property
    def _labels(self) -> list[tuple[str, bool]]:
        if not any(self._given):
            return [("", False)] * len(self._given)
        reserved = _reserved(type(self), self._parts, self._translations)  # type: ignore[arg-type]
        return labels_of(self._given, self._style, reserved)

    def _holdings(self, view: ViewT) -> Iterable[str]:
        """Return the reminders that come from the fields which a game adds to its view."""
        names, shapes = view.game._parts.view_fields, record_of(type(view)).fields
        if view.seat is None:  # Tell a spectator nothing of a hand, not that it is empty.
            names = [n for n in names if (held := getattr(view, n)) or shapes[n].seats(held)]
        return _sentences(self._fields(view, names))

    def _implying(self, view: ViewT, move: Any) -> str:
        """Return the pattern of words that only imply a move, so that it is suggested for them."""
        return ""

    def _is_out(self, view: ViewT, seat: int) -> bool:
        """Return whether the table has a list of seats called ``alive``, which lacks this one."""
        alive = record_of(type(view.table)).fields.get("alive")
        return getattr(alive, "ascending", False) and seat not in view.table.alive

    def _has_added_roles(self, game: Game) -> bool:
        """Return whether a variant deals a new role, which these words do not describe."""
        is_variant = bool(self.covers) and type(game) not in self.covers
        return is_variant and any(map(_is_added, cast_of(game)))

    def _added(self, value: object) -> list[str]:
        """Return the fields that a variant has added to a game, a table or a view."""
        if not self.covers:
            return []
        own = [cls for cls in self.covers if isinstance(value, cls)]
        names = record_of(type(value)).fields
        return [name for name in names if not any(hasattr(cls, name) for cls in own)]

    def _added_facts(self, value: object) -> list[str]:
        """Return a sentence for each field that a variant has added to a table or a view."""
        return _sentences(self._fields(value, self._added(value)))

    def _added_rules(self, game: Game) -> Iterator[str]:
        """Yield plain words for the roles, phases and options that a variant has added."""
        if not self.covers or type(game) in self.covers:
            return
        if self._has_added_roles(game):
            yield self._cast(game)
        if rules := self._docstrings(game):
            yield self.say("House rules, which override the above: {rules}", rules=rules)
        yield from self._stages(game, filter(_is_added, game._parts.stages))
        yield from self._options(game, self._added(game))

    def _docstrings(self, game: Game) -> str:
        """Return the docstrings of a game and of its base games, except those in ``covers``."""
        games = [cls for cls in type(game).__mro__[::-1] if "_parts" in vars(cls)][1:]
        return " ".join(filter(None, (self._doc(cls) for cls in games if cls not in self.covers)))

    def _cast(self, game: Game) -> str:
        cast = Counter(cast_of(game))
        roles = self.series(f"{self.name(role)} ({count})" for role, count in cast.items())
        title, players = self._translations.gettext(game.title), game.players
        return self.say(
            "{title}, for {players} players: {roles}.", title=title, players=players, roles=roles
        )

    def _stages(self, game: Game, phases: Iterable[Any]) -> Iterator[str]:
        """Yield a list item for each of these phases, from the docstrings of its rules."""
        for phase in phases:
            if told := " ".join(filter(None, map(self._doc, game._parts.stages[phase]))):
                yield f"- {capitalised(self.name(phase))}: {told}"

    def _options(self, game: Game, names: Iterable[str]) -> Iterator[str]:
        """Yield a heading, and a list item for each of these options that is the game's own."""
        translate, shapes = self._translations.gettext, record_of(type(game)).fields
        if names := [name for name in names if name not in ("players", "revision")]:
            yield self.say("The options in force:")
        for name in names:
            value, field = getattr(game, name), attrs.fields_dict(type(game))[name]
            title = translate(name.replace("_", " ").capitalize())
            line = f"- {title}: {self._value(value, shapes[name])}."
            # The description of a flag that is off would read as a rule in force.
            about = value is not False and field.metadata.get("schema", {}).get("description")
            yield f"{line} {translate(about)}" if about else line

    def _place(self, move: Any, name: str) -> str:
        """Return the pattern for one field of a move: its value, and its name if that is needed."""
        others = {n: required(shape) for n, shape in record_of(type(move)).fields.items()}
        value, shape = getattr(move, name), others.pop(name)
        called, place = self.name(name), f"{{{name}}}"
        label = literally(called)
        # The name is needed if the move has a list, or another field of the same type.
        alone = not any(isinstance(other, (type(shape), Array)) for other in others.values())
        if isinstance(value, bool):
            ways = [f"{label} {place}"]
            if alone and name in _ASSENTING:
                ways += [place, "{assent}" if value else "{dissent}"]
            elif alone:
                ways += [place if name in _YES_OR_NO else label if value else f"{{not}} {label}"]
        elif isinstance(shape, Integer):
            unit = literally(called, called.removesuffix("s"))
            ways = [f"{label} {place}", f"{place} {unit}"]
            if alone:
                ways.append(place)
        elif value in (None, ()):
            ways = [f"[{label}] ({place}|{literally(self._value(value, shape))})"]
        else:
            ways = [f"[{label}] {place}"]
        return f"({'|'.join(ways)})"

    def _listed(self, patterns: Iterable[str]) -> str:
        return f" [,] [{self.term('answer', phrases.AND)}] ".join(patterns)

    def _either(self, items: Iterable[str]) -> str:
        *others, last = items
        if not others:
            return last
        return self.say("{others} or {last}", others=", ".join(others), last=last)

    def _numbered(self, seat: int) -> str:
        """Return what a seat is called, with its number."""
        name = self.who(seat)
        if name != self._labels[seat][0] or name == self.say("Seat {seat}", seat=seat):
            return name
        return self.say("{name} (seat {seat})", name=name, seat=seat)

    def _order(self, move: Any) -> str:
        """Return a move with the player's own text, in a form that reads back exactly."""
        order, text = self.move(move), getattr(move, "text", "")
        if not text:
            return order
        as_typed = self._style is not Style.STRICT and on_one_line(text) == text
        if as_typed and quoted(text)[1:-1] != text and "”" not in text and text[-1] != "\\":
            return f"{order}: “{text}”"
        return f"{order}: {quoted(text)}"

    def _values(self, move: Any) -> dict[str, Any]:
        return {
            name: getattr(move, name) for name in record_of(type(move)).fields if name != "text"
        }

    def _value(self, value: Any, shape: Shape) -> str:
        """Return any value of a game in words, with names for its seats."""
        shape = required(shape)
        if value is None:
            return self.say("nobody") if isinstance(shape, SeatNumber) else self.say("none")
        if isinstance(shape, SeatNumber):
            return self.who(value)
        if isinstance(shape, Array):
            if shape.per_seat:
                items = [
                    f"{self.who(seat)} ({self._value(item, shape.item)})"
                    for seat, item in enumerate(value)
                    if item not in (None, ())
                ]
            else:
                items = [self._part(item, shape.item) for item in value]
            return self.series(items) or self._value(None, shape.item)
        if isinstance(shape, Record):
            return ", ".join(
                f"{self.name(name)} {self._part(getattr(value, name), inner)}"
                for name, inner in shape.fields.items()
            )
        if isinstance(value, bool):
            return self.say("yes") if value else self.say("no")
        if isinstance(value, StrEnum):
            return self.name(value)
        return self.quote(value) if isinstance(value, str) else str(value)

    def _part(self, value: Any, shape: Shape) -> str:
        """Do as ``_value`` does, with brackets round a record to set it apart from the next."""
        told = self._value(value, shape)
        return f"({told})" if attrs.has(type(value)) else told

    def _fields(self, value: Any, names: Iterable[str] | None = None) -> list[str]:
        """Return a value's fields as "name: value"."""
        shapes = record_of(type(value)).fields
        return [
            f"{self.name(name)}: {self._value(getattr(value, name), shapes[name])}"
            for name in (shapes if names is None else names)
            if name not in ("step", "phase")
        ]

    def _filled(self, message: str, about: object, places: dict[str, object]) -> str:
        def filling(place: re.Match[str]) -> str:
            conjunction, name = place.groups()
            if name in places:
                text = str(places[name])
            elif about is not None and name in (shapes := record_of(type(about)).fields):
                text = self._value(getattr(about, name), shapes[name])
            else:
                raise SetupError(
                    f"the message {short_repr(message)} has the unknown place {{{name}}}"
                )
            if conjunction:
                return f"{conjunction_before(text, conjunction, self._translations)} {text}"
            return text

        return re.sub(r"(?:(?<= )([yo]) )?\{(\w+)\}", filling, message)

    def _doc(self, thing: object) -> str:
        first = " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())
        return first and self._translations.gettext(first)


@lru_cache(16)
def _roles_by_seat(view: View) -> list[frozenset[Any]]:
    return [frozenset(roles) for roles in zip(*possible_roles(view), strict=True)]


@lru_cache(64)
def _reserved(kind: type[Words], parts: Parts | None, language: Language) -> frozenset[str]:
    """Return the words that put a name in quotation marks, since it could pass for the game's."""
    words = kind(parts, (), language, Style.PLAIN)
    found = [words.term("reserved", _RESERVED)]
    if parts is not None:
        found += [words.role(role).rpartition(" ")[2] for role in parts.members(parts.role)]
        found += [words.name(team).rpartition(" ")[2] for team in parts.members(parts.team)]
    return frozenset(unaccented(words_of(" ".join(found))))


def words_for(
    value: object, names: Names = None, language: Language = "en", style: Style = Style.PLAIN
) -> Words:
    """Return the words of a game, or of the game that a move, event or outcome belongs to."""
    # A class that several games share does not say whose value this is, but one of its fields may.
    if isinstance(value, Said):
        value = value.statement
    if isinstance(value, Accuse | Vouch):
        value = value.ground
    clues = value, getattr(value, "role", None), getattr(value, "reason", None)
    owners = (OWNERS[type(clue)] for clue in clues if type(clue) in OWNERS)
    # A variant shares its base game's classes, and so it marks the values that it makes.
    game = value if isinstance(value, Game) else GAMES.get(getattr(value, "_game_name", ""))
    parts = game._parts if game else next(owners, None)
    given = checked_names(names, value.players if isinstance(value, Game) else None)
    words: Words = ((parts and parts.part("text")) or Words)(parts, given, language, style)
    return words
