"""The interface of the package highctidh, with the same bytes.

    from isosimd.highctidh import ctidh

Its keys are writable ctypes structures. A public key remembers that it was validated, for as long
as its bytes stay the same. A private key is used where it lies and never becomes a `bytes`, so
erasing the structure erases the key.
"""

from __future__ import annotations

import ctypes
import hashlib
import hmac
import operator
from collections.abc import Callable
from typing import Any, ClassVar, Optional, TypeVar

from . import _native
from ._arguments import as_text
from ._errors import InvalidKey, Unavailable
from ._keys import PublicKey
from ._sets import ParameterSet, batcher

__version__ = "1.0.2026101300"  # The release of highctidh that this stands in for.
__all__ = [
    "CSIDHError",
    "DecodingError",
    "InvalidFieldSize",
    "InvalidPublicKey",
    "LibraryNotFound",
    "__version__",
    "ctidh",
]

Source = Callable[[memoryview, Optional[int]], object]
K = TypeVar("K", bound="_Key")


class InvalidFieldSize(Exception):
    """The field size is unknown, or a key belongs to another one."""


class InvalidPublicKey(Exception):
    """The bytes are no supersingular curve, or are 0."""


class DecodingError(Exception):
    """The input has the wrong type, length or digits, or is outside the key space."""


class CSIDHError(Exception):
    """An action was given an invalid key."""


class LibraryNotFound(Exception):
    """The library cannot serve this field size here."""


class _Key(ctypes.Structure):
    _parameters: ClassVar[ParameterSet]

    def __len__(self) -> int:
        return int(self._parameters)

    def __repr__(self) -> str:
        return f"<highctidh.ctidh({len(self)}).{type(self).__name__}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return hmac.compare_digest(memoryview(self), memoryview(other))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (len(self), type(self).__name__, bytes(self))

    def __copy__(self: K) -> K:
        return type(self).from_buffer_copy(self)

    def __deepcopy__(self: K, _: object) -> K:
        return self.__copy__()

    @classmethod
    def _decoded(cls: type[K], data: bytes) -> K:
        if not isinstance(data, bytes):
            raise DecodingError(f"a {cls.__name__} is made of bytes, not {type(data).__name__}")
        if len(data) != ctypes.sizeof(cls):
            raise DecodingError(f"a {cls.__name__} has {ctypes.sizeof(cls)} bytes, not {len(data)}")
        return cls.from_buffer_copy(data)


class PublicKeyStructure(_Key):
    """The base of each field size's `public_key`. Its field `A` holds the limbs."""

    _known: PublicKey | None = None

    @classmethod
    def frombytes(cls, byt: bytes, validate: bool = True) -> PublicKeyStructure:
        key = cls._decoded(byt)
        if validate:
            if not any(byt):
                raise InvalidPublicKey("The public key is 0, the base curve.")
            key._validated(InvalidPublicKey)
        return key

    @classmethod
    def fromhex(cls, h: str) -> PublicKeyStructure:
        return cls.frombytes(bytes.fromhex(h))

    def _validated(self, failure: type[Exception]) -> PublicKey:
        data, known = bytes(self), self._known
        if known is None or bytes(known) != data:
            try:
                base = PublicKey.base(self._parameters)
                known = PublicKey.from_bytes(self._parameters, data) if any(data) else base
            except InvalidKey as error:
                raise failure(str(error)) from error
            self._known = known
        return known

    def _become(self, key: PublicKey) -> PublicKeyStructure:
        ctypes.memmove(ctypes.addressof(self), bytes(key), ctypes.sizeof(self))
        self._known = key
        return self


class PrivateKeyStructure(_Key):
    """The base of each field size's `private_key`. Its field `e` holds the exponents."""

    @classmethod
    def frombytes(cls, byt: bytes) -> PrivateKeyStructure:
        key = cls._decoded(byt)
        try:
            _native.check_secret_key(cls._parameters, key)
        except InvalidKey as error:
            raise DecodingError(str(error)) from error
        return key

    @classmethod
    def fromhex(cls, h: str) -> PrivateKeyStructure:
        """In constant time, unlike `bytes.fromhex`."""
        key = cls()
        try:
            _native.from_hex(cls._parameters, as_text(h, "a private_key in hexadecimal"), key)
        except (TypeError, InvalidKey) as error:
            raise DecodingError(str(error)) from error
        return key

    def hex(self) -> str:
        """In constant time, unlike `bytes(key).hex()`. highctidh lacks this method."""
        return _native.to_hex(self._parameters, self)

    def derive_public_key(self) -> PublicKeyStructure:
        return ctidh(len(self)).derive_public_key(self)


