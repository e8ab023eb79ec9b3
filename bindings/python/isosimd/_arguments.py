"""Checks of arguments. A value may be a key that came in the wrong place, so none is quoted."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Iterable, Iterator, KeysView, Mapping, Set
from typing import SupportsIndex, TypeVar, Union

from ._errors import WrongLength

Buffer = Union[bytes, bytearray, memoryview]
T = TypeVar("T")


def as_bytes(data: Buffer, what: str, size: int | None = None) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise TypeError(f"{what} must be bytes, not {type(data).__name__}")
    data = bytes(data)
    if size is not None and len(data) != size:
        raise WrongLength(f"{what} has {size} bytes, not {len(data)}")
    return data


def as_text(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be str, not {type(text).__name__}")
    # A lone surrogate has no UTF-8, and the exception for that would carry the text.
    return text if text.isascii() else text.encode(errors="replace").decode()


def as_integer(value: SupportsIndex, what: str) -> int:
    """Takes the integers of NumPy and Sage too, but no bool: `threads=True` would be one thread."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def in_order(items: Iterable[T], what: str) -> Iterator[T]:
    """Refuses what Python would iterate in no fixed order, or by its keys, letters or bytes."""
    misread = (Mapping, Set, str, bytes, bytearray, memoryview)
    if isinstance(items, KeysView) or not isinstance(items, misread):
        with contextlib.suppress(TypeError):
            return iter(items)
    raise TypeError(f"{what} must be a sequence, such as a list, not {type(items).__name__}")
