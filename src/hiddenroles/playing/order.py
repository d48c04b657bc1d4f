"""Who is asked what, and in which order."""

import random
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, SupportsIndex

from hiddenroles.core.checks import MAX_MESSAGE, builtin
from hiddenroles.core.errors import IllegalMoveError, SetupError, short_repr
from hiddenroles.core.events import BaseStatement, Said
from hiddenroles.core.log import log_of
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State, state_of
from hiddenroles.core.tuples import clockwise
from hiddenroles.playing.asking import Failure, Questions, Turns, unawaited
from hiddenroles.playing.errors import BotError

TalkRounds = SupportsIndex | Callable[[Any], SupportsIndex]

MUST_BE_A_BOT = "must be a function or a callable instance"


def is_bot(bot: object) -> bool:
    """Return whether this can be a bot. A class is callable too, but makes no move."""
    return callable(bot) and not isinstance(bot, type)


def _seated(state: State, bots: object) -> dict[int, Any]:
    players = state.game.players
    seated: dict[int, Any]
    if isinstance(bots, Mapping):
        seated = {state._seat(seat): bot for seat, bot in bots.items()}
    elif callable(bots):
        seated = dict.fromkeys(range(players), bots)
    elif not isinstance(bots, Sequence) or isinstance(bots, str):
        raise TypeError(f"bots must be a bot, a sequence or {{seat: bot}}, not {short_repr(bots)}")
    elif len(bots) != players:
        raise SetupError(
            f"there are {len(bots)} bots for {players} seats; give {{seat: bot}} to fill only some"
        )
    else:
        seated = dict(enumerate(bots))
    for seat, bot in seated.items():
        if bot is not None and not is_bot(bot):
            raise TypeError(f"the bot for seat {seat} {MUST_BE_A_BOT}, not {short_repr(bot)}")
    return {seat: bot for seat, bot in sorted(seated.items()) if bot is not None}


def check_talk_rounds(rounds: object) -> None:
    """Refuse what is neither a number of rounds nor a function."""
    if not is_bot(rounds) and (type(number := builtin(rounds)) is not int or number < 0):
        raise SetupError(
            f"talk_rounds must be an int from 0 or a function of a view, not {short_repr(rounds)}"
        )


def _random(source: Rng, label: str) -> random.Random:
    return random.Random(source.split(label)._key)


def _fault(error: BaseException, seat: int, state: State, counted: list[int] | None) -> None:
    if counted is None:
        message = f"the bot in seat {seat} failed: {type(error).__name__}: {error}"
        raise BotError(message, seat, state) from error
    counted.append(seat)


def _ask(seat: int, call: Callable[[], Any]) -> Generator[Questions, None, Any]:
    question = Questions({seat: call}, {})
    yield question
    return question.answers.get(seat)


def turns(
    state: State,
    bots: object,
    bot_seed: SupportsIndex | str | None,
    talk_rounds: TalkRounds,
    counted: list[int] | None = None,
) -> Turns:
    """Yield questions for the bots, and each new state.

    With ``counted``, a fault raises nothing: its seat is added there, and plays passively.
    """
    if not isinstance(state, State):
        raise TypeError(f"play needs a State, such as game.start(), not {short_repr(state)}")
    check_talk_rounds(talk_rounds)
    seated = _seated(state, bots)
    source = (state._world._rng if bot_seed is None else Rng(bot_seed)).split("bots")
    for seat, bot in seated.items():
        if hasattr(bot, "for_seat"):
            seated[seat] = own = yield from _ask(seat, partial(bot.for_seat, state.observe(seat)))
            if not is_bot(own):
                problem = TypeError(f"what for_seat returns {MUST_BE_A_BOT}, not {short_repr(own)}")
                _fault(own.error if isinstance(own, Failure) else problem, seat, state, counted)
                seated[seat] = lambda view, rng: None  # So each of its moves is a fault too.

    while state.outcome is None:
        # Once a bot has moved in a step, its talk is over, even if play is called again.
        if talk_rounds and seated.keys().isdisjoint(state._moved()):
            state = yield from _talk(state, seated, source, _rounds(state, talk_rounds), counted)
        calls: dict[int, Callable[[], Any]] = {
            seat: partial(
                seated[seat], state.observe(seat), _random(source, f"{seat} {state.step}")
            )
            for seat in state.to_act
            if seat in seated
        }
        if not calls:
            return
        answers: dict[int, Any] = {}
        yield Questions(calls, answers)
        errors = {}
        for seat, answer in sorted(answers.items()):
            if isinstance(answer, Failure):
                errors[seat] = answer.error
                continue
            try:
                state = state.apply(seat, answer)
            except IllegalMoveError as error:
                errors[seat] = error
            else:
                yield state
        for seat, cause in errors.items():
            _fault(cause, seat, state, counted)
            state = state.apply(seat, state.observe(seat).default_move)
            yield state


def _rounds(state: State, talk_rounds: TalkRounds) -> int:
    if not callable(talk_rounds):
        return int(talk_rounds)
    # The function sees the step as it began, so that a game resumed in mid-talk is the same game.
    world = state._world
    if said := _said_in_step(state):
        world = world._copy()
        world._public = log_of(world._public.entries()[: -len(said)])
    rounds = builtin(talk_rounds(state_of(world, world.to_act, ()).observe(None)))
    if unawaited(rounds) or not isinstance(rounds, int) or rounds < 0:
        raise SetupError(
            f"talk_rounds must return an int from 0 or a bool, not {short_repr(rounds)}"
        )
    return rounds


def _talk(
    state: State, seated: dict[int, Any], source: Rng, rounds: int, counted: list[int] | None
) -> Generator[Questions | State, None, State]:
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
        text = yield from _ask(seat, partial(seated[seat].speak, state.observe(seat), rng))
        if isinstance(text, Failure):
            _fault(text.error, seat, state, counted)
            continue
        if isinstance(text, str | tuple | None) and text in (None, "", ("", None)):
            continue
        try:
            state = _say(state, seat, text)
        except IllegalMoveError as error:
            if error.code != "talk_limit":
                _fault(error, seat, state, counted)
        else:
            messages += 1
            yield state
    return state


def _say(state: State, seat: int, speech: Any) -> State:
    """Say what ``speak`` returned: a text, a statement, or a pair of the two."""
    if isinstance(speech, BaseStatement):
        speech = "", speech
    text, statement = speech if isinstance(speech, tuple) and len(speech) == 2 else (speech, None)
    if isinstance(text, str):
        text = text[:MAX_MESSAGE]
    return state.say(seat, text, statement=statement)


def _said_in_step(state: State) -> list[Said]:
    """Return the unresolved step's talk, which is the end of the public log."""
    said = []
    for event in reversed(state._world._public):
        if not isinstance(event, Said) or event.step != state.step:
            break
        said.append(event)
    return said[::-1]
