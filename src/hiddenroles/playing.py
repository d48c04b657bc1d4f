"""Letting bots play.

One generator, ``_turns``, decides who is asked what and in which order. ``play`` and
``play_async`` only differ in how they get the answers, which is why they agree.
"""

from __future__ import annotations

import random
from collections.abc import Awaitable, Callable, Coroutine, Generator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, SupportsIndex

from typing_extensions import TypeVar

from hiddenroles.core.checks import MAX_MESSAGE, plain
from hiddenroles.core.errors import BotError, IllegalMoveError, SetupError, shown
from hiddenroles.core.model import Said
from hiddenroles.core.rng import Rng
from hiddenroles.core.seats import clockwise
from hiddenroles.core.state import State

StateT = TypeVar("StateT", bound=State)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True, default=Any)
MoveT_co = TypeVar("MoveT_co", covariant=True, default=Any)


class Bot(Protocol[ViewT_contra, MoveT_co]):
    """Any callable ``(view, rng) -> move``. A view forgets nothing, so a bot needs no memory.

    ``rng`` is a :class:`random.Random` of its own for each seat and step. A bot may also have:

    ``for_seat(view) -> Bot``
        Called for each seat whenever :func:`play` begins; the bot that it returns plays that seat.
        A bot with memory returns a fresh one, so that no secret passes between seats or games.
    ``speak(view, rng) -> str | None``
        Its table talk before each step, when :func:`play` has ``talk_rounds``.
    """

    def __call__(self, view: ViewT_contra, rng: random.Random, /) -> MoveT_co:
        """Return one of ``view.legal_moves``."""


Bots = Bot | Sequence[Bot | None] | Mapping[int, Bot]

MUST_BE_A_BOT = "must be a function or a callable instance"


class _Failure(NamedTuple):
    error: Exception


#: Calls to make together, each of which is answered with its result or a ``_Failure``.
_Calls = list[Callable[[], Any]]
_Turns = Generator[_Calls | State, Any, None]


def play(
    state: StateT,
    bots: Bots,
    *,
    bot_seed: SupportsIndex | str | None = None,
    talk_rounds: int = 0,
    on_state: Callable[[StateT], object] | None = None,
) -> StateT:
    """Let bots play until the game ends or only seats with no bot are to act; return that state.

    Playing in one go or in pieces gives the same game. Bots run in this process, unsandboxed.

    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import random_bot
    >>> start = hr.make("secret_hitler").start(seed=7)
    >>> hr.play(start, random_bot).outcome is None
    False
    >>> hr.play(start, {seat: random_bot for seat in (1, 2, 3, 4)}).to_act
    (0,)

    :param bots: one bot for all seats, one for each seat (``None`` for a person), or
        ``{seat: bot}``.
    :param bot_seed: where the bots' ``rng`` comes from, one-way; by default the game's seed.
    :param talk_rounds: how often, before each step, the bots that can ``speak`` get their turn.
        The first speaker rotates, and text beyond the length of a message is cut.
    :param on_state: is given every new state, so that an interrupted game loses nothing.
    :raises BotError: if a bot raises or answers with an illegal move.
    :raises SetupError: if a sequence of bots does not fit the table, or another value is not valid.
    """
    turns = _turns(state, bots, bot_seed, talk_rounds)
    answers = None
    while (request := _resume(turns, answers)) is not None:
        if isinstance(request, list):
            answers = [_answer(call) for call in request]
        else:
            state, answers = request, None
            if on_state is not None and _unawaited(on_state(state)):
                raise TypeError("an async on_state needs play_async")
    return state


async def play_async(
    state: StateT,
    bots: Bots,
    *,
    bot_seed: SupportsIndex | str | None = None,
    talk_rounds: int = 0,
    on_state: Callable[[StateT], object] | None = None,
) -> StateT:
    """Do as :func:`play` does, with the same result, for bots that may be ``async``.

    The seats of a step are awaited together. ``speak``, ``for_seat`` and ``on_state`` may be
    ``async`` too.
    """
    import asyncio  # noqa: PLC0415  (Importing it takes longer than importing a whole game.)

    turns = _turns(state, bots, bot_seed, talk_rounds)
    answers = None
    while (request := _resume(turns, answers)) is not None:
        if isinstance(request, list):
            answers = await asyncio.gather(*map(_awaited_answer, request))
        else:
            state, answers = request, None
            if on_state is not None and isinstance(saving := on_state(state), Awaitable):
                await saving
    return state


def _resume(turns: _Turns, answers: object) -> Any:
    try:
        return turns.send(answers)
    except StopIteration:
        return None


def _answer(call: Callable[[], Any]) -> Any:
    try:
        answer = call()
    except Exception as error:  # noqa: BLE001
        return _Failure(error)
    if hasattr(answer, "__await__"):
        _unawaited(answer)
        return _Failure(TypeError("an async bot needs play_async"))
    return answer


def _unawaited(result: object) -> bool:
    """Return whether this is a coroutine, and close it, or Python would also warn about it."""
    if isinstance(result, Coroutine):
        result.close()
    return isinstance(result, Coroutine)


