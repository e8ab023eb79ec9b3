"""The interface of the package highctidh, with the same bytes.

    from isosimd.highctidh import ctidh

Its keys are writable ctypes structures. A public key remembers that it was validated, for as long
as its bytes stay the same.
"""

from __future__ import annotations

import ctypes
import functools
import hashlib
import hmac
import os
from collections.abc import Callable
from typing import Any, ClassVar, Optional, TypeVar

from ._errors import InvalidKey, Unavailable
from ._keys import PublicKey, SecretKey
from ._sets import ParameterSet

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
        return hmac.compare_digest(bytes(self), bytes(other))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (len(self), type(self).__name__, bytes(self))

    def _overwrite(self, data: bytes) -> None:
        ctypes.memmove(ctypes.addressof(self), data, ctypes.sizeof(self))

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
        self._overwrite(bytes(key))
        self._known = key
        return self


class PrivateKeyStructure(_Key):
    """The base of each field size's `private_key`. Its field `e` holds the exponents."""

    @classmethod
    def frombytes(cls, byt: bytes) -> PrivateKeyStructure:
        key = cls._decoded(byt)
        key._checked(DecodingError)
        return key

    @classmethod
    def fromhex(cls, h: str) -> PrivateKeyStructure:
        try:
            data = bytes.fromhex(h)
        except (TypeError, ValueError) as error:
            raise DecodingError(f"a private_key is not hexadecimal text: {error}") from None
        return cls.frombytes(data)

    def derive_public_key(self) -> PublicKeyStructure:
        return ctidh(len(self)).derive_public_key(self)

    def _checked(self, failure: type[Exception]) -> SecretKey:
        try:
            return SecretKey.from_bytes(self._parameters, bytes(self))
        except InvalidKey as error:
            raise failure(str(error)) from error


@functools.cache
def _classes(number: int) -> tuple[type[PrivateKeyStructure], type[PublicKeyStructure]]:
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
            self.private_key, self.public_key = _classes(field_size)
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
        self, rng: Source | None = None, context: int | None = None, rng_bytes: Source | None = None
    ) -> PrivateKeyStructure:
        """From the operating system, or from `rng(buffer, context)`, which fills the buffer."""
        return self.generate_secret_key_inplace(self.private_key(), rng, context, rng_bytes)

    def generate_secret_key_inplace(
        self,
        sk: PrivateKeyStructure,
        rng: Source | None = None,
        context: int | None = None,
        rng_bytes: Source | None = None,
    ) -> PrivateKeyStructure:
        """Overwrites `sk`, unless the source raises an exception, and returns it."""
        self._own(sk, self.private_key)
        if rng is not None and rng_bytes is not None:
            raise ValueError("Give rng or rng_bytes, not both.")
        source = rng if rng_bytes is None else rng_bytes
        handle = ctypes.addressof(sk) if context is None else ctypes.c_uint64(context).value

        def read(size: int) -> bytes | bytearray:
            if source is None:
                return os.urandom(size)
            buffer = bytearray(size)
            source(memoryview(buffer), handle or None)
            return buffer

        sk._overwrite(bytes(SecretKey.generate_like_highctidh(self.field_size, read)))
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
        secret, curve = self._operands(sk, pk1)
        pk0._become(secret.blind(curve))
        return True

    def dh(
        self,
        sk: PrivateKeyStructure,
        pk: PublicKeyStructure,
        _hash: Callable[[bytes, int], bytes] = _shake,
    ) -> bytes:
        """The hash of the shared curve."""
        secret, curve = self._operands(sk, pk)
        return _hash(bytes(secret.derive(curve)), self.pk_size)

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

        handle = getattr(context, "value", None) or ctypes.cast(context, ctypes.c_void_p).value
        self.generate_secret_key_inplace(self._target(sk), source, handle or 0)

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

    def _operands(
        self, sk: PrivateKeyStructure, pk: PublicKeyStructure
    ) -> tuple[SecretKey, PublicKey]:
        self._own(sk, self.private_key)
        self._own(pk, self.public_key)
        return sk._checked(CSIDHError), pk._validated(CSIDHError)
