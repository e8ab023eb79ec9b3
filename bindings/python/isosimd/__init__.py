"""CTIDH key exchange and SQIsign verification on SIMD lanes.

    secret = isosimd.SecretKey.generate(isosimd.CTIDH1024)
    peer = isosimd.PublicKey.from_bytes(isosimd.CTIDH1024, received)
    shared = secret.derive(peer)

Calls release the GIL, and those of concurrent threads share the lanes. `isosimd.highctidh` has the
interface of the package highctidh, and `isosimd.sqisign` verifies signatures.
"""

from . import _native, sqisign
from ._batch import blind_batch, derive_batch, public_key_batch, validate_batch
from ._errors import (
    BadPem,
    BadText,
    Error,
    InvalidKey,
    InvalidSignature,
    MalformedSignature,
    NormTooLarge,
    NotCanonical,
    NotSupersingular,
    OutsideKeySpace,
    RandomSourceFailed,
    SingularCurve,
    Unavailable,
    WrongLength,
    WrongSet,
)
from ._group import ClassGroup
from ._keys import PublicKey, SecretKey, SharedSecret
from ._native import target
from ._sets import ParameterSet

__version__ = _native.version()

CTIDH511 = ParameterSet.CTIDH511
CTIDH512 = ParameterSet.CTIDH512
CTIDH1024 = ParameterSet.CTIDH1024
CTIDH2048 = ParameterSet.CTIDH2048
CTIDH4096 = ParameterSet.CTIDH4096
CTIDH512_TUNED = ParameterSet.CTIDH512_TUNED
CTIDH1024_TUNED = ParameterSet.CTIDH1024_TUNED
CTIDH2048_TUNED = ParameterSet.CTIDH2048_TUNED

__all__ = [
    "CTIDH511",
    "CTIDH512",
    "CTIDH512_TUNED",
    "CTIDH1024",
    "CTIDH1024_TUNED",
    "CTIDH2048",
    "CTIDH2048_TUNED",
    "CTIDH4096",
    "BadPem",
    "BadText",
    "ClassGroup",
    "Error",
    "InvalidKey",
    "InvalidSignature",
    "MalformedSignature",
    "NormTooLarge",
    "NotCanonical",
    "NotSupersingular",
    "OutsideKeySpace",
    "ParameterSet",
    "PublicKey",
    "RandomSourceFailed",
    "SecretKey",
    "SharedSecret",
    "SingularCurve",
    "Unavailable",
    "WrongLength",
    "WrongSet",
    "blind_batch",
    "derive_batch",
    "public_key_batch",
    "sqisign",
    "target",
    "validate_batch",
]
