"""Words that come from tables of messages, as the built-in games' do."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from hiddenroles.text.default import ViewT, Words


class Phrasing(NamedTuple):
    """The messages for one move. Each is what the method of ``Words`` of that name returns."""

    move: str
    ways: str
    hint: str = ""
    kind: str = ""
    #: Not for translation, so it has only places.
    bare: str = ""


class Tabled(Words[ViewT]):
    """A message's places are the fields of its move or event, or of the view's table."""

    #: By an enum and its member. Members of different enums may be equal.
    names: ClassVar[Mapping[type, Mapping[Any, str]]]
    roles: ClassVar[Mapping[Any, str]]
    #: By reason, who won and why.
    endings: ClassVar[Mapping[Any, str]]
    #: By phase, what is going on and what is asked.
    phases: ClassVar[Mapping[Any, tuple[str, str]]]
    #: By a move, or else by its class.
    phrasings: ClassVar[Mapping[object, Phrasing]]
    #: By an event's class. A pair is for when its one ``bool`` is true, and when it is false.
    sentences: ClassVar[Mapping[type, str | tuple[str, str]]]

    def name(self, value: Any) -> str:
        return self.say(self.names[type(value)][value]) if type(value) in self.names else str(value)

    def role(self, role: Any) -> str:
        return self.say(self.roles[role])

    def ending(self, team: Any, reason: Any) -> str:
        return self.say(self.endings[reason])

    def event(self, event: Any) -> str:
        sentence = self.sentences.get(type(event))
        if isinstance(sentence, tuple):
            (holds,) = (value for value in self._values(event).values() if isinstance(value, bool))
            sentence = sentence[not holds]
        return self.say(sentence, event) if sentence else super().event(event)

    def places(self, view: ViewT) -> dict[str, object]:
        """Return what fills the places of a status or a question, besides the table's fields."""
        return {}

    def status(self, view: ViewT) -> str:
        return self.say(self.phases[view.table.phase][0], view.table, **self.places(view))

    def question(self, view: ViewT) -> str:
        return self.say(self.phases[view.table.phase][1], view.table, **self.places(view))

    def phrasing(self, move: Any) -> Phrasing:
        return self.phrasings.get(move) or self.phrasings[type(move)]

    def move(self, move: Any) -> str:
        return self.say(self.phrasing(move).move, move)

    def kind(self, move: Any) -> str:
        return self.say(kind) if (kind := self.phrasing(move).kind) else self.move(move)

    def hint(self, view: ViewT, move: Any) -> str:
        return (hint := self.phrasing(move).hint) and self.say(hint, move, **self.places(view))

    def ways(self, view: ViewT, move: Any) -> str:
        return self.term("answer", self.phrasing(move).ways)

    def bare(self, view: ViewT, move: Any) -> str:
        return self.phrasing(move).bare
