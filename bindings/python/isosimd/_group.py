"""The class group's action for exponents that are public."""

from __future__ import annotations

import array
import operator
from collections.abc import Iterable

from . import _native
from ._batch import chunks, cut
from ._keys import PublicKey, curve_for
from ._sets import ParameterSet

# The most of an exponent that one call takes, so that Ctrl-C ends a long vector too.
_STRIDE = 32


class ClassGroup:
    """Acts with an exponent for each of `primes`. The time reveals the exponents."""

    def __init__(self, parameters: int) -> None:
        self.parameters = ParameterSet(parameters)
        self.primes = self.parameters.primes
        self.base = PublicKey.base(self.parameters)

    def __repr__(self) -> str:
        return f"isosimd.ClassGroup(isosimd.{self.parameters.name})"

    def act_vartime(self, exponents: Iterable[int], key: PublicKey) -> PublicKey:
        """The curve that the exponents lead to from the key."""
        return self.act_batch_vartime([exponents], key)[0]

    def act_batch_vartime(
        self,
        vectors: Iterable[Iterable[int]],
        keys: PublicKey | Iterable[PublicKey],
        *,
        threads: int = 1,
    ) -> list[PublicKey]:
        """`act_vartime` for each vector, from one key or from a key for each."""
        left = [self._checked(index, vector) for index, vector in enumerate(vectors)]
        starts = [keys] * len(left) if isinstance(keys, PublicKey) else list(keys)
        if len(starts) != len(left):
            raise ValueError(f"there are {len(left)} vectors for {len(starts)} public keys")
        curves = [curve_for(self.parameters, key) for key in starts]

        busy = list(range(len(left)))
        while busy:
            for chunk in chunks(self.parameters, busy, threads):
                exponents = array.array("i")
                for i in chunk:
                    part = [max(-_STRIDE, min(_STRIDE, exponent)) for exponent in left[i]]
                    left[i] = list(map(operator.sub, left[i], part))
                    exponents.extend(part)
                joined = b"".join(curves[i] for i in chunk)
                results = _native.act_vartime(self.parameters, exponents.tobytes(), joined, threads)
                for i, curve in zip(chunk, cut(results, len(chunk))):
                    curves[i] = curve
            busy = [i for i in busy if any(left[i])]
        return [PublicKey._of_curve(self.parameters, curve) for curve in curves]

    def _checked(self, index: int, vector: Iterable[int]) -> list[int]:
        if isinstance(vector, (bytes, bytearray, memoryview)):
            raise TypeError(f"vector {index} must be integers with signs, not bytes")
        try:
            exponents = [operator.index(exponent) for exponent in vector]
        except TypeError as error:
            raise TypeError(f"vector {index} must be a sequence of integers: {error}") from None
        if len(exponents) != len(self.primes):
            count = len(exponents)
            raise ValueError(f"vector {index} has {count} exponents for {len(self.primes)} primes")
        if any(not -(2**31) <= exponent < 2**31 for exponent in exponents):
            raise ValueError(f"vector {index} has an exponent beyond 32 bits")
        return exponents
