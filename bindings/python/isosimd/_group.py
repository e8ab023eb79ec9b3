"""The class group's action for exponents that are public."""

from __future__ import annotations

import array
import itertools
import operator
from collections.abc import Iterable, KeysView

from . import _native
from ._arguments import as_integer, in_order
from ._batch import chunks, cut
from ._errors import NormTooLarge
from ._keys import PublicKey, curve_for, list_of
from ._sets import parameter_set

# The most of an exponent that one call takes, so that Ctrl-C ends a long vector too. It depends on
# the size of a public key.
_STRIDES = {64: 32, 128: 4, 256: 1, 512: 1}
_DEFAULT_MAX_NORM = _native.default_max_norm()


class ClassGroup:
    """Acts with an exponent for each of `primes`. The time reveals the exponents.

    It grows with a vector's L1 norm, the sum of its absolute values. A call that has a vector past
    `max_norm` raises `NormTooLarge` before any work.
    """

    def __init__(self, parameters: int, *, max_norm: int = _DEFAULT_MAX_NORM) -> None:
        self.parameters = parameter_set(parameters)
        self.primes = self.parameters.primes
        self.base = PublicKey.base(self.parameters)
        self.max_norm = as_integer(max_norm, "max_norm")
        if self.max_norm < 0:
            raise ValueError("max_norm must not be negative")

    def __repr__(self) -> str:
        limit = "" if self.max_norm == _DEFAULT_MAX_NORM else f", max_norm={self.max_norm}"
        return f"isosimd.ClassGroup(isosimd.{self.parameters.name}{limit})"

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
        left = [
            self._checked(index, vector)
            for index, vector in enumerate(in_order(vectors, "the vectors"))
        ]
        starts = [keys] * len(left) if isinstance(keys, PublicKey) else list_of(keys, PublicKey)
        if len(starts) != len(left):
            raise ValueError(f"there are {len(left)} vectors for {len(starts)} public keys")
        curves = [curve_for(self.parameters, key) for key in starts]

        stride = _STRIDES[self.parameters.public_key_size]
        busy = list(range(len(left)))
        while busy:
            parts = {i: [max(-stride, min(stride, e)) for e in left[i]] for i in busy}
            costs = {i: self._cost(parts[i]) for i in busy}
            busy.sort(key=costs.__getitem__, reverse=True)  # As `chunks` requires.
            for chunk in chunks(self.parameters.lanes, busy, threads):
                exponents = array.array("i")
                for i in chunk:
                    left[i] = list(map(operator.sub, left[i], parts[i]))
                    exponents.extend(parts[i])
                joined = b"".join(curves[i] for i in chunk)
                results = _native.act_vartime(self.parameters, exponents.tobytes(), joined, threads)
                for i, curve in zip(chunk, cut(results, len(chunk))):
                    curves[i] = curve
            busy = [i for i in busy if any(left[i])]
        return [PublicKey._of_curve(self.parameters, curve) for curve in curves]

    def _cost(self, exponents: list[int]) -> int:
        """Roughly, in units of six products: two ladders a round, and Velu's formulas."""
        sizes = list(map(abs, exponents))
        bits = 8 * self.parameters.public_key_size
        return 4 * bits * max(sizes) + sum(map(operator.mul, sizes, self.primes)) + 60 * sum(sizes)

    def _checked(self, index: int, vector: Iterable[int]) -> list[int]:
        name, count = f"vector {index}", len(self.primes)
        if isinstance(vector, KeysView):
            raise TypeError(f"{name} must be a sequence of integers, not the keys of a dict")
        given = itertools.islice(in_order(vector, name), count + 1)  # An iterator may be endless.
        what = f"{name} is made of integers: each"
        exponents = [as_integer(exponent, what) for exponent in given]
        if len(exponents) != count:
            found = len(exponents) if len(exponents) < count else f"more than {count}"
            raise ValueError(f"{name} has {found} exponents for {count} primes")
        if sum(map(abs, exponents)) > self.max_norm:
            raise NormTooLarge(
                f"{name} has an L1 norm above {self.max_norm}: reduce it, or raise max_norm"
            )
        return exponents
