"""The immutable random generator."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from math import factorial
from typing import Any, SupportsIndex, TypeVar

from hiddenroles.core.checks import builtin, is_unicode
from hiddenroles.core.errors import SetupError, short_repr

T = TypeVar("T")

MAX_SEED = 1_000
_TOO_LONG = 10**MAX_SEED
# A draw takes this many bits more than it needs, which leaves the bias of `%` under 2**-128.
_SPARE_BITS = 128
_ONE_BLOCK = 2 ** (512 - _SPARE_BITS)
_SEEDING = blake2b(digest_size=32, person=b"seed")
# Looking these up on their classes takes as long as calling them.
_new, _from_bytes = object.__new__, int.from_bytes


def seed_text(seed: SupportsIndex | str) -> str:
    """Return a seed as the text that a record keeps, or raise a ``SetupError``."""
    if type(seed) is str and seed.isascii() and len(seed) <= MAX_SEED:
        return seed
    value = seed if type(seed) is int else builtin(seed)
    if type(value) is int:
        text = f"{value}" if abs(value) < _TOO_LONG else None
    elif isinstance(value, str):
        text = str.__str__(value)
        if not (text.isascii() or is_unicode(text)):
            raise SetupError("a seed must be valid Unicode, with no lone surrogate")
    else:
        raise SetupError(f"a seed must be an int or a str, not {type(seed).__name__}")
    if text is None or len(text) > MAX_SEED:
        raise SetupError(f"a seed may have {MAX_SEED:,} characters at most")
    return text


class Rng:
    """An immutable random generator: each draw returns a value and the generator to use next.

    It is keyed BLAKE2b over a counter, so draws that players have seen tell nothing of later ones,
    and a seed gives the same draws on every platform and in every release.

    >>> import hiddenroles as hr
    >>> rng = hr.Rng(42)
    >>> face, later = rng.below(6)
    >>> rng.below(6) == (face, later)
    True
    >>> hr.Rng("42") == rng
    True
    """

    __slots__ = ("_counter", "_key")

    _key: bytes
    _counter: int

    def __init__(self, seed: SupportsIndex | str) -> None:
        self._key = rng_of(seed_text(seed))._key
        self._counter = 0

    def below(self, n: int) -> tuple[int, Rng]:
        """Draw an ``int`` from 0 to ``n - 1``."""
        if type(n) is not int:
            n = builtin(n)
        if type(n) is not int or n < 1:
            raise ValueError(f"n must be an int of at least 1, not {short_repr(n)}")
        key, counter = self._key, self._counter + 1
        stream = blake2b(self._counter.to_bytes(8), key=key).digest()
        while n >= _ONE_BLOCK and 8 * len(stream) < n.bit_length() + _SPARE_BITS:
            stream += blake2b(counter.to_bytes(8), key=key).digest()
            counter += 1
        rng = _new(Rng)
        rng._key, rng._counter = key, counter
        return _from_bytes(stream) % n, rng

    def choice(self, items: Sequence[T]) -> tuple[T, Rng]:
        """Draw one of the items."""
        if type(items) is not tuple:
            _check_ordered(items)
        if len(items) == 0:
            raise ValueError("there is nothing to choose from")
        index, rng = self.below(len(items))
        return items[index], rng

    def shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], Rng]:
        """Draw an order of the items, as a tuple."""
        if type(items) is not tuple:
            _check_ordered(items)
        result = [*items]
        # One large number holds every swap of a Fisher-Yates shuffle.
        swaps, rng = self.below(factorial(len(result)))
        for last in range(len(result) - 1, 0, -1):
            swaps, other = divmod(swaps, last + 1)
            result[last], result[other] = result[other], result[last]
        return tuple(result), rng

    def split(self, label: SupportsIndex | str) -> Rng:
        """Return an independent generator for the label, which is any valid seed."""
        data = self._counter.to_bytes(8) + seed_text(label).encode()
        return _at(blake2b(data, digest_size=32, key=self._key, person=b"split").digest(), 0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rng):
            return NotImplemented
        return self._key == other._key and self._counter == other._counter

    def __hash__(self) -> int:
        return hash((self._key, self._counter))

    def __reduce__(self) -> tuple[Any, ...]:
        return _at, (self._key, self._counter)

    def __repr__(self) -> str:
        return "<Rng>"


def _check_ordered(items: object) -> None:
    if isinstance(items, set | frozenset):
        raise TypeError("a set's order differs from run to run; give sorted(items)")


def rng_of(text: str) -> Rng:
    """Return the generator of a seed that ``seed_text`` has checked."""
    hashed = _SEEDING.copy()  # Quicker than giving the parameters again.
    hashed.update(text.encode())
    return _at(hashed.digest(), 0)


def _at(key: bytes, counter: int) -> Rng:
    rng = _new(Rng)
    rng._key = key
    rng._counter = counter
    return rng
