"""Reading a move from what a person or a language model wrote."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from hiddenroles.core.checks import as_text
from hiddenroles.core.errors import DecodeError, IllegalMoveError
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.names import Names
from hiddenroles.core.view import View, check_view
from hiddenroles.data.codec import move_from_data, to_data
from hiddenroles.text import phrases, replies
from hiddenroles.text.default import Words, words_for
from hiddenroles.text.language import P_, Language
from hiddenroles.text.names import Style
from hiddenroles.text.quoting import clipped, quoted
from hiddenroles.text.reading import Found, Ways
from hiddenroles.text.schema import offered
from hiddenroles.text.sentence import Sentence, Table
from hiddenroles.text.words import words_of

MoveT = TypeVar("MoveT")

#: Room for a model's reasoning, or the longest whisper with every character escaped.
MAX_REPLY = 100_000
# These bound the work: a move and its reason have some dozens of words, and a reply few answers.
_MAX_CHARACTERS = 3_000
_MAX_ANSWERS = 5
_MAX_OFFERED = 12

# The keys under which a model's JSON has its answer or a part of it, and those that have prose.
_ANSWER_KEYS = {
    "move",
    "action",
    "answer",
    "choice",
    "decision",
    "final_answer",
    "target",
    "player",
    "players",
}
_PROSE_KEY = re.compile(
    r"confiden|reason|thought|think|why|expla|analy|rational|justif|say|talk|speech|message|comment"
)
# Translators: If a whisper's own words begin with one of these, they need a colon before them.
_CONTINUATION = P_("answer", "or|and|then|but|if|is|was|would|could|might|seems|because")


def parse_move(
    view: View[Any, Any, Any, Any, Any, Any, MoveT, Any],
    text: str,
    names: Names = None,
    *,
    language: Language = "en",
) -> MoveT:
    """Return the legal move that a player's text means. It never guesses.

    It reads what :func:`describe` writes, a move's JSON, and the usual ways to say the same, in any
    case and with Markdown around them. A seat is a name or a number. In a longer reply the move
    must stand apart, best after a label such as ``Move:``, and nothing after it may take it back.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import resistance
    >>> view = resistance.Resistance().start(setup=resistance.Setup(leader=0)).observe(0)
    >>> names = ["Ann", "Ann Marie", "Zoë", "Dev", "Eva"]
    >>> text.parse_move(view, "**Move:** zoe and ann marie!", names)
    Propose(seats=(1, 2))

    :raises DecodeError: unless the text means exactly one legal move. The message says what would
        do, so show it to that player only: legal moves can tell a role or a hand.
    :raises SetupError: if the names or the language are faulty, as for :func:`describe`.
    """
    check_view(view)
    styles = [words_for(view.game, names, language, style) for style in Style]
    words = styles[0]
    if not view.legal_moves:
        over = view.outcome is not None
        raise DecodeError(
            words.say("the game is over") if over else words.say("you have no move to make now")
        )
    reader = _Reader(view, words, styles[:-1])
    reader.written |= offered(view, names, language)  # Whatever a schema allows must be read.
    try:
        if not isinstance(text, str):
            raise _UnreadError(f"an answer must be a str, not {type(text).__name__}")
        if len(text) > MAX_REPLY:
            raise _UnreadError(words.say("the reply is too long"))
        move: MoveT = reader.read(text.strip().removeprefix("\ufeff"))
    except _UnreadError as unread:
        raise DecodeError(f"{unread.problem}; {reader.offer(unread.nearest)}") from None
    return move


class _UnreadError(Exception):
    """Why some text is no move, and the legal moves that it comes nearest to."""

    def __init__(self, problem: str, nearest: Iterable[Any] = ()) -> None:
        self.problem = problem
        self.nearest = list(nearest)


class _AmbiguousError(_UnreadError):
    """The text is a move, and is another one too."""


class _Reader:
    """Reads answers for one view."""

    def __init__(self, view: View, words: Words, styles: list[Words]) -> None:
        self.view, self.words, self.ways = view, words, Ways(view, words)
        self.written = {style.move(m): m for style in styles[::-1] for m in view.legal_moves}
        seats = range(view.game.players)
        labels = {
            s.who(n): n for s in styles for n in seats if s._labels[n][0].endswith(('"', "…"))
        }
        self.table = Table(words, view.seat, labels)
        self.masks: dict[str, tuple[str, set[int]]] = {}
        self.takes_text = any(hasattr(move, "text") for move in view.legal_moves)

    def offer(self, moves: list[Any]) -> str:
        """Say what would do: these moves or else all, and of very many, some of each kind."""
        moves = [move for move in self.view.legal_moves if not moves or move in moves]
        shown = moves
        if len(moves) > _MAX_OFFERED:
            kinds = dict.fromkeys(map(type, moves))
            each = max(1, _MAX_OFFERED // 2 // len(kinds))
            shown = [m for kind in kinds for m in [m for m in moves if type(m) is kind][:each]]
        listed, words = " | ".join(map(self.words.move, shown)), self.words
        if len(shown) < len(moves):
            return words.say(
                "answer with one of {count} moves, such as: {moves}", count=len(moves), moves=listed
            )
        return words.plural(
            "answer with: {moves}", "answer with one of: {moves}", len(moves), moves=listed
        )

    def unmasked(self, text: str) -> str:
        return text.translate({ord(mask): name for mask, (name, _) in self.masks.items()})

    def excerpt(self, text: str) -> str:
        return quoted(clipped(self.unmasked(text), 60))

    def sentence(self, text: str) -> Sentence:
        if len(text) > _MAX_CHARACTERS:
            raise _UnreadError(
                self.words.say('the reply is too long to be a move, so end it with "Move: ..."')
            )
        return Sentence(text, self.table, self.masks)

    def has(self, phrase: str, text: str) -> bool:
        """Return whether a phrase occurs anywhere in some text."""
        words = self.sentence(text)
        return bool(self.ways.ends(phrase, words, range(len(words.plain))))

    # A whole reply

    def read(self, text: str) -> Any:
        """Read a reply with its names recognised first. Read without that, it must not differ."""
        if (move := self.as_written(text)) is not None:
            return move
        masked, self.masks = self.table.masked(text, names=True)
        move = self.thought_over(masked)
        bare, self.masks = self.table.masked(text, names=False)
        other = move
        if bare != masked:
            try:
                other = self.thought_over(bare)
            except _AmbiguousError as error:
                other = next((rival for rival in error.nearest if rival != move), move)
            except _UnreadError:
                pass
        return self.one_of([move, other], text)

    def one_of(self, moves: list[Any], text: str) -> Any:
        if len(set(moves)) > 1:
            problem = self.words.say(
                "{text} could mean more than one move", text=self.excerpt(text)
            )
            raise _AmbiguousError(problem, [move._listed() for move in moves])
        return moves[0]

    def thought_over(self, reply: str) -> Any:
        spoken = replies.without_thoughts(reply)
        moves = []
        if spoken != reply and (self.takes_text or reply.startswith("{")):
            with suppress(_UnreadError):  # The tag may be in the player's own words.
                moves.append(self.answer(reply, marked=False))
        try:
            moves.append(self.reply(spoken))
        except _UnreadError:
            if not moves:
                raise
        return self.one_of(moves, reply)

    def is_label(self, text: str) -> bool:
        words = self.sentence(text.lstrip(" \t-"))
        return len(words.plain) in self.ways.ends(phrases.LABEL, words, [0]) - {0}

    def reply(self, reply: str) -> Any:
        """Read a reply that is an answer, or has one that stands apart."""
        if (move := self.as_written(reply)) is not None:
            return move
        parts, unquoted = replies.marked(reply, self.is_label)
        labelled = [part for part in parts if part.labelled]
        if not labelled:
            try:
                return self.answer(
                    unquoted if replies.opens_with_a_quotation(reply) else reply, marked=False
                )
            except _AmbiguousError:
                raise
            except _UnreadError:
                if not (parts := parts or self.unmarked(reply, unquoted)):
                    raise
        *earlier, last = parts = labelled or parts
        if len(parts) > _MAX_ANSWERS:
            raise _UnreadError(self.words.say("the reply has several answers"))
        moves = [self.answer(last.answer, marked=True)]
        for part in earlier:
            with suppress(_UnreadError):
                moves.append(self.answer(part.answer, marked=True))
        if len(set(moves)) > 1:
            raise _UnreadError(self.words.say("the reply has several answers"))
        after = self.sentence(last.after)
        said = self.whole(replies.unwrapped(last.answer)[:_MAX_CHARACTERS].rstrip(".!"))
        runs_on = (
            re.match(r"[ \t,]*[^\W\d]", last.after) and not last.after.lstrip(" ,")[0].isupper()
        )
        if (
            runs_on
            or any(self.ways.is_belied(found, after) for found in said)
            or self.is_reported(last)
            or not self.ways.is_harmless(after, 0, moves[0]._listed(), reason=False)
        ):
            raise _UnreadError(
                self.words.say("the reply may not mean its answer, so end it with the answer")
            )
        return moves[0]

    def is_reported(self, part: replies.Marked) -> bool:
        """Return whether what leads up to an answer makes it a quotation, or another question's."""
        before = part.before.rstrip(" \t\r\n*_#-")
        lead = re.split(r"[.!?]\s|\n", before)[-1][-200:].rstrip(":")
        if before.endswith((".", "!")) or self.is_label(lead):
            return False
        words = self.sentence(lead)
        places = range(len(words.plain))
        if not before.endswith(":"):
            close = part.before[len(before) :].count("\n") < 2 and not replies.is_listed(before, "")
            about_a_player = any(words.mention(at)[1] for at in places)
            asked = about_a_player and (before.endswith("?") or not part.labelled)
            if close and asked and self.ways.is_response(self.sentence(part.answer.strip()[:100])):
                return True
            if part.labelled:
                return close and len(places) in self.ways.ends(phrases.UNFINISHED, words, [0])
        return words.mention(0)[0] == len(places) > 0 or self.has(phrases.REPORTED, lead)

    def unmarked(self, reply: str, unquoted: str) -> list[replies.Marked]:
        """Return the last line, its last sentence or a line such as "Vote: ja", if it is a move."""
        starts = [found.end() for found in re.finditer(r"[.!]\s+|\n\s*", unquoted.rstrip())]
        lead = re.compile(r"[^,]{1,200}, ").match(unquoted, max(starts, default=0))
        if lead and self.ways.ends(phrases.LEAD_IN, self.sentence(lead[0]), [0]):
            starts.append(lead.end())
        parts = []
        for start in starts[-20:]:
            line, newline, after = reply[start:].partition("\n")
            if line.rstrip("* ").endswith(":"):  # A heading, with a list under it.
                line, newline, after = (
                    reply[start:].replace("\n", " \n").replace(":", " ", 1),
                    "",
                    "",
                )
                line = re.sub(r"\s*\n", " ", replies.without_bullets(line), count=1)
            before, own_line = reply[:start], "\n" in reply[:start][len(reply[:start].rstrip()) :]
            runs_on = before.rstrip().endswith(("?", ":", ",")) and not (
                lead and start == lead.end()
            )
            if unquoted[start : start + 1] == '"' or runs_on or replies.is_listed(before, line):
                continue
            with suppress(_UnreadError):
                words = self.sentence(replies.unwrapped(line))
                headed = words.word(1) == ":" and not words.mention(0)[1]
                found = [f for f in self.ways.read(words, marked=False) if headed or not f.bare]
                lasting = (
                    not after.strip() or ":" in words.plain[: max([0] + [f.end for f in found])]
                )
                # One word in the midst of talk, such as "No.", may answer anything.
                if found and lasting and (own_line or found[0].end > 1):
                    parts.append(replies.Marked(before, line, newline + after, False))
        # What came before must not be a move of its own, or a list that this is the end of.
        first = self.sentence(reply[: min(starts, default=0)][:_MAX_CHARACTERS])
        opening = [replies.Marked("", reply[: starts[0]], "", False)] if parts else []
        return opening * bool(self.ways.read(first, marked=False)) + parts

    # One answer

    def as_written(self, text: str) -> Any:
        """Read what ``describe`` wrote. It comes first, so that no names can make it ambiguous."""
        text = self.unmasked(text)
        if text in self.written:
            return self.written[text]
        for sentence, move in self.written.items() if self.takes_text else ():
            if hasattr(move, "text") and text.startswith((f'{sentence}: "', f"{sentence}: “")):
                own = replies.own_text(text.removeprefix(f"{sentence}: "))
                if own is not None:
                    return _with_text(move, own)
        return None

    def answer(self, text: str, *, marked: bool) -> Any:
        """Read text that is one move, with at most a reason after it."""
        text = replies.unwrapped(text)
        if (move := self.as_written(text)) is not None:
            return move
        if text.startswith("{") and text.endswith("}"):
            return self.json(self.unmasked(text))
        if not self.takes_text:
            return self.in_words(text, marked)
        for head, own in replies.with_own_text(text):
            if move := self.taking_text(head):
                return _with_text(move, self.unmasked(own))
        try:
            move = self.in_words(text, marked)
        except _UnreadError:
            if (move := self.run_on(text)) is None:
                raise
        # What follows a whisper is its text, and no remark.
        if hasattr(move, "text") and not move.text and not self.whole(text.rstrip(".!")):
            return self.run_on(text) or move
        return move

    def whole(self, text: str) -> list[Found]:
        words = self.sentence(text)
        return [found for found in self.ways.found(words, [0]) if found.end == len(words.plain)]

    def taking_text(self, head: str) -> Any:
        """Return the move that some words give in full, if the player's own text may follow it."""
        moves = {found.move for found in self.whole(head) if not found.bare}
        return next((move for move in moves if len(moves) == 1 and hasattr(move, "text")), None)

    def run_on(self, text: str) -> Any:
        """Read "whisper Ann trust me", where only the end of the name says where text begins."""
        found: dict[Any, str] = {}
        for head, own in replies.at_spaces(self.unmasked(text)):
            if move := self.taking_text(head):
                found.setdefault(move, own)
        if not found:
            return None
        (move, own), *others = found.items()
        start = self.sentence(own[:100])
        if others or start.word(0) in ("(", '"', "?") or self.ways.ends(_CONTINUATION, start, [0]):
            problem = self.words.say(
                "it is not clear where your own words begin, so put a colon before them"
            )
            raise _UnreadError(problem, found)
        return _with_text(move, own)

    def in_words(self, text: str, marked: bool) -> Any:
        """Read a move that is given in words."""
        say, sentence = (
            self.words.say,
            self.sentence(replies.without_bullets(text).removeprefix("!")),
        )
        found = self.ways.read(sentence, marked=marked)
        if found:
            move = self.one_of([each.move for each in found], text)
            # Where two kinds of move take a seat, the one that is legal may not be the one meant.
            only_a_seat = all(each.bare for each in found) and type(move) in self.ways.aimed
            if not only_a_seat or len(self.ways.aimed) == 1:
                return move
            raise _UnreadError(say("{text} is not a whole move", text=self.excerpt(text)), [move])
        if sentence.confusable:
            seats = self.words._either(map(self.words._numbered, sorted(sentence.confusable)))
            problem = say(
                '{text} could mean {names}, so say "seat" and its number',
                text=self.excerpt(text),
                names=seats,
            )
            raise _UnreadError(problem)
        raise _UnreadError(
            say("{text} is not a move that you can make now", text=self.excerpt(text))
        )

    # JSON

    def json(self, text: str) -> Any:
        """Read a move's JSON, or an object of a model's own making that has one answer in it."""
        try:
            given = read_json(text, "the answer")
            data = {key.lower(): value for key, value in given.items()}
            if len(data) < len(given):
                raise DecodeError("the answer has a key twice")
            fields = {key: value for key, value in data.items() if not _PROSE_KEY.search(key)}
            action = fields.pop("action", None)
            for legal in map(to_data, self.view.legal_moves):  # "action" may stand for "type".
                if legal.pop("type") == action and fields and {*fields} == {*legal}:
                    data = {"type": action, **fields}
            if "type" not in data:
                # Beside an answer, what is under any other key is the model's own business.
                keys = [key for key in data if key in _ANSWER_KEYS]
                if not {*keys} - {"target", "player", "players"}:
                    keys = [key for key in data if not _PROSE_KEY.search(key)]
                data = {key: data[key] for key in keys}
                if len(keys) == 1 and keys[0] in _ANSWER_KEYS and isinstance(data[keys[0]], dict):
                    data = {key.lower(): value for key, value in data[keys[0]].items()}
                elif not any(isinstance(value, bool) for value in data.values()):
                    move = self.json_in_words(data)
                    own = hasattr(move, "text") and fields.get("text")
                    return _with_text(move, own) if own else move
                kinds = {
                    to_data(m)["type"] for m in self.view.legal_moves if {*data} <= {*to_data(m)}
                }
                data = {"type": kinds.pop(), **data} if len(kinds) == 1 else data
            move = move_from_data(self.view.game, self.tidied(data))
        except DecodeError as error:
            raise _UnreadError(
                self.words.say("the JSON is not a move ({problem})", problem=error)
            ) from None
        if move._listed() not in self.view.legal_moves:
            same_kind = [legal for legal in self.view.legal_moves if type(legal) is type(move)]
            problem = self.words.say(
                "{text} is not a move that you can make now", text=self.excerpt(text)
            )
            raise _UnreadError(problem, same_kind)
        return move

    def json_in_words(self, data: dict[str, Any]) -> Any:
        parts = []
        for key, value in data.items():
            items = value if isinstance(value, list) else [value]
            if not all(type(item) in (str, int) and "{" not in str(item)[:1] for item in items):
                raise DecodeError(f"{quoted(clipped(key, 40))} must be text or a list of players")
            said = ", ".join(map(str, items))
            parts.append(said if key in _ANSWER_KEYS else f"{key} {said}")
        masks = self.masks
        try:
            return self.read(" ".join(dict.fromkeys(parts)))
        finally:
            self.masks = masks

    def tidied(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return JSON with its keys and values spelt as in the legal moves, and seats for names."""
        known: dict[str, list[Any]] = {}
        for move in self.view.legal_moves:
            for key, value in to_data(move).items():
                known.setdefault(key, []).append(value)
        tidy = dict(data)
        takes_seats = any(seats for ways in self.ways.moves.values() for seats in ways)
        for key in tidy.keys() & known.keys() - {"text"}:
            given, spelt = tidy[key], {value for value in known[key] if isinstance(value, str)}
            if not spelt and takes_seats:
                is_team = isinstance(given, list) and len(given) <= len(self.table.given)
                tidy[key] = [*map(self.seat, given)] if is_team else self.seat(given)
            elif isinstance(given, str) and given not in spelt and len(given) < _MAX_CHARACTERS:
                letters = "".join(words_of(given))
                alike = [value for value in spelt if "".join(words_of(value)) == letters]
                tidy[key] = alike[0] if len(alike) == 1 else given
        return tidy

    def seat(self, value: object) -> object:
        """Return the seat that a JSON value names, or else the value."""
        if not isinstance(value, str) or len(value) > _MAX_CHARACTERS:
            return value
        text, masks = self.table.masked(value, names=True)
        words = Sentence(text, self.table, masks)
        end, seats = words.mention(0)
        return min(seats) if end == len(words.plain) and len(seats) == 1 else value


def _with_text(move: Any, text: str) -> Any:
    try:
        return attrs.evolve(move, text=as_text(text))
    except IllegalMoveError as error:
        raise _UnreadError(str(error), [move]) from None
