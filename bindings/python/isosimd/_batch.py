"""Calls on sequences, with an item in each lane.

`threads` is a limit, and 0 is every core. Ctrl-C ends a call within about a second, or one group.
"""

from __future__ import annotations

import operator
import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from . import _native
from ._errors import InvalidKey, WrongLength, WrongSet, error_of
from ._keys import Buffer, PublicKey, SecretKey, SharedSecret, curve_for, public_bytes, require
from ._sets import ParameterSet

T = TypeVar("T")


def chunks(parameters: ParameterSet, items: list[T], threads: int) -> Iterator[list[T]]:
    """Python handles signals between chunks. These grow while they are done in a blink."""
    if not 0 <= operator.index(threads) <= 65536:
        raise ValueError(f"threads must be from 0 to 65536, not {threads}")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    size = least = parameters.lanes * min(threads or cores, cores)
    first = 0
    while first < len(items):
        start = time.monotonic()
        yield items[first : first + size]
        first += size
        seconds = time.monotonic() - start
        if seconds < 0.25:
            size = min(2 * size, 64 * least)
        elif seconds > 1:
            size = least


def cut(data: bytes, count: int) -> list[bytes]:
    size = len(data) // count
    return [data[size * i : size * (i + 1)] for i in range(count)]


def validate_batch(
    parameters: int, keys: Iterable[Buffer], *, threads: int = 1
) -> list[PublicKey | InvalidKey]:
    """`PublicKey.from_bytes` for each item. A bad key has its exception in its place."""
    known = ParameterSet(parameters)
    results: dict[int, PublicKey | InvalidKey] = {}
    pending = []
    for index, key in enumerate(keys):
        try:
            pending.append((index, public_bytes(known, key)))
        except WrongLength as error:
            results[index] = error
    for chunk in chunks(known, pending, threads):
        curves, statuses = _native.validate_batch(known, b"".join(key for _, key in chunk), threads)
        verdicts = zip(chunk, cut(curves, len(chunk)), memoryview(statuses).cast("i"))
        for (index, _), curve, status in verdicts:
            fault = error_of(status, _native.describe(status))
            if isinstance(fault, InvalidKey):
                results[index] = fault
            else:
                results[index] = PublicKey._of_curve(known, curve)
    return [results[index] for index in range(len(results))]


def _act(
    secrets: SecretKey | Iterable[SecretKey],
    keys: PublicKey | Iterable[PublicKey],
    is_public: bool,
    threads: int,
) -> Iterator[tuple[ParameterSet, bytes]]:
    left = [secrets] if isinstance(secrets, SecretKey) else [require(s, SecretKey) for s in secrets]
    right = [keys] if isinstance(keys, PublicKey) else list(keys)
    if isinstance(secrets, SecretKey):
        left *= len(right)
    elif isinstance(keys, PublicKey):
        right *= len(left)
    if len(left) != len(right):
        raise ValueError(f"there are {len(left)} secret keys for {len(right)} public keys")
    if not left:
        return
    known = left[0].parameters
    if other := next((s.parameters for s in left if s.parameters != known), None):
        raise WrongSet(f"a batch cannot mix secret keys of {known.name} and {other.name}")

    items = [(bytes(secret), curve_for(known, key)) for secret, key in zip(left, right)]
    size = 0 if is_public else known.public_key_size
    for chunk in chunks(known, items, threads):
        exponents, curves = (b"".join(column) for column in zip(*chunk))
        results = _native.act_batch(known, size, exponents, curves, threads)
        yield from ((known, result) for result in cut(results, len(chunk)))


def derive_batch(
    secrets: SecretKey | Iterable[SecretKey],
    peers: PublicKey | Iterable[PublicKey],
    *,
    threads: int = 1,
) -> list[SharedSecret]:
    """`derive` for each pair. Either side may be one key for all."""
    return [SharedSecret._of(*result) for result in _act(secrets, peers, False, threads)]


def blind_batch(
    secrets: SecretKey | Iterable[SecretKey],
    keys: PublicKey | Iterable[PublicKey],
    *,
    threads: int = 1,
) -> list[PublicKey]:
    """`blind` for each pair. Either side may be one key for all."""
    return [PublicKey._of_curve(*result) for result in _act(secrets, keys, True, threads)]


def public_key_batch(secrets: Iterable[SecretKey], *, threads: int = 1) -> list[PublicKey]:
    """`public_key` for each item."""
    keys = [require(secret, SecretKey) for secret in secrets]
    return blind_batch(keys, PublicKey.base(keys[0].parameters), threads=threads) if keys else []
