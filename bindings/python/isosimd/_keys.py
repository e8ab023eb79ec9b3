"""Keys and shared secrets: immutable, and valid once they exist."""

from __future__ import annotations

import hmac
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

from . import _native
from ._arguments import Buffer, as_bytes, as_integer, as_text, in_order
from ._errors import RandomSourceFailed, WrongSet
from ._sets import ParameterSet, batcher, parameter_set

K = TypeVar("K", bound="_Key")


def public_bytes(parameters: ParameterSet, data: Buffer) -> bytes:
    return as_bytes(data, f"a {parameters.name} public key", parameters.public_key_size)


def require(key: object, kind: type[K]) -> K:
    if not isinstance(key, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(key).__name__}")
    return key


def list_of(keys: Iterable[K], kind: type[K]) -> list[K]:
    return [require(key, kind) for key in in_order(keys, f"a batch of {kind.__name__}")]


def curve_for(parameters: ParameterSet, key: PublicKey) -> bytes:
    """Sets whose public keys are equally long have the same curves."""
    if len(require(key, PublicKey)._bytes) != parameters.public_key_size:
        raise WrongSet(f"a {key.parameters.name} public key does not go with {parameters.name}")
    return key._curve


def _from_pem(parameters: int, is_secret: bool, text: str | Buffer) -> bytes:
    data = text.encode(errors="replace") if isinstance(text, str) else as_bytes(text, "PEM")
    return _native.from_pem(parameter_set(parameters), is_secret, data)


class _Key:
    __slots__ = ("_bytes", "parameters")
    _bytes: bytes
    parameters: ParameterSet

    def __init__(self, *_: NoReturn) -> None:
        raise TypeError(f"a {type(self).__name__} is made by a method, such as from_bytes")

    @classmethod
    def _of(cls: type[K], parameters: ParameterSet, data: bytes) -> K:
        key = object.__new__(cls)
        object.__setattr__(key, "parameters", parameters)
        object.__setattr__(key, "_bytes", data)
        return key

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    __delattr__ = __setattr__

    def __bytes__(self) -> bytes:
        """The wire format."""
        return self._bytes

    def __eq__(self, other: object) -> bool:
        """In constant time."""
        if not isinstance(other, type(self)):
            return NotImplemented
        return hmac.compare_digest(self._bytes, other._bytes)

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __repr__(self) -> str:
        return f"<isosimd.{type(self).__name__} of {self.parameters.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (int(self.parameters), self._bytes)

    @classmethod
    def from_bytes(cls: type[K], parameters: int, data: Buffer) -> K:
        raise NotImplementedError


class PublicKey(_Key):
    """A curve that has been validated, once."""

    __slots__ = ("_curve",)
    _curve: bytes

    @classmethod
    def _of_curve(cls, parameters: ParameterSet, curve: bytes) -> PublicKey:
        key = cls._of(parameters, _native.encode(parameters, curve))
        object.__setattr__(key, "_curve", curve)
        return key

    @classmethod
    def from_bytes(cls, parameters: int, data: Buffer) -> PublicKey:
        """Validates, and raises a kind of `InvalidKey`."""
        known = parameter_set(parameters)
        return cls._of_curve(known, _native.validate(batcher(known), public_bytes(known, data)))

    @classmethod
    def from_pem(cls, parameters: int, text: str | Buffer) -> PublicKey:
        """The first block of this type in the text."""
        return cls.from_bytes(parameters, _from_pem(parameters, False, text))

    @classmethod
    def base(cls, parameters: int) -> PublicKey:
        """The public key 0, from which all others are reached."""
        known = parameter_set(parameters)
        return cls._of_curve(known, _native.base(known))

    @classmethod
    def from_coefficient(cls, parameters: int, a: int) -> PublicKey:
        """The curve y^2 = x^3 + a x^2 + x, validated. `a` counts modulo p."""
        known = parameter_set(parameters)
        size = known.public_key_size
        montgomery = (as_integer(a, "a coefficient") << 8 * size) % known.p
        return cls.from_bytes(known, montgomery.to_bytes(size, "little"))

    @property
    def coefficient(self) -> int:
        """The a of y^2 = x^3 + a x^2 + x."""
        p = self.parameters.p
        return int.from_bytes(self._bytes, "little") * pow(256, -len(self._bytes), p) % p

    def twist(self) -> PublicKey:
        """The quadratic twist: what the opposite exponents give from the base curve."""
        return self._of_curve(self.parameters, _native.twist(self.parameters, self._curve))

    def to_pem(self) -> str:
        """As hpqc writes it."""
        return _native.to_pem(self.parameters, False, self._bytes).decode()

    def __repr__(self) -> str:
        return f"<isosimd.PublicKey of {self.parameters.name}: {self._bytes[:8].hex()}...>"


