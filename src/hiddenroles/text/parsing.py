"""Reading a move from what a person or a language model wrote."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import attrs

from hiddenroles.core.checks import Names, as_text
from hiddenroles.core.errors import DecodeError, IllegalMoveError
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.view import MoveT, View, check_view
from hiddenroles.data.codec import move_from_data, to_data
from hiddenroles.text import phrases, replies
from hiddenroles.text.default import Words, words_for
from hiddenroles.text.language import Language
from hiddenroles.text.names import Style
from hiddenroles.text.patterns import as_regex
from hiddenroles.text.quoting import clipped, quoted
from hiddenroles.text.schema import offered
from hiddenroles.text.sentence import SeatNames, Sentence
from hiddenroles.text.tokens import words_of
from hiddenroles.text.ways import Ways

#: Room for a model's reasoning, or the longest whisper with every character escaped.
MAX_REPLY = 100_000
#: Room for the largest team with the longest names. It bounds the work on one answer.
_MAX_BARE = 3_000
#: A suggestion is sought in this many characters at each end of a text.
_SEARCHED = 250
_MAX_OFFERED = 12
#: What was written in one of these is read back. Errors are written in the first.
_STYLES = Style.PLAIN, Style.SHORT, Style.STRICT


def parse_move(
    view: View[Any, Any, Any, Any, Any, Any, MoveT, Any],
    text: str,
    names: Names = None,
    *,
    language: Language = "en",
) -> MoveT:
    """Return the legal move that a player's text gives. It never plays a guess.

    The text has one of three forms, and thinking that is closed by a tag may come before it.

    - Bare: all of it is a way to say the move, such as ``I vote no`` or what :func:`describe`
      writes. Case, spacing, Markdown, bullets and code fences do not matter. A value such as
      ``Dev`` or ``liberal`` will do alone, unless another kind of move could be meant. A whisper's
      words follow a colon or stand in quotation marks, and are kept exactly.
    - Labelled: exactly one line begins with a label such as ``Move:``, or the text ends in an
      answer tag, and that holds a bare move. Only a labelled reason may follow.
    - JSON: the text ends in one object, which is a move's data or has one key for the answer.
      Its other keys hold strings, which are not read. A name may stand for a seat's number.

    A seat is ``Zoë``, ``zoe``, ``2``, ``seat two``, ``Zoë (seat 2)`` or ``me``, and a team's seats
    come in any order. Names are recognised first, so nothing in one is read as an order. The
    longest name wins: ``Ann Marie`` is one player, and ``Ann, Marie`` are two. A number is a seat,
    counted from 0, and never a place in a list. Beside names such as "Player1" it needs the word
    "seat". Part of a name is refused, and so is a name that two players share.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import resistance
    >>> view = resistance.Resistance().start(setup=resistance.Setup(leader=0)).observe(0)
    >>> names = ["Ann", "Ann Marie", "Zoë", "Dev", "Eva"]
    >>> text.parse_move(view, "**Move:** zoe and ann marie!", names)
    Propose(seats=(1, 2))

    :raises DecodeError: for any other text. Its ``suggestion`` is the move that was probably meant,
        if there is one. The message says what would do, so show it to that player only: legal
        moves can tell a role or a hand.
    :raises SetupError: if the names or the language are faulty, as for :func:`describe`.
    """
    check_view(view)
    styles = [words_for(view.game, names, language, style) for style in _STYLES]
    words = styles[0]
    if not view.legal_moves:
        over = view.outcome is not None
        raise DecodeError(
            words.say("the game is over") if over else words.say("you have no move to make now")
        )
    reader = _Reader(view, words, styles)
    reader.written |= offered(view, names, language)  # Whatever a schema allows must be read.
    if not isinstance(text, str):
        raise reader.error(f"an answer must be a str, not {type(text).__name__}")
    if len(text) > MAX_REPLY:
        raise reader.error(words.say("the reply is too long"))
    text = text.removeprefix("\ufeff").strip()
    try:
        move: MoveT = reader.read(text)
    except _UnreadError as unread:
        suggestion = unread.suggestion or (None if unread.nearest else reader.suggestion(text))
        raise reader.error(unread.problem, unread.nearest, suggestion) from None
    return move


class _UnreadError(Exception):
    """Why some text is no move, and the legal moves that it comes nearest to."""

    def __init__(self, problem: str, nearest: Iterable[Any] = (), suggestion: Any = None) -> None:
        self.problem, self.nearest, self.suggestion = problem, list(nearest), suggestion


class _AmbiguousError(_UnreadError):
    """The text is a move, and is another one too."""


class _Reader:
    """Reads answers for one view."""

    def __init__(self, view: View, words: Words, styles: list[Words]) -> None:
        self.view, self.words, self.ways = view, words, Ways(view, words)
        self.written = {words.label(view, move): move for move in view.legal_moves}
        self.written |= {style.move(m): m for style in styles[::-1] for m in view.legal_moves}
        seats = range(view.game.players)
        labels = {
            s.who(n): n for s in styles for n in seats if s._labels[n][0].endswith(('"', "…"))
        }
        self.seat_names = SeatNames(words, view.seat, labels)
        self.layout = replies.Layout(
            as_regex(self.ways.pattern(phrases.LABEL)), as_regex(self.ways.pattern(phrases.REASON))
        )
        self.masks: dict[str, tuple[str, set[int]]] = {}
        self.takes_text = any(hasattr(move, "text") for move in view.legal_moves)

    def unmasked(self, text: str) -> str:
        return text.translate({ord(mask): name for mask, (name, _) in self.masks.items()})

    def sentence(self, text: str) -> Sentence:
        if len(text) > _MAX_BARE:
            raise _UnreadError(
                self.words.say('the reply is too long to be a move, so end it with "Move: ..."')
            )
        return Sentence(
            replies.without_bullets(text).removeprefix("!"), self.seat_names, self.masks
        )

    # The three forms

    def read(self, text: str) -> Any:
        """Read a reply in any of its forms."""
        if (move := self.as_written(text)) is not None:
            return move
        if replies.is_object(text):  # No name may hide a part of it.
            return self.json(text)
        return self.with_names_masked(self.reply, text)

    def with_names_masked(self, read: Callable[[str], Any], text: str) -> Any:
        """Read a text with its names masked, and refuse it if unmasked it gives another move."""
        masked, self.masks = self.seat_names.masked(text, names=True)
        moves = [read(masked)]
        plain, self.masks = self.seat_names.masked(text, names=False)
        if plain != masked:
            try:
                moves.append(read(plain))
            except _AmbiguousError as error:
                moves += error.nearest
            except _UnreadError:
                pass
        return self.one_of(moves, text)

    def reply(self, reply: str) -> Any:
        """Read a reply that is a bare move, or that sets one answer apart."""
        spoken = replies.without_thinking(reply)
        if reply and not spoken:
            raise _UnreadError(self.words.say("the reply has no answer after its thinking"))
        spoken = replies.unwrapped(spoken)
        answers = self.layout.answers(spoken)
        try:
            return self.bare(spoken)
        except _UnreadError as unread:
            if not answers or isinstance(unread, _AmbiguousError):
                raise
        if len(answers) > 1:
            raise _UnreadError(self.words.say("the reply has several answers"))
        if not answers[0].stands_alone:
            raise _UnreadError(
                self.words.say("the answer must be on a line of its own, at the end")
            )
        text = replies.unwrapped(answers[0].text)
        return self.json(self.unmasked(text)) if replies.is_object(text) else self.bare(text)

    def bare(self, text: str) -> Any:
        """Read text that is one move and nothing else."""
        if (move := self.as_written(self.unmasked(text))) is not None:
            return move
        text = replies.unwrapped(text)
        for head, own in replies.with_own_text(text) if self.takes_text else ():
            if move := self.taking_text(head):
                return _with_text(move, self.unmasked(own))
        say, sentence = self.words.say, self.sentence(text)
        found = self.ways.read(sentence)
        if found:
            move = self.one_of([each.move for each in found], text)
            # Where two kinds of move take a seat, the one that is legal may not be the one meant.
            only_a_seat = all(each.bare for each in found) and type(move) in self.ways.by_seat_alone
            if not only_a_seat or len(self.ways.by_seat_alone) == 1:
                return move
            problem = say("{text} is not a whole move", text=self.excerpt(text))
            raise _UnreadError(problem, [move], move)
        if sentence.confusable:
            seats = self.words._either(map(self.words._numbered, sorted(sentence.confusable)))
            problem = say(
                '{text} could mean {names}, so say "seat" and its number',
                text=self.excerpt(text),
                names=seats,
            )
            raise _UnreadError(problem)
        raise _UnreadError(self.not_a_move(text))

    def as_written(self, text: str) -> Any:
        """Read what ``describe`` wrote. It comes first, so that no names can make it ambiguous."""
        if text in self.written:
            return self.written[text]
        for sentence, move in self.written.items() if self.takes_text else ():
            if hasattr(move, "text") and text.startswith((f'{sentence}: "', f"{sentence}: “")):
                own = replies.own_text(text.removeprefix(f"{sentence}: "))
                if own is not None:
                    return _with_text(move, own)
        return None

    def taking_text(self, head: str) -> Any:
        """Return the move that some words give in full, if the player's own text may follow it."""
        moves = {found.move for found in self.ways.read(self.sentence(head)) if not found.bare}
        return next((move for move in moves if len(moves) == 1 and hasattr(move, "text")), None)

    def one_of(self, moves: list[Any], text: str) -> Any:
        if len(set(moves)) > 1:
            problem = self.words.say(
                "{text} could mean more than one move", text=self.excerpt(text)
            )
            raise _AmbiguousError(problem, [move._listed() for move in moves])
        return moves[0]

    # JSON

    def json(self, text: str) -> Any:
        """Read an object that is a move's data, or that has one key for the answer."""
        masks = self.masks
        try:
            move = self.from_object(read_json(text, "the answer"))
        except DecodeError as error:
            problem = self.words.say("the JSON is not a move ({problem})", problem=error)
            raise _UnreadError(problem, suggestion=error.suggestion) from None
        finally:
            self.masks = masks
        if move._listed() not in self.view.legal_moves:
            same_kind = [legal for legal in self.view.legal_moves if type(legal) is type(move)]
            raise _UnreadError(self.not_a_move(text), same_kind)
        return move

    def from_object(self, given: dict[str, Any]) -> Any:
        data = {key.lower(): value for key, value in given.items()}
        if len(data) < len(given):
            raise DecodeError("the answer has a key twice")
        legal = [to_data(move) for move in self.view.legal_moves]
        known = {key for move in legal for key in move} - {"text"}
        fields = {key: value for key, value in data.items() if key in known}
        keys = [key for key in data if self.layout.label.fullmatch(key)]
        if "type" in data:
            keys = [key for key in keys if key not in known]
        if len(keys) > 1:
            raise _UnreadError(self.words.say("the reply has several answers"))
        types = [move["type"] for move in legal]
        # With no type and no key for the answer, any key but a reason's could change the sense.
        stated = [key for key in data if not self.layout.reason.fullmatch(key)]
        kinds = {move["type"] for move in legal if stated and move.keys() >= set(stated)}
        if keys:
            fields.pop(keys[0], None)
            move = self.from_key(data[keys[0]], fields, types)
        elif len(stated) == 1 and stated[0] in {*types, "team"} - known:  # {"nominate": "Ben"}
            keys = stated
            move = self.with_names_masked(self.bare, f"{keys[0]}: {_in_words(data[keys[0]])}")
        else:
            move = self.from_data({"type": kinds.pop()} | fields if len(kinds) == 1 else fields)
        for key in data.keys() - fields.keys() - set(keys):
            if not isinstance(data[key], str):
                error = DecodeError("each key but the answer's must hold a string")
                error.suggestion = move if move._listed() in self.view.legal_moves else None
                raise error
        if hasattr(move, "text") and data.get("text"):
            whole = _with_text(move, data["text"])
            return self.one_of([move, whole], data["text"]) if move.text else whole
        return move

    def from_key(self, answer: object, fields: dict[str, Any], types: list[str]) -> Any:
        """Read the value of an answer's key. Any fields of a move beside it must agree with it."""
        if fields and answer in types and "type" not in fields:  # "action" stands for "type".
            return self.from_data({"type": answer, **fields})
        if isinstance(answer, dict):
            move = self.from_object(answer)
        else:
            text = _in_words(answer)
            move = self.as_written(text) or self.with_names_masked(self.bare, text)
        if fields and self.from_data(to_data(move) | fields) != move:
            raise _UnreadError(self.words.say("the reply has several answers"))
        return move

    def from_data(self, data: dict[str, Any]) -> Any:
        return move_from_data(self.view.game, self.tidied(data))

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
                is_team = isinstance(given, list) and len(given) <= len(self.seat_names.given)
                tidy[key] = [*map(self.seat, given)] if is_team else self.seat(given)
            elif isinstance(given, str) and given not in spelt and len(given) < _MAX_BARE:
                letters = "".join(words_of(given))
                alike = [value for value in spelt if "".join(words_of(value)) == letters]
                tidy[key] = alike[0] if len(alike) == 1 else given
        return tidy

    def seat(self, value: object) -> object:
        """Return the seat that a JSON value names, or else the value."""
        if not isinstance(value, str) or len(value) > _MAX_BARE:
            return value
        text, masks = self.seat_names.masked(value, names=True)
        words = Sentence(text, self.seat_names, masks)
        end, seats = words.mention(0)
        return min(seats) if end == len(words.plain) and len(seats) == 1 else value

    # Refusals

    def suggestion(self, text: str) -> Any:
        """Return the move that a refused text probably meant, or ``None``."""
        masked, self.masks = self.seat_names.masked(text, names=True)
        spoken, ways = replies.without_thinking(masked), Ways(self.view, self.words, guessing=True)
        for part in *(answer.text for answer in self.layout.answers(spoken)[-1:]), spoken:
            # In "whisper Ann trust me", only the end of the name shows where the text begins.
            for space in list(re.finditer(r"[ ,-]+", part[:_SEARCHED]))[:8]:
                if self.takes_text and (move := self.taking_text(part[: space.start()])):
                    with suppress(_UnreadError):
                        own = self.unmasked(part[space.end() :].partition("\n")[0])
                        return _with_text(move, own)
            prose = re.sub(r'"\w+"\s*:', "\n", part)  # The keys of JSON say nothing.
            if len(prose) > 2 * _SEARCHED:
                prose = f"{prose[:_SEARCHED]}… …{prose[-_SEARCHED:]}"
            if move := ways.likeliest(self.sentence(f"\n{prose}")):
                return move
        return None

    def error(
        self, problem: str, nearest: Iterable[Any] = (), suggestion: Any = None
    ) -> DecodeError:
        if suggestion is not None:
            move = self.words.move(suggestion)
            problem = self.words.say(
                "{problem} (did you mean: {move}?)", problem=problem, move=move
            )
        error = DecodeError(f"{problem}; {self.offer(list(nearest))}")
        error.suggestion = suggestion
        return error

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

    def not_a_move(self, text: str) -> str:
        return self.words.say("{text} is not a move that you can make now", text=self.excerpt(text))

    def excerpt(self, text: str) -> str:
        return quoted(clipped(self.unmasked(text), 60))


def _in_words(answer: object) -> str:
    items = answer if isinstance(answer, list) else [answer]
    if not all(type(item) in (str, int) for item in items):
        raise DecodeError("the answer must be text or a list of players")
    return ", ".join(map(str, items))


def _with_text(move: Any, text: str) -> Any:
    try:
        return attrs.evolve(move, text=as_text(text))
    except IllegalMoveError as error:
        raise _UnreadError(str(error), [move]) from None
