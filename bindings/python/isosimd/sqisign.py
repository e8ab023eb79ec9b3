"""Verification of SQIsign signatures, version 3.0 (NIST's third round). There is no signing.

    key = sqisign.VerifyKey(sqisign.LEVEL1, key_bytes)
    key.verify(message, signature)  # Raises InvalidSignature.

Calls release the GIL, and those of concurrent threads share the lanes. Anyone can turn a valid
signature into another for the same message, so never use a signature as an identifier.
"""

from __future__ import annotations

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Union

from . import _native
from ._arguments import Buffer, as_bytes, as_integer, in_order
from ._batch import chunks
from ._errors import InvalidKey, InvalidSignature, MalformedSignature, WrongSet, error_of

__all__ = [
    "LEVEL1",
    "LEVEL3",
    "LEVEL5",
    "InvalidSignature",
    "Level",
    "MalformedSignature",
    "VerifyKey",
    "check_signature",
    "examine_batch",
    "verify_batch",
]


class Level(enum.IntEnum):
    """One of NIST's security levels. Wherever one is asked for, its number does too."""

    LEVEL1 = 1
    LEVEL3 = 3
    LEVEL5 = 5

    @property
    def public_key_size(self) -> int:
        """In bytes."""
        return _native.sqisign_facts(self)[0]

    @property
    def signature_size(self) -> int:
        """In bytes."""
        return _native.sqisign_facts(self)[1]

    @property
    def lanes(self) -> int:
        """The items that one thread works on at once, on this CPU."""
        return _native.sqisign_facts(self)[2]


LEVEL1 = Level.LEVEL1
LEVEL3 = Level.LEVEL3
LEVEL5 = Level.LEVEL5


def _level(level: int) -> Level:
    number = as_integer(level, "the level")
    if number not in list(Level):
        raise ValueError(f"the level must be 1, 3 or 5, not {number}")
    return Level(number)


_batchers: dict[Level, object] = {}


def _batcher(level: Level) -> object:
    """The one that all threads share."""
    if level not in _batchers:
        _batchers.setdefault(level, _native.sqisign_new_batcher(level))
    return _batchers[level]


@dataclass(frozen=True, init=False, repr=False)
class VerifyKey:
    """A signer's public key: immutable, and well formed once it exists."""

    level: Level
    _bytes: bytes

    def __init__(self, level: int, data: Buffer) -> None:
        """Raises a kind of `InvalidKey`."""
        known = _level(level)
        key = as_bytes(data, f"a public key of level {known:d}", known.public_key_size)
        _native.sqisign_check_key(known, key)
        object.__setattr__(self, "level", known)
        object.__setattr__(self, "_bytes", key)

    def verify(self, message: Buffer, signature: Buffer) -> None:
        """Raises `InvalidSignature` unless this key's owner signed the message."""
        _native.sqisign_verify(_batcher(self.level), *_item(self.level, (self, message, signature)))

    def open(self, signed_message: Buffer) -> bytes:
        """Verifies NIST's signed message, a signature and then its message. Gives the message."""
        data = as_bytes(signed_message, "a signed message")
        size = self.level.signature_size
        self.verify(message := data[size:], data[:size])
        return message

    def __bytes__(self) -> bytes:
        """The wire format."""
        return self._bytes

    def __repr__(self) -> str:
        return f"<isosimd.sqisign.VerifyKey of {self.level.name}: {self._bytes[:8].hex()}...>"


_Item = tuple[Union[VerifyKey, Buffer], Buffer, Buffer]


def _item(level: Level, item: _Item) -> tuple[bytes, bytes, bytes]:
    if not isinstance(item, (tuple, list)) or len(item) != 3:
        raise TypeError("an item must be a tuple of a key, a message and a signature")
    key, message, signature = item
    if isinstance(key, VerifyKey) and key.level != level:
        raise WrongSet(f"a key of level {key.level:d} does not go with level {level:d}")
    data = bytes(key) if isinstance(key, VerifyKey) else as_bytes(key, "a public key")
    return data, as_bytes(message, "a message"), as_bytes(signature, "a signature")


def check_signature(level: int, signature: Buffer) -> None:
    """Raises `MalformedSignature` for a fault of the encoding. It verifies nothing."""
    _native.sqisign_check_signature(_level(level), as_bytes(signature, "a signature"))


def _statuses(level: int, items: Iterable[_Item], threads: int) -> list[int]:
    known = _level(level)
    pending = [_item(known, item) for item in in_order(items, "the items")]
    statuses: list[int] = []
    places = list(range(len(pending)))
    # An item that is not valid may be refused in no time.
    for chunk in chunks(known.lanes, places, threads, lambda place: statuses[place] == 0):
        verdicts = _native.sqisign_verify_batch(known, tuple(pending[i] for i in chunk), threads)
        statuses.extend(memoryview(verdicts).cast("i"))
    return statuses


def verify_batch(level: int, items: Iterable[_Item], *, threads: int = 1) -> list[bool]:
    """Whether each (key, message, signature) is valid. A key is a `VerifyKey`, or its bytes.

    Bad bytes raise nothing, and affect no other item; a `VerifyKey` of another level raises
    `WrongSet`. `threads` is a limit, and 0 is every core.
    """
    return [status == 0 for status in _statuses(level, items, threads)]


def examine_batch(
    level: int, items: Iterable[_Item], *, threads: int = 1
) -> list[InvalidKey | InvalidSignature | None]:
    """As `verify_batch`, but gives each bad item's exception, and None for a valid item."""
    return [_fault(status) if status else None for status in _statuses(level, items, threads)]


def _fault(status: int) -> InvalidKey | InvalidSignature:
    fault = error_of(status, _native.describe(status))
    if not isinstance(fault, (InvalidKey, InvalidSignature)):
        raise fault
    return fault
