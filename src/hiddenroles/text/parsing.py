"""Reading a move from what a person or a language model wrote."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from hiddenroles.core.checks import as_text
from hiddenroles.core.errors import DecodeError, IllegalMoveError
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.names import Names
from hiddenroles.core.view import View
from hiddenroles.data.codec import move_from_data, to_data
from hiddenroles.text import replies
from hiddenroles.text.default import words_for
from hiddenroles.text.english import series
from hiddenroles.text.matching import Answer, Match
from hiddenroles.text.names import Roster
from hiddenroles.text.quoting import quoted
from hiddenroles.text.telling import roster_for
from hiddenroles.text.words import words_of

MoveT = TypeVar("MoveT")

#: Room for a model's reasoning, or the longest whisper with every character escaped.
MAX_REPLY = 100_000
# These bound the work: the longest move has some 40 words, and a reply one or two answers.
_MAX_CHARACTERS = 3_000
_MAX_WORDS = 100
_MAX_ANSWERS = 5
_MAX_LINES = 10
_SHORT_LINE = 60
_MAX_OFFERED = 12


def parse_move(
    view: View[Any, Any, Any, Any, Any, Any, MoveT, Any], text: str, names: Names = None
) -> MoveT:
    """Return the legal move that a player's text means. It never guesses.

    It reads what :func:`describe` writes, a move's JSON, and the usual shorter ways to say the
    same, in any case and with Markdown around them. A seat is a name or a number. In a longer
    reply, the move must be marked by a label such as ``Move:``, or a code fence, or be JSON.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import resistance
    >>> view = resistance.Resistance().start(setup=resistance.Setup(leader=0)).observe(0)
    >>> names = ["Ann", "Ann Marie", "Zoë", "Dev", "Eva"]
    >>> text.parse_move(view, "**Move:** zoe and ann marie!", names)
    Propose(seats=(1, 2))

    :raises DecodeError: unless the text means exactly one legal move. The message says what would
        do, so show it to that player only: legal moves can tell a role or a hand.
    :raises SetupError: if the names are faulty, as for :func:`describe`.
    """
    who = roster_for(view, names)
    if not view.legal_moves:
        raise DecodeError("the game is over" if view.outcome else "you have no move to make now")
    reader = _Reader(view, who)
    try:
        if not isinstance(text, str):
            raise _UnreadError(f"an answer must be a str, not {type(text).__name__}")
        if len(text) > MAX_REPLY:
            raise _UnreadError(f"an answer may have {MAX_REPLY:,} characters, not {len(text):,}")
        move: MoveT = reader.reply(replies.without_thoughts(text))
    except _UnreadError as unread:
        raise DecodeError(f"{unread.problem}; {reader.offer(unread.nearest)}") from None
    return move


class _UnreadError(Exception):
    """Why some text is no move, and the legal moves that it comes nearest to."""

    def __init__(self, problem: str, nearest: Iterable[Any] = ()) -> None:
        self.problem = problem
        self.nearest = list(nearest)


def _excerpt(text: str) -> str:
    return quoted(text if len(text) <= 60 else text[:57] + "...")


class _Reader:
    """Reads answers for one view."""

    def __init__(self, view: View, who: Roster) -> None:
        self.view = view
        self.who = who
        self.forms = {move: words_for(view.game).form(move, who) for move in view.legal_moves}

    def offer(self, moves: list[Any]) -> str:
        """Say what would do: these moves or else all, and of very many, some of each kind."""
        moves = moves or list(self.forms)
        shown = moves
        if len(moves) > _MAX_OFFERED:
            kinds = dict.fromkeys(map(type, moves))
            each = max(1, _MAX_OFFERED // 2 // len(kinds))
            shown = [m for kind in kinds for m in [m for m in moves if type(m) is kind][:each]]
        listed = " | ".join(self.forms[move].sentence for move in shown)
        if len(shown) < len(moves):
            return f"answer with one of {len(moves)} moves, such as: {listed}"
        return f"answer with{' one of' if len(moves) > 1 else ''}: {listed}"

    def reply(self, reply: str) -> Any:
        """Read a reply that is an answer, or has one marked."""
        try:
            return self.answer(reply)
        except _UnreadError:
            answers, beside = replies.marked(reply)
            if not answers:
                raise
        answers = list(dict.fromkeys(map(str.strip, answers)))
        if len(answers) > _MAX_ANSWERS:
            raise _UnreadError("the reply has several answers")
        moves = list(dict.fromkeys(map(self.answer, answers)))
        if len(moves) > 1:
            raise _UnreadError("the reply has answers that differ")
        lines = [line for line in beside if line.strip()]
        for line in [line for line in lines if len(line) <= _SHORT_LINE][-_MAX_LINES:]:
            with suppress(_UnreadError):
                moves.append(self.words(line))
        if len(set(moves)) > 1 or any(map(replies.is_doubt, lines)):
            raise _UnreadError("the reply may take its answer back, so end it with the answer")
        return moves[0]

    def answer(self, text: str) -> Any:
        """Read text that is one move and nothing else."""
        text = replies.unwrapped(text)
        # What `describe` wrote comes first, so that no choice of names can make it ambiguous.
        for move, form in self.forms.items():
            if text == form.sentence:
                return move
            if form.has_text and text.startswith(f'{form.sentence}: "'):
                own = replies.own_text(text.removeprefix(f"{form.sentence}: "))
                if own is not None:
                    return _with_text(move, own)
        if text.startswith("{") and text.endswith("}"):
            return self.json(text)
        if not any(form.has_text for form in self.forms.values()):
            return self.words(text)
        for head, own in replies.with_own_text(text):
            if move := self.taking_text(head):
                return _with_text(move, own)
        try:
            return self.words(text)
        except _UnreadError:
            return self.run_on(text)

    def taking_text(self, head: str) -> Any:
        """Return the move that some words give in full, if the player's own text may follow it."""
        found = self.matches(self.answer_of(head))[Match.FULL]
        return found[0] if len(found) == 1 and self.forms[found[0]].has_text else None

    def run_on(self, text: str) -> Any:
        """Read "whisper Ann trust me", where only the end of the name says where text begins."""
        found: dict[Any, str] = {}
        for head, own in replies.at_spaces(text):
            if move := self.taking_text(head):
                found.setdefault(move, own)
        if not found:
            return self.words(text)
        (move, own), *others = found.items()
        if others or replies.is_continuation(own):
            problem = "it is not clear where your own words begin, so put a colon before them"
            raise _UnreadError(problem, found)
        return _with_text(move, own)

    def answer_of(self, text: str) -> Answer:
        if len(text) > _MAX_CHARACTERS or len(words_of(text)) > _MAX_WORDS:
            raise _UnreadError('the reply is too long to be a move, and has no line "Move: ..."')
        return Answer(text, self.who, self.view.seat)

    def matches(self, answer: Answer) -> dict[Match | None, list[Any]]:
        found: dict[Match | None, list[Any]] = {match: [] for match in (*Match, None)}
        for move, form in self.forms.items():
            found[answer.match(form)].append(move)
        return found

    def words(self, text: str) -> Any:
        """Read a move that is given in words."""
        answer = self.answer_of(text if len(text) > _MAX_CHARACTERS else replies.bare_words(text))
        found = self.matches(answer)
        bare = [move for move in found[Match.BARE] if not self.forms[move].needs_verb]
        moves = found[Match.FULL] + bare
        if len(moves) > 1:
            raise _UnreadError(f"{_excerpt(text)} could mean more than one move", moves)
        if found[Match.FULL] or (moves and self.needs_no_verb(moves[0])):
            return moves[0]
        if answer.confusable:
            seats = series(map(self.who.numbered, sorted(answer.confusable)), "or")
            raise _UnreadError(f'{_excerpt(text)} could mean {seats}, so say "seat" and its number')
        if nearest := found[Match.BARE] + found[Match.PARTIAL]:
            raise _UnreadError(f"{_excerpt(text)} is not a whole move", nearest)
        raise _UnreadError(f"{_excerpt(text)} is not a move that you can make now")

    def needs_no_verb(self, move: Any) -> bool:
        """Return whether values alone will do: no other kind of move on offer has their like."""
        own = self.forms[move]
        return own.needs_verb is False or all(
            type(other) is type(move)
            for other, form in self.forms.items()
            if (len(form.seats), bool(form.thing)) == (len(own.seats), bool(own.thing))
        )

    def json(self, text: str) -> Any:
        """Read a move's JSON, by itself or under the key "move"."""
        try:
            data = read_json(text, "the answer")
            inner = None if "type" in data else data.get("move")
            if isinstance(inner, str) and not replies.unwrapped(inner).startswith("{"):
                return self.answer(inner)
            if isinstance(inner, dict):
                data = inner
            move = move_from_data(self.view.game, self.tidied(data))
        except DecodeError as error:
            raise _UnreadError(str(error)) from None
        if move._listed() not in self.forms:
            same_kind = [legal for legal in self.forms if type(legal) is type(move)]
            raise _UnreadError("that is not a move that you can make now", same_kind)
        return move

    def tidied(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return JSON with its keys and values spelt as in the legal moves, and seats for names."""
        known: dict[str, list[Any]] = {}
        for move in self.forms:
            for key, value in to_data(move).items():
                known.setdefault(key, []).append(value)
        tidy = {key.lower(): value for key, value in data.items()}
        if len(tidy) < len(data):
            return data
        takes_seats = any(form.seats for form in self.forms.values())
        for key in tidy.keys() & known.keys() - {"text"}:
            given, spelt = tidy[key], {value for value in known[key] if isinstance(value, str)}
            if not spelt and takes_seats:
                is_team = isinstance(given, list) and len(given) <= len(self.who.given)
                tidy[key] = [*map(self.seat, given)] if is_team else self.seat(given)
            elif isinstance(given, str) and given not in spelt and len(given) < _MAX_CHARACTERS:
                letters = "".join(words_of(given))
                alike = [value for value in spelt if "".join(words_of(value)) == letters]
                tidy[key] = alike[0] if len(alike) == 1 else given
        return tidy

    def seat(self, value: object) -> object:
        """Return the seat that a JSON value names, or else the value."""
        seat = self.answer_of(value).seat() if isinstance(value, str) else None
        return value if seat is None else seat


def _with_text(move: Any, text: str) -> Any:
    try:
        return attrs.evolve(move, text=as_text(text))
    except IllegalMoveError as error:
        raise _UnreadError(str(error), [move]) from None
