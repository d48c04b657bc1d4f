"""All that a browser is sent. Of a running game it has only a view, and so no other's secret."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import hiddenroles as hr
from hiddenroles import svg, text

from .tables import Table

#: By step, the seats that were to act when it began. It is no secret.
Asked = Mapping[int, Sequence[int]]


def update(
    view: hr.View, names: Sequence[str], since: int, language: str, asked: Asked
) -> dict[str, Any]:
    """Return the frame for a browser that has the first ``since`` events already.

    ``lines`` and ``routine`` have an item for each new event. A game's first frame also has the
    ``names`` and the ``rules``, and the first frame after an ending has the ``recap``.
    """
    frame = {
        "type": "update",
        "since": since,
        "view": hr.to_data(view, since=since),
        "lines": [text.describe(event, names, language=language) for event in view.events[since:]],
        "picture": svg.render(view, names, language=language),
        "pending": view.pending and text.describe(view.pending, names, language=language),
        "menu": menu(text.menu(view, names, language=language)),
        "briefing": text.briefing(view, names, language=language),
        "summary": text.describe(view, names, language=language),
        "routine": [not text.describe(event, routine=False) for event in view.events[since:]],
        "headings": text.headings(view, language=language),
        "news": _news(view, asked),
    }
    if not since:
        frame |= {"names": names, "rules": text.rules(view.game, language=language)}
    return frame


def between_games(table: Table, language: str) -> dict[str, Any]:
    """Return what all at a table share: the standings, and the talk after the end of a game."""
    length, outcomes = table.state.game.match_games, [state.outcome for state in table.finished]
    # A game that has matches starts each from nothing. In any other, the points add up all evening.
    first = len(table.earlier) // length * length if length > 1 else 0
    chat = [hr.Said(seat=seat, text=words) for seat, words in table.state.notes.get("chat", ())]
    return {
        "game": table.number,
        "people": table.people,
        "match": {"game": table.number - first, "games": length},
        "standings": [attrs.asdict(row) for row in hr.standings(filter(None, outcomes[first:]))],
        "chat": [
            {"seat": said.seat, "line": text.describe(said, table.names, language=language)}
            for said in chat
        ],
    }


def menu(menu: text.Menu) -> dict[str, Any]:
    choices = [attrs.asdict(choice) for choice in menu.choices]
    return {"question": menu.question, "choices": choices, "needs_text": menu.needs_text}


def _news(view: hr.View, asked: Asked) -> int:
    """Return the index of the first event since the viewer's last turn.

    A turn may be a run of steps in which the seat alone acts, and its news stay until it is over.
    What was said during the turn is news too.
    """
    step = view.step
    while step and asked[step] == asked[step - 1] == (view.seat,):
        step -= 1
    while step and view.seat not in asked[step - 1]:
        step -= 1
    return sum(event.step + isinstance(event, hr.Said) < step for event in view.events)
