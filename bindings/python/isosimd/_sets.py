"""The parameter sets."""

from __future__ import annotations

import enum
import math

from . import _native


class ParameterSet(enum.IntEnum):
    """A CTIDH parameter set. Wherever one is asked for, its number does too."""

    CTIDH511 = 511
    CTIDH512 = 512
    CTIDH1024 = 1024
    CTIDH2048 = 2048
    CTIDH4096 = 4096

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


_batchers: dict[ParameterSet, object] = {}


def batcher(parameters: ParameterSet) -> object:
    """The one that all threads share."""
    if parameters not in _batchers:
        _batchers.setdefault(parameters, _native.new_batcher(parameters))
    return _batchers[parameters]
