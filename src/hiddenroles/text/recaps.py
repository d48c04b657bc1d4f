"""A game's past in words: the headings of its history, and the recap with every secret."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from hiddenroles.core.checks import Names
from hiddenroles.core.errors import SetupError
from hiddenroles.core.events import Said
from hiddenroles.core.state import State
from hiddenroles.core.view import View, check_view
from hiddenroles.data.records import replay
from hiddenroles.data.timeline import timeline
from hiddenroles.talk import Accuse, ClaimRole, Vouch, hidden_teams
from hiddenroles.text.default import Words, words_for
from hiddenroles.text.language import Language
from hiddenroles.text.names import Style


def headings(view: View, *, language: Language = "en") -> dict[int, str]:
    """Return the headings of a history, such as "Day 2", by the index of the event below each.

    >>> import hiddenroles as hr
    >>> from hiddenroles import text
    >>> text.headings(hr.make("gruen_rot_schwarz").start().observe(None))
    {0: 'Day 1'}
    """
    check_view(view)
    return dict(words_for(view.game, None, language).headings(view.events))


def recap(
    state: State, names: Names = None, *, language: Language = "en", trusted_names: bool = False
) -> str:
    """Return all that really happened in a finished game, an event to a line.

    A heading begins with ``##``. A secret begins with ``-`` and with those who were told it. A
    claim or a statement that was untrue is marked. Routine events are left out. A spare role, or
    one that was dealt under a false name or has changed hands, gets a line "In truth, ...".

    >>> import hiddenroles as hr
    >>> from hiddenroles import bots, text
    >>> end = hr.play(hr.make("resistance").start(seed=1), bots.random_bot)
    >>> print(text.recap(end, ["Ann", "Ben", "Cleo", "Dev", "Eva"]))
    - To Ann: You are a member of the resistance.
    - To Ben: You are a spy.
    ...

    :raises SetupError: if the game is still running, or the names or the language are faulty.
    :raises DecodeError: for a state from :func:`~hiddenroles.sample_state`, which has no record.
    """
    happened = timeline(state)
    if state.outcome is None:
        raise SetupError("a recap tells every secret, so it is only for a game that is over")
    words = words_for(state.game, names, language, Style.TRUSTED if trusted_names else Style.PLAIN)
    titles = dict(words.headings([event for _, event in happened]))
    states = [frame.state for frame in replay(state)]
    told: defaultdict[int, list[Any]] = defaultdict(list)
    lines: list[str] = []
    done = 0  # The steps whose roles have been told.
    for index, (seat, event) in enumerate(happened):
        # A step's new roles follow its events, and come before the talk.
        while done < (event.step + 1 if isinstance(event, Said) else event.step):
            lines += _new_roles(states, done, words)
            done += 1
        if index in titles:
            lines.append(f"## {titles[index]}")
        line = words.event(event)
        if seat is not None:
            told[seat].append(event)
            line = "- " + words.say("To {name}: {secret}", name=words.who(seat), secret=line)
        elif _is_false(event, states[event.step]) or words.is_lie(event, told):
            line = words.say("(Untrue) {claim}", claim=line)
        if not words.routine(event):
            lines.append(line)
    return "\n".join([*lines, *_new_roles(states, done, words)])


def _new_roles(states: list[State], step: int, words: Words) -> Iterator[str]:
    """Yield a line for each role that a step moved, or that the deal did not show to its holder."""
    now, before = states[step]._world, states[max(0, step - 1)]._world
    old = (*before.roles, *before.spare_roles)
    if step == 0:
        old = (*map(now.apparent_role, now.roles), *[None] * len(now.spare_roles))
    names = [*map(words.who, range(len(now.roles))), *map(words.spare, range(len(now.spare_roles)))]
    for name, was, role in zip(names, old, (*now.roles, *now.spare_roles), strict=True):
        if role != was:
            yield "- " + words.say("In truth, {name} is {role}.", name=name, role=words.role(role))


def _is_false(event: object, state: State) -> bool:
    """Return whether an event is a statement that was false when it was made."""
    match event:
        case Said(seat=seat, statement=ClaimRole(role)):
            return bool(state.roles[seat] != role)
        case Said(statement=Accuse(target) | Vouch(target) as statement):
            hidden = state._world.team_of(target) in hidden_teams(state.game)
            return hidden != isinstance(statement, Accuse)
    return False