async def _awaited_answer(call: Callable[[], Any]) -> Any:
    try:
        answer = call()
        return await answer if isinstance(answer, Awaitable) else answer
    except Exception as error:  # noqa: BLE001
        return _Failure(error)


def is_bot(bot: object) -> bool:
    """Return whether this can be a bot. A class is callable too, but makes no move."""
    return callable(bot) and not isinstance(bot, type)


def _seated(state: State, bots: Bots) -> dict[int, Any]:
    players = state.game.players
    seated: dict[int, Any]
    if isinstance(bots, Mapping):
        seated = {state._seat(seat): bot for seat, bot in bots.items()}
    elif callable(bots):
        seated = dict.fromkeys(range(players), bots)
    elif not isinstance(bots, Sequence) or isinstance(bots, str):
        raise TypeError(f"bots must be a bot, a sequence or {{seat: bot}}, not {shown(bots)}")
    elif len(bots) != players:
        raise SetupError(
            f"there are {len(bots)} bots for {players} seats; give {{seat: bot}} to fill only some"
        )
    else:
        seated = dict(enumerate(bots))
    for seat, bot in seated.items():
        if bot is not None and not is_bot(bot):
            raise TypeError(f"the bot for seat {seat} {MUST_BE_A_BOT}, not {shown(bot)}")
    return {seat: bot for seat, bot in sorted(seated.items()) if bot is not None}


def _fault(error: Exception, seat: int, state: State) -> BotError:
    fault = BotError(f"the bot in seat {seat} failed: {type(error).__name__}: {error}", seat, state)
    fault.__cause__ = error
    return fault


def _random(source: Rng, label: str) -> random.Random:
    return random.Random(source.split(label)._key)


def _turns(state: State, bots: Bots, bot_seed: Any, talk_rounds: int) -> _Turns:
    """Yield calls to make, and each new state."""
    if not isinstance(state, State):
        raise TypeError(f"play needs a State, such as game.start(), not {shown(state)}")
    if type(plain(talk_rounds)) is not int or talk_rounds < 0:
        raise SetupError(f"talk_rounds must be an int from 0, not {shown(talk_rounds)}")
    seated = _seated(state, bots)
    source = (state._world._rng if bot_seed is None else Rng(bot_seed)).split("bots")
    for seat, bot in seated.items():
        if hasattr(bot, "for_seat"):
            (seated[seat],) = yield [partial(bot.for_seat, state.observe(seat))]
            if isinstance(seated[seat], _Failure):
                raise _fault(seated[seat].error, seat, state)
            if not is_bot(seated[seat]):
                problem = f"what for_seat returns {MUST_BE_A_BOT}, not {shown(seated[seat])}"
                raise _fault(TypeError(problem), seat, state)

    while state.outcome is None:
        # Once a bot has moved in a step, its talk is over, even if play is called again.
        if talk_rounds and seated.keys().isdisjoint(state._moved()):
            state = yield from _talk(state, seated, source, talk_rounds)
        seats = [seat for seat in state.to_act if seat in seated]
        if not seats:
            return
        answers = yield [
            partial(seated[seat], state.observe(seat), _random(source, f"{seat} {state.step}"))
            for seat in seats
        ]
        faults = []
        for seat, answer in zip(seats, answers, strict=True):
            if isinstance(answer, _Failure):
                faults.append((answer.error, seat))
                continue
            try:
                state = state.apply(seat, answer)
            except IllegalMoveError as error:
                faults.append((error, seat))
            else:
                yield state
        if faults:
            raise _fault(*faults[0], state)


def _talk(
    state: State, seated: dict[int, Any], source: Rng, rounds: int
) -> Generator[_Calls | State, Any, State]:
    players = state.game.players
    order = [
        seat
        for seat in clockwise(state.step % players, players)
        if hasattr(seated.get(seat), "speak") and state.may_speak(seat)
    ]
    # Go on after whoever spoke last in this step, in case play was interrupted or called again.
    # A speaker's rng depends on how much has been said, not on the round, so a bot that kept
    # silent then keeps silent now.
    spoken = [said.seat for said in _said_in_step(state) if said.seat in order]
    turn = 0
    for seat in spoken:
        turn += (order.index(seat) - turn) % len(order) + 1
    messages = len(spoken)
    for seat in (order[later % len(order)] for later in range(turn, rounds * len(order))):
        rng = _random(source, f"talk {seat} {state.step} {messages}")
        (text,) = yield [partial(seated[seat].speak, state.observe(seat), rng)]
        if isinstance(text, _Failure):
            raise _fault(text.error, seat, state)
        if text is None or (isinstance(text, str) and not text):
            continue
        try:
            state = state.say(seat, text[:MAX_MESSAGE] if isinstance(text, str) else text)
        except IllegalMoveError as error:
            if error.code != "talk_limit":
                raise _fault(error, seat, state) from error
        else:
            messages += 1
            yield state
    return state


def _said_in_step(state: State) -> list[Said]:
    """Return the unresolved step's talk, which is the end of the public log."""
    said = []
    for event in reversed(state._world._public):
        if not isinstance(event, Said) or event.step != state.step:
            break
        said.append(event)
    return said[::-1]
