"""The parameter sets."""

from __future__ import annotations

import enum
import math
import operator

from . import _native


class ParameterSet(enum.IntEnum):
    """A CTIDH parameter set. Wherever one is asked for, its number does too.

    A tuned set is faster than its original and has the same public keys, but other secret keys.
    """

    CTIDH511 = 511
    CTIDH512 = 512
    CTIDH1024 = 1024
    CTIDH2048 = 2048
    CTIDH4096 = 4096
    CTIDH512_TUNED = 10512
    CTIDH1024_TUNED = 11024
    CTIDH2048_TUNED = 12048

    @property
    def secret_key_size(self) -> int:
        """In bytes."""
        return _native.facts(self)[0]

    @property
    def public_key_size(self) -> int:
        """In bytes. Shared secrets are as long."""
        return _native.facts(self)[1]

    @property
    def lanes(self) -> int:
        """The items that one thread works on at once, on this CPU."""
        return _native.facts(self)[2]

    @property
    def primes(self) -> tuple[int, ...]:
        """The odd primes of p + 1, in ascending order."""
        return tuple(memoryview(_native.primes(self)[1]).cast("I"))

    @property
    def p(self) -> int:
        """The characteristic."""
        return (math.prod(self.primes) << _native.primes(self)[0]) - 1

    @classmethod
    def _missing_(cls, value: object) -> None:
        # The value may be a key that came in the wrong place, so only a number is quoted.
        given = value if isinstance(value, int) else f"a {type(value).__name__}"
        names = ", ".join(cls.__members__)
        kind = ValueError if isinstance(value, int) else TypeError
        raise kind(f"the parameter set must be one of {names}, not {given}")


def parameter_set(number: int) -> ParameterSet:
    """An enumeration alone would take 512.0 for 512."""
    if not hasattr(number, "__index__"):
        ParameterSet._missing_(number)
    return ParameterSet(operator.index(number))


_batchers: dict[ParameterSet, object] = {}


def batcher(parameters: ParameterSet) -> object:
    """The one that all threads share."""
    if parameters not in _batchers:
        _batchers.setdefault(parameters, _native.new_batcher(parameters))
    return _batchers[parameters]