class SharedSecret(_Key):
    """The curve that both sides reach. It is not uniform: put it through a KDF."""

    __slots__ = ()

    @classmethod
    def from_bytes(cls, parameters: int, data: Buffer) -> SharedSecret:
        """One that was stored. Only its length is checked."""
        known = parameter_set(parameters)
        return cls._of(known, as_bytes(data, "a shared secret", known.public_key_size))

    def hashed(self) -> bytes:
        """SHAKE256 of the bytes, at the same length: what highctidh's `dh` gives."""
        return _native.hashed(self.parameters, self._bytes)


class SecretKey(_Key):
    """An exponent for each prime. It is never printed, but it can be pickled."""

    __slots__ = ()

    @classmethod
    def generate(cls, parameters: int) -> SecretKey:
        """From the operating system's generator."""
        known = parameter_set(parameters)
        return cls._of(known, _native.generate(known, None))

    @classmethod
    def from_seed(cls, parameters: int, seed: Buffer) -> SecretKey:
        """The same key for the same 32 bytes, in every release."""
        known = parameter_set(parameters)
        return cls._of(known, _native.from_seed(known, as_bytes(seed, "a seed", 32)))

    @classmethod
    def generate_like_highctidh(cls, parameters: int, read: Callable[[int], Buffer]) -> SecretKey:
        """The key that highctidh makes of a stream. `read(n)` gives its next n bytes."""

        def read_exactly(size: int) -> bytearray:
            data = as_bytes(read(size), "what the random source gives")
            if len(data) != size:
                raise RandomSourceFailed(f"the random source gave {len(data)} bytes for {size}")
            return bytearray(data)

        known = parameter_set(parameters)
        return cls._of(known, _native.generate(known, read_exactly))

    @classmethod
    def from_bytes(cls, parameters: int, data: Buffer) -> SecretKey:
        """Raises a kind of `InvalidKey`."""
        known = parameter_set(parameters)
        key = as_bytes(data, f"a {known.name} secret key", known.secret_key_size)
        _native.check_secret_key(known, key)
        return cls._of(known, key)

    @classmethod
    def from_pem(cls, parameters: int, text: str | Buffer) -> SecretKey:
        """The first block of this type in the text."""
        return cls.from_bytes(parameters, _from_pem(parameters, True, text))

    @classmethod
    def from_hex(cls, parameters: int, text: str) -> SecretKey:
        """In constant time, unlike `bytes.fromhex`."""
        known = parameter_set(parameters)
        return cls._of(known, _native.from_hex(known, as_text(text, "a key in hexadecimal")))

    def to_hex(self) -> str:
        """In constant time, unlike `bytes.hex`."""
        return _native.to_hex(self.parameters, self._bytes)

    def to_pem(self) -> str:
        """As hpqc writes it: without encryption."""
        return _native.to_pem(self.parameters, True, self._bytes).decode()

    def public_key(self) -> PublicKey:
        """Costs a group action."""
        return self.blind(PublicKey.base(self.parameters))

    def derive(self, peer: PublicKey) -> SharedSecret:
        """The secret that this key's owner shares with the peer."""
        size = self.parameters.public_key_size
        return SharedSecret._of(self.parameters, self._act(size, peer))

    def blind(self, key: PublicKey) -> PublicKey:
        """The same action as `derive`, with a result that is a public key."""
        return PublicKey._of_curve(self.parameters, self._act(0, key))

    def _act(self, size: int, key: PublicKey) -> bytes:
        curve = curve_for(self.parameters, key)
        return _native.act(batcher(self.parameters), size, self._bytes, curve)

    def __eq__(self, other: object) -> bool:
        """In constant time. The same bytes in another key space are another key."""
        if isinstance(other, SecretKey) and other.parameters != self.parameters:
            return False
        return super().__eq__(other)

    __hash__ = _Key.__hash__
