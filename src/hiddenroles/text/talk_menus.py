"""The statements that a seat can make, as a menu."""

from hiddenroles.core.checks import Names
from hiddenroles.core.events import Said
from hiddenroles.core.tuples import clockwise
from hiddenroles.core.view import View
from hiddenroles.talk import Accuse, ClaimRole, Statement, Vouch, statements
from hiddenroles.text import menus
from hiddenroles.text.default import Words, capitalised, words_for
from hiddenroles.text.language import Language
from hiddenroles.text.menus import Choice, Menu
from hiddenroles.text.names import Style
from hiddenroles.text.quoting import clipped
from hiddenroles.text.talk import stated

#: How many of the latest events are offered as grounds.
_GROUNDS = 12
_KINDS: dict[str, type[Accuse | Vouch]] = {"accuse": Accuse, "vouch": Vouch}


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
        raise menus._not_offered(path, words)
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
            return _ready(words, claims[number])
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
            return _ready(words, _KINDS[kind](int(seat), grounds.get(number)))
        case _:
            raise menus._not_offered(path, words)
    rows = [(asked + key, label) for key, label in labels.items()]
    del rows[: path.count("+") * (menus.MAX_CHOICES - 1)]
    if not rows:
        raise menus._not_offered(path, words)
    if len(rows) > menus.MAX_CHOICES:
        rows[menus.MAX_CHOICES - 1 :] = [(f"{path}+", "…")]
    shown = menus._distinct([clipped(label, menus.MAX_LABEL) for _, label in rows])
    choices = (
        Choice(label=label, hint="", path=row[0]) for row, label in zip(rows, shown, strict=True)
    )
    return Menu(question=clipped(question, menus.MAX_QUESTION), choices=tuple(choices))


def _ready(words: Words, statement: Statement) -> Menu[Statement]:
    return Menu(question=clipped(stated(words, statement), menus.MAX_QUESTION), move=statement)
