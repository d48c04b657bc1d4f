"""Saying which guarantee failed, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from hiddenroles.core.game import Game
from hiddenroles.core.state import State

GUARANTEES = {
    1: "immutable",
    2: "reproducible",
    3: "legal means listed",
    4: "a view holds no secret",
    5: "to_act is public",
    6: "simultaneous moves commute",
    7: "a view forgets nothing",
}
#: What to do if a part that a variant has from its base game fails.
_IF_INHERITED = {
    "inference": "subclass its Knowledge, and register that as inference=",
    "reconstruction": "teach a subclass of its Knowledge what the new events prove, or register a"
    " subclass of its Reconstruction, or pass reconstruction=False to do without one",
}
MOST_STEPS = 20_000


class BrokenError(Exception):
    """Something that must hold does not."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise BrokenError(what)


@contextmanager
def checking(guarantee: int | str, game: Game, seed: int, step: int) -> Iterator[None]:
    """Report whatever goes wrong as the failure of a guarantee, or of a part that is named."""
    try:
        yield
    except Exception as error:
        if isinstance(guarantee, int):
            guarantee = f"guarantee {guarantee} ({GUARANTEES[guarantee]})"
        what = error if isinstance(error, BrokenError) else f"{type(error).__name__}: {error}"
        message = f"{game.name}: {guarantee} fails in deal {seed}, at step {step}: {what}"
        part, parts = guarantee.removeprefix("the game's "), game._parts
        if part in _IF_INHERITED and (giver := parts.giver(part)) is not parts:
            message += f"\nThat part comes from {giver.game.name}: {_IF_INHERITED[part]}."
        raise AssertionError(message) from error


def random_game(game: Game, seed: int) -> list[State]:
    """Return the state before each step of a random game, and the last."""
    rng = Random(seed)
    with checking("the game's deal", game, seed, 0):
        states: list[State] = [game.start(seed)]
    while (state := states[-1]).outcome is None:
        with checking("the game's view", game, seed, state.step):
            for seat in None, rng.choice(state.to_act):
                hash(state.observe(seat))
        with checking(3, game, seed, state.step):
            expect(state.step < MOST_STEPS, "the game does not end")
            moves = {seat: rng.choice(state.legal_moves(seat)) for seat in state.to_act}
            states.append(state.apply_all(moves))
    return states


def viewers(game: Game) -> list[int | None]:
    return [*range(game.players), None]
