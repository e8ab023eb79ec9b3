"""Calls on sequences, with an item in each lane.

`threads` is a limit, and 0 is every core. Ctrl-C ends a call within about a second, or one group.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from . import _native
from ._arguments import Buffer, as_integer, in_order
from ._errors import InvalidKey, WrongLength, WrongSet, error_of
from ._keys import PublicKey, SecretKey, SharedSecret, curve_for, list_of, public_bytes
from ._sets import ParameterSet, parameter_set

T = TypeVar("T")

# A chunk is sized to take this long, so that one whose items cost more than foreseen is short too.
_CHUNK_SECONDS = 0.25


def chunks(
    lanes: int,
    items: list[T],
    threads: int,
    took_full_time: Callable[[T], bool] = lambda _: True,
) -> Iterator[list[T]]:
    """Python handles signals between chunks. The pace of each gives the size of the next.

    So no item may cost more than an earlier one, unless that one fails `took_full_time`.
    """
    if not 0 <= as_integer(threads, "threads") <= 65536:
        raise ValueError(f"threads must be from 0 to 65536, not {threads}")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    group_for_each_thread = lanes * min(int(threads) or cores, cores)
    first, turns = 0, 1
    while chunk := items[first : first + turns * group_for_each_thread]:
        start = time.monotonic()
        yield chunk
        seconds = max(time.monotonic() - start, 1e-6)
        turns_done = sum(map(took_full_time, chunk)) / group_for_each_thread
        turns = max(1, min(64, int(turns_done * _CHUNK_SECONDS / seconds)))
        first += len(chunk)


def cut(data: bytes, count: int) -> list[bytes]:
    size = len(data) // count
    return [data[size * i : size * (i + 1)] for i in range(count)]


def validate_batch(
    parameters: int, keys: Iterable[Buffer], *, threads: int = 1
) -> list[PublicKey | InvalidKey]:
    """`PublicKey.from_bytes` for each item. A bad key has its exception in its place."""
    known = parameter_set(parameters)
    results: dict[int, PublicKey | InvalidKey] = {}
    pending = []
    for index, key in enumerate(in_order(keys, "the keys")):
        try:
            pending.append((index, public_bytes(known, key)))
        except WrongLength as error:
            results[index] = error
    # An invalid key may be refused in no time.
    for chunk in chunks(
        known.lanes, pending, threads, lambda item: isinstance(results[item[0]], PublicKey)
    ):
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
    left = [secrets] if isinstance(secrets, SecretKey) else list_of(secrets, SecretKey)
    right = [keys] if isinstance(keys, PublicKey) else list_of(keys, PublicKey)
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
    for chunk in chunks(known.lanes, items, threads):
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
    keys = list_of(secrets, SecretKey)
    return blind_batch(keys, PublicKey.base(keys[0].parameters), threads=threads) if keys else []
