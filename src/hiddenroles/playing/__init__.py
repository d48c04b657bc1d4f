"""Letting bots play.

One generator, ``turns``, decides who is asked what and in which order. ``play`` and
``play_async`` only differ in how they get the answers, which is why they agree.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, SupportsIndex

from typing_extensions import TypeVar

from hiddenroles.playing.asking import StateT, run, run_async
from hiddenroles.playing.order import TalkRounds, turns

ViewT_contra = TypeVar("ViewT_contra", contravariant=True, default=Any)
MoveT_co = TypeVar("MoveT_co", covariant=True, default=Any)


class Bot(Protocol[ViewT_contra, MoveT_co]):
    """Any callable ``(view, rng) -> move``. A view forgets nothing, so a bot needs no memory.

    ``rng`` is a :class:`random.Random` of its own for each seat and step. A bot is asked even
    if it has only one legal move. It may also have:

    ``for_seat(view) -> Bot``
        Called for each seat whenever :func:`play` begins; the bot that it returns plays that seat.
        A bot with memory returns a fresh one, so that no secret passes between seats or games.
    ``speak(view, rng) -> str | Statement | tuple[str, Statement | None] | None``
        Its table talk before each step, when :func:`play` has ``talk_rounds``: a text, a statement
        from :mod:`hiddenroles.talk`, both as a pair, or ``None`` to keep silent.
    """

    def __call__(self, view: ViewT_contra, rng: random.Random, /) -> MoveT_co:
        """Return one of ``view.legal_moves``."""


Bots = Bot | Sequence[Bot | None] | Mapping[int, Bot]


def play(
    state: StateT,
    bots: Bots,
    *,
    bot_seed: SupportsIndex | str | None = None,
    talk_rounds: TalkRounds = 0,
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
        The first speaker rotates, and text beyond the length of a message is cut. A function is
        given the spectator's view as each step begins, and returns the number, or a ``bool``.
    :param on_state: is given every new state, so that an interrupted game loses nothing, not
        even the answers already given in a step.
    :raises BotError: if a bot raises or answers with an illegal move.
    :raises SetupError: if a sequence of bots does not fit the table, or another value is not valid.
    """
    return run(state, turns(state, bots, bot_seed, talk_rounds), on_state)


async def play_async(
    state: StateT,
    bots: Bots,
    *,
    bot_seed: SupportsIndex | str | None = None,
    talk_rounds: TalkRounds = 0,
    on_state: Callable[[StateT], object] | None = None,
) -> StateT:
    """Do as :func:`play` does, with the same result, for bots that may be ``async``.

    The seats of a step are awaited together. ``speak``, ``for_seat`` and ``on_state`` may be
    ``async`` too. If it is cancelled, or a future that a bot awaits is, it cancels the other bots,
    gives ``on_state`` the moves that are already in, and then raises ``CancelledError``. An
    ``async`` call of ``on_state`` that is under way just then is cancelled, unless it is shielded.
    """
    return await run_async(state, turns(state, bots, bot_seed, talk_rounds), on_state)
