"""The exceptions. None of their messages quotes a key."""

from __future__ import annotations


class Error(Exception):
    """The base of this package's exceptions."""


class InvalidKey(Error, ValueError):
    """The input is not a key of the parameter set."""


class WrongLength(InvalidKey):
    """There are too few or too many bytes."""


class NotCanonical(InvalidKey):
    """The public key has a number that is not below the prime."""


class SingularCurve(InvalidKey):
    """The public key is a singular curve."""


class NotSupersingular(InvalidKey):
    """The public key is an ordinary curve, or one that no secret key reaches."""


class OutsideKeySpace(InvalidKey):
    """The secret key's exponents exceed their bounds."""


class BadPem(InvalidKey):
    """The text is not the PEM of such a key."""


class BadText(InvalidKey):
    """The text is not hexadecimal."""


class InvalidSignature(Error, ValueError):
    """The key's owner did not make this signature for this message."""


class MalformedSignature(InvalidSignature):
    """The bytes are not a signature of this level, for any key or message."""


class NormTooLarge(Error, ValueError):
    """A vector's L1 norm passes the class group's `max_norm`."""


class WrongSet(Error, ValueError):
    """The keys belong to parameter sets that do not go together."""


class RandomSourceFailed(Error, RuntimeError):
    """The source of random bytes ran dry, failed, or is stuck."""


class Unavailable(Error, RuntimeError):
    """The parameter set was not built, or the library has no code that it may use on this CPU."""


# By the statuses of isosimd.h.
_KINDS: dict[int, type[Exception]] = {
    1: WrongLength,
    2: NotCanonical,
    3: SingularCurve,
    4: NotSupersingular,
    5: OutsideKeySpace,
    7: RandomSourceFailed,
    100: Unavailable,
    101: Unavailable,
    103: MemoryError,
    105: Unavailable,
    107: BadPem,
    108: BadText,
    201: WrongLength,
    202: NotCanonical,
    203: SingularCurve,
    **dict.fromkeys(range(204, 209), MalformedSignature),
    **dict.fromkeys(range(209, 213), InvalidSignature),
}


def error_of(status: int, sentence: str) -> Exception:
    return _KINDS.get(status, Error)(sentence)