_Classes = tuple[type[PrivateKeyStructure], type[PublicKeyStructure]]
_classes: dict[int, _Classes] = {}


def _classes_of(number: int) -> _Classes:
    """All threads share them: of those that race to make them, the first to finish wins."""
    if number not in _classes:
        _classes.setdefault(number, _new_classes(number))
    return _classes[number]


def _new_classes(number: int) -> _Classes:
    parameters = ParameterSet(number)

    class private_key(PrivateKeyStructure):
        _parameters = parameters
        _fields_ = [("e", ctypes.c_uint8 * parameters.secret_key_size)]

    class public_key(PublicKeyStructure):
        _parameters = parameters
        _fields_ = [("A", ctypes.c_uint64 * (parameters.public_key_size // 8))]

    return private_key, public_key


def _restore(number: int, kind: str, data: bytes) -> object:
    return getattr(ctidh(number), kind).from_buffer_copy(data)


def _shake(data: bytes, size: int) -> bytes:
    return hashlib.shake_256(data).digest(size)


def _as_pointer(context: Any) -> ctypes.c_void_p:
    """A context is whatever ctypes passes as a pointer."""
    if isinstance(context, str):
        context = ctypes.c_wchar_p(context)  # The pointer then keeps the wide copy alive.
    elif hasattr(context, "__index__"):
        context = operator.index(context)
    return ctypes.cast(context, ctypes.c_void_p)


class _Library:
    """Stands in for the C library, of which highctidh's tests call the two conversions directly."""

    def __init__(self, field_size: int, pk_size: int) -> None:
        self._names = [f"highctidh_{field_size}_public_key_{way}_bytes" for way in ("to", "from")]
        self._size = pk_size

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._names:
            raise AttributeError(f"isosimd has no C function {name}")

        def copy(destination: int, source: int) -> None:
            ctypes.memmove(destination, source, self._size)  # Limbs are little-endian here.

        return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(copy)


class ctidh:
    """CTIDH for the field size 511, 512, 1024 or 2048."""

    def __init__(self, field_size: int) -> None:
        if not isinstance(field_size, int) or field_size not in (511, 512, 1024, 2048):
            raise InvalidFieldSize("The field size must be the integer 511, 512, 1024 or 2048.")
        try:
            self.private_key, self.public_key = _classes_of(field_size)
        except Unavailable as error:
            raise LibraryNotFound(str(error)) from error
        self.field_size = field_size
        self.sk_size = ctypes.sizeof(self.private_key)
        self.pk_size = ctypes.sizeof(self.public_key)
        self.base = self.public_key()
        self._lib = _Library(field_size, self.pk_size)

    def __reduce__(self) -> tuple[Any, ...]:
        return ctidh, (self.field_size,)

    def private_key_from_bytes(self, h: bytes) -> PrivateKeyStructure:
        return self.private_key.frombytes(h)

    def private_key_from_hex(self, h: str) -> PrivateKeyStructure:
        return self.private_key.fromhex(h)

    def public_key_from_bytes(self, h: bytes) -> PublicKeyStructure:
        return self.public_key.frombytes(h)

    def public_key_from_hex(self, h: str) -> PublicKeyStructure:
        return self.public_key.fromhex(h)

    def generate_secret_key(
        self, rng: Source | None = None, context: Any = None, rng_bytes: Source | None = None
    ) -> PrivateKeyStructure:
        """From the operating system, or from `rng(buffer, context)`, which fills the buffer."""
        return self.generate_secret_key_inplace(self.private_key(), rng, context, rng_bytes)

    def generate_secret_key_inplace(
        self,
        sk: PrivateKeyStructure,
        rng: Source | None = None,
        context: Any = None,
        rng_bytes: Source | None = None,
    ) -> PrivateKeyStructure:
        """Overwrites `sk`, unless the source raises an exception, and returns it."""
        self._own(sk, self.private_key)
        if rng is not None and rng_bytes is not None:
            raise ValueError("Give rng or rng_bytes, not both.")
        source = rng if rng_bytes is None else rng_bytes
        if source is None:
            _native.generate(self.field_size, None, sk)
            return sk
        pointer = _as_pointer(ctypes.addressof(sk) if context is None else context)

        def read(size: int) -> bytearray:
            buffer = bytearray(size)
            source(memoryview(buffer), pointer.value)
            return buffer

        _native.generate(self.field_size, read, sk)
        return sk

    def derive_public_key(self, sk: PrivateKeyStructure) -> PublicKeyStructure:
        return self.blind(sk, self.public_key())

    def validate(self, pk: PublicKeyStructure) -> bool:
        """True, or else raises InvalidPublicKey."""
        self._own(pk, self.public_key)._validated(InvalidPublicKey)
        return True

    def csidh(
        self, pk0: PublicKeyStructure, pk1: PublicKeyStructure, sk: PrivateKeyStructure
    ) -> bool:
        """Writes the action of `sk` on `pk1` into `pk0`."""
        self._own(pk0, self.public_key)
        pk0._become(PublicKey._of_curve(pk0._parameters, self._act(0, sk, pk1)))
        return True

    def dh(
        self,
        sk: PrivateKeyStructure,
        pk: PublicKeyStructure,
        _hash: Callable[[bytes, int], bytes] = _shake,
    ) -> bytes:
        """The hash of the shared curve."""
        return _hash(self._act(self.pk_size, sk, pk), self.pk_size)

    def blind(
        self, blinding_factor_sk: PrivateKeyStructure, pk: PublicKeyStructure
    ) -> PublicKeyStructure:
        """The action, unhashed."""
        result = self.public_key()
        self.csidh(result, pk, blinding_factor_sk)
        return result

    def blind_dh(
        self, blind_sk: PrivateKeyStructure, sk: PrivateKeyStructure, pk: PublicKeyStructure
    ) -> PublicKeyStructure:
        """The action of `sk`, and then that of `blind_sk`."""
        return self.blind(blind_sk, self.blind(sk, pk))

    def csidh_private(self, sk: Any) -> None:
        """As the C function: `sk` is a private key, or a ctypes pointer to one."""
        self.generate_secret_key_inplace(self._target(sk))

    def csidh_private_withrng(self, sk: Any, context: Any, callback: Any) -> None:
        """As the C function: `callback(address, size, context)` is a ctypes function."""
        fill = ctypes.cast(callback, ctypes.CFUNCTYPE(None, *[ctypes.c_size_t] * 3))

        def source(buffer: memoryview, handle: int | None) -> None:
            fill(ctypes.addressof(ctypes.c_char.from_buffer(buffer)), len(buffer), handle or 0)

        self.generate_secret_key_inplace(self._target(sk), source, _as_pointer(context))

    csidh_private_withrng_bytes = csidh_private_withrng

    @staticmethod
    def _target(key: Any) -> Any:
        """What ctypes.byref or ctypes.pointer refers to."""
        return key.contents if hasattr(key, "contents") else getattr(key, "_obj", key)

    def _own(self, key: K, kind: type[_Key]) -> K:
        if isinstance(key, _Key) and len(key) != self.field_size:
            raise InvalidFieldSize(f"The key has the field size {len(key)}, not {self.field_size}.")
        if not isinstance(key, kind):
            raise TypeError(f"expected a {kind.__name__}, not {type(key).__name__}")
        return key

    def _act(self, size: int, sk: PrivateKeyStructure, pk: PublicKeyStructure) -> bytes:
        """A validated curve if `size` is 0, and otherwise the bytes of the shared one."""
        self._own(sk, self.private_key)
        curve = self._own(pk, self.public_key)._validated(CSIDHError)._curve
        try:
            return _native.act(batcher(sk._parameters), size, sk, curve)
        except InvalidKey as error:
            raise CSIDHError(str(error)) from error
